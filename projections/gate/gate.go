// Package gate is the one place that says what a caller may know. Commands,
// JSON, pages, live streams and errors all ask it, so they cannot disagree.
package gate

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
)

// Staff lists the roles that may read everything. A player reads only the entries that concern them.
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

// A Gate is one caller's access to one game. It always judges by the game's present
// state, so that asking about the past reveals nothing more.
type Gate struct {
	game    *projections.Game
	staff   bool
	auditor bool
	self    *projections.Character // nil for staff
	shared  *sharing               // nil unless an opponent reads the player's phone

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
func (g Gate) SeesPublished() bool { return g.staff || g.Owns(g.self) && g.game.Phase().Published }

// SeesStruck reports whether the caller may ask for struck words. Only an auditor
// may, so that a GM cannot hide an accusation by striking it.
func (g Gate) SeesStruck() bool { return g.auditor }

// Self returns a player's own character, or nil. Every entry that the player sees concerns it.
func (g Gate) Self() *projections.Character { return g.self }

// Owns reports whether the caller may see c's sheet, history and totals.
func (g Gate) Owns(c *projections.Character) bool {
	return g.staff || c != nil && c == g.self && g.shared == nil
}

// Owned returns every character that the caller owns.
func (g Gate) Owned() []*projections.Character {
	switch {
	case g.staff:
		return g.game.Characters()
	case g.Owns(g.self):
		return []*projections.Character{g.self}
	}
	return nil
}

// Knows reports whether the caller may learn that c exists, with its name and badge.
func (g Gate) Knows(c *projections.Character) bool {
	if c == nil {
		return false
	}
	if g.shared != nil {
		return g.shared.knows(c)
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

// Power returns the card with an id, or nil. A player gets only a card that they hold or once held.
func (g Gate) Power(id events.Seq) *projections.Power {
	switch {
	case g.staff:
		return g.game.Power(id)
	case g.Owns(g.self):
		return g.self.Power(id)
	}
	return nil
}

// Scanned is what a printed code stands for: an obstacle or the wearer of a badge. Both are nil if
// the code is wrong. A player who has the code may know of what it stands for.
type Scanned struct {
	Obstacle *projections.Obstacle
	Wearer   *projections.Character // of a badge
}

// Sees reports whether the caller may see e.
func (g Gate) Sees(e *projections.Entry) bool {
	if g.shared != nil {
		return g.shared.sees(e)
	}
	return e != nil && (g.staff || g.self != nil && e.Concerns(g.self) && (g.seesFormerPlayers || !g.belongsToFormerPlayer(e)))
}

// WithFormerPlayers returns g with the first release's rule, under which a role's new player saw the disputes of
// its former players. It is only for checking the histories that the first release wrote.
func (g Gate) WithFormerPlayers() Gate {
	g.seesFormerPlayers = true
	return g
}

// belongsToFormerPlayer reports whether e is private to someone who played the caller's role before a
// recast. That covers their disputes, calls and complaints, and the findings and strikes on those. It also covers a
// ruling that concerns the role only because it answers such a dispute.
func (g Gate) belongsToFormerPlayer(e *projections.Entry) bool {
	if finding := e.Finding(); finding != nil {
		if e.AnswersComplaint() {
			return g.game.Now().RecastSince(g.self, e.ID)
		}
		return !slices.ContainsFunc(g.game.SharedThrough(finding), func(target *projections.Entry) bool { return target.ID < e.ID && g.Sees(target) })
	}
	ruling := e.Ruling()
	if ruling == nil {
		return (e.IsDispute() || e.IsCall()) && g.game.Now().RecastSince(g.self, e.ID)
	}
	if target := g.game.Entry(ruling.Target); target != nil && target.ID < e.ID && (isStrike(e) || isStrike(target)) {
		return g.belongsToFormerPlayer(target)
	}
	dispute := g.game.Entry(ruling.Dispute)
	if e.Everyone || dispute == nil || !dispute.IsDispute() || !dispute.Concerns(g.self) || !g.belongsToFormerPlayer(dispute) {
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

// Names reports whether the caller, who sees e, may learn that c took part in it. If c is unlisted, this counts as meeting c.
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
		// If a player named c in the dispute, the name is shown back unchanged. Showing the label would confirm the guess.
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

// SeesAuthor reports whether the caller may learn who sent e. If a party is hidden behind a label, the author is
// hidden too: even a GM's name would reveal that a GM, and not a player, plays that party.
func (g Gate) SeesAuthor(e *projections.Entry) bool {
	if finding := e.Finding(); finding != nil && !g.staff { // the author of a reply is an author of a target
		return !slices.ContainsFunc(g.game.SharedThrough(finding), func(target *projections.Entry) bool { return g.Sees(target) && !g.SeesAuthor(target) })
	}
	return !slices.ContainsFunc(e.Parties, func(c *projections.Character) bool { return g.Alias(e, c) != "" })
}

// SeesTotal reports whether the caller may see c's totals in a contest.
func (g Gate) SeesTotal(c *projections.Character) bool {
	return g.Owns(c) || g.game.Phase().HouseRules.Totals != events.HiddenTotals
}

// SeesEffect reports whether the caller, who sees a ruling, may also see what it sets. A
// player who sees the ruling only because it answers their dispute may not.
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
