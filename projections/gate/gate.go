// Package gate is the one place that says what a caller may know. Commands,
// JSON, pages, live streams and errors all ask it, so they cannot disagree.
package gate

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
)

// Staff lists the roles that may read everything. Any other reads only what it is shown to be party to.
var Staff = []events.Role{events.Admin, events.GM, events.Auditor}

// IsStaff reports whether a role may read everything.
func IsStaff(role events.Role) bool { return slices.Contains(Staff, role) }

// NeedStaff returns a problem unless a role may read everything.
func NeedStaff(role events.Role) error {
	if !IsStaff(role) {
		return problem.Forbidden("Only staff can see this.")
	}
	return nil
}

// A Gate is one caller's access to one game. It always goes by the present, so
// that asking about the past gives nothing more away.
type Gate struct {
	game    *projections.Game
	staff   bool
	auditor bool
	self    *projections.Character // nil for staff

	seesFormerPlayers bool
}

// For returns a caller's gate.
func For(game *projections.Game, caller events.Author) Gate {
	if caller.Role == events.Player {
		return Gate{game: game, self: game.Character(caller.ID)}
	}
	return Gate{game: game, staff: IsStaff(caller.Role), auditor: caller.Role == events.Auditor}
}

// Staff reports whether the caller may read everything.
func (g Gate) Staff() bool { return g.staff }

// SeesPublished reports whether the caller may have the public copy, and the fairness report.
func (g Gate) SeesPublished() bool { return g.staff || g.self != nil && g.game.Phase().Published }

// SeesStruck reports whether the caller may ask for struck words: an auditor, so that no GM can bury an accusation.
func (g Gate) SeesStruck() bool { return g.auditor }

// Self returns a player's own character, or nil.
func (g Gate) Self() *projections.Character { return g.self }

// Owns reports whether the caller may see c's sheet, history and totals.
func (g Gate) Owns(c *projections.Character) bool { return g.staff || c != nil && c == g.self }

// Owned returns every character that the caller owns.
func (g Gate) Owned() []*projections.Character {
	switch {
	case g.staff:
		return g.game.Characters()
	case g.self != nil:
		return []*projections.Character{g.self}
	}
	return nil
}

// Knows reports whether the caller may learn that c exists, with its name and badge.
func (g Gate) Knows(c *projections.Character) bool {
	if c == nil {
		return false
	}
	if g.Owns(c) || !g.game.Now().Profile(c).Unlisted && !g.game.Now().Retired(c) {
		return true
	}
	return g.self != nil && slices.ContainsFunc(g.self.Entries(), func(e *projections.Entry) bool { return g.Names(e, c) })
}

// Character returns the character with an id, or nil if there is none that the
// caller knows.
func (g Gate) Character(id string) *projections.Character { return g.known(g.game.Character(id)) }

// Badge is like Character, for a badge number.
func (g Gate) Badge(number int) *projections.Character { return g.known(g.game.Badge(number)) }

func (g Gate) known(c *projections.Character) *projections.Character {
	if g.Knows(c) {
		return c
	}
	return nil
}

// Power returns the card with an id, or nil if there is none that the caller has ever held or may see.
func (g Gate) Power(id events.Seq) *projections.Power {
	switch {
	case g.staff:
		return g.game.Power(id)
	case g.self != nil:
		return g.self.Power(id)
	}
	return nil
}

// Scanned is what a printed code stands for: one of the two, or neither if it is wrong.
// Having the code is what lets a player know of it.
type Scanned struct {
	Obstacle *projections.Obstacle
	Wearer   *projections.Character // of a badge
}

// Sees reports whether the caller may see e.
func (g Gate) Sees(e *projections.Entry) bool {
	return e != nil && (g.staff || g.self != nil && e.Concerns(g.self) && (g.seesFormerPlayers || !g.formerPlayers(e)))
}

// WithFormerPlayers returns g as the first release had it, when a recast hid no
// disputes. It is only for checking the histories that were downloaded then.
func (g Gate) WithFormerPlayers() Gate {
	g.seesFormerPlayers = true
	return g
}

// formerPlayers reports whether e is a dispute or a call from before the caller's role
// was recast, or a ruling that reaches the role only as the answer to one or a strike on one.
func (g Gate) formerPlayers(e *projections.Entry) bool {
	if finding := e.Finding(); finding != nil {
		return g.formerPlayers(g.game.Entry(finding.Target))
	}
	ruling := e.Ruling()
	if ruling == nil {
		return (e.IsDispute() || e.IsCall()) && g.game.Now().RecastSince(g.self, e.ID)
	}
	if target := g.game.Entry(ruling.Target); target != nil && target.ID < e.ID && (isStrike(e) || isStrike(target)) {
		return g.formerPlayers(target)
	}
	dispute := g.game.Entry(ruling.Dispute)
	if e.Everyone || dispute == nil || !dispute.IsDispute() || !dispute.Concerns(g.self) || !g.formerPlayers(dispute) {
		return false
	}
	subject, character := g.game.Subject(e)
	if subject == e {
		return ruling.Character != g.self.ID
	}
	return character != g.self.ID && (character != "" || !subject.Concerns(g.self))
}

func isStrike(e *projections.Entry) bool {
	return e.Ruling() != nil && e.Ruling().Kind == events.Strike
}

// Entry returns the entry with an id, or nil if there is none that the caller sees.
func (g Gate) Entry(id events.Seq) *projections.Entry {
	if e := g.game.Entry(id); g.Sees(e) {
		return e
	}
	return nil
}

// Names reports whether the caller, who sees e, may learn that c took part in
// it. For an unlisted character that is a meeting.
func (g Gate) Names(e *projections.Entry, c *projections.Character) bool {
	if !slices.Contains(e.Parties, c) {
		return false
	}
	if g.Owns(c) {
		return true
	}
	switch e.Kind().Meeting {
	case projections.AllMeet:
		return g.Alias(e, c) == ""
	case projections.MeetUnlessStaffSend:
		return e.By.Role == events.Player
	case projections.FirstMeetsEach:
		return e.Parties[0] == c || e.Parties[0] == g.self
	}
	return false
}

// Alias returns the label that hides c from the caller in e, or "".
func (g Gate) Alias(e *projections.Entry, c *projections.Character) string {
	if c == nil || g.Owns(c) {
		return ""
	}
	if dispute, ok := e.Data.(*events.DisputeRaised); ok {
		// A player's own guess is shown back as made, so it is never confirmed.
		if dispute.Against == c.ID && e.By.Role == events.Player {
			return ""
		}
		e = g.game.Entry(dispute.Target)
	}
	if e == nil || !e.IsContest() {
		return ""
	}
	contest := g.game.Now().Contest(e)
	if side := contest.SideOf(c.ID); side != "" {
		return contest.Side(side).As
	}
	return ""
}

// SeesAuthor reports whether the caller may learn who sent e. Where anyone is
// hidden, even a GM's name would tell a player's role from a GM's.
func (g Gate) SeesAuthor(e *projections.Entry) bool {
	if finding := e.Finding(); finding != nil && !g.staff {
		e = g.game.Entry(finding.Target) // a reply would name its author
	}
	return !slices.ContainsFunc(e.Parties, func(c *projections.Character) bool { return g.Alias(e, c) != "" })
}

// SeesTotal reports whether the caller may see c's totals in a contest.
func (g Gate) SeesTotal(c *projections.Character) bool {
	return g.Owns(c) || g.game.Phase().HouseRules.Totals != events.HiddenTotals
}

// SeesEffect reports whether the caller, who sees a ruling, may also see what
// it sets. One who only had a dispute answered by it may not.
func (g Gate) SeesEffect(ruling *projections.Entry) bool {
	subject, character := g.game.Subject(ruling)
	if d := subject.Ruling(); d != nil {
		character = d.Character
	}
	if character != "" {
		return g.Owns(g.game.Character(character))
	}
	return g.Sees(subject)
}
