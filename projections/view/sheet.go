package view

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/plain"
	"larpledger/rules/sop"
)

// A Sheet is the view of a character. Of another player's character, a player gets only the id, name and badge.
type Sheet struct {
	ID     string       `json:"id"`
	Name   string       `json:"name"`
	Badge  int          `json:"badge"`
	Status rules.Status `json:"status,omitzero" enum:"playing,dead,ejected"`
	*Health
	Traits     flip.Traits `json:"traits,omitzero"`
	Conditions []Condition `json:"conditions,omitzero" nullable:"false" doc:"Those that it is under now, if any."`
	Briefing   string      `json:"briefing,omitzero" doc:"For its player and staff. It can be long, so lists and histories leave it out."`
	*Casting
}

// Health is the SOP part of a sheet.
type Health struct {
	Care        sop.Care          `json:"care" required:"false" enum:"none,resting,hospital"`
	Attributes  events.Attributes `json:"attributes" required:"false" doc:"The maximum values."`
	Current     events.Attributes `json:"current" required:"false"`
	Damage      int               `json:"damage" required:"false"`
	Wounded     bool              `json:"wounded" required:"false"`
	Unconscious bool              `json:"unconscious" required:"false"`
	Powers      []Power           `json:"powers" required:"false" nullable:"false"`

	Rules *sop.House `json:"-"` // see [Sheet.House]
}

// House returns the rules that name a sheet's attributes. A sheet that was read from JSON has the rulebook's.
func (s Sheet) House() sop.House {
	if s.Health == nil || s.Rules == nil {
		return sop.Rulebook
	}
	return *s.Rules
}

// Casting is the part of a sheet that is for staff.
type Casting struct {
	Human    bool     `json:"human" required:"false"`
	Unlisted bool     `json:"unlisted" required:"false"`
	Player   string   `json:"player" required:"false"`
	Notes    string   `json:"notes" required:"false"`
	Groups   []string `json:"groups,omitzero" nullable:"false" doc:"The groups that it is in, if any. Histories leave them out."`
	Retired  bool     `json:"retired,omitzero" doc:"The role is cut."`
	Budget   int      `json:"-"` // the points that a human can spend
}

// Sheets returns the characters whose name or badge contains query, however it is typed. Staff also find
// characters by their players' real names and their groups, and only staff find roles that are cut.
func (v Viewer) Sheets(query string, p Paging) Page[Sheet] {
	typed, digits, all := plain.NameOf(query), strconv.Itoa(plain.Number(query)), plain.Blank(query) || query == "#"
	if digits == "0" {
		digits = plain.Numeral(query)
	}
	fits := func(name string) bool { return typed.Fit(plain.NameOf(name)) != plain.NoFit }
	keep := func(c *projections.Character) bool {
		if !v.r.Knows(c.Created) || !v.gate.Knows(c) || !v.gate.Staff() && v.game.Now().Retired(c) {
			return false
		}
		profile := v.profile(c)
		return all || strings.Contains(strconv.Itoa(profile.Badge), digits) || fits(profile.Name) || fits(v.player(c)) || slices.ContainsFunc(v.groupsOf(c), fits)
	}
	return pageOf(v.game.Characters(), p, func(c *projections.Character) events.Seq { return c.Created }, keep, v.sheet)
}

// Cast returns the characters that are in the game, by badge.
func (v Viewer) Cast() []Sheet { return slices.DeleteFunc(v.Roles(), Sheet.IsRetired) }

// Listed returns the id, name and badge of each character of [Viewer.Cast] that is not unlisted, by badge.
func (v Viewer) Listed() []Sheet {
	listed := make([]Sheet, 0, len(v.game.Characters()))
	for _, c := range v.game.Characters() {
		if profile := v.profile(c); v.r.Knows(c.Created) && v.gate.Knows(c) && !profile.Unlisted && !v.game.Now().Retired(c) {
			listed = append(listed, Sheet{ID: c.ID, Name: profile.Name, Badge: profile.Badge})
		}
	}
	slices.SortFunc(listed, byBadge)
	return listed
}

func byBadge(a, b Sheet) int { return a.Badge - b.Badge }

// IsRetired reports whether the caller knows that the role is cut.
func (s Sheet) IsRetired() bool { return s.Casting != nil && s.Retired }

// Roles is [Viewer.Cast] including the roles that are cut, for pages that look at the past.
func (v Viewer) Roles() []Sheet {
	sheets := v.Sheets("", Paging{Limit: NoLimit}).Items
	slices.SortFunc(sheets, byBadge)
	return sheets
}

// Sheet returns one character, with its briefing.
func (v Viewer) Sheet(id string) (Sheet, error) {
	c, err := v.character(id)
	if err != nil {
		return Sheet{}, err
	}
	s := v.sheet(c)
	if !v.inHistory {
		s.Briefing = v.Briefing(id).Text
	}
	return s, nil
}

// SheetByBadge returns the character that now wears a badge.
func (v Viewer) SheetByBadge(number int) (Sheet, error) {
	c := v.gate.Badge(number)
	if c == nil {
		return Sheet{}, problem.NotFound("Nobody wears badge %d.", number)
	}
	return v.sheet(c), nil
}

// LoginGeneration counts how often a character's login was replaced. It is 0 for all but staff.
func (v Viewer) LoginGeneration(character string) int {
	if c := v.game.Character(character); c != nil && v.gate.Staff() {
		return c.Logins.Generation(v.head().Seq)
	}
	return 0
}

// Warnings lists what is allowed on a new sheet, but may be a mistake.
func (s Sheet) Warnings() []text.Text {
	if left := s.Unspent(); left > 0 {
		return []text.Text{text.Underspent(text.Name(s.Name), s.Budget-left, s.Budget)}
	}
	return []text.Text{}
}

// Unspent returns how many of a human's points are left. It is 0 for a player, since only staff know who is human.
func (s Sheet) Unspent() int {
	if s.Health == nil || s.Casting == nil || !s.Human {
		return 0
	}
	return max(s.Budget-sop.Attributes(s.Attributes).Points(), 0)
}

// Facts lists the state on a sheet.
func (s Sheet) Facts() []text.Text {
	facts := text.Condition(s.Status, text.Health(s.House(), s.ForRules()), s.Traits)
	for _, c := range s.Conditions {
		facts = append(facts, text.Quote(c.Name))
	}
	return facts
}

// Summary returns [Sheet.Facts] as one line.
func (s Sheet) Summary() text.Text { return text.Join(", ", s.Facts()...) }

// ForRules returns h as a [sop.Health], or nil for a sheet that has no health.
func (h *Health) ForRules() *sop.Health {
	if h == nil {
		return nil
	}
	return &sop.Health{Max: sop.Attributes(h.Attributes), Damage: h.Damage, Care: h.Care}
}

// character returns the character that a route's path names.
func (v Viewer) character(id string) (*projections.Character, error) {
	if c := v.gate.Character(id); c != nil && v.r.Knows(c.Created) {
		return c, nil
	}
	return nil, problem.NotFound("There is no character %.64q.", id)
}

// owned is like character, but refuses everyone except staff and the character's own player.
func (v Viewer) owned(id string) (*projections.Character, error) {
	c, err := v.character(id)
	if err == nil && !v.gate.Owns(c) {
		return nil, problem.Forbidden("Only staff and the character's own player can see this.")
	}
	return c, err
}

// profile returns c's profile by the viewer's clocks. For another player's character it
// returns the present profile, because an earlier profile may be a secret.
func (v Viewer) profile(c *projections.Character) *events.Profile {
	if v.gate.Owns(c) {
		return v.r.Profile(c)
	}
	return v.game.Now().Profile(c)
}

func (v Viewer) sheet(c *projections.Character) Sheet {
	if !v.gate.Owns(c) {
		return v.sheetIn(c, projections.State{})
	}
	return v.sheetIn(c, v.r.State(c))
}

// sheetIn returns c's sheet in a given state.
func (v Viewer) sheetIn(c *projections.Character, state projections.State) Sheet {
	profile := v.profile(c)
	s := Sheet{ID: c.ID, Name: profile.Name, Badge: profile.Badge}
	if !v.gate.Owns(c) {
		return s
	}
	s.Status, s.Conditions = state.Status, v.conditions(c)
	ruleset := v.game.Phase().Rules()
	if ruleset.Traits {
		s.Traits = flip.Traits{}
		maps.Copy(s.Traits, state.Traits)
	}
	if ruleset.Health {
		h := state.Health
		h.Max = v.House().Fill(h.Max)
		s.Health = &Health{
			Care: h.Care, Attributes: events.Attributes(h.Max), Current: events.Attributes(h.Current()),
			Damage: h.Damage, Wounded: h.Wounded(), Unconscious: h.Unconscious(), Powers: []Power{}, Rules: new(v.House()),
		}
		for _, p := range v.r.Powers(c) {
			s.Powers = append(s.Powers, v.heldPower(p))
		}
	}
	if v.gate.Staff() {
		s.Casting = &Casting{Human: profile.Human, Unlisted: profile.Unlisted, Player: v.player(c), Notes: profile.Notes, Groups: v.groupsOf(c), Retired: v.r.Retired(c)}
		house := v.House()
		s.Budget = min(house.Budget, house.Most*len(house.Attributes))
	}
	return s
}

// player returns the real name of whoever now plays c. It is "" for a player, whose viewer has no real names.
func (v Viewer) player(c *projections.Character) string {
	if !v.game.Now().Profile(c).HasPlayer {
		return ""
	}
	return v.Players[c.ID]
}

// NearTrait warns that the sheet lacks a typed Trait, if the sheet has a Trait with a similar name.
func (s Sheet) NearTrait(typed string) text.Text {
	near := plain.NearMiss(typed, slices.Collect(maps.Keys(s.Traits)))
	if near == "" {
		return ""
	}
	return text.NearTrait(text.Name(s.Name), typed, near, s.Traits[near])
}

// An Outlook says what the next tick will do for a character, if nothing changes before then.
type Outlook struct {
	NextTickAt events.Time `json:"next_tick_at,omitzero"`
	Heals      int         `json:"heals"`
	Multiplier int         `json:"multiplier" doc:"2 after a whole day's rest, 3 in hospital, else 1."`
	HalfPoint  bool        `json:"half_point" doc:"Half a point is being carried."`

	WakesIn int         `json:"wakes_in,omitzero" doc:"Of the unconscious: how many ticks it takes to wake them."`
	WakesAt events.Time `json:"wakes_at,omitzero" doc:"When the last of those falls due, if it will."`
}

// Outlook returns what the next tick will do for a character.
func (v Viewer) Outlook(id string) (Outlook, error) {
	c, err := v.owned(id)
	if err != nil {
		return Outlook{}, err
	}
	state, phase := v.r.State(c), v.game.Phase()
	table := phase.House().Healing
	o := Outlook{NextTickAt: phase.NextTick(), Heals: state.TickHeals(table), Multiplier: state.Health.Multiplier(), HalfPoint: state.Health.HalfPoint}
	for h := state.Health; h.Unconscious() && state.Status != rules.Dead; h = table.Tick(h) {
		o.WakesIn++
	}
	if o.WakesIn > 0 && o.NextTickAt != 0 {
		if at := o.NextTickAt.Add(phase.Healing.DayLength * events.Duration(o.WakesIn-1)); phase.EndsAt == 0 || at <= phase.EndsAt {
			o.WakesAt = at
		}
	}
	return o, nil
}
