// Package view gives each caller their view of a game: the shapes that JSON
// routes send and pages show, with a plain sentence for every entry.
//
// Whatever is hidden is left out here, by asking package gate. Package text makes
// the sentences from what is left, so they cannot say more than the views do.
// A view shares nothing that the fold will change, so it outlives the game's lock.
package view

import (
	"cmp"
	"crypto/ed25519"
	"sync"
	"time"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/gate"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules/plain"
)

// A Viewer is one caller looking at one game.
type Viewer struct {
	game   *projections.Game
	caller events.Author
	gate   gate.Gate
	r      projections.Reading
	zone   *time.Location
	Outside

	// nameReading is the reading that characters' names come from. It stays fixed while r is moved to look
	// before and after an entry, so that one answer never has two names for a character.
	nameReading projections.Reading
	inHistory   bool // the entries are being shown in one character's history
	inBrief     bool // a tick that healed many characters only counts them
}

// Outside is what a view needs that the ledger does not hold. All of it is optional.
type Outside struct {
	Now        events.Time
	Players    map[string]string           // real names, by character; only staff's viewers keep them
	LoggedIn   func(character string) bool // whether the character's present login has been used
	ClockAhead bool                        // Now is so late that the server's clock is probably wrong
	Preview    bool                        // the last command is a preview, and is not stored
	SigningKey ed25519.PrivateKey          // signs histories
	Language   text.Catalogue              // of the reader: histories are written in it, and searches look in it
	Codes      Codes                       // of obstacles and badges
	// FileHead is the last event of a ledger file that is being reviewed. Any later events are findings from reviewers' files.
	FileHead events.Receipt
	Reviewer string // the name of the person who reviews that file
}

// New returns a caller's view of the present.
func New(game *projections.Game, caller events.Author, outside Outside) Viewer {
	outside.Now = max(outside.Now, game.Chain().RecordedAt)
	v := Viewer{
		game: game, caller: caller, gate: gate.For(game, caller), zone: Zone(game.Phase().Timezone), Outside: outside,
		r: game.Now(), nameReading: game.Now(),
	}
	if !v.gate.Staff() {
		v.Players, v.LoggedIn = nil, nil
	}
	return v
}

// Clocks chooses a reading other than the present. Any of its fields may be left zero.
type Clocks struct {
	AsOf    *events.Seq // know only the commands up to this seq
	KnownAt events.Time // in place of AsOf: know only the commands recorded up to this time
	At      events.Time // ask about this moment of the game
}

// Read returns v set to other clocks.
func (v Viewer) Read(clocks Clocks) (Viewer, error) {
	if clocks.KnownAt != 0 {
		if clocks.AsOf != nil {
			return v, problem.Invalid("known_at", "does not go with as_of: they are two ways to say the same, so send one")
		}
		v = v.knowing(v.r.KnownAt(clocks.KnownAt))
	}
	if clocks.AsOf != nil {
		if head := v.head().Seq; *clocks.AsOf < 0 || *clocks.AsOf > head {
			return v, problem.Invalid("as_of", "must be a seq up to the ledger's head, %d", head)
		}
		v = v.AsOf(*clocks.AsOf)
	}
	if clocks.At != 0 {
		v.r = v.r.At(clocks.At)
	}
	return v, nil
}

// AsOf returns v knowing only the commands that ended at or before seq.
func (v Viewer) AsOf(seq events.Seq) Viewer { return v.knowing(v.r.AsOf(seq)) }

func (v Viewer) knowing(r projections.Reading) Viewer {
	v.r = r
	if v.gate.Staff() { // an earlier name may be a secret from players
		v.nameReading = v.r
	}
	return v
}

// For returns what a character's player may see, by v's clocks. With no character it returns v.
func (v Viewer) For(character string) (Viewer, error) {
	switch c := v.game.Character(character); {
	case character == "":
		return v, nil
	case !v.gate.Owns(c):
		return v, problem.Forbidden("You can only ask for your own copy.").In("for")
	case c == nil:
		return v, problem.NoMatch("for", "there is no character %.64q", character)
	}
	player := New(v.game, events.Author{Role: events.Player, ID: character}, v.Outside)
	player.r = v.r
	return player, nil
}

// WithFormerPlayers returns v with the first release's rule, under which a player sees the disputes of their
// role's former players. It is only for checking the histories that the first release wrote.
func (v Viewer) WithFormerPlayers() Viewer {
	v.gate = v.gate.WithFormerPlayers()
	return v
}

// head returns the receipt of the ledger's last event.
func (v Viewer) head() events.Receipt { return cmp.Or(v.FileHead, v.game.Chain().Head) }

// Caller returns who is looking.
func (v Viewer) Caller() Author { return *v.author(v.caller) }

// Zone returns the game's time zone, in which people are shown every time.
func (v Viewer) Zone() *time.Location { return v.zone }

// When writes a time for people.
func (v Viewer) When(t events.Time) text.Text { return text.Time(t, v.zone) }

// Phase returns the game's settings and where it is in its life, which every caller may know.
func (v Viewer) Phase() projections.Phase { return *v.game.Phase() }

func (v Viewer) needStaff() error { return gate.NeedStaff(v.caller.Role) }

var zones sync.Map // of *time.Location, by name: loading one reads and parses a file

// Zone returns the time zone with a name, or UTC if this machine does not know that zone.
func Zone(name string) *time.Location { return cmp.Or(knownZone(name), time.UTC) }

// knownZone returns nil if this machine has no such zone. A stored name may be in the wrong case.
func knownZone(name string) *time.Location {
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location)
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		zone, _ = time.LoadLocation(plain.ZoneName(name)) // an unknown zone is cached too, as nil
	}
	zones.Store(name, zone)
	return zone
}

// An Author is who sent a command.
type Author struct {
	ID   string      `json:"id"`
	Name string      `json:"name"`
	Role events.Role `json:"role"`
}

// Called returns the author's name for a sentence or a page, or "" for a hidden author, which is nil.
// What the program calls the admin and the server is translated.
func (a *Author) Called() text.Text {
	switch {
	case a == nil:
		return ""
	case a.Role == events.Server:
		return text.Tell(text.TheServer)
	case a.Role == events.Admin:
		return text.Admin(a.Name)
	}
	return text.Name(a.Name)
}

func (v Viewer) author(by events.Author) *Author {
	a := &Author{ID: by.ID, Name: by.ID, Role: by.Role}
	switch by.Role {
	case events.Admin:
		if a.Name = text.TheAdmin; v.game.Member(by.ID) != nil {
			a.Name = text.AsAdmin(v.game.Member(by.ID).Name)
		}
	case events.Server:
		a.Name = text.TheServer
	case events.Player:
		a.Name = v.nameOf(by.ID)
	default:
		if m := v.game.Member(by.ID); m != nil {
			a.Name = m.Name
		}
	}
	return a
}

// NameOf returns a character's name, or its id if the caller does not know the character.
func (v Viewer) NameOf(id string) string {
	if v.gate.Character(id) == nil {
		return id
	}
	return v.nameOf(id)
}

func (v Viewer) nameOf(id string) string {
	if c := v.game.Character(id); c != nil {
		return v.nameReading.Profile(c).Name
	}
	return id
}

func (v Viewer) name(id string) text.Text { return text.Name(v.nameOf(id)) }

func (v Viewer) names(ids []string) []text.Text {
	names := make([]text.Text, len(ids))
	for i, id := range ids {
		names[i] = v.name(id)
	}
	return names
}

// A Stamp carries a receipt.
type Stamp struct {
	Receipt *events.Receipt `json:"receipt,omitzero" doc:"Keep it: it lets you check later that the ledger up to here is unchanged."`
}

// SetReceipt makes the view an answer to the command with that receipt.
func (s *Stamp) SetReceipt(r *events.Receipt) { s.Receipt = r }

// stamp returns the receipt of the command that stored the event at seq.
func (v Viewer) stamp(seq events.Seq) Stamp {
	command, ok := v.game.Command(seq)
	if !ok || v.Preview || seq > v.head().Seq {
		return Stamp{}
	}
	return Stamp{&command.Receipt}
}

// orZero returns what p points to, or the zero value if p is nil.
func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}
