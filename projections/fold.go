package projections

import (
	"slices"

	"larpledger/events"
	"larpledger/rules"
)

// Apply folds in the events of the next command. An event that makes no sense,
// as in a forged ledger, changes nothing; package audit is what objects to it.
func (g *Game) Apply(command []events.Event) {
	first, last := &command[0], &command[len(command)-1]
	stored := Command{First: first.Seq, Receipt: last.Receipt()}
	if first.Command != nil && first.Command.ID != "" {
		stored.Request = first.Command.Request
		put(g, g.keys, first.Command.ID, len(g.commands))
	}
	push(g, &g.commands, stored)
	set(g, &g.chain, events.Chain{Game: last.Game, Head: last.Receipt(), RecordedAt: last.RecordedAt})
	for i := range command {
		event := &command[i]
		set(g, &g.phase, g.phase.after(event))
		e := g.Entry(event.Entry)
		if e == nil {
			e = &Entry{
				ID: event.Seq, RecordedAt: event.RecordedAt, OccurredAt: event.OccurredAt, By: event.By, Data: event.Data,
				place: place{event.OccurredAt, event.Seq},
			}
		}
		push(g, &g.log, logged{e, event.Data.Type()})
		if e.ID == event.Seq {
			g.begin(e)
		} else {
			g.extend(e, event)
		}
	}
}

// begin indexes a new entry.
func (g *Game) begin(e *Entry) {
	switch d := e.Data.(type) {
	case *events.GameCreated, *events.SettingsChanged, *events.GamePaused, *events.GameResumed,
		*events.GameClosed, *events.GameReopened, *events.GameRestored:
		e.Everyone = true
	case *events.StaffAdded:
		push(g, &g.staff, &Member{StaffAdded: *d})
	case *events.StaffDismissed:
		if m := g.Member(d.Staff); m != nil {
			set(g, &m.Dismissed, true)
		}
	case *events.LoginIssued:
		g.replaceLogin(e, d)
	case *events.LoginsShown:
		e.Parties = g.cast(d.Characters...)
	case *events.CharacterCreated:
		g.addCharacter(e, d)
	case *events.CharacterEdited:
		e.Parties = g.cast(d.Character)
		for _, c := range e.Parties {
			g.setProfile(c, e.ID, &d.Profile)
		}
	case *events.PowerIssued:
		e.Parties = g.cast(d.Character)
		for _, c := range e.Parties {
			push(g, &c.powers, &Power{ID: e.ID, PowerIssued: d})
		}
	case *events.PowerWithdrawn:
		e.Parties = g.cast(d.Character)
		for _, c := range e.Parties {
			if p := c.Power(d.Power); p != nil {
				set(g, &p.withdrawn, e.place)
			}
		}
	case *events.PowerUsed:
		e.Parties = g.cast(append([]string{d.Character}, d.ShownTo...)...)
	case *events.CareSet:
		e.Parties = g.cast(d.Character)
		g.addStep(e, e.Parties)
	case *events.DamageDealt:
		e.Parties = g.cast(d.Character)
		g.addStep(e, e.Parties)
	case *events.HealingGiven:
		e.Parties = g.cast(d.Character, d.Healer)
		g.addStep(e, g.cast(d.Character))
	case *events.HealingTicked:
		e.Everyone = true
		g.addTick(e)
	case *events.ContestOpened:
		g.openContest(e, d)
	case *events.DisputeRaised:
		g.addDispute(e, d)
	case *events.RulingIssued:
		g.addRuling(e, d)
	}
	g.list(e)
}

func (g *Game) list(e *Entry) {
	push(g, &g.entries, e)
	if slip := e.Slip(); slip != 0 {
		put(g, g.slips, slip, e)
	}
	if e.Everyone {
		push(g, &g.public, e)
		return
	}
	for _, c := range e.Parties {
		push(g, &c.entries, e)
	}
}

// extend adds a later event to its entry.
func (g *Game) extend(e *Entry, event *events.Event) {
	if e.contest != nil {
		g.extendContest(e, event)
	} else if coin, ok := event.Data.(*events.CoinFlipped); ok {
		set(g, &e.Coin, coin.Face)
	}
}

// cast returns the characters that ids name, each once.
func (g *Game) cast(ids ...string) []*Character {
	characters := make([]*Character, 0, len(ids))
	for _, id := range ids {
		if c := g.byID[id]; c != nil && !slices.Contains(characters, c) {
			characters = append(characters, c)
		}
	}
	return characters
}

func (g *Game) addCharacter(e *Entry, d *events.CharacterCreated) {
	if d.Character == "" || g.byID[d.Character] != nil {
		return
	}
	c := &Character{ID: d.Character, Created: e.ID}
	e.Parties = []*Character{c}
	push(g, &g.characters, c)
	put(g, g.byID, c.ID, c)
	g.setProfile(c, e.ID, &d.Profile)
}

func (g *Game) setProfile(c *Character, since events.Seq, profile *events.Profile) {
	// Two characters may swap badges in one command.
	if n := len(c.profiles); n > 0 && g.byBadge[c.profiles[n-1].profile.Badge] == c {
		drop(g, g.byBadge, c.profiles[n-1].profile.Badge)
	}
	put(g, g.byBadge, profile.Badge, c)
	push(g, &c.profiles, edition{since, profile})
	g.refold(c, place{}, since)
}

func (g *Game) replaceLogin(e *Entry, d *events.LoginIssued) {
	if m := g.Member(d.Staff); m != nil {
		set(g, &m.Logins, append(m.Logins, e.ID))
	}
	e.Parties = g.cast(d.Character)
	for _, c := range e.Parties {
		set(g, &c.Logins, append(c.Logins, e.ID))
	}
}

// addDispute takes the other side of a disputed contest for the one whom the
// dispute is against, unless it names someone.
func (g *Game) addDispute(e *Entry, d *events.DisputeRaised) {
	against := d.Against
	if target := g.Entry(d.Target); against == "" && target != nil && target.contest != nil {
		contest := g.Now().Contest(target)
		if side := contest.SideOf(d.Character); side != "" {
			against = contest.Side(side.Other()).Character
		}
	}
	e.Parties = g.cast(d.Character, against)
	push(g, &g.disputes, e)
}

func (g *Game) addRuling(e *Entry, d *events.RulingIssued) {
	push(g, &g.rulings, e)
	target := g.Entry(d.Target)
	switch {
	case d.Kind == events.Adjust:
		e.Parties = g.cast(d.Character)
		g.addStep(e, e.Parties)
	case d.Kind == events.Decree:
		e.Parties, e.Everyone = g.cast(d.To...), len(d.To) == 0
	case target != nil && target != e:
		g.ruleOn(target, e)
	}
	dispute := g.Entry(d.Dispute)
	if dispute == nil || !dispute.IsDispute() {
		return
	}
	push(g, &dispute.rulings, e)
	if d.Kind != events.Decree {
		// Those who asked hear the answer, whatever it is about.
		for _, c := range dispute.Parties {
			if !slices.Contains(e.Parties, c) {
				e.Parties = append(slices.Clip(e.Parties), c)
			}
		}
	}
}

// ruleOn applies an override, a void, an uphold or a revocation at the place
// that it bears on.
func (g *Game) ruleOn(target, ruling *Entry) {
	subject, character := g.Subject(ruling)
	ruling.Parties, ruling.Everyone = target.Parties, target.Everyone
	if character != "" && target.Everyone {
		ruling.Parties, ruling.Everyone = g.cast(character), false
	}
	touched := ruling.Parties
	if ruling.Everyone {
		touched = g.characters
	}
	g.correct(ruling, subject, touched, ruling.ID, func() { push(g, &target.rulings, ruling) })
}

// Subject returns the entry whose effect a ruling changes, and the character if
// it changes one part of a tick. A revocation has the subject of what it
// revokes; an adjustment or a decree is its own.
func (g *Game) Subject(ruling *Entry) (subject *Entry, character string) {
	d := ruling.Ruling()
	if d == nil {
		return ruling, ""
	}
	target := g.Entry(d.Target)
	switch {
	case target == nil || target.ID >= ruling.ID:
		return ruling, ""
	case d.Kind == events.Revoke:
		return g.Subject(target)
	}
	return target, d.Character
}

// namedByGM reports whether a GM named a contest's winner against the rules.
func namedByGM(resolved *events.ContestResolved) bool { return resolved.DecidedBy == rules.ByGM }
