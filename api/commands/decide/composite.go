package decide

import "larpledger/projections"

// A Composite decides a command that is made of other commands, which are stored all or
// nothing. A command that is declared in another package embeds a Composite.
type Composite func(Steps) error

var _ decider = Composite(nil)

func (c Composite) decide(t *turn) error { return c(Steps{t.Env, t}) }

// Steps is a composite command being decided. Its Game holds every step so far.
type Steps struct {
	Env
	turn *turn
}

// Step decides one part. A part that is refused leaves nothing behind, so the other parts can still be checked.
func (s Steps) Step(part Command) error { return s.turn.step(part) }

// Started reports whether the game has started.
func (s Steps) Started() bool { return s.turn.started() }

// NeedStart returns a problem until the game has started.
func (s Steps) NeedStart() error {
	_, err := s.turn.occursAt(0)
	return err
}

// Reservations are the ids and badges that later steps of a command will ask
// for, so that an earlier step is not given them by default.
type Reservations struct {
	IDs      map[string]int // each id, to the row of the file that asks for it, from 1
	Badges   map[int]int
	Rebadged map[*projections.Character]bool // these characters give up their badges, so others may take them
}

// Reserve sets the reservations for the steps to come.
func (s Steps) Reserve(r Reservations) { s.turn.reserved = r }
