package events

// EntriesConfirmed is sent by a player to say that some entries are true to what happened. It changes no sheet.
type EntriesConfirmed struct {
	Entries []Seq `json:"entries"`
}
