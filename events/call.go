package events

// CallMade asks for a GM to come to its sender. When staff send it, it is a note for the other GMs.
type CallMade struct {
	Place  string `json:"place,omitzero"`
	Text   string `json:"text,omitzero"`
	Target Seq    `json:"target,omitzero"` // the entry that the call is about
}

// CallClaimed says that its sender has taken a call. It belongs to the call's entry.
type CallClaimed struct{}

// CallTakenOver says that its sender has taken a call that another GM had taken before. It belongs to the call's entry.
// It has its own type so that an earlier release refuses the ledger, instead of naming the first GM.
type CallTakenOver struct{}

// CallCleared ends a call. It belongs to the call's entry.
type CallCleared struct{}
