package engine

import (
	"context"
	"net/http"

	"larpledger/events"
	"larpledger/events/secrets"
	"larpledger/projections/problem"
)

// firstAnswer returns how a request's idempotency key was first answered, if the key has been
// used before. The ledger has the key of every command that stored something, and the
// secrets have the other keys. Only the writer may call firstAnswer.
func (g *game) firstAnswer(r *request) (done Done, repeated bool, err error) {
	if r.id == "" {
		return Done{}, false, nil
	}
	first, ok := g.fold.CommandWithID(r.id)
	if !ok {
		if first, ok = g.findNoOp(r); !ok {
			return Done{}, false, nil
		}
	}
	if first.Request != r.fingerprint {
		return Done{}, false, problem.New(http.StatusUnprocessableEntity, "key_reused",
			"That Idempotency-Key was used for another request. Make a new key for each command.").In("Idempotency-Key")
	}
	done = Done{First: first.First, Receipt: &first.Receipt, Repeated: true, game: g, last: first.Receipt.Seq}
	if first.First != 0 {
		_, e := g.fold.Event(first.Receipt.Seq)
		done.Entry = e.ID
	}
	return done, true, nil
}

// findNoOp returns the command that had a request's key and stored nothing, if there was one.
func (g *game) findNoOp(r *request) (first events.StoredCommand, ok bool) {
	noOp, ok := g.secrets.NoOpKeys.Find(r.id)
	if !ok {
		return first, false
	}
	// The command counts only if the head that it was answered with has not been lost in a restore.
	head, ok := g.fold.Command(noOp.Receipt.Seq)
	return events.StoredCommand{Receipt: noOp.Receipt, Request: noOp.Fingerprint}, ok && head.Receipt == noOp.Receipt
}

// rememberNoOp keeps the idempotency key of a request that succeeded and stored nothing. Only the writer may call it.
func (g *game) rememberNoOp(ctx context.Context, r *request) error {
	if r.id == "" || r.done.First != 0 || r.done.Repeated {
		return nil
	}
	return problem.OfStore(g.secrets.NoOpKeys.Add(ctx, r.id, secrets.NoOp{Fingerprint: r.fingerprint, Receipt: *r.done.Receipt}))
}
