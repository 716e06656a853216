// Package events defines what a ledger stores: the event types, their line
// format and the hash chain. [Commands] reads a ledger file.
//
// A type's stored shape never changes. A new need gets a new optional field or
// a new type; docs/ledger.md is the reference.
package events

// Format is the version of the line format, stored as "v".
const Format = 1

// An Event is one line of a ledger.
type Event struct {
	Game       string
	Seq        Seq
	Entry      Seq // the first event of the entry that this one belongs to
	RecordedAt Time
	OccurredAt Time
	By         Author
	Command    *Command // only on a command's first event
	Data       Data
	Prev       Hash
	Hash       Hash // of the event's line, which does not contain it; set by Parse and Chain.Append
}

// Receipt returns the receipt for e.
func (e *Event) Receipt() Receipt { return Receipt{e.Seq, e.Hash} }

// Data is the content of an event: a pointer to one of this package's structs.
type Data interface {
	Type() Type
}

// Is reports whether data is a D.
func Is[D Data](data Data) bool {
	_, is := data.(D)
	return is
}

// A Command describes a group of events that were stored all or nothing. The first event of the group carries it.
type Command struct {
	Events  int    `json:"events"`
	ID      string `json:"id,omitzero"`      // keyed hash of the caller and their idempotency key
	Request string `json:"request,omitzero"` // keyed hash of the request
	// Salt is random, so that a player who knows the hashes before and after a
	// command cannot find its hidden numbers by trying them all.
	Salt string `json:"salt,omitzero"`
	// Withheld is set only in a public copy, on a command that had words taken out. It
	// is the hash that the command's last line has in the ledger.
	Withheld Hash `json:"withheld,omitzero"`
}

// A Role says what a caller may do.
type Role string

// The roles. Server records what falls due by the clock.
const (
	Admin   Role = "admin"
	GM      Role = "gm"
	Auditor Role = "auditor"
	Player  Role = "player"
	Server  Role = "server"
)

// An Author is who sent a command. A player's ID is their character's.
type Author struct {
	Role Role   `json:"role"`
	ID   string `json:"id"`
}

// Moderates reports whether a is a GM or the admin: the staff who take steps in play.
func (a Author) Moderates() bool { return a.Role == GM || a.Role == Admin }
