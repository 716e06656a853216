package restore

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/events/backup"
	"larpledger/events/secrets"
	"larpledger/projections"
	"larpledger/projections/view"
)

// A GamePlan says what restoring one game would keep, and lose.
type GamePlan struct {
	ID, Name string
	Zone     *time.Location
	Closed   bool

	Head    events.Receipt // the last event that is kept; zero if no event can be kept
	Until   events.Time    // when that event was recorded
	Cut     bool           // the copy goes on after that event, but is damaged
	Missing events.Seq     // how many later events the game is known to have had
	Lost    secrets.Losses

	// Replaces says that a take-back would replace this laptop's outdated ledger. Missing then counts the events that only this laptop has.
	Replaces bool

	Here  bool // this laptop has a game with the same id, so this game is left out
	Newer bool // the game needs a newer larpledger, so it is left out

	copy    backup.Copy
	created events.Time
	bytes   int
}

// Restorable reports whether a restore would bring the game back.
func (g GamePlan) Restorable() bool { return g.Head.Seq > 0 && !g.Here }

// planGame reads a copy to its end, to find what restoring it would keep. It changes nothing.
func planGame(c backup.Copy, copied map[string][]byte) (GamePlan, error) {
	g := GamePlan{ID: c.Game, Name: c.Game, Zone: time.UTC, copy: c}
	extent, err := c.Examine()
	if g.Newer = errors.Is(err, events.ErrNewer); g.Newer {
		return g, nil
	}
	if err != nil || extent.Good < 1 || !decide.ValidID(c.Game) {
		return g, err
	}
	fold := projections.New()
	err = eachCommand(c, extent.Good, func(command []events.Event, lines []byte) error {
		fold.Apply(command)
		g.bytes += len(lines)
		return nil
	})
	if err != nil || fold.Chain().Head.Seq == 0 {
		return g, err
	}
	phase, chain := fold.Phase(), fold.Chain()
	g.Name, g.Zone, g.Closed, g.created = phase.Name, view.Zone(phase.Timezone), phase.Closed(), fold.Entry(1).RecordedAt
	g.Head, g.Until, g.Cut, g.Lost = chain.Head, chain.RecordedAt, extent.Damage != nil, secrets.LossesOf(fold, copied)
	return g, nil
}

// A Plan is what a restore, a mend or a take-back would do.
type Plan struct {
	Games []GamePlan
	// FromStore says that a mend would keep this laptop's own ledger, which has more undamaged events than the backup's.
	FromStore bool
	// NoCopy says that a mend has no backup of the game to draw on.
	NoCopy bool
	// Dir is the backup's folder.
	Dir string

	contents   backup.Contents   // of the backup
	foreign    bool              // the backup carries the id of another store
	secrets    map[string][]byte // those that the games are restored with
	keepsStick bool              // from then on, this laptop would keep its backup on the stick that it restores from
	source     io.Closer         // nil if nothing is open
}

// Locked reports whether the backup's secrets need a recovery code that [Recovery.Unlock] has not been given.
func (p Plan) Locked() bool { return p.contents.Locked }

// Adopts reports whether the backup would become this laptop's backup, and be kept up to date from then on.
func (p Plan) Adopts() bool { return p.keepsStick && !p.Locked() }

// Leaves reports whether the backup would be left as it is, because it is locked, and this laptop would start another beside it.
func (p Plan) Leaves() bool { return p.keepsStick && p.Locked() }

// Digest returns a digest of what the plan would keep and lose. The admin's form sends
// the digest back, so that a restore never loses something that the admin was not shown.
func (p Plan) Digest() string {
	sum := sha256.New()
	for _, g := range p.Restorable() {
		fmt.Fprintln(sum, g.ID, g.Head, g.Lost)
	}
	return fmt.Sprintf("%.12x", sum.Sum(nil))
}

// Restorable returns the games that would be brought back.
func (p Plan) Restorable() (games []GamePlan) {
	for _, g := range p.Games {
		if g.Restorable() {
			games = append(games, g)
		}
	}
	return games
}

func (p Plan) close() {
	if p.source != nil {
		p.source.Close()
	}
}
