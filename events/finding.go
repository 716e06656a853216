package events

// An Outcome is a reviewer's judgement of an act or a dispute.
type Outcome string

// The outcomes. A reply judges nothing, and is the only outcome that an act's own authors can give.
const (
	Endorsed   Outcome = "endorsed"
	Questioned Outcome = "questioned"
	Improper   Outcome = "improper"
	Reply      Outcome = "reply"
	// DealtWith closes an improper act that is not undone. It changes no verdict, and is only ever stored in a [JointFindingRecorded].
	DealtWith Outcome = "dealt_with"
)

// An Opinion is what every kind of finding says. No finding changes a sheet.
type Opinion struct {
	Outcome Outcome `json:"outcome"`
	Text    string  `json:"text,omitzero"`
	Shared  bool    `json:"shared,omitzero"` // with the players whom a target concerns, or with the player who complained

	// For a finding that was imported from a file: the reviewer's name, and when they made the finding.
	Reviewer string `json:"reviewer,omitzero"`
	MadeAt   Time   `json:"made_at,omitzero"`
}

// FindingRecorded is what a reviewer says about one act or dispute.
type FindingRecorded struct {
	Target Seq `json:"target"`
	Opinion
}

// JointFindingRecorded is one finding on entries of any kind. It gives each of them its verdict.
type JointFindingRecorded struct {
	Targets []Seq `json:"targets"` // in rising order
	Opinion
}

// ComplaintAnswered is a reviewer's answer to what a player alleged. It changes no target's verdict.
type ComplaintAnswered struct {
	Character string `json:"character"` // whose player complained
	Complaint string `json:"complaint"`
	Targets   []Seq  `json:"targets"` // the entries that were examined, in rising order
	Opinion
}
