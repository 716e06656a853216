package events

// PINUsed follows a [ContestOpened] that a player sent with one of the opponent's PINs.
// Releases that gave a login only one PIN stored no such event.
type PINUsed struct {
	Position int `json:"position"` // in the strip of the opponent's present login, from 1
}

// PINCrossedOff is sent by a player to say that someone has seen one of their unused PINs. That PIN then opens no bout.
type PINCrossedOff struct {
	Position int `json:"position"`
}
