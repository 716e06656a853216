package view

import (
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/gate"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules/sop"
)

// Codes gives the codes that are printed on obstacles and on unlisted characters' badges. The codes are not in the ledger.
type Codes interface {
	Obstacle(id events.Seq) string
	Badge(character string) string
	// Scan returns what a code stands for, or a problem after too many wrong codes.
	Scan(by events.Author, code string) (gate.Scanned, error)
}

// An Obstacle is something that characters can try, as staff see it.
type Obstacle struct {
	Sign
	Success    string `json:"success"`
	Tries      int    `json:"tries" doc:"For each character."`
	Difficulty int    `json:"difficulty,omitzero" doc:"Flip."`
	Rating     *int   `json:"rating,omitzero" doc:"SOP."`
	Damage     *int   `json:"damage,omitzero" doc:"SOP: to a loser."`
	Withdrawn  bool   `json:"withdrawn"`
	Attempts   int    `json:"attempts" doc:"The contests against it that are not void."`
	Code       string `json:"code,omitzero" doc:"What a player scans or types. Only the routes for obstacles have it."`

	Named sop.Named `json:"-"` // its attribute, as the game calls it
}

// A Sign is the part of an obstacle that is printed for anyone to read.
type Sign struct {
	ID        events.Seq    `json:"id"`
	Name      string        `json:"name"`
	Text      string        `json:"text"`
	Attribute sop.Attribute `json:"attribute,omitzero" doc:"SOP."`
}

func signOf(o *projections.Obstacle) Sign { return Sign{o.ID, o.Name, o.Text, o.Attribute} }

// Terms says in one line how the obstacle is tried.
func (o Obstacle) Terms() text.Text {
	return text.ObstacleTerms(o.Difficulty, o.Named, orZero(o.Rating), orZero(o.Damage), o.Tries)
}

// Obstacles returns every obstacle with its code, by id.
func (v Viewer) Obstacles(p Paging) (Page[Obstacle], error) {
	if err := v.needStaff(); err != nil {
		return Page[Obstacle]{}, err
	}
	known := func(o *projections.Obstacle) bool { return v.r.Knows(o.ID) }
	return pageOf(v.game.Obstacles(), p, func(o *projections.Obstacle) events.Seq { return o.ID }, known, v.obstacleWithCode), nil
}

// Obstacle returns one obstacle, with its code.
func (v Viewer) Obstacle(id events.Seq) (Obstacle, error) {
	if _, err := v.find(id, "There is no obstacle {id}.", func(*projections.Entry) bool { return v.game.Obstacle(id) != nil }); err != nil {
		return Obstacle{}, err
	}
	return v.obstacleWithCode(v.game.Obstacle(id)), nil
}

func (v Viewer) obstacleWithCode(o *projections.Obstacle) Obstacle {
	out := v.obstacle(o)
	if v.Codes != nil {
		out.Code = v.Codes.Obstacle(o.ID)
	}
	return out
}

func (v Viewer) obstacle(o *projections.Obstacle) Obstacle {
	out := Obstacle{
		Sign: signOf(o), Success: o.Success, Tries: o.Tries, Difficulty: o.Difficulty, Damage: v.damage(o.Damage),
		Withdrawn: v.r.Withdrawn(o), Attempts: len(v.r.Attempts(o)), Named: v.House().Attribute(o.Attribute),
	}
	if v.game.Phase().Rules().Attributes {
		out.Rating = new(o.Rating)
	}
	return out
}

func (v Viewer) showObstacleCreated(e *projections.Entry, _ *events.ObstacleCreated, out *Entry) {
	v.showSingle(e, out)
	out.Obstacle = new(v.obstacle(v.game.Obstacle(e.ID)))
	out.Text = text.ObstacleCreated(out.By.Called(), text.Name(out.Obstacle.Name), out.Obstacle.Terms())
}

func (v Viewer) showObstacleWithdrawn(e *projections.Entry, d *events.ObstacleWithdrawn, out *Entry) {
	v.showSingle(e, out)
	var name text.Text
	if o := v.game.Obstacle(d.Obstacle); o != nil {
		out.Obstacle, name = new(v.obstacle(o)), text.Name(o.Name)
	}
	out.Text = text.ObstacleWithdrawn(out.By.Called(), name)
}

// BadgeCode returns the code for an unlisted character's badge, and "" for any other
// character. Only staff and the character's own player can ask.
func (v Viewer) BadgeCode(id string) (string, error) {
	c, err := v.owned(id)
	if err != nil || v.Codes == nil || !v.game.Now().Profile(c).Unlisted {
		return "", err
	}
	return v.Codes.Badge(c.ID), nil
}

// A ScanResult is what the caller learns by scanning a printed code, before acting on it. Either Obstacle or Wearer is set.
type ScanResult struct {
	Obstacle  *Sign
	TriesLeft int        // for the caller's character
	LastTry   events.Seq // that character's last try that is not void, or 0
	Wearer    *Sheet
}

// Scan returns what a printed code stands for.
func (v Viewer) Scan(code string) (found ScanResult, err error) {
	var scanned gate.Scanned
	if v.Codes != nil {
		scanned, err = v.Codes.Scan(v.caller, code)
	}
	switch o, self := scanned.Obstacle, v.gate.Self(); {
	case err != nil:
	case scanned.Wearer != nil:
		found.Wearer = new(v.sheet(scanned.Wearer))
	case o == nil:
		err = problem.NoMatch("code", "no obstacle or badge has that code")
	default:
		found.Obstacle, found.TriesLeft = new(signOf(o)), v.r.TriesLeft(o, self)
		for _, e := range v.r.Attempts(o) {
			if e.Concerns(self) {
				found.LastTry = e.ID
			}
		}
	}
	return found, err
}
