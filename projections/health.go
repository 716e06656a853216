package projections

import (
	"iter"
	"slices"

	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// State returns what has become of c.
func (r Reading) State(c *Character) State { return r.before(c, endOf(r.at)) }

// StateBefore returns c just before an entry's place in the timeline.
func (r Reading) StateBefore(c *Character, e *Entry) State { return r.before(c, e.place) }

// StateAfter returns c just after an entry's place in the timeline.
func (r Reading) StateAfter(c *Character, e *Entry) State {
	return r.before(c, place{e.place.at, e.place.seq + 1})
}

// History yields every entry that concerns c, in the order of the timeline,
// with the state that it leaves c in.
func (r Reading) History(c *Character) iter.Seq2[*Entry, State] {
	// A contest that was resolved later than r knows still stands at its challenge.
	placed := func(e *Entry) place {
		if r.Knows(e.place.seq) {
			return e.place
		}
		return place{e.OccurredAt, e.ID}
	}
	return func(yield func(*Entry, State) bool) {
		entries := r.game.Concerning(c)
		slices.SortFunc(entries, func(a, b *Entry) int { return placed(a).compare(placed(b)) })
		s := r.initial(c)
		for _, e := range entries {
			if !r.Knows(e.ID) || placed(e).at > r.at {
				continue
			}
			if s = r.apply(c, s, e); !yield(e, s) {
				return
			}
		}
	}
}

func (r Reading) initial(c *Character) State {
	profile := r.Profile(c)
	s := State{Status: rules.Playing, Traits: profile.Traits}
	if profile.Attributes != nil {
		s.Health = sop.Unhurt(sop.Attributes(*profile.Attributes))
	}
	return s
}

// before folds c's timeline up to a place. It starts from the last cached step,
// unless the cache holds something that r does not know.
func (r Reading) before(c *Character, end place) State {
	steps := c.steps[:c.stepAt(end)]
	s, from := r.initial(c), place{}
	if n := len(steps); n > 0 && r.Knows(c.changed) {
		s, from, steps = steps[n-1].after, steps[n-1].entry.place, nil
	}
	for _, step := range steps {
		s = r.apply(c, r.tickBetween(c, s, from, step.entry.place), step.entry)
		from = step.entry.place
	}
	return r.tickBetween(c, s, from, end)
}

// stepAt returns the index of c's first step that is not before a place.
func (c *Character) stepAt(p place) int {
	if n := len(c.steps); n == 0 || c.steps[n-1].entry.place.compare(p) < 0 {
		return n
	}
	i, _ := slices.BinarySearchFunc(c.steps, p, func(s step, p place) int { return s.entry.place.compare(p) })
	return i
}

// tickAt returns the index of the first tick that is not before a place.
func (g *Game) tickAt(p place) int {
	i, _ := slices.BinarySearchFunc(g.ticks, p, func(e *Entry, p place) int { return e.place.compare(p) })
	return i
}

func (r Reading) tickBetween(c *Character, s State, from, end place) State {
	for _, tick := range r.game.ticks[r.game.tickAt(from):] {
		settled := (s.Health.Damage == 0 || s.Status == rules.Dead) && s.Health == s.Health.NewDay()
		if settled || tick.place.compare(end) >= 0 {
			break
		}
		s = r.apply(c, s, tick)
	}
	return s
}

// apply returns s after one entry, as ruled. This is the only place where an
// entry changes a character.
func (r Reading) apply(c *Character, s State, e *Entry) State {
	effect := r.Effect(e)
	if effect.Void || !r.Knows(e.place.seq) {
		return s
	}
	switch d := e.Data.(type) {
	case *events.CareSet:
		s.Health = s.Health.WithCare(d.Care)
	case *events.DamageDealt:
		s.Health = s.Health.Hurt(effect.Amount)
	case *events.HealingGiven:
		if d.Character == c.ID && s.Status != rules.Dead {
			s.Health = s.Health.Heal(effect.Amount)
		}
	case *events.HealingTicked:
		s.Health = tick(s, r.TickPoints(e, c))
	case *events.ContestOpened:
		if effect.Winner != "" {
			s.Health = fight(s.Health, d.Actor.Character == c.ID, effect)
		}
	case *events.RulingIssued:
		if d.Kind == events.Adjust && d.Character == c.ID && r.Revocation(e) == nil {
			s = adjust(s, &d.Effect)
		}
	}
	return s
}

// TickPoints returns what an override makes a tick heal c, or nil if none is in force.
func (r Reading) TickPoints(tick *Entry, c *Character) *int {
	if ruling := r.InForce(tick, c.ID); ruling != nil {
		return ruling.Ruling().Points
	}
	return nil
}

func tick(s State, ruledPoints *int) sop.Health {
	switch {
	case s.Status == rules.Dead:
		return s.Health.NewDay()
	case ruledPoints != nil:
		return s.Health.Heal(*ruledPoints).NewDay()
	}
	return s.Health.Tick()
}

func fight(h sop.Health, isActor bool, effect Effect) sop.Health {
	if isActor {
		h = h.Exert()
	}
	if isActor != (effect.Winner == rules.Actor) {
		h = h.Hurt(effect.Amount)
	}
	return h
}

func adjust(s State, to *events.Effect) State {
	if to.Status != "" {
		s.Status = to.Status
	}
	if len(to.Traits) > 0 {
		s.Traits = s.Traits.Merge(to.Traits)
	}
	if to.Attributes != nil {
		s.Health.Max = sop.Attributes(to.Attributes.Over(events.Attributes(s.Health.Max)))
	}
	if to.Damage != nil {
		s.Health.Damage = *to.Damage
	}
	s.Health = s.Health.WithDamage(s.Health.Damage)
	return s
}

// TickHeals returns how much a tick would heal a character in s, by the rules.
func (s State) TickHeals() int { return s.Health.Damage - tick(s, nil).Damage }

// Tick returns who a new tick at a time would heal, and by how much.
func (g *Game) Tick(at events.Time) []events.Healed {
	healed := []events.Healed{}
	for _, c := range g.characters {
		if points := g.Now().At(at).State(c).TickHeals(); points > 0 {
			healed = append(healed, events.Healed{Character: c.ID, Amount: points})
		}
	}
	return healed
}
