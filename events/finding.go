package events

// An Outcome is a reviewer's judgement of an act or a dispute.
type Outcome string

// The outcomes. A reply judges nothing, and is the only outcome that an act's own authors can give.
const (
	Endorsed   Outcome = "endorsed"
	Questioned Outcome = "questioned"
	Improper   Outcome = "improper"
	Reply      Outcome = "reply"
)

// FindingRecorded is what a reviewer says about an act or a dispute. It changes no sheet.
type FindingRecorded struct {
	Target  Seq     `json:"target"`
	Outcome Outcome `json:"outcome"`
	Text    string  `json:"text,omitzero"`
	Shared  bool    `json:"shared,omitzero"` // with the players whom the target concerns

	// For a finding that was imported from a file: the reviewer's name, and when they made the finding.
	Reviewer string `json:"reviewer,omitzero"`
	MadeAt   Time   `json:"made_at,omitzero"`
}
