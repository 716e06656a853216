// Package events defines what a ledger stores: the event types, their line
// format and the hash chain. [Commands] reads a ledger file.
//
// A type's stored shape never changes. A new need gets a new optional field or
// a new type; docs/ledger.md is the reference.
package events

import (
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"larpledger/rules"
)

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
	Hash       Hash // of the line; set by Parse and Chain.Append, and not stored in it
}

// Receipt returns the receipt for e.
func (e *Event) Receipt() Receipt { return Receipt{e.Seq, e.Hash} }

// Data is the content of an event: a pointer to one of this package's structs.
type Data interface {
	Type() Type
}

// A Command marks the start of the events that were stored all or nothing.
type Command struct {
	Events  int    `json:"events"`
	ID      string `json:"id,omitzero"`      // keyed hash of the caller and their idempotency key
	Request string `json:"request,omitzero"` // keyed hash of the request
	// Salt is random, so that a player who knows the hashes before and after a
	// command cannot find its hidden numbers by trying them all.
	Salt string `json:"salt,omitzero"`
}

// A Role is what a caller may do.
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

// line is an event as stored, with its data as a D.
type line[D any] struct {
	V          int      `json:"v"`
	Game       string   `json:"game"`
	Seq        Seq      `json:"seq"`
	Entry      Seq      `json:"entry"`
	Type       Type     `json:"type"`
	RecordedAt Time     `json:"recorded_at"`
	OccurredAt Time     `json:"occurred_at"`
	By         Author   `json:"by"`
	Command    *Command `json:"cmd,omitzero"`
	Data       D        `json:"data"`
	Prev       Hash     `json:"prev"`
}

// Unicode's own line separators are escaped, for tools that would split on them.
var lineOptions = json.JoinOptions(json.Deterministic(true), jsontext.EscapeForJS(true))

func (e *Event) marshal() ([]byte, error) {
	return json.Marshal(&line[Data]{
		Format, e.Game, e.Seq, e.Entry, e.Data.Type(), e.RecordedAt, e.OccurredAt, e.By, e.Command, e.Data, e.Prev,
	}, lineOptions)
}

// Parse reads one line, without its line end. It refuses a format, a rules
// version or a type that it does not know, and passes over unknown fields.
func Parse(text []byte) (Event, error) {
	var l line[jsontext.Value]
	err := json.Unmarshal(text, &l)
	// A later format may be unreadable here, but its version is the better news.
	if l.V != Format && l.V != 0 {
		return Event{}, fmt.Errorf("format version %d is unknown: this larpledger reads version %d", l.V, Format)
	}
	if err != nil {
		return Event{}, fmt.Errorf("not a ledger event: %w", err)
	}
	if l.V == 0 || l.Game == "" || l.RecordedAt == 0 || l.OccurredAt == 0 || l.Data.Kind() != '{' {
		return Event{}, errors.New("not a ledger event: it needs v, game, seq, entry, type, recorded_at, occurred_at, by, data and prev")
	}
	empty, known := types[l.Type]
	if !known {
		return Event{}, fmt.Errorf("event type %q is unknown: a newer larpledger may read it", l.Type)
	}
	data := empty()
	if err := json.Unmarshal(l.Data, data); err != nil {
		return Event{}, fmt.Errorf("unreadable data in %s: %w", l.Type, err)
	}
	if created, ok := data.(*GameCreated); ok && created.Rules != rules.Version {
		return Event{}, fmt.Errorf("rules version %d is unknown: this larpledger plays version %d", created.Rules, rules.Version)
	}
	return Event{l.Game, l.Seq, l.Entry, l.RecordedAt, l.OccurredAt, l.By, l.Command, data, l.Prev, sha256.Sum256(text)}, nil
}
