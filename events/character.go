package events

import (
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// A Profile is a character as the GMs cast it, before anything happens to it in play.
type Profile struct {
	Name       string      `json:"name"`
	Badge      int         `json:"badge"`
	Human      bool        `json:"human"`
	Unlisted   bool        `json:"unlisted,omitzero"`
	Notes      string      `json:"notes,omitzero"`
	Attributes *Attributes `json:"attributes,omitzero"` // SOP only
	Traits     flip.Traits `json:"traits,omitzero"`     // Flip only
	HasPlayer  bool        `json:"has_player,omitzero"` // a real name is kept, outside the ledger
}

// CharacterCreated adds a character, which counts as there from the start.
type CharacterCreated struct {
	Character string `json:"character"`
	Profile
}

// CharacterEdited changes a character. It holds the whole new profile.
type CharacterEdited struct {
	Character string `json:"character"`
	Profile
	PlayerChanged bool `json:"player_changed,omitzero"`
}

// CharacterRetired cuts a role from the game: the role's login stops working, and it can take part in no contest.
type CharacterRetired struct {
	Character string `json:"character"`
}

// CharacterReinstated puts back a role that was cut.
type CharacterReinstated struct {
	Character string `json:"character"`
}

// CharacterBuilt is an edit by the character's own player, who can change only the attributes. It has its own type
// because a release that knows only [CharacterEdited] would take a player's edit for a forgery.
type CharacterBuilt struct {
	Character string `json:"character"`
	Profile
}

// CareSet changes how a character is looked after.
type CareSet struct {
	Character string   `json:"character"`
	Care      sop.Care `json:"care"`
	Slip      int      `json:"slip,omitzero"`
}

// DamageDealt is the hit that ends a contest, or else an entry of its own. Amount is as
// declared, even if that is more damage than the character can hold.
type DamageDealt struct {
	Character string `json:"character"`
	Amount    int    `json:"amount"`
	Cause     string `json:"cause,omitzero"`
	Slip      int    `json:"slip,omitzero"`
}

// HealingGiven heals a character at once, either because a GM says so or with a power card that Healer holds.
type HealingGiven struct {
	Character string `json:"character"`
	Amount    int    `json:"amount"`
	Cause     string `json:"cause,omitzero"`
	Power     Seq    `json:"power,omitzero"`
	Healer    string `json:"healer,omitzero"`
	Slip      int    `json:"slip,omitzero"`
}

// HealingTicked is a day's healing for the whole game. Healed is the result as known when the tick was
// recorded. The fold works the result out again, so that later corrections change it.
type HealingTicked struct {
	Scheduled bool     `json:"scheduled"`
	Healed    []Healed `json:"healed"`
}

// Healed is one character's part of a tick.
type Healed struct {
	Character string `json:"character"`
	Amount    int    `json:"amount"`
}
