package projections

import (
	"slices"

	"larpledger/events"
)

// A login has a strip of PINs, and each PIN opens one bout. The fold knows a PIN only by its position in the strip.
const (
	// UnusedPINs is how many unused PINs a login has. Each PIN that is used is replaced by the next of the strip.
	UnusedPINs = 20
	// StripLength is how many PINs one login ever gets.
	StripLength = 10_000
	// BoutPause ends a bout, if that long passes without a round.
	BoutPause = 5 * events.Minute
	// BoutLength ends a bout, counted from its first round.
	BoutLength = 20 * events.Minute
)

// A pinID names one PIN of one login.
type pinID struct {
	owner                *Character
	generation, position int
}

// A bout is the rounds that were sent with one PIN. A PIN that was crossed off has a bout that is stopped, with no rounds.
type bout struct {
	since           events.Seq // the event from which the PIN is used
	against         challenger
	began, lastUsed events.Time
	stopped         bool // by the PIN's owner
}

func (b *bout) openAt(t events.Time) bool {
	return !b.stopped && t < b.lastUsed.Add(BoutPause) && t < b.began.Add(BoutLength)
}

// A challenger is whom a PIN was given to, as far as its owner knows. A character who acts under a label
// counts as someone else. Otherwise a PIN that still worked would tell its owner who is behind the label.
type challenger struct {
	character string
	unseen    bool
}

func challengerOf(actor *events.Side) challenger { return challenger{actor.Character, actor.As != ""} }

func (r Reading) pinID(owner *Character, position int) pinID {
	return pinID{owner, owner.Logins.Generation(min(r.asOf, r.game.chain.Head.Seq)), position}
}

// UnusedPINs returns the positions of the unused PINs of c's login, in rising order.
func (r Reading) UnusedPINs(c *Character) []int {
	unused := make([]int, 0, UnusedPINs)
	for position := 1; position <= StripLength && len(unused) < UnusedPINs; position++ {
		if b := r.game.bouts[r.pinID(c, position)]; b == nil || !r.Knows(b.since) {
			unused = append(unused, position)
		}
	}
	return unused
}

// PINsIssued returns how many PINs of its strip c's login has been given so far.
func (r Reading) PINsIssued(c *Character) int {
	if unused := r.UnusedPINs(c); len(unused) == UnusedPINs {
		return unused[UnusedPINs-1]
	}
	return StripLength
}

// PINWorks reports whether actor may play a new round with one of owner's PINs:
// either the PIN is unused, or its bout is against actor and has not ended.
func (g *Game) PINWorks(owner *Character, position int, actor *events.Side, at events.Time) bool {
	b := g.bouts[g.Now().pinID(owner, position)]
	if b == nil {
		return slices.Contains(g.Now().UnusedPINs(owner), position)
	}
	return b.against == challengerOf(actor) && b.openAt(at)
}

// HasBouts reports whether any event has named a PIN by its position in the strip.
// From then on, every round that is sent with a PIN must name that PIN.
func (g *Game) HasBouts() bool { return len(g.bouts) > 0 }

// usePIN adds a contest to the bout of the opponent's PIN, and opens the bout if the PIN is unused.
func (g *Game) usePIN(e *Entry, event *events.Event, d *events.PINUsed) {
	opened := e.Data.(*events.ContestOpened)
	owner := g.byID[opened.Opponent.Character]
	if owner == nil {
		return
	}
	id := g.Now().pinID(owner, d.Position)
	if g.bouts[id] == nil {
		put(g, g.bouts, id, &bout{since: event.Seq, against: challengerOf(&opened.Actor), began: event.RecordedAt})
	}
	set(g, &g.bouts[id].lastUsed, event.RecordedAt)
	set(g, &e.contest.bout, g.bouts[id])
}

func (g *Game) crossOffPIN(e *Entry, d *events.PINCrossedOff) {
	e.Parties = g.charactersByID(e.By.ID)
	for _, owner := range e.Parties {
		if id := g.Now().pinID(owner, d.Position); g.bouts[id] == nil {
			put(g, g.bouts, id, &bout{since: e.ID, stopped: true})
		}
	}
}

// stopDisputedBout ends an open bout if the owner of its PIN disputes one of its rounds. It ends their other
// bouts against the same challenger too, because a player who reads each PIN from their phone gives a new one for each round.
func (g *Game) stopDisputedBout(d *events.DisputeRaised) {
	owner, now := g.byID[d.Character], g.chain.RecordedAt
	disputed := g.Entry(d.Target).boutOf(owner)
	if disputed == nil || !disputed.openAt(now) {
		return
	}
	for _, round := range slices.Backward(owner.entries) {
		if round.RecordedAt.Add(BoutPause) <= now {
			break
		}
		if b := round.boutOf(owner); b != nil && b.against == disputed.against {
			set(g, &b.stopped, true)
		}
	}
}

// boutOf returns the bout that e is a round of, if e was sent with one of owner's PINs. e may be nil.
func (e *Entry) boutOf(owner *Character) *bout {
	if e == nil || !e.IsContest() || e.contest.bout == nil || e.Parties[1] != owner {
		return nil
	}
	return e.contest.bout
}

// InOpenBout reports whether e was sent with a PIN whose bout has not ended by a time.
func (e *Entry) InOpenBout(at events.Time) bool {
	return e.IsContest() && e.contest.bout != nil && e.contest.bout.openAt(at)
}
