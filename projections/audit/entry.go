package audit

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
)

// check checks a run: the events that one command added to one entry.
func (a *auditor) check(run []events.Event) {
	e := &run[0]
	for i := range run[1:] {
		if later := &run[i+1]; later.By != e.By || later.OccurredAt != e.OccurredAt || later.RecordedAt != e.RecordedAt {
			a.object(later.Seq, "it has another author or time than the rest of its entry")
		}
	}
	if !a.game.Permits(a.asSent(run)) && !a.byUnnamedPlayer(e) {
		a.object(e.Seq, "the %s %q could not have sent %s", e.By.Role, e.By.ID, e.Data.Type())
	}
	a.checkTime(e)
	switch d := e.Data.(type) {
	case *events.ContestOpened:
		a.checkOpening(d, run)
	case *events.ContestAnswered, *events.ContestLapsed:
		a.checkReply(run)
		return
	case *events.CallClaimed:
		a.checkCallStep(run, projections.CallOpen)
		return
	case *events.CallTakenOver, *events.CallCleared:
		a.checkCallStep(run, projections.CallOpen, projections.CallClaimed)
		return
	case *events.DisputeRaised:
		a.checkDispute(d, run)
	case *events.PowerIssued:
		a.checkIssue(d, run)
	default:
		a.checkSingle(e)
		a.checkLength(run, 1)
	}
	if e.Entry != e.Seq {
		a.object(e.Seq, "%s starts an entry, so it cannot belong to entry %d", e.Data.Type(), e.Entry)
	}
}

// second returns the data of a run's second event if that is a D, or else nil.
func second[D events.Data](run []events.Event) (data D) {
	if len(run) > 1 {
		data, _ = run[1].Data.(D)
	}
	return data
}

// checkLength objects if a run has more than n events.
func (a *auditor) checkLength(run []events.Event, n int) {
	if len(run) > n {
		a.object(run[n].Seq, "%s does not belong in entry %d", run[n].Data.Type(), run[n].Entry)
	}
}

// checkTime checks that e falls within the game, and that no due tick is missing before it.
func (a *auditor) checkTime(e *events.Event) {
	if e.OccurredAt > e.RecordedAt {
		a.object(e.Seq, "it occurred after it was recorded")
	}
	if projections.KindOf(e.Data).Play && a.outsideGame(e.OccurredAt) {
		a.object(e.Seq, "it was played before the game started, or after it was closed")
	}
	due := a.game.Phase().NextTick()
	switch d := e.Data.(type) {
	case *events.GameResumed, *events.GameRestored:
		return // a held game takes these while a tick is overdue
	case *events.HealingTicked:
		if d.Scheduled && e.OccurredAt != due {
			a.object(e.Seq, "no daily healing fell due at %s", e.OccurredAt)
		}
		if d.Scheduled {
			return
		}
	case *events.DoseTaken:
		if e.OccurredAt <= due {
			return // it goes before an overdue tick
		}
	}
	if due != 0 && due <= e.RecordedAt {
		a.object(e.Seq, "a daily healing fell due at %s, and is missing before it", due)
	}
}

// outsideGame reports whether a time is before the game's start, or after its close.
func (a *auditor) outsideGame(at events.Time) bool {
	phase := a.game.Phase()
	return at < phase.StartsAt || phase.Closed() && at > phase.ClosedAt
}

// checkSingle checks an entry that is one event.
func (a *auditor) checkSingle(e *events.Event) {
	switch d := e.Data.(type) {
	case *events.GameCreated:
		if projections.RulesetOf(d.Ruleset).Name == "" {
			a.object(e.Seq, "%q is not a rule set", d.Ruleset)
		}
	case *events.GameClosed:
		a.reveal(e.Seq, d.Seed)
	case *events.GameRestored:
		switch {
		case a.game.Phase().Closed():
		case d.Seed == events.Hash{}:
			a.loseSeed(e.Seq)
		default:
			a.reveal(e.Seq, d.Seed)
		}
	case *events.GameReopened:
		if !a.game.Phase().Closed() {
			a.object(e.Seq, "it reopens a game that is not closed, which would bury its seed")
		}
	case *events.CharacterCreated:
		if a.game.Character(d.Character) != nil {
			a.object(e.Seq, "the character %q was already there", d.Character)
		}
		a.checkBudget(e.Seq, &d.Profile)
	case *events.CharacterEdited:
		a.checkEdit(e, d)
	case *events.CharacterBuilt:
		a.checkBuild(e, d)
	case *events.CharacterBriefed:
		a.character(e.Seq, d.Character)
	case *events.CharacterGrouped:
		a.character(e.Seq, d.Character)
	case *events.CharacterRetired:
		a.checkRetirement(e.Seq, d.Character, true)
	case *events.CharacterReinstated:
		a.checkRetirement(e.Seq, d.Character, false)
	case *events.SettingsChanged:
		if p := a.game.Phase(); p.Played && (d.StartsAt != p.StartsAt || d.HouseRules != p.HouseRules) {
			a.object(e.Seq, "the start and the house rules cannot change once something has been played")
		}
	case *events.HouseRulesSet:
		a.checkHouseRules(e.Seq, d)
	case *events.DamageDealt:
		a.character(e.Seq, d.Character)
		a.checkAmount(e.Seq, d.Amount)
	case *events.HealingGiven:
		a.checkHealing(e, d)
	case *events.PowerUsed:
		a.checkUse(e, d.Character, d.Power)
	case *events.PowerGiven:
		a.checkGift(e, d)
	case *events.PowerWithdrawn:
		a.heldCard(e, d.Character, d.Power)
	case *events.PowerEffects:
		a.object(e.Seq, "%s has no new power card before it", d.Type())
	case *events.ObstacleCreated:
		a.checkObstacle(e.Seq, d)
	case *events.ObstacleWithdrawn:
		if o := a.obstacle(e.Seq, d.Obstacle); o != nil && a.game.Now().Withdrawn(o) {
			a.object(e.Seq, "obstacle %d was already withdrawn", o.ID)
		}
	case *events.CareSet:
		a.character(e.Seq, d.Character)
	case *events.HealingTicked:
		a.Ticks++
		if want := a.game.Tick(e.OccurredAt); !slices.Equal(d.Healed, want) {
			a.object(e.Seq, "the daily healing healed %.300s, but by the rules it heals %.300s", asJSON(d.Healed), asJSON(want))
		}
	case *events.ConditionSet:
		a.checkCondition(e.Seq, d)
	case *events.ConditionEnded:
		a.checkConditionEnded(e, d)
	case *events.DoseTaken:
		a.checkDose(e, d)
	case *events.RulingIssued:
		a.checkRuling(e.Seq, d)
	case *events.TextStruck:
		a.checkStrike(e.Seq, d)
	case *events.GamePublished:
		if !a.game.Phase().Closed() {
			a.object(e.Seq, "it publishes a game that is not closed")
		}
	case *events.CallMade:
		a.checkCall(e, d)
	case *events.FindingRecorded, *events.JointFindingRecorded, *events.ComplaintAnswered:
		a.checkFinding(e, projections.FindingIn(d))
	case *events.EntriesConfirmed:
		a.checkConfirmation(e, d)
	case *events.PINCrossedOff:
		a.checkCrossedOff(e, d)
	case *events.CoinReported:
		a.object(e.Seq, "%s has no dispute before it", d.Type())
	case *events.CardDrawn, *events.CoinFlipped, *events.ContestModified, *events.ContestNoted, *events.ContestReferred, *events.ContestResolved, *events.ContestRefused, *events.PINUsed:
		a.object(e.Seq, "%s has no contest before it", d.Type())
	}
}

// character returns the character that an event names. If there is none, it objects and returns nil.
func (a *auditor) character(seq events.Seq, id string) *projections.Character {
	c := a.game.Character(id)
	if c == nil {
		a.object(seq, "there is no character %q", id)
	}
	return c
}

func (a *auditor) checkAmount(seq events.Seq, amount int) {
	if amount < 0 {
		a.object(seq, "an amount cannot be %d", amount)
	}
}
