package projections

import (
	"cmp"
	"math"
	"slices"

	"larpledger/events"
	"larpledger/rules"
)

// A Reading is a game seen by two clocks: what the ledger knew, and the moment
// of the game that is asked about.
type Reading struct {
	game *Game
	asOf events.Seq
	at   events.Time
}

// Now returns the reading that knows everything, and asks about the present.
func (g *Game) Now() Reading { return Reading{g, math.MaxInt64, math.MaxInt64} }

// AsOf returns r knowing only the commands that ended at or before seq.
func (r Reading) AsOf(seq events.Seq) Reading {
	r.asOf = seq
	if command, ok := r.game.Command(seq); ok && command.Receipt.Seq != seq {
		r.asOf = command.First - 1
	}
	return r
}

// KnownAt returns r knowing only the commands that were recorded up to and including t.
func (r Reading) KnownAt(t events.Time) Reading {
	r.asOf = 0
	if n, _ := slices.BinarySearch(r.game.recorded, t+1); n > 0 {
		r.asOf = r.game.commands[n-1].Receipt.Seq
	}
	return r
}

// Before returns r knowing only the events before seq, even inside a command.
func (r Reading) Before(seq events.Seq) Reading {
	r.asOf = seq - 1
	return r
}

// At returns r counting only the entries that occurred up to and including t.
func (r Reading) At(t events.Time) Reading {
	r.at = t
	return r
}

// Moment returns the moment of the game that r asks about, given the time now. A
// reading that knows only part of the ledger asks about the time when that part was recorded.
func (r Reading) Moment(now events.Time) events.Time {
	if r.at != math.MaxInt64 {
		return r.at
	} else if r.asOf == math.MaxInt64 {
		return now
	}
	return r.game.recorded[min(r.game.commandAt(r.asOf), len(r.game.recorded)-1)]
}

// Knows reports whether r knows the event at seq.
func (r Reading) Knows(seq events.Seq) bool { return seq <= r.asOf }

// Profile returns c's profile as r knows it. If r does not know c yet, it returns c's first profile.
func (r Reading) Profile(c *Character) *events.Profile {
	return cmp.Or(c.profiles.knownTo(r).value, c.profiles[0].value)
}

// RecastSince reports whether c has been given to a new player since the event at seq.
func (r Reading) RecastSince(c *Character, seq events.Seq) bool {
	return slices.ContainsFunc(c.Logins, func(login events.Seq) bool { return login > seq && r.InRecast(login) })
}

// InRecast reports whether r knows the event at seq, and that event is part of a recast. A recast
// is the only command that starts with a new login and has further events.
func (r Reading) InRecast(seq events.Seq) bool {
	command, ok := r.game.Command(seq)
	if !ok || !r.Knows(seq) {
		return false
	}
	first, _ := r.game.Event(command.First)
	return first == new(events.LoginIssued).Type() && command.Receipt.Seq > command.First
}

// Rulings returns the rulings that name e as their target or their dispute, by id.
func (r Reading) Rulings(e *Entry) []*Entry { return r.known(e.rulings) }

// known returns the entries that r knows. entries must be sorted by id.
func (r Reading) known(entries []*Entry) []*Entry {
	n := len(entries)
	for n > 0 && !r.Knows(entries[n-1].ID) {
		n--
	}
	return entries[:n]
}

// last returns the last of entries that r knows, or nil. entries must be sorted by id.
func (r Reading) last(entries []*Entry) *Entry {
	if known := r.known(entries); len(known) > 0 {
		return known[len(known)-1]
	}
	return nil
}

// Revocation returns the ruling that revoked another, or nil.
func (r Reading) Revocation(ruling *Entry) *Entry {
	for _, later := range r.Rulings(ruling) {
		if later.Ruling().Kind == events.Revoke {
			return later
		}
	}
	return nil
}

// InForce returns the ruling that is in force on e, or nil. Given a character, it
// returns the ruling on that character's part of a tick.
func (r Reading) InForce(e *Entry, character string) *Entry {
	for _, ruling := range slices.Backward(r.Rulings(e)) {
		if d := ruling.Ruling(); d.Kind != events.Revoke && d.Character == character && r.Revocation(ruling) == nil {
			return ruling
		}
	}
	return nil
}

// Answer returns the latest unrevoked ruling that names a dispute, or nil while
// the dispute is open.
func (r Reading) Answer(dispute *Entry) *Entry {
	for _, ruling := range slices.Backward(r.Rulings(dispute)) {
		if r.Revocation(ruling) == nil {
			return ruling
		}
	}
	return nil
}

// HasResult reports whether e can be voided or upheld: its kind has a result,
// and if it is a contest it has been resolved.
func (r Reading) HasResult(e *Entry) bool {
	if e.kind.Result == ContestResult {
		return e.IsContest() && r.Contest(e).Stage == Resolved
	}
	return e.kind.Result != NoResult
}

// An Effect is what a contest, damage or healing does once the ruling in
// force is applied. For any other entry only Void is set.
type Effect struct {
	Void     bool
	Winner   rules.Side
	Amount   int // the damage to a contest's loser, or the amount of damage or healing
	Absorbed int // how much of Amount the loser's cards take
}

// Effect returns what e does.
func (r Reading) Effect(e *Entry) Effect {
	if r.DoseFallsAway(e) {
		return Effect{Void: true}
	}
	var ruled events.Effect
	if ruling := r.InForce(e, ""); ruling != nil {
		if ruling.Ruling().Kind == events.Void {
			return Effect{Void: true}
		}
		ruled = ruling.Ruling().Effect
	}
	if e.kind.Result == AmountResult {
		if ruled.Amount != nil {
			return Effect{Amount: *ruled.Amount}
		}
		return Effect{Amount: e.kind.behaviour.amountOf(e.Data)}
	}
	if e.contest == nil || e.contest.resolved == nil {
		return Effect{}
	}
	contest := r.Contest(e)
	effect := Effect{Winner: cmp.Or(ruled.Winner, e.contest.resolved.Winner)}
	play := contest.Play()
	if ruled.Damage != nil && play.side(effect.Winner.Other()).Character != "" {
		effect.Amount = *ruled.Damage
	} else {
		effect.Amount, effect.Absorbed = r.hit(&play, effect.Winner, e.position)
	}
	return effect
}
