package projections

import (
	"slices"

	"larpledger/events"
)

// Apply folds in the events of the next command. An event that makes no sense, as in a forged
// ledger, changes nothing: reporting it is the job of package audit. The game keeps the events'
// data, and overwrites any words in that data that are struck.
func (g *Game) Apply(command []events.Event) {
	first, last := &command[0], &command[len(command)-1]
	g.noteCommand(first, last)
	set(g, &g.chain, events.Chain{Game: last.Game, Head: last.Receipt(), RecordedAt: last.RecordedAt})
	for i := range command {
		event := &command[i]
		kind := KindOf(event.Data)
		kind.behaviour.advancePhase(g, event)
		e := g.Entry(event.Entry)
		if e == nil {
			e = &Entry{
				ID: event.Seq, RecordedAt: event.RecordedAt, OccurredAt: event.OccurredAt, By: event.By, Data: event.Data,
				kind: kind, position: position{event.OccurredAt, event.Seq},
			}
		}
		push(g, &g.log, loggedEvent{e, kind})
		if e.ID == event.Seq {
			kind.behaviour.indexEntry(g, e)
			g.addToLists(e)
		} else {
			g.extend(e, event)
		}
		g.applyStrikes(e)
	}
}

// noteCommand indexes a command. An audit applies a command one entry at a time, so a
// later part of a command extends the command that is already indexed.
func (g *Game) noteCommand(first, last *events.Event) {
	if first.Command == nil && first.Seq <= g.commandEnd {
		set(g, &g.commands[len(g.commands)-1].Receipt, last.Receipt())
		return
	}
	stored := events.StoredCommand{First: first.Seq, Receipt: last.Receipt()}
	if first.Command != nil {
		set(g, &g.commandEnd, first.Seq+events.Seq(first.Command.Events)-1)
		if first.Command.ID != "" {
			stored.Request = first.Command.Request
			put(g, g.keys, first.Command.ID, len(g.commands))
		}
	}
	push(g, &g.commands, stored)
	push(g, &g.recorded, last.RecordedAt)
}

// addToLists adds a new entry to the lists that it belongs in.
func (g *Game) addToLists(e *Entry) {
	push(g, &g.entries, e)
	if slip := e.Slip(); slip != 0 {
		putAtEnd(g, g.slips, slip, e)
	}
	if e.Everyone {
		push(g, &g.forEveryone, e)
		return
	}
	for _, c := range e.Parties {
		push(g, &c.entries, e)
	}
}

// extend adds a later event to its entry.
func (g *Game) extend(e *Entry, event *events.Event) {
	switch {
	case e.contest != nil:
		g.extendContest(e, event)
	case e.call != nil:
		g.extendCall(e.call, event)
	default:
		KindOf(event.Data).behaviour.followIn(g, e, event.Data)
	}
}

// charactersByID returns the characters that ids name, each once.
func (g *Game) charactersByID(ids ...string) []*Character {
	characters := make([]*Character, 0, len(ids))
	for _, id := range ids {
		if c := g.byID[id]; c != nil && !slices.Contains(characters, c) {
			characters = append(characters, c)
		}
	}
	return characters
}
