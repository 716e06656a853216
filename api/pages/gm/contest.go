package gm

import (
	"cmp"
	"net/http"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/view"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

type contestForm struct {
	Actor, Opponent sideForm
	Obstacles       []view.Obstacle // any of them can take the opponent's place
	RealDraw        bool            // the round before was played with real cards or coins
}

// A sideForm is the fields for one side of a contest.
type sideForm struct {
	Prefix string // starts each field's name, so that the names match those in the command's refusals
	Who    lookup
	Side   view.Side // what the fields start with
}

// playNow tells whether the characters typed so far can have a contest at this moment.
func (c contestForm) playNow(can decide.Options) decide.Offer {
	offer := can.Play()
	if actor := c.Actor.Who.Sheet; actor != nil {
		offer = can.Contest(actor.ID)
	}
	if opponent := c.Opponent.Who.Sheet; opponent != nil && offer.OK {
		return can.Oppose(opponent.ID)
	}
	return offer
}

// gatherContest fills in the sides of the contest that ?again= names, for another round.
func gatherContest(r *pages.Request, v view.Viewer) (contestForm, error) {
	c := contestForm{
		Actor:    sideForm{Prefix: "actor.", Who: lookUp(r, v, "actor.character", "Actor")},
		Opponent: sideForm{Prefix: "opponent.", Who: lookUp(r, v, "opponent.character", "Opponent")},
	}
	if last, err := v.Contest(r.Fields.Seq("again")); err == nil {
		c.Actor.Side, c.Opponent.Side = last.Actor, *last.Side(rules.Opponent)
		c.RealDraw = last.Source == events.FromTable && len(last.Rounds)+len(last.Coins) > 0
	}
	obstacles, err := v.Obstacles(everything)
	c.Obstacles = keep(obstacles.Items, func(o view.Obstacle) bool { return !o.Withdrawn })
	return c, err
}

// otherTraitField is for a Trait that has no tile.
const otherTraitField = "other.trait"

func (f form) side(prefix string) decide.Side {
	card := f.Seq(prefix + "power")
	side := decide.Side{
		Character: f.character(prefix + "character"), Action: f.Text(prefix + "action"), As: cmp.Or(f.Text(prefix+"as"), pages.LabelOfCard(f.v, card)),
		Attribute: sop.Attribute(f.Text(prefix + "attribute")), Trait: cmp.Or(f.Text(prefix+otherTraitField), f.Text(prefix+"trait")),
		Weapon: sop.Weapon(f.Text(prefix + "weapon")), Damage: f.Number(prefix + "damage"), Power: card,
		Modifier: f.Number(prefix + "modifier"), Why: f.Text(prefix + "why"),
	}
	if move, picked := f.Move(prefix + "move"); picked {
		side.Move, side.Attribute, side.Damage, side.Weapon = move.Move, move.Attribute, move.Damage, ""
	}
	return side
}

// readContest reads only the fields that the form shows for the chosen way of settling the contest.
// But it never lets the server draw while the form holds a real draw.
func readContest(f form) decide.Command {
	way := f.Text("way")
	c := decide.Contest{Actor: f.side("actor."), Difficulty: f.Number("difficulty"), Ask: way == "ask", Paper: f.paper()}
	if c.ObstacleID = f.Seq("obstacle_id"); c.ObstacleID != 0 {
		c.Difficulty, c.Actor.Attribute = nil, "" // the obstacle sets these
		if f.Has("actor.move") {
			c.Actor.Move, c.Actor.Damage = "", nil
		}
	}
	if c.Difficulty == nil && c.ObstacleID == 0 {
		c.Opponent = &decide.Opponent{Side: f.side("opponent."), Yield: way == "yield"}
	} else if way == "yield" {
		f.Fail(problem.Invalid("way", "cannot be a yield with no opponent: name the winner instead"))
	}
	f.checkTraitSpelling(c.Actor.Character, c.Actor.Trait)
	if c.Opponent != nil {
		f.checkTraitSpelling(c.Opponent.Character, c.Opponent.Trait)
	}
	switch way {
	case "winner":
		c.Winner, c.Reason = rules.Side(f.Text("winner")), f.Text("reason")
		c.Cards, c.Coins = f.Cards("cards", "their-cards"), f.Coins("coins")
	case "table":
		// The list must not be nil even if nothing was typed, or the server would draw instead.
		if f.r.Game.Has().Cards {
			c.Cards = append([][]decide.CardText{}, f.Cards("cards", "their-cards")...)
		} else {
			c.Coins = append([]flip.Face{}, f.Coins("coins")...)
		}
	case "yield":
	default:
		f.refuseRealDraw()
		c.Actor.Nonce = f.Nonce()
	}
	return c
}

// refuseRealDraw fails a form in which real cards or coins are typed.
func (f form) refuseRealDraw() {
	things := pages.Either(f.r.Game.Has().Cards, "cards", "coins")
	for _, field := range []string{"cards", "their-cards", "coins"} {
		if f.Bool(field) {
			f.Fail(problem.New(http.StatusUnprocessableEntity, "invalid_field",
				"Nothing was played, because real %s are typed here. Choose “Real %s” to use them, or delete them.", things, things).In(field))
		}
	}
}

func readAnswer(f form) decide.Command {
	reply := decide.Reply{Answer: events.Answer(f.Text("answer"))}
	if reply.Difficulty = f.Number("difficulty"); reply.Difficulty != nil {
		reply.Answer = events.Accept
	} else if reply.Answer == events.Accept {
		reply.Side = f.side("")
		if c, err := f.v.Contest(f.r.ParamSeq("id")); err == nil {
			f.checkTraitSpelling(c.Side(rules.Opponent).Character, reply.Trait)
		}
	}
	return decide.AnswerContest{Contest: f.r.ParamSeq("id"), Reply: reply}
}
