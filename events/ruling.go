package events

import (
	"larpledger/rules"
	"larpledger/rules/flip"
)

// DisputeRaised puts a question in the GMs' queue. If Flip is set, a
// [CoinFlipped] follows. Otherwise a [CoinReported] may follow.
type DisputeRaised struct {
	Character string `json:"character"`
	Question  string `json:"question"`
	Against   string `json:"against,omitzero"`
	Target    Seq    `json:"target,omitzero"`
	Flip      bool   `json:"flip,omitzero"`
	Nonce     string `json:"nonce,omitzero"`
	Slip      int    `json:"slip,omitzero"` // only with a [CoinReported]
}

// CoinReported is a real coin that settled a dispute, as a GM typed it in. It has its own type so that an earlier
// release refuses the ledger, instead of taking the coin for one that the server flipped.
type CoinReported CoinFlipped

// A RulingKind says what a ruling does.
type RulingKind string

// The kinds of ruling.
const (
	Override RulingKind = "override"
	Void     RulingKind = "void"
	Uphold   RulingKind = "uphold"
	Adjust   RulingKind = "adjust"
	Decree   RulingKind = "decree"
	Revoke   RulingKind = "revoke"
	Strike   RulingKind = "strike" // stored as a [TextStruck]
)

// An Effect is what a ruling sets. Beside each field are the kinds of ruling that use it.
type Effect struct {
	Character  string          `json:"character,omitzero"`  // adjust; override or uphold of one part of a tick
	Winner     rules.Side      `json:"winner,omitzero"`     // override of a contest
	Damage     *int            `json:"damage,omitzero"`     // override of a contest; adjust
	Amount     *int            `json:"amount,omitzero"`     // override of damage or healing
	Points     *int            `json:"points,omitzero"`     // override of a tick
	Attributes *SomeAttributes `json:"attributes,omitzero"` // adjust
	Traits     flip.Traits     `json:"traits,omitzero"`     // adjust; a rating of 0 removes one
	Status     rules.Status    `json:"status,omitzero"`     // adjust
	To         []string        `json:"to,omitzero"`         // decree; none means everyone
}

// RulingIssued is a GM's decision. It changes what follows from earlier events, and never the events themselves.
type RulingIssued struct {
	Kind       RulingKind `json:"kind"`
	Reason     string     `json:"reason"`
	Note       string     `json:"note,omitzero"` // for staff
	Target     Seq        `json:"target,omitzero"`
	Supersedes Seq        `json:"supersedes,omitzero"`
	Dispute    Seq        `json:"dispute,omitzero"`
	Effect
}

// TextStruck is a ruling of the kind [Strike]: its target's free text must not be shown. It has its own
// type so that an earlier release refuses the ledger, instead of showing the words.
type TextStruck RulingIssued
