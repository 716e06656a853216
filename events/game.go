package events

// A Ruleset names the rules that a game plays.
type Ruleset string

// The rule sets.
const (
	SOP  Ruleset = "sop"
	Flip Ruleset = "flip"
)

// Settings are what a GM can change about a game.
type Settings struct {
	Name       string     `json:"name"`
	Timezone   string     `json:"timezone"`
	StartsAt   Time       `json:"starts_at"`
	EndsAt     Time       `json:"ends_at,omitzero"`
	Healing    Schedule   `json:"healing,omitzero"`     // SOP only
	HouseRules HouseRules `json:"house_rules,omitzero"` // SOP only
	OpenBuilds bool       `json:"open_builds,omitzero"` // SOP only: players share out their own points
}

// NoStartDate is the start of a game that waits for a GM to start it: 2999-01-01T00:00:01Z. Code that
// compares times just sees a start in the future. No form has a field for seconds, so no typed time equals NoStartDate.
const NoStartDate Time = 32_472_144_001_000

// Undated reports whether the game waits for a GM to start it.
func (s Settings) Undated() bool { return s.StartsAt == NoStartDate }

// A TickMode says whether ticks fall due by themselves.
type TickMode string

// The modes.
const (
	Auto   TickMode = "auto"
	Manual TickMode = "manual"
)

// A Schedule says when ticks fall due.
type Schedule struct {
	Mode        TickMode `json:"mode"`
	DayLength   Duration `json:"day_length"`
	FirstTickAt Time     `json:"first_tick_at"`
}

// After returns the first due time that is later than t.
func (s Schedule) After(t Time) Time {
	if s.FirstTickAt > t || s.DayLength <= 0 {
		return s.FirstTickAt
	}
	days := Duration(t-s.FirstTickAt)/s.DayLength + 1
	return s.FirstTickAt.Add(days * s.DayLength)
}

// A HouseRule is one choice among a game's [HouseRules].
type HouseRule string

// The choices.
const (
	CurrentAttributes HouseRule = "current"
	MaximumAttributes HouseRule = "maximum"
	HiddenTotals      HouseRule = "hidden"
	ShownTotals       HouseRule = "shown"
)

// HouseRules are an SOP game's choices on two points that groups play differently. [HouseRulesSet] has its other house rules.
type HouseRules struct {
	Attributes HouseRule `json:"attributes"`
	Totals     HouseRule `json:"totals"`
}

// GameCreated is the first event of every ledger.
type GameCreated struct {
	Ruleset    Ruleset `json:"ruleset"`
	Rules      int     `json:"rules"`
	Commitment Hash    `json:"commitment"`
	Settings
}

// SettingsChanged holds all the settings, not only the changed ones. From then on, ticks follow the new schedule.
type SettingsChanged struct {
	Settings
}

// LanguageSet changes the language of a game's printouts. A game is in English until its language is set.
type LanguageSet struct {
	Language string `json:"language"` // a code such as "de"
}

// GamePaused stops players' commands.
type GamePaused struct{}

// A TickChoice is what a GM does with the overdue ticks of a held game.
type TickChoice string

// The choices.
const (
	RecordTicks TickChoice = "record"
	SkipTicks   TickChoice = "skip"
)

// GameResumed ends a pause. With Ticks set, it ends a hold.
type GameResumed struct {
	Ticks TickChoice `json:"ticks,omitzero"`
}

// GameClosed ends play and reveals the seed.
type GameClosed struct {
	Seed Hash `json:"seed"`
}

// GameReopened commits to a fresh seed. Ticks that fell due meanwhile are skipped.
type GameReopened struct {
	Commitment Hash `json:"commitment"`
}

// GamePublished lets players fetch the public copy, until the game is reopened.
type GamePublished struct{}

// GameRestored says that the ledger was rebuilt from a copy, which may have lacked the last commands. In an open
// game it reveals the seed and commits to a fresh seed, so that the lost draws are not dealt again.
type GameRestored struct {
	Seed       Hash `json:"seed,omitzero"`
	Commitment Hash `json:"commitment,omitzero"`
}

// StaffAdded gives a GM or an auditor a login.
type StaffAdded struct {
	Staff string `json:"staff"`
	Name  string `json:"name"`
	Role  Role   `json:"role"`
}

// StaffDismissed ends the login of a GM or an auditor.
type StaffDismissed struct {
	Staff string `json:"staff"`
}

// LoginIssued replaces the login of a character or of a member of staff.
type LoginIssued struct {
	Character string `json:"character,omitzero"`
	Staff     string `json:"staff,omitzero"`
}

// LoginsShown says that a GM was shown these characters' present logins.
type LoginsShown struct {
	Characters []string `json:"characters"`
}
