package projections

import (
	"slices"

	"larpledger/events"
)

// A Kind says what one type of event is. The fold, the server's checks and the
// audit all read it from the one table in kinds.go.
type Kind struct {
	// Senders are the roles that may send the event. The admin may send any event, and is not listed.
	Senders []events.Role
	// Play says that the event must occur between the game's start and its close. The start
	// and the house rules are fixed once the game has such an event.
	Play bool
	// WhilePaused says that a player may send the event while the game is paused.
	WhilePaused bool
	// NoAct says that the entry is not an act even when staff send it, so it cannot be reviewed.
	NoAct   bool
	Result  Result
	Meeting Meeting

	name       events.Type
	byServer   bool // the server records the event by itself, when it falls due
	everyone   bool // the entry concerns every character
	showsLogin bool // the entry's author is given its parties' logins
	behaviour  behaviour
}

// A Result is what a ruling can change about an entry.
type Result int

// The results. An entry with any result but NoResult can be voided or upheld.
const (
	NoResult      Result = iota
	FixedResult          // the entry has nothing to override
	AmountResult         // an override gives another amount
	ContestResult        // an override gives another winner or damage
	TickResult           // an override gives other points for one character
)

// A Meeting says which of an entry's parties learn who the others are.
type Meeting int

// The meetings.
const (
	NobodyMeets Meeting = iota
	AllMeet
	FirstMeetsEach      // the first party and each other party meet; the others do not learn of each other
	MeetUnlessStaffSend // the parties meet only if a player sent the entry
)

// KindOf returns the kind of an event's data, or nil for a type that has none.
func KindOf(data events.Data) *Kind { return kinds[data.Type()] }

// Kind returns the kind of e's first event.
func (e *Entry) Kind() *Kind { return e.kind }

// Permits reports whether the author of an event could have sent it to the game as it now is.
func (g *Game) Permits(e *events.Event) bool {
	kind := KindOf(e.Data)
	switch role := e.By.Role; {
	case role == events.Admin:
		return true
	case role == events.Server:
		return kind.byServer
	case !slices.Contains(kind.Senders, role):
		return false
	case role == events.Player:
		c := g.Character(e.By.ID)
		return c != nil && !g.Now().Retired(c) && (kind.WhilePaused || !g.phase.Paused) &&
			e.OccurredAt == e.RecordedAt && kind.behaviour.playerOf(g, e) == e.By.ID
	default:
		m := g.Member(e.By.ID)
		return m != nil && m.Role == role && !m.Dismissed
	}
}

// A row is one line of the table of kinds, for events whose data is a D. Any of
// its functions may be left out.
type row[D events.Data] struct {
	Kind
	// parties returns the characters that the entry concerns. The character who began the entry comes first.
	parties func(D) []string
	// player returns the character whose player may send the event, or "".
	player func(*Game, *events.Event, D) string
	slip   func(D) int
	amount func(D) int // as played, for an AmountResult
	// texts returns every field that someone typed, for a strike and the public copy.
	texts func(D) []freeText
	// family names a group of entries that repeat the same words. Striking words from one entry strikes them from the group.
	family func(D) string
	// advance changes the game's phase.
	advance func(*Phase, *events.Event, D)
	// index adds a new entry to the game's indexes. The entry's parties are already set.
	index func(*Game, *Entry, D)
	// follow adds a later event of the same command to the entry.
	follow func(*Game, *Entry, D)
	// apply returns one party's state after the entry. It is not called for a void entry.
	apply func(step application, d D) State
}

// An application is one entry being applied to one character.
type application struct {
	Reading
	entry     *Entry
	effect    Effect
	character *Character
	state     State
}

// behaviour is a row with its type of data hidden, so that one table can hold them all.
type behaviour interface {
	kind() *Kind
	playerOf(*Game, *events.Event) string
	slipOf(events.Data) int
	amountOf(events.Data) int
	textsOf(events.Data) []freeText
	familyOf(events.Data) string
	advancePhase(*Game, *events.Event)
	indexEntry(*Game, *Entry)
	followIn(*Game, *Entry, events.Data)
	applyEntry(application) State
}

func tabulate(rows ...behaviour) map[events.Type]*Kind {
	table := make(map[events.Type]*Kind, len(rows))
	for _, r := range rows {
		kind := r.kind()
		table[kind.name] = kind
	}
	return table
}

func (r *row[D]) kind() *Kind {
	var data D
	r.name, r.behaviour = data.Type(), r
	return &r.Kind
}

func (r *row[D]) playerOf(g *Game, e *events.Event) string {
	if r.player == nil {
		return ""
	}
	return r.player(g, e, e.Data.(D))
}

func (r *row[D]) slipOf(data events.Data) int {
	if r.slip == nil {
		return 0
	}
	return r.slip(data.(D))
}

func (r *row[D]) amountOf(data events.Data) int { return r.amount(data.(D)) }

func (r *row[D]) textsOf(data events.Data) []freeText {
	if r.texts == nil {
		return nil
	}
	return r.texts(data.(D))
}

func (r *row[D]) familyOf(data events.Data) string {
	if r.family == nil {
		return ""
	}
	return r.family(data.(D))
}

func (r *row[D]) advancePhase(g *Game, e *events.Event) {
	if r.Play && !g.phase.Played {
		set(g, &g.phase.Played, true)
	}
	if r.advance != nil {
		phase := g.phase
		r.advance(&phase, e, e.Data.(D))
		set(g, &g.phase, phase)
	}
}

func (r *row[D]) indexEntry(g *Game, e *Entry) {
	if e.Everyone = r.everyone; r.parties != nil {
		e.Parties = g.charactersByID(r.parties(e.Data.(D))...)
	}
	if family := r.familyOf(e.Data); family != "" {
		putAtEnd(g, g.families, family, e)
	}
	if r.index != nil {
		r.index(g, e, e.Data.(D))
	}
	if r.showsLogin {
		g.noteLoginsSeen(e)
	}
}

func (r *row[D]) followIn(g *Game, e *Entry, data events.Data) {
	if r.follow != nil {
		r.follow(g, e, data.(D))
	}
}

func (r *row[D]) applyEntry(step application) State {
	if r.apply == nil {
		return step.state
	}
	return r.apply(step, step.entry.Data.(D))
}
