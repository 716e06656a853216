package projections

import "larpledger/events"

func (g *Game) addStaff(_ *Entry, d *events.StaffAdded) { push(g, &g.staff, &Member{StaffAdded: *d}) }

func (g *Game) dismissStaff(_ *Entry, d *events.StaffDismissed) {
	if m := g.Member(d.Staff); m != nil {
		set(g, &m.Dismissed, true)
	}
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
	push(g, &c.profiles, profileVersion{since, profile})
	g.refold(c, position{}, since)
}

func (g *Game) replaceLogin(e *Entry, d *events.LoginIssued) {
	if m := g.Member(d.Staff); m != nil {
		set(g, &m.Logins, append(m.Logins, e.ID))
	}
	for _, c := range e.Parties {
		set(g, &c.Logins, append(c.Logins, e.ID))
	}
}

func (g *Game) editCharacter(e *Entry, d *events.CharacterEdited) {
	for _, c := range e.Parties {
		g.setProfile(c, e.ID, &d.Profile)
	}
}

func (g *Game) buildCharacter(e *Entry, d *events.CharacterBuilt) {
	for _, c := range e.Parties {
		g.setProfile(c, e.ID, &d.Profile)
	}
}
