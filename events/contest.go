package events

import (
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// A Side is what one party to a contest declares.
type Side struct {
	Character string        `json:"character"`
	Action    string        `json:"action,omitzero"`
	Move      string        `json:"move,omitzero"` // the name of a house rule's move; Attribute and Damage then hold that move's
	Attribute sop.Attribute `json:"attribute,omitzero"`
	Trait     string        `json:"trait,omitzero"`
	Weapon    sop.Weapon    `json:"weapon,omitzero"`
	Damage    *int          `json:"damage,omitzero"` // agreed in place of the weapon's
	Power     Seq           `json:"power,omitzero"`
	Nonce     string        `json:"nonce,omitzero"`
	As        string        `json:"as,omitzero"` // the label that hides Character from the other player
}

// Deals returns the damage that s deals if it wins.
func (s *Side) Deals() int {
	if s.Damage != nil {
		return *s.Damage
	}
	return s.Weapon.Damage()
}

// UsualDamage returns the damage of s's move, or else of its weapon.
func (s *Side) UsualDamage() int {
	if s.Move != "" {
		return s.Deals()
	}
	return s.Weapon.Damage()
}

// OwnDamage reports whether s deals its usual damage. Any other damage needs both players to agree.
func (s *Side) OwnDamage() bool { return s.Deals() == s.UsualDamage() }

// ContestOpened starts a contest. Opponent is only the actor's proposal, unless the same command resolves the contest.
type ContestOpened struct {
	Actor      Side `json:"actor"`
	Opponent   Side `json:"opponent,omitzero"`
	Difficulty int  `json:"difficulty,omitzero"` // Flip, in place of Opponent
	Slip       int  `json:"slip,omitzero"`
	Obstacle   Seq  `json:"obstacle,omitzero"` // in place of Opponent
	Place      int  `json:"place,omitzero"`    // in a round of a brawl, from 1; one command holds the whole round
}

// ContestReferred follows a [ContestOpened] that has only an actor. It says
// that the contest waits for a GM to give a difficulty.
type ContestReferred struct{}

// ContestNoted follows the [ContestOpened] of a late fight, which two players fought with no wifi. It holds
// the real draw as the actor typed it. The draw does not count until the contest is resolved.
type ContestNoted struct {
	Cards []sop.Card  `json:"cards,omitzero"` // in pairs, the actor's first
	Coins []flip.Face `json:"coins,omitzero"`
}

// A Hindrance is a state of the opponent that forbids a contest.
type Hindrance string

// The hindrances.
const (
	OpponentOut         Hindrance = "out"         // dead or ejected
	OpponentCannotAgree Hindrance = "unconscious" // and the actor declared damage that needs their agreement
)

// ContestRefused ends a player's contest in the command that opened it. The refusal tells the player
// something about the opponent, and is stored so that the opponent can see that.
type ContestRefused struct {
	Cause Hindrance `json:"cause"`
}

// An Answer is a reply to a pending contest.
type Answer string

// The answers.
const (
	Accept   Answer = "accept"
	Yield    Answer = "yield"
	Decline  Answer = "decline"
	Withdraw Answer = "withdraw"
)

// ContestAnswered replies to a pending contest. If it is an acceptance and the same command does
// not resolve the contest, the contest then waits for the actor to agree.
type ContestAnswered struct {
	Answer     Answer `json:"answer"`
	Opponent   *Side  `json:"opponent,omitzero"`   // replaces the side that the actor proposed
	Difficulty int    `json:"difficulty,omitzero"` // given by a GM who accepts a referred contest
}

// ContestLapsed ends a contest that nobody answered.
type ContestLapsed struct{}

// A Source says who drew a card or flipped a coin.
type Source string

// The sources. Only a server's draw can be verified.
const (
	FromServer Source = "server"
	FromTable  Source = "table"
)

// CardDrawn is one card of a contest; in each round the actor's is first.
type CardDrawn struct {
	Card      sop.Card `json:"card"`
	Character string   `json:"character"`
	Source    Source   `json:"source"`
	Total     int      `json:"total"`
}

// CoinFlipped is one coin of a contest or a dispute.
type CoinFlipped struct {
	Face      flip.Face `json:"face"`
	Character string    `json:"character"`
	Source    Source    `json:"source"`
}

// A Consent is how the opponent came to be bound by a contest.
type Consent string

// The kinds of consent.
const (
	ConsentGM       Consent = "gm"
	ConsentPIN      Consent = "pin"
	ConsentHelpless Consent = "helpless"
	ConsentAnswer   Consent = "answer"
	ConsentObstacle Consent = "obstacle" // the player had the obstacle's code
)

// Figures are the numbers that a side had at the draw.
type Figures struct {
	Value     int  `json:"value"` // of the attribute, Trait or difficulty
	Wounded   bool `json:"wounded,omitzero"`
	Endurance int  `json:"endurance,omitzero"`
	Default   bool `json:"default,omitzero"` // Flip: the character lacked the Trait, so Value is the default rating
	Bonus     int  `json:"bonus,omitzero"`   // SOP: added by the side's power card

	Modifiers Modifiers `json:"modifiers,omitzero"` // added to the total, or in Flip to Value
}

// ContestResolved is a contest's result as played. Its time and seq are the
// contest's place in the timeline.
type ContestResolved struct {
	Winner     rules.Side   `json:"winner"`
	DecidedBy  rules.Ground `json:"decided_by"`
	Damage     int          `json:"damage"`
	Consent    Consent      `json:"consent"`
	Source     Source       `json:"source"`
	Yielded    bool         `json:"yielded,omitzero"`
	Prevailing rules.Side   `json:"prevailing,omitzero"` // the side whose power card prevailed
	Actor      Figures      `json:"actor"`
	Opponent   Figures      `json:"opponent"`
	Reason     string       `json:"reason,omitzero"`   // for a winner that a GM named
	Absorbed   int          `json:"absorbed,omitzero"` // how much of Damage the loser's cards take
}
