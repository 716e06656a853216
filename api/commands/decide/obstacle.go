package decide

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// CreateObstacle adds something that characters can try by themselves, such as a door, a lock or a ritual.
type CreateObstacle struct {
	Name    string `json:"name,omitzero" required:"true"`
	Text    string `json:"text,omitzero" doc:"What anyone who has its code reads."`
	Success string `json:"success,omitzero" doc:"Words that only a winner sees."`
	Tries   *int   `json:"tries,omitzero" minimum:"1" maximum:"1000" doc:"How many tries each character has. 1 if left out."`

	Difficulty *int `json:"difficulty,omitzero" minimum:"1" maximum:"5" doc:"Flip: how hard the obstacle is."`

	Attribute sop.Attribute `json:"attribute,omitzero" doc:"SOP: the id of the attribute that a character tries the obstacle with."`
	Rating    *int          `json:"rating,omitzero" minimum:"0" maximum:"100" doc:"SOP: added to the card that the obstacle draws."`
	Damage    *int          `json:"damage,omitzero" minimum:"0" maximum:"1000" doc:"SOP: the damage to a character who tries the obstacle and loses."`
}

// Terms implements [Command].
func (CreateObstacle) Terms() Terms {
	return Terms{Kind: "create_obstacle", Roles: sendersOf[*events.ObstacleCreated]()}
}

func (c CreateObstacle) decide(t *turn) error {
	err := cmp.Or(
		t.checkRoomForObstacle(),
		needName("name", &c.Name),
		checkText("text", c.Text),
		checkText("success", c.Success),
		checkRange("tries", c.Tries, 1, maxAmount),
		t.onlyIf(t.ruleset.Difficulty, sent{"difficulty", c.Difficulty != nil}),
		t.onlyIf(t.ruleset.Attributes, sent{"attribute", c.Attribute != ""}, sent{"rating", c.Rating != nil}),
		t.onlyIf(t.ruleset.Health, sent{"damage", c.Damage != nil}),
		checkRange("damage", c.Damage, 0, maxAmount),
	)
	if t.ruleset.Difficulty {
		err = cmp.Or(err, needDifficulty(c.Difficulty))
	}
	if t.ruleset.Attributes {
		err = cmp.Or(err, t.needAttribute("attribute", c.Attribute), needRange("rating", c.Rating, 0, maxRating))
	}
	if err != nil {
		return err
	}
	t.begin(t.Now, &events.ObstacleCreated{
		Name: c.Name, Text: c.Text, Success: c.Success, Tries: *cmp.Or(c.Tries, new(1)), Difficulty: valueOf(c.Difficulty),
		Attribute: c.Attribute, Rating: valueOf(c.Rating), Damage: valueOf(c.Damage),
	})
	return nil
}

func needDifficulty(n *int) error { return needRange("difficulty", n, flip.MinRating, flip.MaxRating) }

func (t *turn) checkRoomForObstacle() error {
	if len(t.Game.Obstacles()) >= maxObstacles {
		return problem.Conflict("limit_reached", "The game has had %d obstacles, which is the most.", maxObstacles)
	}
	return nil
}

// WithdrawObstacle takes an obstacle out of play. The tries that were made at it stand.
type WithdrawObstacle struct {
	Obstacle events.Seq `json:"obstacle"`
}

// Terms implements [Command].
func (WithdrawObstacle) Terms() Terms {
	return Terms{Kind: "withdraw_obstacle", Roles: sendersOf[*events.ObstacleWithdrawn]()}
}

func (c WithdrawObstacle) decide(t *turn) error {
	switch o := t.Game.Obstacle(c.Obstacle); {
	case o == nil:
		return problem.NotFound("There is no obstacle %d.", c.Obstacle)
	case t.Game.Now().Withdrawn(o):
		return problem.Conflict("already_withdrawn", "That obstacle has already been withdrawn.")
	}
	t.begin(t.Now, &events.ObstacleWithdrawn{Obstacle: c.Obstacle})
	return nil
}

func (c Contest) triesObstacle() bool { return c.Obstacle != "" || c.ObstacleID != 0 }

func (c Contest) findObstacle(t *turn) (*projections.Obstacle, error) {
	if c.ObstacleID != 0 {
		o := t.Game.Obstacle(c.ObstacleID)
		if o == nil {
			return nil, problem.NoMatch("obstacle_id", "there is no obstacle %d", c.ObstacleID)
		}
		return o, refuseAny("replaces obstacle: send one of the two", sent{"obstacle_id", c.Obstacle != ""})
	}
	scanned, err := t.Secrets.Scan(t.By, c.Obstacle)
	if err == nil && scanned.Obstacle == nil {
		err = problem.NoMatch("obstacle", "no obstacle has that code")
	}
	return scanned.Obstacle, err
}

// bindObstacle makes an obstacle the other side of a contest. The obstacle decides the actor's attribute.
func (c Contest) bindObstacle(t *turn, opened *events.ContestOpened, play *projections.Play) error {
	switch o, err := c.findObstacle(t); {
	case err != nil:
		return err
	case c.Actor.Move != "" && opened.Actor.Attribute != o.Attribute:
		return problem.Invalid("actor.move", "must use the obstacle's attribute, or be left out")
	case c.Actor.Attribute != "" && c.Actor.Attribute != o.Attribute:
		return problem.Invalid("actor.attribute", "must be %s, as the obstacle has it, or left out", text.Attribute(t.phase.House().Attribute(o.Attribute)))
	default:
		opened.Obstacle, opened.Actor.Attribute = o.ID, o.Attribute
		play.Against(o)
	}
	if play.Consent = events.ConsentGM; t.isPlayer() {
		play.Consent = events.ConsentObstacle
	}
	return nil
}

// CreateObstacle says whether an obstacle can be added.
func (o Options) CreateObstacle() Offer {
	return o.check(CreateObstacle{}, (*turn).checkRoomForObstacle)
}

// WithdrawObstacle says whether an obstacle can be taken out of play.
func (o Options) WithdrawObstacle(id events.Seq) Offer { return o.try(WithdrawObstacle{Obstacle: id}) }

// Attempt says whether a character can try an obstacle now. It does not check a code,
// so ask only about an obstacle whose code the caller has given.
func (o Options) Attempt(character string, obstacle events.Seq) Offer {
	return o.check(Contest{}, func(t *turn) error {
		actor, err := t.actingCharacter("actor.character", character)
		if err = cmp.Or(err, errorOf(t.playAt(0))); err != nil {
			return err
		}
		play := projections.Play{Actor: &events.Side{Character: actor.ID}, At: t.Now}
		play.Against(t.Game.Obstacle(obstacle))
		return t.checkPossible(play)
	})
}
