package events

import "larpledger/rules/sop"

// PowerIssued gives a character a power card. The card's id is this event's seq.
type PowerIssued struct {
	Character string    `json:"character"`
	Name      string    `json:"name"`
	Color     sop.Color `json:"color"`
	Text      string    `json:"text"`
	Wins      bool      `json:"wins,omitzero"`
	Heals     int       `json:"heals,omitzero"`
	Conceals  bool      `json:"conceals,omitzero"`
}

// PowerEffects follows a [PowerIssued] in the same entry, if the card has any of these effects. It is a separate
// event so that an earlier release refuses the ledger, instead of playing the card without them.
type PowerEffects struct {
	Uses    int  `json:"uses,omitzero"` // 0 for no limit
	Bonus   int  `json:"bonus,omitzero"`
	Absorbs int  `json:"absorbs,omitzero"`
	Item    bool `json:"item,omitzero"`
}

// PowerGiven moves a power card from Character to another.
type PowerGiven struct {
	Character string `json:"character"`
	Power     Seq    `json:"power"`
	To        string `json:"to"`
}

// PowerWithdrawn takes a power card back.
type PowerWithdrawn struct {
	Character string `json:"character"`
	Power     Seq    `json:"power"`
}

// PowerUsed says that a card was shown outside a contest.
type PowerUsed struct {
	Character string   `json:"character"`
	Power     Seq      `json:"power"`
	ShownTo   []string `json:"shown_to,omitzero"`
}
