package gm

import (
	"cmp"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/view"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

var contestPage = pages.NewPage[[2]sideForm](kit, "contest")

// A sideForm is the fields for one side of a contest.
type sideForm struct {
	Prefix string // of their names, as the command's problems give them
	Who    lookup
	Side   view.Side // what they start with

	Obstacles []view.Obstacle // that can take the opponent's place
}

// gatherContest starts from an earlier contest's sides, for another round.
func gatherContest(r *pages.Request, v view.Viewer) ([2]sideForm, error) {
	sides := [2]sideForm{
		{Prefix: "actor.", Who: lookUp(r, v, "actor.character", "Actor")},
		{Prefix: "opponent.", Who: lookUp(r, v, "opponent.character", "Opponent")},
	}
	if last, err := v.Contest(r.Fields.Seq("again")); err == nil {
		sides[0].Side, sides[1].Side = last.Actor, *last.Side(rules.Opponent)
	}
	obstacles, err := v.Obstacles(everything)
	sides[1].Obstacles = keep(obstacles.Items, func(o view.Obstacle) bool { return !o.Withdrawn })
	return sides, err
}

func (f form) side(prefix string) decide.Side {
	card := f.Seq(prefix + "power")
	return decide.Side{
		Character: f.character(prefix + "character"), Action: f.Text(prefix + "action"), As: cmp.Or(f.Text(prefix+"as"), pages.LabelOfCard(f.v, card)),
		Attribute: sop.Attribute(f.Text(prefix + "attribute")), Trait: f.Text(prefix + "trait"),
		Weapon: sop.Weapon(f.Text(prefix + "weapon")), Damage: f.Number(prefix + "damage"), Power: card,
	}
}

// readContest reads only the fields that the form shows for the way chosen to settle it.
func readContest(f form) decide.Command {
	way := f.Text("way")
	c := decide.Contest{Actor: f.side("actor."), Difficulty: f.Number("difficulty"), Ask: way == "ask", Paper: f.paper()}
	if c.ObstacleID = f.Seq("obstacle_id"); c.ObstacleID != 0 {
		c.Difficulty, c.Actor.Attribute = nil, "" // it sets the terms
	}
	if c.Difficulty == nil && c.ObstacleID == 0 {
		c.Opponent = &decide.Opponent{Side: f.side("opponent."), Yield: way == "yield"}
	} else if way == "yield" {
		f.Fail(problem.Invalid("way", "cannot be a yield with no opponent: name the winner instead"))
	}
	f.doubtTrait(c.Actor.Character, c.Actor.Trait)
	if c.Opponent != nil {
		f.doubtTrait(c.Opponent.Character, c.Opponent.Trait)
	}
	switch way {
	case "winner":
		c.Winner, c.Reason = rules.Side(f.Text("winner")), f.Text("reason")
		c.Cards, c.Coins = f.Cards("cards", "their-cards"), f.Coins("coins")
	case "table":
		// Empty is not nil: with nothing typed, the server must not draw instead.
		if f.r.Game.Has().Cards {
			c.Cards = append([][]decide.CardText{}, f.Cards("cards", "their-cards")...)
		} else {
			c.Coins = append([]flip.Face{}, f.Coins("coins")...)
		}
	default:
		c.Actor.Nonce = f.Nonce()
	}
	return c
}

func readAnswer(f form) decide.Command {
	reply := decide.Reply{Answer: events.Answer(f.Text("answer"))}
	if reply.Difficulty = f.Number("difficulty"); reply.Difficulty != nil {
		reply.Answer = events.Accept
	} else if reply.Answer == events.Accept {
		reply.Side = f.side("")
		if c, err := f.v.Contest(f.r.ParamSeq("id")); err == nil {
			f.doubtTrait(c.Side(rules.Opponent).Character, reply.Trait)
		}
	}
	return decide.AnswerContest{Contest: f.r.ParamSeq("id"), Reply: reply}
}
