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
	if old := c.profiles.knownTo(g.Now()).value; old != nil && g.byBadge[old.Badge] == c {
		drop(g, g.byBadge, old.Badge)
	}
	put(g, g.byBadge, profile.Badge, c)
	c.profiles.add(g, since, profile)
	g.refold(c, position{}, since)
}

func (g *Game) replaceLogin(e *Entry, d *events.LoginIssued) {
	if m := g.Member(d.Staff); m != nil {
		push(g, &m.Logins, e.ID)
	}
	for _, c := range e.Parties {
		push(g, &c.Logins, e.ID)
	}
}

// changeProfile gives the character that e concerns a new profile.
func (g *Game) changeProfile(e *Entry, profile *events.Profile) {
	for _, c := range e.Parties {
		g.setProfile(c, e.ID, profile)
	}
}
