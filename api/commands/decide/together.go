package decide

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
)

// maxTogether is how many characters one command may hurt or heal.
const maxTogether = 500

// forEach decides one entry for each of the characters in the field characters.
// A slip's number is taken once, so only the first entry has it.
func (t *turn) forEach(characters []string, single string, paper Paper, entry func(character string, paper Paper) Command) error {
	if err := cmp.Or(t.onlyForGMs(sent{"characters", true}), refuseAny("does not go with characters: send one of the two", sent{"character", single != ""})); err != nil {
		return err
	}
	switch n := len(characters); {
	case n == 0:
		return problem.Missing("characters", "name at least one")
	case n > maxTogether:
		return problem.Invalid("characters", "may be %d at most, not %d: send them in parts", maxTogether, n)
	}
	ids, err := t.characters("characters", characters)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := t.step(entry(id, paper)); err != nil {
			return err
		}
		paper.Slip = nil
	}
	return nil
}

// voidTogether voids the target and all that was recorded together with it, each by a ruling of its own.
func (c Rule) voidTogether(t *turn) error {
	if c.Kind != events.Void {
		return problem.Unknown("together", "goes only with a void, a revoke or a strike")
	}
	standing, err := t.unvoidedTogether(c.Target)
	if err != nil {
		return err
	}
	var newest events.Seq
	inForce := make([]events.Seq, len(standing))
	for i, e := range standing {
		if ruling := t.Game.Now().InForce(e, ""); ruling != nil {
			inForce[i], newest = ruling.ID, max(newest, ruling.ID)
		}
	}
	switch {
	case newest == 0 && c.Supersedes != 0:
		return problem.Conflict("supersedes", "No ruling is in force on those entries, so leave out %s.", supersedesField).In("supersedes")
	case newest != c.Supersedes:
		p := problem.Conflict("supersedes", "Rulings are in force on those entries. To overrule them all, read them and name the newest, %s, as %s.", t.Cite(newest), supersedesField)
		p.InForce = newest
		return p.In("supersedes")
	}
	for i, e := range standing {
		c.Target, c.Supersedes = e.ID, inForce[i]
		if err := c.issue(t); err != nil {
			return err
		}
		c.Dispute = 0 // only the first ruling answers the dispute
	}
	return nil
}

// ruleOnBatch revokes or strikes the target and the rest of its batch, if it has one, each by a ruling of its own.
func (c Rule) ruleOnBatch(t *turn) error {
	if err := c.issue(t); err != nil {
		return err
	}
	target := t.Game.Entry(c.Target)
	c.Dispute = 0
	for _, e := range t.Game.Batch(target) {
		if e == target || c.Kind == events.Revoke && t.Game.Now().Revocation(e) != nil {
			continue
		}
		c.Target = e.ID
		if err := c.issue(t); err != nil {
			return err
		}
	}
	return nil
}

// unvoidedTogether returns the entry id and the entries that were recorded together
// with it, in that order. It leaves out any that are void.
func (t *turn) unvoidedTogether(id events.Seq) ([]*projections.Entry, error) {
	target, err := t.target(id)
	if err != nil {
		return nil, err
	}
	together := t.Game.Together(target)
	if together == nil {
		return nil, problem.Invalid("together", "is for a round, several days, or damage or healing that was dealt to several characters at once, and %s is none of those", t.Cite(id))
	}
	others := slices.DeleteFunc(together, func(e *projections.Entry) bool { return e == target })
	standing := slices.DeleteFunc(slices.Insert(others, 0, target), func(e *projections.Entry) bool { return t.Game.Now().Effect(e).Void })
	if len(standing) == 0 {
		return nil, problem.Conflict("already_void", "That entry and all that was recorded with it are void already.")
	}
	return standing, nil
}

// VoidTogether says whether an entry, and all that was recorded together with it, can be voided.
func (o Options) VoidTogether(entry events.Seq) Offer {
	return o.check(Rule{}, func(t *turn) error { return errorOf(t.unvoidedTogether(entry)) })
}
