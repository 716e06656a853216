package engine

import (
	"context"
	"errors"
	"maps"

	"larpledger/api/commands/decide"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/view"
	"larpledger/rules/chance"
)

// preview answers a dry run from the game as the command would leave it. The command is
// decided and applied on the replica and then taken back, so play does not wait for it.
func (c Caller) preview(ctx context.Context, r *request, answer func(view.Viewer, Done) error) error {
	// The real command would come after the ticks that are due, and after other servers' commits.
	if err := c.game.submit(ctx, new(request)); err != nil {
		return err
	}
	err := c.onReplica(func(fold *projections.Game, outside view.Outside) error {
		return catchPanic(func() error { return c.try(r, fold, outside, answer) })
	})
	if errors.Is(err, errNoReplica) {
		return problem.OfStore(err)
	}
	return err
}

func (c Caller) try(r *request, fold *projections.Game, outside view.Outside, answer func(view.Viewer, Done) error) error {
	d := draft{chain: fold.Chain(), done: Done{last: fold.Chain().Head.Seq}}
	var err error
	if d.Decision, err = decide.Decide(decide.Env{
		Game: fold, Secrets: previewSecrets{c.game.secretsFor(fold), outside.Players},
		By: c.Author, Now: outside.Now, Next: d.chain.Head.Seq + 1, Preview: true, ClockAhead: outside.ClockAhead,
	}, r.command); err != nil {
		return err
	}
	if len(d.Events) > 0 {
		if err := d.seal(r); err != nil {
			return err
		}
	}
	d.done.Receipt, outside.Preview = nil, true
	if len(d.Players) > 0 {
		names := map[string]string{}
		maps.Copy(names, outside.Players)
		maps.Copy(names, d.Players)
		outside.Players = names
	}
	fold.Try(func() {
		if len(d.Events) > 0 {
			fold.Apply(d.Events)
		}
		err = answer(view.New(fold, c.Author, outside), d.done)
	})
	return err
}

// previewSecrets implements [decide.Secrets] for a dry run.
type previewSecrets struct {
	decide.Secrets
	players map[string]string // the real names, as of the replica
}

// Seed always fails, because a dry run must not show what would be drawn.
func (previewSecrets) Seed(int) (chance.Seed, error) {
	return chance.Seed{}, errors.New("a dry run asked for a seed")
}

func (s previewSecrets) Player(character string) string { return s.players[character] }
