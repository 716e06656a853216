package events

// ConditionSet puts a character under a condition, such as a poison. The condition's id is this event's seq.
type ConditionSet struct {
	Character string   `json:"character"`
	Name      string   `json:"name"`
	Text      string   `json:"text,omitzero"`
	Lasts     Duration `json:"lasts,omitzero"` // 0 means until a GM ends the condition
	Helpless  bool     `json:"helpless,omitzero"`
	Modifier  int      `json:"modifier,omitzero"`
	Damage    int      `json:"damage,omitzero"` // of each dose
	Every     Duration `json:"every,omitzero"`
}

// Doses returns how many doses the condition has if it runs its course.
func (d *ConditionSet) Doses() int {
	if d.Damage == 0 || d.Every <= 0 {
		return 0
	}
	return int(d.Lasts / d.Every)
}

// ConditionEnded ends a condition before it runs out.
type ConditionEnded struct {
	Character string `json:"character"`
	Condition Seq    `json:"condition"`
}

// DoseTaken is one dose of a condition's damage. The server records it, with the time at which it fell due.
type DoseTaken struct {
	Character string `json:"character"`
	Condition Seq    `json:"condition"`
	Amount    int    `json:"amount"`
}
