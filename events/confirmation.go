package events

// EntriesConfirmed is a player's word that some entries tell what happened. Its author is that player. It changes no sheet.
type EntriesConfirmed struct {
	Entries []Seq `json:"entries"`
}
