package view

import (
	"cmp"
	"crypto/ed25519"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// A GameState says whether a game is open, and if not, why.
type GameState string

// The states.
const (
	Open   GameState = "open"
	Paused GameState = "paused"
	Held   GameState = "held"
	Closed GameState = "closed"
)

// A Game is a game's settings and state, which every caller may know.
type Game struct {
	ID      string         `json:"id"`
	Ruleset events.Ruleset `json:"ruleset" enum:"sop,flip"`
	Rules   int            `json:"rules"`
	events.Settings
	HouseRules  HouseRules     `json:"house_rules,omitzero" doc:"SOP."`
	House       sop.House      `json:"-"` // the same rules, as pages use them
	Language    string         `json:"language" doc:"Of its printouts, and for browsers that ask for none of ours."`
	State       GameState      `json:"state" enum:"open,paused,held,closed"`
	Started     bool           `json:"started"`
	Played      bool           `json:"played" doc:"Something has been played, so starts_at is fixed, as are all house_rules but labels and moves."`
	NextTickAt  events.Time    `json:"next_tick_at,omitzero"`
	ClosedAt    events.Time    `json:"closed_at,omitzero"`
	Commitment  events.Hash    `json:"commitment"`
	Seed        events.Hash    `json:"seed,omitzero" doc:"Once closed."`
	Restores    []events.Seq   `json:"restores" nullable:"false" doc:"Each time that the ledger was restored from a copy."`
	Head        events.Receipt `json:"head"`
	Published   bool           `json:"published" doc:"Players may fetch the public copy."`
	Key         events.Key     `json:"key,omitzero" doc:"The Ed25519 key that signs its histories and its public copy."`
	Fingerprint string         `json:"fingerprint,omitzero" doc:"Of the key, as on login slips."`

	TimezoneUnknown bool `json:"timezone_unknown,omitzero" doc:"This server has no such zone, so it shows and reads times in UTC."`
	Stamp
}

// Has returns the game's rule set, which says what features the game has.
func (g Game) Has() projections.Ruleset { return projections.RulesetOf(g.Ruleset) }

// Game returns the game as it is now.
func (v Viewer) Game() Game {
	p, chain := v.game.Phase(), v.game.Chain()
	g := Game{
		ID: chain.Game, Ruleset: p.Ruleset, Rules: rules.Version, Settings: p.Settings,
		HouseRules: houseRules(p), House: p.House(), Language: cmp.Or(p.Language, "en"),
		State: Open, Started: v.Now >= p.StartsAt, Played: p.Played, NextTickAt: p.NextTick(), ClosedAt: p.ClosedAt,
		Commitment: p.Commitment, Seed: p.Seed, Restores: append([]events.Seq{}, p.Restores...), Head: v.head(),
		TimezoneUnknown: knownZone(p.Timezone) == nil,
		Published:       p.Published,
	}
	if v.SigningKey != nil {
		g.Key = events.Key(v.SigningKey[ed25519.SeedSize:])
		g.Fingerprint = g.Key.Fingerprint()
	}
	switch {
	case p.Closed():
		g.State = Closed
	case p.Held(v.Now) || v.ClockAhead:
		g.State = Held
	case p.Paused:
		g.State = Paused
	}
	return g
}

// A Member is a GM or an auditor.
type Member struct {
	Author
	Dismissed bool `json:"dismissed"`
	Stamp
}

// Staff returns everyone who is or was a GM or an auditor.
func (v Viewer) Staff() ([]Member, error) {
	if err := v.needStaff(); err != nil {
		return nil, err
	}
	staff := []Member{}
	for _, m := range v.game.Staff() {
		staff = append(staff, member(m))
	}
	return staff, nil
}

// Member returns one GM or auditor.
func (v Viewer) Member(id string) (Member, error) {
	m := v.game.Member(id)
	if m == nil || !v.gate.Staff() {
		return Member{}, problem.NotFound("There is no GM or auditor %.64q.", id)
	}
	return member(m), nil
}

func member(m *projections.Member) Member {
	return Member{Author: Author{ID: m.Staff, Name: m.Name, Role: m.Role}, Dismissed: m.Dismissed}
}
