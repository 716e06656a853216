// Package rules holds the terms that both rule sets share. The rule sets themselves are the
// packages below this one: pure functions with no clock and no I/O.
package rules

import "errors"

// Version numbers this module's interpretation of the rulebooks. A game records the version that
// it was made with, and is always folded and verified under that version.
const Version = 1

// A Side is one of the two parts in a contest.
type Side string

// The sides of a contest. A difficulty stands in the opponent's place.
const (
	Actor    Side = "actor"
	Opponent Side = "opponent"
)

// Valid reports whether s is one of the two sides.
func (s Side) Valid() bool { return s == Actor || s == Opponent }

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
	ErrHelpless    = errors.New("the actor is helpless")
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
