package decide

import (
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
)

// Pause stops players' commands. Ticks go on.
type Pause struct{}

// Terms implements [Command].
func (Pause) Terms() Terms { return Terms{Kind: "pause", Roles: sendersOf[*events.GamePaused]()} }

func (Pause) decide(t *turn) error {
	if t.phase.Paused {
		return problem.Conflict("game_paused", "The game is already paused.")
	}
	t.begin(t.Now, &events.GamePaused{})
	return nil
}

// Resume ends a pause or a hold.
type Resume struct {
	Ticks events.TickChoice `json:"ticks,omitzero" enum:"record,skip" doc:"What to do with a held game's overdue ticks."`
}

// Terms implements [Command].
func (Resume) Terms() Terms {
	return Terms{Kind: "resume", Roles: sendersOf[*events.GameResumed](), WhileHeld: true}
}

func (c Resume) decide(t *turn) error {
	check, resumed := needChoice[events.TickChoice], &events.GameResumed{Ticks: c.Ticks}
	if !t.phase.Held(t.Now) {
		if !t.phase.Paused && !t.ClockAhead {
			return problem.Conflict("not_paused", "The game is neither paused nor held.")
		}
		check, resumed.Ticks = checkChoice, ""
	}
	if err := check("ticks", c.Ticks, events.RecordTicks, events.SkipTicks); err != nil {
		return err
	}
	t.begin(t.Now, resumed)
	return nil
}

// Close ends play, lets every challenge lapse and reveals the seed.
type Close struct{}

// Terms implements [Command].
func (Close) Terms() Terms { return Terms{Kind: "close", Roles: sendersOf[*events.GameClosed]()} }

func (Close) decide(t *turn) error {
	seed, err := t.Secrets.Seed(t.phase.SeedNumber)
	if err != nil {
		return err
	}
	for _, id := range pendingIDs(t.Game, func(*projections.Entry) bool { return true }) {
		t.extend(id, t.Now, &events.ContestLapsed{})
	}
	t.begin(t.Now, &events.GameClosed{Seed: events.Hash(seed)})
	return nil
}

// Reopen undoes a close, with a fresh seed.
type Reopen struct{}

// Terms implements [Command].
func (Reopen) Terms() Terms {
	return Terms{Kind: "reopen", Roles: sendersOf[*events.GameReopened](), AfterClose: true}
}

func (Reopen) decide(t *turn) error {
	if !t.phase.Closed() {
		return problem.Conflict("not_closed", "The game is not closed.")
	}
	fresh, err := t.Secrets.Seed(t.phase.SeedNumber + 1)
	if err != nil {
		return err
	}
	t.begin(t.Now, &events.GameReopened{Commitment: fresh.Commitment()})
	return nil
}

// Publish lets players fetch the public copy and the fairness report, until the game is reopened.
type Publish struct{}

// Terms implements [Command].
func (Publish) Terms() Terms {
	return Terms{Kind: "publish", Roles: sendersOf[*events.GamePublished](), AfterClose: true}
}

func (Publish) decide(t *turn) error {
	if !t.phase.Closed() {
		return problem.Conflict("not_closed", "Only a closed game can be published: its public copy gives away what players must not know in play.")
	}
	if !t.phase.Published {
		t.begin(t.Now, &events.GamePublished{})
	}
	return nil
}

// Restore says that the ledger was rebuilt from a copy.
type Restore struct{}

// Terms implements [Command].
func (Restore) Terms() Terms {
	return Terms{Kind: "restore", Roles: serverOnly, AfterClose: true, WhileHeld: true}
}

func (Restore) decide(t *turn) error {
	restored := new(events.GameRestored)
	if !t.phase.Closed() {
		old, err := t.Secrets.Seed(t.phase.SeedNumber)
		if err != nil {
			return err
		}
		fresh, err := t.Secrets.Seed(t.phase.SeedNumber + 1)
		if err != nil {
			return err
		}
		restored.Seed, restored.Commitment = events.Hash(old), fresh.Commitment()
	}
	t.begin(t.Now, restored)
	return nil
}
