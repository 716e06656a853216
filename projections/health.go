package projections

import (
	"iter"
	"slices"
	"sort"

	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// State returns c's state at the moment that r asks about.
func (r Reading) State(c *Character) State { return r.stateAt(c, endOf(r.at)) }

// Status returns the status in [Reading.State], and is quicker.
func (r Reading) Status(c *Character) rules.Status {
	if len(c.steps) == 0 {
		return rules.Playing
	}
	if s := r.beforeLastTicks(c); s != nil {
		return s.Status
	}
	return r.State(c).Status
}

// Down reports whether c is unconscious, dead or ejected.
func (r Reading) Down(c *Character) bool {
	if s := r.beforeLastTicks(c); s != nil && !s.down() {
		return false
	}
	s := r.State(c)
	return s.down()
}

func (s *State) down() bool { return s.Status != rules.Playing || s.Health.Unconscious() }

// beforeLastTicks returns c's state after its last step, or nil if c has no step or r is not the present.
// Any later ticks can only heal c.
func (r Reading) beforeLastTicks(c *Character) *State {
	if len(c.steps) == 0 || r != r.game.Now() {
		return nil
	}
	return &c.steps[len(c.steps)-1].after
}

// StateBefore returns c's state just before an entry's position in the timeline.
func (r Reading) StateBefore(c *Character, e *Entry) State { return r.stateAt(c, e.position) }

// StateAfter returns c's state just after an entry's position in the timeline.
func (r Reading) StateAfter(c *Character, e *Entry) State {
	return r.stateAt(c, e.position.next())
}

// History yields every entry that concerns c, in the order of the timeline,
// with the state that it leaves c in.
func (r Reading) History(c *Character) iter.Seq2[*Entry, State] {
	// If r does not yet know a contest's resolution, the contest is placed at its challenge.
	placed := func(e *Entry) position {
		if r.Knows(e.position.seq) {
			return e.position
		}
		return position{e.OccurredAt, e.ID}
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

// stateAt returns c's state just before a position in the timeline.
func (r Reading) stateAt(c *Character, end position) State {
	end = r.withinHorizon(end)
	return r.foldSteps(c, c.steps[:c.stepAt(end)], end)
}

// foldSteps returns c's state after some steps, and after the ticks that come before end.
// It starts from the last step that has a cached state which r knows.
func (r Reading) foldSteps(c *Character, steps []step, end position) State {
	s, from := r.initial(c), position{}
	for i := len(steps) - 1; i >= 0; i-- {
		if known := r.stepAsKnown(&steps[i]); known != nil {
			s, from, steps = known.after, known.position, steps[i+1:]
			break
		}
	}
	for _, step := range steps {
		s = r.apply(c, r.tickBetween(c, s, from, step.position), step.entry)
		from = step.position
	}
	return r.tickBetween(c, s, from, end)
}

// stepAt returns the index of c's first step that is not before a position.
func (c *Character) stepAt(p position) int {
	switch n := len(c.steps); { // most lookups are at the end of the timeline
	case n == 0 || c.steps[n-1].position.compare(p) < 0:
		return n
	case c.steps[n-1].position == p:
		return n - 1
	}
	return sort.Search(len(c.steps), func(i int) bool { return c.steps[i].position.compare(p) >= 0 })
}

// tickAt returns the index of the first tick that is not before a position.
func (g *Game) tickAt(p position) int {
	i, _ := slices.BinarySearchFunc(g.ticks, p, func(e *Entry, p position) int { return e.position.compare(p) })
	return i
}

func (r Reading) tickBetween(c *Character, s State, from, end position) State {
	for _, tick := range r.game.ticks[r.game.tickAt(from):] {
		settled := (s.Health.Damage == 0 || s.Status == rules.Dead) && s.Health == s.Health.NewDay()
		if settled || tick.position.compare(end) >= 0 {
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
	if effect.Void || !r.Knows(e.position.seq) {
		return s
	}
	return e.kind.behaviour.applyEntry(application{r, e, effect, c, s})
}

// tickPoints returns how many points an override makes a tick heal c, or nil if no override is in force.
func (r Reading) tickPoints(tick *Entry, c *Character) *int {
	if ruling := r.InForce(tick, c.ID); ruling != nil {
		return ruling.Ruling().Points
	}
	return nil
}

func afterTick(s State, table sop.HealingTable, ruledPoints *int) sop.Health {
	switch {
	case s.Status == rules.Dead:
		return s.Health.NewDay()
	case ruledPoints != nil:
		return s.Health.Heal(*ruledPoints).NewDay()
	}
	return table.Tick(s.Health)
}

// TickHeals returns how much a tick would heal a character in s, by a table.
func (s State) TickHeals(table sop.HealingTable) int {
	return s.Health.Damage - afterTick(s, table, nil).Damage
}

// Tick returns who a new tick at a time would heal, and by how much.
func (g *Game) Tick(at events.Time) []events.Healed {
	healed, table := []events.Healed{}, g.phase.house.Healing()
	for _, c := range g.characters {
		if points := g.Now().At(at).State(c).TickHeals(table); points > 0 {
			healed = append(healed, events.Healed{Character: c.ID, Amount: points})
		}
	}
	return healed
}
