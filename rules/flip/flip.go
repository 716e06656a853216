// Package flip plays Flip: Traits and coins. The rulebook's coin table is
// lost; docs/rules.md gives the one used here.
package flip

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"larpledger/rules"
)

// The scale of Traits and difficulties.
const (
	MinRating     = 1
	MaxRating     = 5
	DefaultRating = 2
)

// MaxModifier is the most that one modifier adds to a rating, or takes off it. The result may be
// outside the scale, since only the gap between the two ratings counts.
const MaxModifier = 4

// outmatched is the lead in ratings at which the stronger side wins with no coin flipped.
const outmatched = 3

// A Face is how a coin fell.
type Face string

// The faces.
const (
	Heads Face = "H"
	Tails Face = "T"
)

// Valid reports whether a coin has the face f.
func (f Face) Valid() bool { return f == Heads || f == Tails }

// Toss flips a coin. below(n) must give a fair number from 0 to n-1.
func Toss(below func(n int) int) Face { return [...]Face{Heads, Tails}[below(2)] }

// Traits are a character's ratings, by name. A game can name its Traits as it likes.
type Traits map[string]int

// TraitKey returns the same string for names that differ only in letter case,
// outer spaces or Unicode form.
func TraitKey(name string) string {
	return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(strings.TrimSpace(name))))
}

// Rating returns the rating of a Trait, or [DefaultRating] and false if t lacks it.
func (t Traits) Rating(name string) (rating int, has bool) {
	if rating, has := t[name]; has {
		return rating, true
	}
	key := TraitKey(name)
	for known, rating := range t {
		if TraitKey(known) == key {
			return rating, true
		}
	}
	return DefaultRating, false
}

// Best returns the highest rating that a character with t can bring to a contest.
func (t Traits) Best() int { return slices.Max(slices.AppendSeq([]int{DefaultRating}, maps.Values(t))) }

// Merge returns t with changes laid over it. A rating of 0 removes a Trait.
func (t Traits) Merge(changes Traits) Traits {
	byKey := make(map[string]string, len(t))
	merged := make(Traits, len(t))
	for name, rating := range t {
		byKey[TraitKey(name)], merged[name] = name, rating
	}
	for name, rating := range changes {
		if known, ok := byKey[TraitKey(name)]; ok {
			name = known
		}
		merged[name] = rating
		if rating == 0 {
			delete(merged, name)
		}
	}
	return merged
}

// A Contestant is one side of a contest.
type Contestant struct {
	Rating   int // with its modifiers
	Status   rules.Status
	Helpless bool // cannot act, and loses without a coin
}

// A Contest is all that decides a contest, apart from the coins that are flipped.
type Contest struct {
	Actor, Opponent Contestant
	Unopposed       bool // Opponent.Rating is a difficulty
	Yielded         bool
}

// Row returns the row of the coin table: the actor's lead, from -3 to 3.
func (c Contest) Row() int {
	return min(max(c.Actor.Rating-c.Opponent.Rating, -outmatched), outmatched)
}

// Coins returns how many coins c needs.
func (c Contest) Coins() int {
	gap := max(c.Row(), -c.Row())
	if c.Yielded || c.Opponent.Helpless || gap == outmatched {
		return 0
	}
	return 1 + gap
}

// Flipper returns the side that flips the coins.
func (c Contest) Flipper() rules.Side {
	if c.Row() < 0 && !c.Unopposed {
		return rules.Opponent
	}
	return rules.Actor
}

// Judge decides c by as many of coins as [Contest.Coins] asks for. It returns the errors of package rules.
func (c Contest) Judge(coins []Face) (rules.Outcome, error) {
	if c.Unopposed {
		c.Opponent.Status = rules.Playing
	}
	if err := rules.Admit(c.Actor.Status, c.Opponent.Status); err != nil {
		return rules.Outcome{}, err
	}
	switch {
	case c.Actor.Helpless:
		return rules.Outcome{}, rules.ErrHelpless
	case c.Opponent.Helpless:
		return rules.Outcome{Winner: rules.Actor, DecidedBy: rules.ByHelpless}, nil
	case c.Yielded:
		return rules.Outcome{Winner: rules.Actor, DecidedBy: rules.ByYield}, nil
	case c.Row() == outmatched:
		return rules.Outcome{Winner: rules.Actor, DecidedBy: rules.ByOutmatched}, nil
	case c.Row() == -outmatched:
		return rules.Outcome{Winner: rules.Opponent, DecidedBy: rules.ByOutmatched}, nil
	case len(coins) < c.Coins():
		return rules.Outcome{}, rules.ErrUndecided
	}
	coins = coins[:c.Coins()]
	succeeded := slices.Contains(coins, Heads)
	if c.Unopposed && c.Row() < 0 {
		succeeded = !slices.Contains(coins, Tails)
	}
	if succeeded {
		return rules.Outcome{Winner: c.Flipper(), DecidedBy: rules.ByCoins}, nil
	}
	return rules.Outcome{Winner: c.Flipper().Other(), DecidedBy: rules.ByCoins}, nil
}

// Odds returns the actor's exact chance of winning c, if nobody yields. An opponent and a difficulty of the same rating are equally hard.
func (c Contest) Odds() float64 {
	if c.Opponent.Helpless {
		return 1
	}
	return [...]float64{0, 1. / 8, 1. / 4, 1. / 2, 3. / 4, 7. / 8, 1}[c.Row()+outmatched]
}
