package audit

import (
	"larpledger/events"
	"larpledger/projections"
	"larpledger/rules/flip"
)

func isRating(n int) bool { return n >= flip.MinRating && n <= flip.MaxRating }

func (a *auditor) checkObstacle(seq events.Seq, d *events.ObstacleCreated) {
	a.checkAmount(seq, min(d.Rating, d.Damage))
	playable := a.game.Phase().House().Has(d.Attribute) && d.Difficulty == 0
	if a.game.Phase().Rules().Difficulty {
		playable = isRating(d.Difficulty) && d.Attribute == "" && d.Rating == 0 && d.Damage == 0
	}
	if !playable || d.Tries < 1 {
		a.object(seq, "the obstacle cannot be tried under this rule set")
	}
}

func (a *auditor) obstacle(seq, id events.Seq) *projections.Obstacle {
	o := a.game.Obstacle(id)
	if o == nil {
		a.object(seq, "there is no obstacle %d", id)
	}
	return o
}

// checkAttempt checks a contest against an obstacle. The obstacle sets the terms, and the contest is resolved at once.
func (a *auditor) checkAttempt(d *events.ContestOpened, play projections.Play, run []events.Event) {
	switch o := a.obstacle(run[0].Seq, d.Obstacle); {
	case o == nil:
	case d.Opponent != events.Side{} || d.Difficulty != 0 || d.Actor.Attribute != o.Attribute:
		a.object(run[0].Seq, "it is not played on the terms of obstacle %d", o.ID)
	default:
		play.Against(o)
		a.checkResolution(play, run)
	}
}
