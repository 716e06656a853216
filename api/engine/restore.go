package engine

import (
	"context"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/events/secrets"
	"larpledger/events/store"
	"larpledger/projections"
)

// Restored is what [FinishRestore] found.
type Restored struct {
	Lost       secrets.Losses
	ClockAhead bool // the clock was too far ahead to be believed, so game.restored has the time of the event before it
}

// FinishRestore finishes restoring a game whose commits have just been copied into a store. No engine may be running
// the game. It stores the game's secrets, taken from copied, then the event game.restored, and then the mark.
func FinishRestore(ctx context.Context, s *store.Store, fold *projections.Game, slots uint64, copied map[string][]byte, now time.Time) (Restored, error) {
	stored, lost, err := secrets.Restore(ctx, s, fold, copied)
	r := Restored{Lost: lost}
	if err != nil {
		return r, err
	}
	chain := fold.Chain()
	at := max(events.At(now), chain.RecordedAt)
	if r.ClockAhead = fold.Phase().Held(at) || silentTooLong(fold, at); r.ClockAhead {
		at = chain.RecordedAt
	}
	var decision decide.Decision
	known := &decideSecrets{fold: fold, secrets: stored, now: func() time.Time { return now }}
	err = known.withSeeds(ctx, func() (err error) {
		decision, err = decide.Decide(decide.Env{Game: fold, Secrets: known, By: decide.ByServer, Now: at, Next: chain.Head.Seq + 1}, decide.Restore{})
		return err
	})
	if err != nil {
		return r, err
	}
	decision.Events[0].Command = new(events.Command)
	lines, err := chain.Append(nil, decision.Events)
	if err != nil {
		return r, err
	}
	ledger, err := s.Ledger(ctx, chain.Game, false)
	if err != nil {
		return r, err
	}
	if err := ledger.Append(ctx, slots+1, lines); err != nil {
		return r, err
	}
	fold.Apply(decision.Events)
	return r, s.SetMark(ctx, chain.Game, markOf(fold, slots+1))
}
