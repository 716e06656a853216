package projections

import (
	"slices"

	"larpledger/events"
	"larpledger/rules"
)

// addStep puts an entry into the timelines of some characters.
func (g *Game) addStep(e *Entry, characters []*Character) {
	add := func() {
		for _, c := range characters {
			insert(g, &c.steps, c.stepAt(e.position), step{entry: e, position: e.position, landmark: len(c.steps)%landmarkEvery == 0})
		}
		g.extendHorizon(e.position)
	}
	if e.Ruling() != nil || e.Backdated() || e.position.compare(g.latest) < 0 {
		g.correct(e, e, characters, e.position.seq, add)
	} else {
		add()
		for _, c := range characters {
			g.refold(c, e.position, e.position.seq)
		}
	}
	if e.position.compare(g.latest) > 0 {
		set(g, &g.latest, e.position)
	}
}

// addTick puts a tick into every timeline. A tick at the end of the timelines needs
// no refolding, because a reading applies ticks as it goes.
func (g *Game) addTick(e *Entry, _ *events.HealingTicked) {
	add := func() {
		insert(g, &g.ticks, g.tickAt(e.position), e)
		g.extendHorizon(e.position)
	}
	if e.Backdated() || e.position.compare(g.latest) < 0 {
		g.correct(e, e, g.characters, e.ID, add)
	} else {
		add()
	}
}

// correct makes a change to the past, at subject's position. It then refolds the touched characters, updates
// which contests are affected, and records all that changed as the KnockOn of cause.
func (g *Game) correct(cause, subject *Entry, touched []*Character, seq events.Seq, change func()) {
	now := g.Now()
	before, wasUnder := make([]State, len(touched)), make([][]*Condition, len(touched))
	for i, c := range touched {
		before[i], wasUnder[i] = now.State(c), now.Conditions(c, g.chain.RecordedAt)
	}
	change()
	set(g, &g.corrected, seq)

	knockOn := new(KnockOn)
	var doubted []*Entry
	for i, c := range touched {
		for _, step := range g.refoldFrom(c, subject, seq) {
			doubted = append(doubted, step.entry)
		}
		if after := now.State(c); !after.LooksLike(before[i]) || !slices.Equal(now.Conditions(c, g.chain.RecordedAt), wasUnder[i]) {
			knockOn.Changes = append(knockOn.Changes, Change{c, before[i], after})
		}
	}
	// Contests are judged only now, when both of their sides are refolded.
	slices.SortFunc(doubted, byID)
	for _, e := range slices.Compact(doubted) {
		if !now.inDoubt(e) {
			drop(g, g.affected, e.ID)
		} else if g.affected[e.ID] == nil {
			put(g, g.affected, e.ID, e)
			knockOn.Affected = append(knockOn.Affected, e)
		}
	}
	set(g, &cause.KnockOn, knockOn)
}

// refoldFrom refolds c after a correction to subject, and returns the steps that the correction may bear on.
func (g *Game) refoldFrom(c *Character, subject *Entry, seq events.Seq) []step {
	if condition := g.ConditionOf(subject); condition != nil && condition.Holder == c && condition.DoseNumber(subject) == 0 {
		return g.refoldCondition(condition, subject.position, seq)
	}
	return g.refold(c, subject.position, seq)
}

// refold recomputes c's cached states from a position on, and returns the steps that may now start from
// a different state. It stops at the first step whose state comes out unchanged.
func (g *Game) refold(c *Character, from position, seq events.Seq) []step {
	now, first := g.Now(), c.stepAt(from)
	for i := first; i < len(c.steps); i++ {
		step := &c.steps[i]
		after := now.apply(c, now.foldSteps(c, c.steps[:i], step.position), step.entry)
		if after.equal(step.after) {
			return c.steps[first : i+1]
		}
		set(g, step, step.revised(after, seq))
	}
	return c.steps[first:]
}

// Affected reports whether e is a contest whose result is in doubt: on the corrected sheets
// it would not have had the same winner, and no ruling has settled it.
func (r Reading) Affected(e *Entry) bool {
	if r.Knows(r.game.corrected) {
		return r.game.affected[e.ID] != nil
	}
	return r.inDoubt(e)
}

func (r Reading) inDoubt(e *Entry) bool {
	if e.contest == nil {
		return false
	}
	contest := r.Contest(e)
	if contest.Stage != Resolved || contest.Played.DecidedBy == rules.ByGM || r.InForce(e, "") != nil {
		return false
	}
	return !r.game.phase.Rules().judge.stands(r, &contest, e.position)
}
