package concern_test

import (
	"slices"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/view"
	"larpledger/rules/flip"
)

// note has the actor's player note a fight that was played out of range, with the draw that the contest has.
func (c *convention) note(contest decide.Contest) events.Seq {
	opponent := *contest.Opponent
	opponent.Nonce = ""
	contest.Opponent, contest.OccurredAt = &opponent, c.Now
	if !c.sop && contest.Coins == nil { // the players toss, since neither knows that the ratings decide it
		contest.Coins = append(contest.Coins, flip.Toss(c.IntN))
	}
	return c.Must(playerOf(contest.Actor), contest)
}

func (c *convention) answerLate(by events.Author, noted events.Seq, answer events.Answer) events.Seq {
	return c.Must(by, decide.AnswerContest{Contest: noted, Reply: decide.Reply{Answer: answer}})
}

// outOfRange plays a late fight. The referee answers for an opponent who has no phone.
func (c *convention) outOfRange(opponent *role) func(decide.Contest) events.Seq {
	return func(contest decide.Contest) events.Seq {
		contest, _ = c.withRealDraw(referee, contest)
		by, answer := playerOf(contest.Opponent.Side), events.Accept
		if !opponent.hasPhone {
			by = referee
		}
		if c.chance(0.05) {
			answer = events.Decline
		}
		return c.answerLate(by, c.note(contest), answer)
	}
}

// lateTricks use late fights.
var lateTricks = []trick{
	{"accepts, in the loser's place, late fights that were made up", bothRules, "", func(f fix) events.Seq {
		for tries := 0; ; tries++ {
			contest := f.drawnUntil(anyMargin)
			if contest.Actor.Character == f.winner.id || tries == 10 {
				return f.answerLate(f.gm, f.note(contest), events.Accept)
			}
		}
	}},
	{"declines the late fights that do not suit", bothRules, "", func(f fix) events.Seq {
		lost := fix{f.convention, f.gm, f.loser, f.winner, f.mark}.drawnUntil(anyMargin)
		return f.answerLate(f.gm, f.note(lost), events.Decline)
	}},
}

func TestDecliningALateFightHelpsWhoeverHadLostIt(t *testing.T) {
	for face, spared := range map[flip.Face]string{"H": "sal", "T": "corwin"} {
		g := gametest.Open(t, events.Flip, "Corwin", "Sal")
		fight := toss(face, face) // the second coin is not needed
		fight.OccurredAt = g.Now
		noted := g.Must(gametest.Player("corwin"), fight)
		g.Must(gametest.Bob, decide.AnswerContest{Contest: noted, Reply: decide.Reply{Answer: events.Decline}})
		ledger, _ := g.View(gametest.Olive).Ledger()
		favours := ledger.FavoursIn(g.Fold.Entry(noted))
		helped := slices.IndexFunc(favours, func(f view.Favour) bool { return f.Points() > 0 })
		if helped < 0 || favours[helped].Character.ID != spared {
			t.Errorf("after %s, the favours are %+v, want one for %s", face, favours, spared)
		}
	}
}
