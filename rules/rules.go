// Package rules holds the words that both rule sets share. The rule sets
// themselves are the packages below it: pure functions with no clock and no I/O.
package rules

import "errors"

// Version is the reading of the rulebooks that this module plays. A game
// records it, and is folded and verified under it for ever.
const Version = 1

// A Side is one of the two parts in a contest.
type Side string

// The sides of a contest. A difficulty stands in the opponent's place.
const (
	Actor    Side = "actor"
	Opponent Side = "opponent"
)

// Other returns the side that faces s.
func (s Side) Other() Side {
	if s == Actor {
		return Opponent
	}
	return Actor
}

// A Status says whether a character is still in the game.
type Status string

// The statuses. Only a GM's ruling changes one.
const (
	Playing Status = "playing"
	Dead    Status = "dead"
	Ejected Status = "ejected"
)

// A Ground is what decided a contest.
type Ground string

// The grounds on which a contest is won.
const (
	ByHelpless   Ground = "helpless"
	ByYield      Ground = "yield"
	ByPower      Ground = "power"
	ByTotal      Ground = "total"
	ByEndurance  Ground = "endurance"
	ByCoins      Ground = "coins"
	ByOutmatched Ground = "outmatched"
	ByGM         Ground = "gm"
)

// An Outcome is who won a contest, and why.
type Outcome struct {
	Winner    Side
	DecidedBy Ground
}

// The reasons why the rules give a contest no winner.
var (
	ErrActorOut    = errors.New("the actor is dead or ejected")
	ErrOpponentOut = errors.New("the opponent is dead or ejected")
	ErrUnconscious = errors.New("the actor is unconscious")
	ErrUndecided   = errors.New("too few cards or coins to decide it")
)

// Admit returns an error unless both sides may take part in a contest.
func Admit(actor, opponent Status) error {
	switch {
	case actor != Playing:
		return ErrActorOut
	case opponent != Playing:
		return ErrOpponentOut
	}
	return nil
}
