package decide

import (
	"cmp"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules"
	"larpledger/rules/plain"
)

// Settings is a change to a game's settings. A field that is left out stays as it was.
type Settings struct {
	Name       *string     `json:"name,omitzero"`
	Timezone   string      `json:"timezone,omitzero" doc:"An IANA name such as America/New_York. The default is UTC."`
	StartsAt   events.Time `json:"starts_at,omitzero" doc:"The default is now. It cannot change once something has been played."`
	EndsAt     Ending      `json:"ends_at,omitzero" doc:"The game's end, after which no tick falls due. Send null for no end."`
	Healing    Healing     `json:"healing,omitzero"`
	HouseRules HouseRules  `json:"house_rules,omitzero" doc:"SOP. Once something has been played, only labels and moves can change."`
	OpenBuilds *bool       `json:"open_builds,omitzero" doc:"SOP. Until the start, players share out their own points."`
	Language   string      `json:"language,omitzero" doc:"The code of one of the server's languages, such as de. It is for printouts, and for browsers that ask for none of those languages. The default is en."`
}

// An Ending is a game's end as a request gives it. It tells null, which takes the end away, from a field that was left out.
type Ending struct {
	Sent bool
	At   events.Time
}

// UnmarshalJSONFrom implements [json.UnmarshalerFrom].
func (e *Ending) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	e.Sent = true
	return json.UnmarshalDecode(d, &e.At)
}

// Healing is a change to the schedule of ticks.
type Healing struct {
	Mode        events.TickMode  `json:"mode,omitzero" enum:"auto,manual"`
	DayLength   *events.Duration `json:"day_length,omitzero" doc:"The time between ticks: at least 1s. The default is 24h."`
	FirstTickAt events.Time      `json:"first_tick_at,omitzero" doc:"The default is one day_length after the start."`
}

// CreateGame starts a ledger.
type CreateGame struct {
	ID      string         `json:"id,omitzero" doc:"Made from the name if left out."`
	Ruleset events.Ruleset `json:"ruleset,omitzero" enum:"sop,flip" doc:"Needed, unless there is a copy_of."`
	CopyOf  string         `json:"copy_of,omitzero" doc:"A game to run again. The copy has its rule set, settings, cast, first cards and obstacles, and none of its dates, real names, staff or logins."`
	Settings

	// OpaqueID says that if ID is left out, the id is made from the month. The name is not used, since it may be struck one day.
	OpaqueID bool `json:"-"`
	// Original is the game that CopyOf names. The engine fills it in, because this package sees only one game at a time.
	Original *Original `json:"-"`
}

// Terms implements [Command].
func (CreateGame) Terms() Terms {
	return Terms{Kind: "create_game", Roles: sendersOf[*events.GameCreated]()}
}

// Check returns the game's first settings, or why it cannot be made. It lets a
// request be refused before a stream is made for it.
func (c CreateGame) Check(now events.Time) (events.Settings, error) {
	if err := c.checkRuleset(); err != nil {
		return events.Settings{}, err
	}
	ruleset := projections.RulesetOf(c.ruleset())
	s, err := c.appliedTo(c.defaults(ruleset, now), ruleset)
	if err = cmp.Or(err, errorOf(c.ownRules())); err != nil || s.Healing.Mode != events.Auto {
		return s, err
	}
	if err := checkFirstTick(s, now); err != nil {
		return s, err
	}
	last := min(now, cmp.Or(s.EndsAt, now))
	if due := events.Duration(s.Healing.After(last)-s.Healing.FirstTickAt) / s.Healing.DayLength; due > maxTicksDue {
		return s, problem.Invalid("healing", "has %d daily healings already due, and may have %d: make %s or %s later, or %s longer",
			due, maxTicksDue, text.Field("starts_at"), text.Field("healing.first_tick_at"), text.Field("healing.day_length"))
	}
	return s, nil
}

// ownRules returns what differs from the rulebook in the new game.
func (c CreateGame) ownRules() (*events.HouseRulesSet, error) {
	if c.Original == nil {
		return c.HouseRules.appliedTo(nil)
	}
	own, err := c.HouseRules.appliedTo(c.Original.house)
	if err != nil || own.FixedChange(c.Original.house) == "" {
		return own, err
	}
	return own, c.Original.checkFits(own.House())
}

func (c CreateGame) ruleset() events.Ruleset {
	if c.Original != nil {
		return c.Original.ruleset
	}
	return c.Ruleset
}

func (c CreateGame) checkRuleset() error {
	switch {
	case c.CopyOf != "" && c.Original == nil:
		return problem.NoMatch("copy_of", "there is no game %.64q", c.CopyOf)
	case c.Ruleset != "" && c.Ruleset != c.ruleset():
		return problem.Invalid("ruleset", "must be %s or left out: the sheets of the game that is copied fit no other", c.ruleset())
	}
	var known []events.Ruleset
	for _, ruleset := range projections.Rulesets() {
		known = append(known, ruleset.ID)
	}
	return needChoice("ruleset", c.ruleset(), known...)
}

// defaults returns the settings to use for the fields that c leaves out. A rerun does not copy the original's dates.
func (c CreateGame) defaults(ruleset projections.Ruleset, now events.Time) events.Settings {
	s := events.Settings{Timezone: "UTC"}
	if ruleset.Health {
		s.Healing = events.Schedule{Mode: events.Auto, DayLength: 24 * events.Hour}
	}
	if ruleset.Cards {
		s.HouseRules = events.HouseRules{Attributes: events.CurrentAttributes, Totals: events.HiddenTotals}
	}
	if c.Original != nil {
		s = c.Original.settings
	}
	if s.StartsAt, s.EndsAt = cmp.Or(c.StartsAt, now), 0; ruleset.Health {
		s.Healing.FirstTickAt = s.StartsAt.Add(*cmp.Or(c.Healing.DayLength, &s.Healing.DayLength))
	}
	return s
}

func (c CreateGame) decide(t *turn) error {
	if c.Original != nil {
		return c.recordCopy(t)
	}
	return c.recordCreation(t)
}

// recordCreation records a game's first event.
func (c CreateGame) recordCreation(t *turn) error {
	if t.Next != 1 {
		return errIDTaken(c.ID)
	}
	settings, err := c.Check(t.Now)
	if err != nil {
		return err
	}
	seed, err := t.Secrets.Seed(0)
	if err != nil {
		return err
	}
	t.begin(t.Now, &events.GameCreated{Ruleset: c.ruleset(), Rules: rules.Version, Commitment: seed.Commitment(), Settings: settings})
	own, err := c.ownRules()
	if err != nil {
		return err
	}
	if !own.Equal(new(events.HouseRulesSet)) {
		t.begin(t.Now, own)
	}
	t.setLanguage(cmp.Or(c.Language, valueOf(c.Original).language))
	return nil
}

// ChangeSettings changes the settings that it names.
type ChangeSettings struct {
	Settings

	// After is the head at which the sender read the settings. A change is overtaken if what it would replace was changed since.
	After *events.Seq `json:"-"`
}

// Terms implements [Command].
func (ChangeSettings) Terms() Terms {
	return Terms{Kind: "settings", Roles: sendersOf[*events.SettingsChanged](), Previewable: true}
}

func (c ChangeSettings) decide(t *turn) error {
	if err := c.checkRivalSettings(t); err != nil {
		return err
	}
	old := t.phase.Settings
	s, err := c.appliedTo(old, t.ruleset)
	if err != nil {
		return err
	}
	fixed := firstSent(sent{"starts_at", s.StartsAt != old.StartsAt}, sent{"house_rules", s.HouseRules != old.HouseRules})
	if fixed != "" && t.phase.Played {
		return errPlayed(fixed)
	}
	if t.ruleset.Health && c.Healing.FirstTickAt == 0 {
		s.Healing.FirstTickAt = firstTickAfterChange(old, s, t.Now)
	}
	if err := checkFirstTick(s, t.Now); err != nil {
		return err
	}
	if s != old {
		t.begin(t.Now, &events.SettingsChanged{Settings: s})
	}
	t.setLanguage(c.Language)
	return c.changeHouse(t)
}

// setLanguage records a change of language, unless code is empty or is the game's language already.
func (t *turn) setLanguage(code string) {
	if code != "" && code != cmp.Or(t.phase.Language, "en") {
		t.begin(t.Now, &events.LanguageSet{Language: code})
	}
}

// checkFirstTick keeps a game that has yet to start from healing before it does.
func checkFirstTick(s events.Settings, now events.Time) error {
	if s.Healing.Mode == events.Auto && now < s.StartsAt && s.Healing.FirstTickAt < s.StartsAt {
		return problem.Invalid("healing.first_tick_at", "must not be before the game's start, %s", s.StartsAt)
	}
	return nil
}

// firstTickAfterChange returns the first tick's time after a change of settings that does not
// give one. A first tick that was one day after the start stays one day after the start. A new
// length of day counts from the last time that a tick fell due. A game that gains or loses its date keeps its healing hour.
func firstTickAfterChange(old, changed events.Settings, now events.Time) events.Time {
	was, day := old.Healing, changed.Healing.DayLength
	next := was.After(now)
	switch followsStart := was.FirstTickAt == old.StartsAt.Add(was.DayLength); {
	case followsStart && (next == was.FirstTickAt || changed.StartsAt != old.StartsAt):
		return changed.StartsAt.Add(day)
	case old.Undated() || changed.Undated():
		return NextAtHour(changed.StartsAt, was.FirstTickAt.UTC().In(view.Zone(old.Timezone)), view.Zone(changed.Timezone))
	case next == was.FirstTickAt || day == was.DayLength:
		return was.FirstTickAt
	}
	return next.Add(day - was.DayLength)
}

// appliedTo returns old with c's changes applied, or a problem if the result is not valid.
func (c Settings) appliedTo(old events.Settings, ruleset projections.Ruleset) (events.Settings, error) {
	if !ruleset.Health && c.Healing == (Healing{Mode: events.Manual}) {
		c.Healing = Healing{} // asking for no scheduled ticks is harmless in a rule set that has no ticks
	}
	s := events.Settings{
		Name:     *cmp.Or(c.Name, &old.Name),
		Timezone: cmp.Or(plain.ZoneName(c.Timezone), old.Timezone),
		StartsAt: cmp.Or(c.StartsAt, old.StartsAt),
		EndsAt:   old.EndsAt,
		Healing: events.Schedule{
			Mode:        cmp.Or(c.Healing.Mode, old.Healing.Mode),
			DayLength:   *cmp.Or(c.Healing.DayLength, &old.Healing.DayLength),
			FirstTickAt: cmp.Or(c.Healing.FirstTickAt, old.Healing.FirstTickAt),
		},
		HouseRules: events.HouseRules{
			Attributes: cmp.Or(c.HouseRules.Attributes, old.HouseRules.Attributes),
			Totals:     cmp.Or(c.HouseRules.Totals, old.HouseRules.Totals),
		},
		OpenBuilds: *cmp.Or(c.OpenBuilds, &old.OpenBuilds),
	}
	if c.EndsAt.Sent {
		s.EndsAt = c.EndsAt.At
	}
	err := cmp.Or(
		needNewName("name", &s.Name, old.Name),
		checkTimezone(c.Timezone),
		onlyIf(ruleset.Health, ruleset, sent{"healing", c.Healing != Healing{}}),
		onlyIf(ruleset.Cards, ruleset, sent{"house_rules", c.HouseRules.sent()}),
		onlyIf(ruleset.Attributes, ruleset, sent{"open_builds", s.OpenBuilds}),
		checkChoice("language", c.Language, text.OurLanguages().Codes()...),
		checkYear("starts_at", c.StartsAt),
		checkYear("ends_at", c.EndsAt.At),
		checkYear("healing.first_tick_at", c.Healing.FirstTickAt),
		checkChoice("healing.mode", c.Healing.Mode, events.Auto, events.Manual),
		checkChoice("house_rules.attributes", c.HouseRules.Attributes, events.CurrentAttributes, events.MaximumAttributes),
		checkChoice("house_rules.totals", c.HouseRules.Totals, events.HiddenTotals, events.ShownTotals),
	)
	switch day := c.Healing.DayLength; {
	case err != nil:
		return s, err
	case day != nil && *day < events.Second:
		return s, problem.Invalid("healing.day_length", "must be at least 1s, not %s", *day)
	case s.EndsAt != 0 && s.EndsAt <= s.StartsAt && s.Undated():
		return s, problem.Invalid("ends_at", "can be set only once the game has a start")
	case s.EndsAt != 0 && s.EndsAt <= s.StartsAt:
		return s, problem.Invalid("ends_at", "must be after the game's start, %s", s.StartsAt)
	}
	return s, nil
}

// checkTimezone checks a name that may be absent.
func checkTimezone(typed string) error {
	name := plain.ZoneName(typed)
	// "Local" would mean another zone on the auditor's machine.
	if _, err := time.LoadLocation(name); err != nil || name == "Local" || name == "" && typed != "" {
		return problem.Invalid("timezone", "must be a name like America/New_York or Europe/Berlin, not %.64q", typed)
	}
	return nil
}

func checkYear(field string, t events.Time) error {
	if year := t.UTC().Year(); t != 0 && (year < 1971 || year > 2999) {
		return problem.Invalid(field, "must be in the years 1971 to 2999")
	}
	return nil
}
