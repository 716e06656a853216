// Package projections folds a ledger's events into a game.
//
// There is one fold, [Game.Apply]. It only indexes entries: it never draws,
// never refuses and never reads a clock. Health is worked out from each
// character's timeline by a [Reading], which is also how both clocks are read.
//
// A Game is not safe for concurrent use while it is being changed, and what
// its methods return must not be modified.
package projections

import (
	"cmp"
	"io"
	"iter"
	"maps"
	"slices"

	"larpledger/events"
)

// A Game is all that follows from a ledger so far.
type Game struct {
	chain    events.Chain
	phase    Phase
	settings versions[events.Settings]
	houses   versions[houseChange]

	log        []loggedEvent // by seq, from 1
	commands   []events.StoredCommand
	commandEnd events.Seq     // the seq at which the latest command says that it ends
	recorded   []events.Time  // when each command was recorded
	keys       map[string]int // a command's ID, to its index in commands

	staff      []*Member
	characters []*Character
	byID       map[string]*Character
	byBadge    map[int]*Character
	powers     map[events.Seq]*Power
	obstacles  []*Obstacle // by id
	conditions conditions

	entries     []*Entry // by id, as are the next five
	forEveryone []*Entry
	disputes    []*Entry
	rulings     []*Entry
	findings    []*Entry
	calls       []*Entry
	ticks       []*Entry         // by position
	slips       map[int][]*Entry // a number is used again once its entry is void
	pending     map[events.Seq]*Entry
	affected    map[events.Seq]*Entry
	unheard     map[events.Seq]*Entry // see [Reading.DisputesThatMayWait]
	bouts       map[pinID]*bout

	findingsOn map[events.Seq][]*Entry // by target, as are strikes
	strikes    map[events.Seq][]*Entry
	responses  map[entryParty][]*Entry // a character's confirmations and disputes of an entry, by id
	families   map[string][]*Entry
	struck     map[*string]struckText // the original words of each field that now reads [Struck]

	foldedBriefings map[*Entry]func() string // see [Game.FoldedBriefing]

	latest    position   // the latest position of any step in any timeline
	corrected events.Seq // the last event that changed the past
	horizons  []position // the position of each step or tick that was the latest in time when it was recorded

	trials int      // how many calls of Try are running
	undo   []func() // what those calls must take back
}

// loggedEvent is what the fold keeps of every event.
type loggedEvent struct {
	entry *Entry
	kind  *Kind
}

// A Member is a GM or an auditor.
type Member struct {
	events.StaffAdded
	Dismissed bool
	Logins    Logins
}

// Logins lists the events that replaced a login.
type Logins []events.Seq

// Generation counts the logins that had been replaced by seq.
func (l Logins) Generation(seq events.Seq) int {
	n, _ := slices.BinarySearch(l, seq+1)
	return n
}

// New returns the fold of no events.
func New() *Game {
	return &Game{
		keys:     map[string]int{},
		byID:     map[string]*Character{},
		byBadge:  map[int]*Character{},
		powers:   map[events.Seq]*Power{},
		slips:    map[int][]*Entry{},
		pending:  map[events.Seq]*Entry{},
		affected: map[events.Seq]*Entry{},
		unheard:  map[events.Seq]*Entry{},
		bouts:    map[pinID]*bout{},

		conditions: conditions{byID: map[events.Seq]*Condition{}, nextDose: map[*Condition]events.Time{}},
		findingsOn: map[events.Seq][]*Entry{},
		strikes:    map[events.Seq][]*Entry{},
		responses:  map[entryParty][]*Entry{},
		families:   map[string][]*Entry{},
		struck:     map[*string]struckText{},

		foldedBriefings: map[*Entry]func() string{},
	}
}

// Replay folds a whole ledger file, or a public copy. With an error it also returns the fold of the commands before the fault.
func Replay(ledger io.Reader) (*Game, error) {
	g := New()
	for command, err := range events.ReadFile(ledger).Commands {
		if err != nil {
			return g, err
		}
		g.Apply(command)
	}
	return g, nil
}

// Chain returns the game's id, its head and the time of its last event.
func (g *Game) Chain() events.Chain { return g.chain }

// Phase returns the game's settings and where it is in its life.
func (g *Game) Phase() *Phase { return &g.phase }

// Event returns the type of the event at seq, and the entry that it belongs to.
// There is no entry for a seq outside the ledger.
func (g *Game) Event(seq events.Seq) (events.Type, *Entry) {
	if seq < 1 || int(seq) > len(g.log) {
		return "", nil
	}
	return g.log[seq-1].kind.name, g.log[seq-1].entry
}

// Entry returns the entry with an id, or nil.
func (g *Game) Entry(id events.Seq) *Entry {
	if _, e := g.Event(id); e != nil && e.ID == id {
		return e
	}
	return nil
}

// Command returns the command that stored the event at seq, if there is one.
func (g *Game) Command(seq events.Seq) (events.StoredCommand, bool) {
	i := g.commandAt(seq)
	if seq < 1 || i == len(g.commands) {
		return events.StoredCommand{}, false
	}
	return g.commands[i], true
}

// commandAt returns the index of the first command that does not end before seq.
func (g *Game) commandAt(seq events.Seq) int {
	i, _ := slices.BinarySearchFunc(g.commands, seq, func(c events.StoredCommand, seq events.Seq) int {
		return cmp.Compare(c.Receipt.Seq, seq)
	})
	return i
}

// inLatestCommand reports whether the event at seq is in the command that is being applied.
func (g *Game) inLatestCommand(seq events.Seq) bool {
	return g.commands[len(g.commands)-1].First <= seq
}

// CommandWithID returns the command that was stored with an [events.Command] ID.
func (g *Game) CommandWithID(id string) (events.StoredCommand, bool) {
	i, ok := g.keys[id]
	if !ok {
		return events.StoredCommand{}, false
	}
	return g.commands[i], true
}

// Staff returns everyone who is or was a GM or an auditor.
func (g *Game) Staff() []*Member { return g.staff }

// Member returns the member of staff with an id, or nil.
func (g *Game) Member(id string) *Member {
	if i := slices.IndexFunc(g.staff, func(m *Member) bool { return m.Staff == id }); i >= 0 {
		return g.staff[i]
	}
	return nil
}

// Characters returns every character, oldest first.
func (g *Game) Characters() []*Character { return g.characters }

// Character returns the character with an id, or nil.
func (g *Game) Character(id string) *Character { return g.byID[id] }

// Badge returns the character that now wears a badge, or nil.
func (g *Game) Badge(number int) *Character { return g.byBadge[number] }

// Entries returns every entry, by id.
func (g *Game) Entries() []*Entry { return g.entries }

// Disputes returns every dispute, by id.
func (g *Game) Disputes() []*Entry { return g.disputes }

// Rulings returns the override log: every ruling, and every contest whose
// winner a GM named against the rules, by id.
func (g *Game) Rulings() []*Entry { return g.rulings }

// Ticks returns every tick, in the order of the timeline.
func (g *Game) Ticks() []*Entry { return g.ticks }

// Pending yields the contests that wait for an answer, in no order.
func (g *Game) Pending() iter.Seq[*Entry] { return maps.Values(g.pending) }

// Affected returns the contests that a correction has put in doubt, by id.
func (g *Game) Affected() []*Entry { return slices.SortedFunc(maps.Values(g.affected), byID) }

// Concerning returns the entries that concern c, by id.
func (g *Game) Concerning(c *Character) []*Entry {
	entries := slices.Concat(c.entries, g.forEveryone)
	slices.SortFunc(entries, byID)
	return entries
}

func byID(a, b *Entry) int { return cmp.Compare(a.ID, b.ID) }
