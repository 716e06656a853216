package view

import (
	"cmp"
	"maps"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/rules"
)

// A StoryFilter chooses the entries of a story: either one fight, or what happened to some characters between two times.
type StoryFilter struct {
	Fight events.Seq // any contest of the fight
	// WithContext adds to a fight all else that happened to its fighters meanwhile. It adds to
	// any story the disputes and rulings on its entries, however much later they came.
	WithContext bool

	Characters []string    // none means all that the caller may see
	From, To   events.Time // when the entries occurred, both included
}

// A Beat is one entry of a story, with how it left its parties once every ruling is applied.
type Beat struct {
	Entry
	After []Vitals `json:"after" nullable:"false" doc:"Of each party whose health the caller may know."`
}

// Vitals are how one character stands at a moment.
type Vitals struct {
	Character   string       `json:"character"`
	Name        string       `json:"name"`
	Status      rules.Status `json:"status" enum:"playing,dead,ejected"`
	Damage      *int         `json:"damage,omitzero" doc:"SOP."`
	Capacity    int          `json:"capacity,omitzero" doc:"SOP: the damage at which it falls unconscious."`
	Wounded     bool         `json:"wounded"`
	Unconscious bool         `json:"unconscious"`
}

// Left returns how much more damage the character can hold.
func (v Vitals) Left() int { return v.Capacity - orZero(v.Damage) }

// Story returns the entries that a filter chooses, in the order of the timeline.
func (v Viewer) Story(f StoryFilter, p Paging) (Page[Beat], error) {
	entries, cast, err := v.entriesOfStory(f)
	if err != nil {
		return Page[Beat]{}, err
	}
	all := func(*projections.Entry) bool { return true }
	return pageOfTimeline(entries, p, entryID, all, func(e *projections.Entry) Beat { return v.beat(e, cast) }), nil
}

// entriesOfStory returns the entries that a filter chooses, in the order of the timeline, and the characters that the story follows.
func (v Viewer) entriesOfStory(f StoryFilter) ([]*projections.Entry, []*projections.Character, error) {
	find := v.entriesOfCharacters
	if f.Fight != 0 {
		find = v.entriesOfFight
	}
	entries, cast, err := find(f)
	if f.WithContext {
		entries = append(entries, v.aftermath(entries)...)
	}
	slices.SortFunc(entries, v.inOrder)
	return slices.Compact(entries), cast, err
}

// inOrder compares two entries by their places in the timeline.
func (v Viewer) inOrder(a, b *projections.Entry) int {
	place := func(e *projections.Entry) events.Seq {
		if _, seq := e.Placed(); v.r.Knows(seq) {
			return seq
		}
		return e.ID
	}
	return cmp.Or(cmp.Compare(v.occurredAt(a), v.occurredAt(b)), cmp.Compare(place(a), place(b)))
}

// entriesOfCharacters returns what happened to some characters between two times, and those characters.
func (v Viewer) entriesOfCharacters(f StoryFilter) (found []*projections.Entry, cast []*projections.Character, err error) {
	ids := slices.Compact(slices.Sorted(slices.Values(f.Characters)))
	if len(ids) == 0 {
		ids = []string{""}
	}
	for _, id := range ids {
		entries, involves, err := v.entriesAbout(id)
		if err != nil {
			return nil, nil, err
		}
		if c := cmp.Or(v.gate.Self(), v.game.Character(id)); c != nil && !slices.Contains(cast, c) {
			cast = append(cast, c)
		}
		for _, e := range entries {
			if at := v.occurredAt(e); at >= f.From && (f.To == 0 || at <= f.To) && isPlay(e) && involves(e) {
				found = append(found, e)
			}
		}
	}
	return found, cast, nil
}

// isPlay reports whether e is part of the story of the game, and not of its housekeeping or its review.
func isPlay(e *projections.Entry) bool {
	return !slices.Contains([]Kind{KindNotice, KindFinding, KindCall, KindObstacle}, kindOf(e))
}

// entriesOfFight returns the entries of a fight, and the fighters that the caller knows.
func (v Viewer) entriesOfFight(f StoryFilter) ([]*projections.Entry, []*projections.Character, error) {
	if len(f.Characters) > 0 || f.From != 0 || f.To != 0 {
		return nil, nil, problem.Invalid("fight", "does not go with character, from or to: a fight has its own")
	}
	first := v.game.Entry(f.Fight)
	if !v.visible(first) || !first.IsContest() {
		return nil, nil, problem.NoMatch("fight", "there is no contest %d", f.Fight)
	}
	contests, fighters := v.fight(first)
	if !f.WithContext {
		return contests, fighters, nil
	}
	meanwhile := StoryFilter{From: v.occurredAt(slices.MinFunc(contests, v.inOrder)), To: v.occurredAt(slices.MaxFunc(contests, v.inOrder))}
	for _, c := range fighters {
		meanwhile.Characters = append(meanwhile.Characters, c.ID)
	}
	entries, _, err := v.entriesOfCharacters(meanwhile)
	return slices.Concat(contests, entries), fighters, err
}

// aftermath returns the disputes and rulings on some entries, and those on them in turn, as far as the caller may see.
// It leaves out those on an entry for everyone, such as a tick, since anyone at all may have raised them.
func (v Viewer) aftermath(entries []*projections.Entry) (later []*projections.Entry) {
	about := map[events.Seq]bool{}
	for _, e := range entries {
		about[e.ID] = !e.Everyone
	}
	for _, e := range slices.SortedFunc(slices.Values(slices.Concat(v.game.Disputes(), v.game.Rulings())), func(a, b *projections.Entry) int { return cmp.Compare(a.ID, b.ID) }) {
		dispute, _ := e.Data.(*events.DisputeRaised)
		if ruling := orZero(e.Ruling()); v.visible(e) && (about[orZero(dispute).Target] || about[ruling.Target] || about[ruling.Dispute]) {
			about[e.ID], later = true, append(later, e)
		}
	}
	return later
}

// fight returns a contest together with every contest that shares a party with it and is at most
// [projections.FightGap] away, and so on outwards. It follows only the contests and names that the caller knows.
func (v Viewer) fight(first *projections.Entry) (contests []*projections.Entry, fighters []*projections.Character) {
	timelines := map[*projections.Character][]*projections.Entry{}
	found := map[*projections.Entry]bool{first: true}
	for queue := []*projections.Entry{first}; len(queue) > 0; queue = queue[1:] {
		e := queue[0]
		for _, c := range e.Parties {
			if !v.gate.Names(e, c) {
				continue
			}
			if timelines[c] == nil {
				timelines[c], fighters = v.contestsOf(c), append(fighters, c)
			}
			// The contests on either side are enough: any others within the gap are reached from those.
			i, _ := slices.BinarySearchFunc(timelines[c], e, v.inOrder)
			for _, near := range timelines[c][max(i-1, 0):min(i+2, len(timelines[c]))] {
				if gap := events.Duration(v.occurredAt(near) - v.occurredAt(e)); !found[near] && max(gap, -gap) <= projections.FightGap {
					found[near], queue = true, append(queue, near)
				}
			}
		}
	}
	return slices.SortedFunc(maps.Keys(found), v.inOrder), fighters
}

// contestsOf returns the contests that the caller knows c took part in, in the order of the timeline.
func (v Viewer) contestsOf(c *projections.Character) (contests []*projections.Entry) {
	for _, e := range c.Entries() {
		if e.IsContest() && v.visible(e) && v.gate.Names(e, c) {
			contests = append(contests, e)
		}
	}
	slices.SortFunc(contests, v.inOrder)
	return contests
}

// beat shows one entry of a story. An entry for everyone, such as a tick, has the vitals of the story's cast.
func (v Viewer) beat(e *projections.Entry, cast []*projections.Character) Beat {
	b := Beat{v.entry(e), []Vitals{}}
	if !e.Everyone {
		cast = e.Parties
	}
	for _, c := range cast {
		if v.gate.Owns(c) {
			b.After = append(b.After, v.vitals(c, v.r.StateAfter(c, e)))
		}
	}
	return b
}

func (v Viewer) vitals(c *projections.Character, state projections.State) Vitals {
	vitals := Vitals{Character: c.ID, Name: v.nameOf(c.ID), Status: state.Status, Damage: v.damage(state.Health.Damage)}
	if h := state.Health; vitals.Damage != nil {
		vitals.Capacity, vitals.Wounded, vitals.Unconscious = h.Capacity(), h.Wounded(), h.Unconscious()
	}
	return vitals
}
