package decide

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections/problem"
)

// Paper is what a GM adds to an entry that was played away from the server.
type Paper struct {
	OccurredAt events.Time `json:"occurred_at,omitzero" doc:"When it happened, from the game's start up to now. A player can send it only for a late fight."`
	Slip       *int        `json:"slip,omitzero" doc:"GMs only: the number of the entry's paper slip. A number can be used again only once its entry is void."`
}

// paperTime returns when an entry occurs, and its slip's number or 0.
func (t *turn) paperTime(p Paper) (at events.Time, slip int, err error) {
	if err := cmp.Or(t.onlyForGMs(sent{"slip", p.Slip != nil}), checkRange("slip", p.Slip, 1, MaxSlip)); err != nil {
		return 0, 0, err
	}
	if at, err = t.playAt(p.OccurredAt); err != nil || p.Slip == nil {
		return at, 0, err
	}
	if e := t.Game.StandingSlip(*p.Slip); e != nil {
		return 0, 0, problem.Conflict("slip_taken", "Slip %d is already in the ledger, as %s.", *p.Slip, t.Cite(e.ID)).In("slip")
	}
	return at, *p.Slip, nil
}

// checkSlipCountsOnce refuses a ruling that would bring a void entry back, if its slip has been typed again since.
func (c Rule) checkSlipCountsOnce(t *turn) error {
	e := t.Game.Entry(c.Target)
	switch {
	case e == nil, c.Kind == events.Void, c.Kind == events.Strike:
		return nil
	case c.Kind == events.Revoke:
		revoked := e
		if e = t.Game.Entry(revoked.Ruling().Target); e == nil || t.Game.Now().InForce(e, "") != revoked {
			return nil
		}
	}
	if other := t.Game.StandingSlip(e.Slip()); other != nil && other != e {
		return problem.Conflict("slip_taken", "Slip %d was typed again, as %s, and would count twice. Void that entry first.", e.Slip(), t.Cite(other.ID)).About(other.ID)
	}
	return nil
}

// touches is [Local.Touches] for an entry between some characters.
func (p Paper) touches(by events.Author, characters ...string) []string {
	if p != (Paper{}) {
		return nil
	}
	if by.Role == events.Player {
		characters = append(characters, by.ID) // a player need not name their own
	}
	return characters
}

// playAt returns when an entry is played: now, or at the time that a GM sent. It
// returns a problem if nothing can be played at that time.
func (t *turn) playAt(sent events.Time) (events.Time, error) {
	at, err := t.occursAt(sent)
	if err == nil && t.phase.Closed() && (sent == 0 || sent > t.phase.ClosedAt) {
		return 0, errClosed()
	}
	return at, err
}

// occursAt is playAt for an entry that a closed game also takes, such as a dispute.
func (t *turn) occursAt(sent events.Time) (events.Time, error) {
	switch {
	case sent != 0 && t.isPlayer():
		return 0, errOnlyGM("occurred_at")
	case t.phase.Undated():
		return 0, problem.Conflict("not_started", "The game has not started, and nothing is played until a GM starts it. Until then a GM changes a sheet by editing it.")
	case !t.started():
		return 0, problem.Conflict("not_started", "The game starts at %s, and nothing is played before then. Until then a GM changes a sheet by editing it.", t.phase.StartsAt)
	case sent == 0:
		return t.Now, nil
	case sent < t.phase.StartsAt || sent > t.Now:
		return 0, problem.Invalid("occurred_at", "must be from the game's start, %s, up to now, %s", t.phase.StartsAt, t.Now)
	}
	return sent, nil
}

func (t *turn) started() bool { return t.Now >= t.phase.StartsAt }
