package projections

import (
	"cmp"
	"errors"
	"slices"
	"sort"

	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/flip"
)

// LateWithin is how long after a fight a player can still note it.
const LateWithin = 24 * events.Hour

// ErrNotHeld says that a side of a late fight shows a power card that its character did not hold at the time.
var ErrNotHeld = errors.New("a power card that it shows was not held at the time")

// IsLateFight reports whether e is a contest that a player noted after it was fought.
func (e *Entry) IsLateFight() bool { return e.contest != nil && e.contest.noted != nil }

// LapsedBy reports whether a pending contest has waited too long at a time. A late fight has no time limit.
func (c *Contest) LapsedBy(at events.Time) bool { return c.LapsesAt != 0 && c.LapsesAt <= at }

// Agreed reports whether the opponent has accepted a late fight, or a GM has accepted it for them.
func (c *Contest) Agreed() bool {
	return slices.ContainsFunc(c.Replies, func(r Reply) bool { return r.Answer == events.Accept })
}

// ResolveLate is [Game.Resolve] for a late fight that is accepted: it judges the noted draw on the sheets of the
// fight's time. by is who accepts the fight. winner and reason are empty unless a GM settles the fight.
func (g *Game) ResolveLate(e *Entry, by events.Author, winner rules.Side, reason string) ([]events.Data, error) {
	contest := g.Now().Contest(e)
	p := contest.asNoted(e)
	p.Source, p.Consent = events.FromTable, events.ConsentGM
	if by.Role == events.Player {
		p.Consent = events.ConsentAnswer
	}
	for _, side := range []*events.Side{p.Actor, p.Opponent} {
		if winner == "" && side.Power != 0 && g.Now().shownCard(side, endOf(p.At)) == nil {
			return nil, ErrNotHeld
		}
	}
	p, _ = g.TrimDraw(p)
	p.Winner, p.Reason = winner, reason
	return g.Resolve(p)
}

// NotedWinner returns who would win a late fight by its noted draw, or "" if that draw does not decide it.
func (r Reading) NotedWinner(e *Entry) rules.Side {
	contest := r.Contest(e)
	_, outcome, _ := r.game.phase.Rules().judge.resolve(r, new(contest.asNoted(e)), new(events.ContestResolved)) // spare cards change no winner
	return outcome.Winner
}

// AsRated returns a late fight in Flip with the ratings that its two sides had at its time.
func (r Reading) AsRated(e *Entry) flip.Contest {
	contest := r.Contest(e)
	rated, _ := r.flipContest(new(contest.asNoted(e)), endOf(e.OccurredAt))
	return rated
}

// IsOtherRoundOf reports whether e and late are late fights that one player noted with different draws.
// They are then two rounds of a fight, and not one round that was entered twice.
func (e *Entry) IsOtherRoundOf(late *Entry) bool {
	if !e.IsLateFight() || !late.IsLateFight() || e.By != late.By {
		return false
	}
	first, second := e.contest.noted, late.contest.noted
	return !slices.Equal(first.Cards, second.Cards) || !slices.Equal(first.Coins, second.Coins)
}

func (c *Contest) asNoted(e *Entry) Play {
	p := c.Play()
	p.At, p.Rounds, p.Coins = e.OccurredAt, RoundsOf(c.Noted.Cards), c.Noted.Coins
	return p
}

// TrimDraw returns p with only as many of its real cards or coins as it takes to
// decide it. It reports false if all of them together do not decide it.
func (g *Game) TrimDraw(p Play) (Play, bool) {
	first := func(n int) Play {
		shorter := p
		shorter.Rounds, shorter.Coins = p.Rounds[:min(n, len(p.Rounds))], p.Coins[:min(n, len(p.Coins))]
		return shorter
	}
	drawn := cmp.Or(len(p.Rounds), len(p.Coins))
	needed := sort.Search(drawn+1, func(n int) bool {
		_, err := g.Resolve(first(n))
		return !errors.Is(err, rules.ErrUndecided)
	})
	return first(needed), needed <= drawn
}

// StoppedAt reports whether the game was paused or closed at a time.
func (g *Game) StoppedAt(at events.Time) bool {
	for _, e := range slices.Backward(g.forEveryone) {
		if e.RecordedAt > at {
			continue
		}
		switch e.Data.(type) {
		case *events.GamePaused, *events.GameClosed:
			return true
		case *events.GameResumed, *events.GameReopened:
			return false
		}
	}
	return false
}
