package projections

import (
	"cmp"
	"slices"

	"larpledger/events"
)

// An Obstacle is something that characters can try, such as a lock.
type Obstacle struct {
	ID events.Seq
	*events.ObstacleCreated

	side      events.Side // the obstacle as the opponent in a contest
	withdrawn position    // zero while it is in play
	attempts  []*Entry    // by id
}

// Obstacles returns every obstacle, withdrawn or not, by id.
func (g *Game) Obstacles() []*Obstacle { return g.obstacles }

// Obstacle returns the obstacle with an id, or nil.
func (g *Game) Obstacle(id events.Seq) *Obstacle {
	i, found := slices.BinarySearchFunc(g.obstacles, id, func(o *Obstacle, id events.Seq) int { return cmp.Compare(o.ID, id) })
	if !found {
		return nil
	}
	return g.obstacles[i]
}

// Withdrawn reports whether an obstacle has been taken out of play.
func (r Reading) Withdrawn(o *Obstacle) bool {
	return o.withdrawn.seq != 0 && r.Knows(o.withdrawn.seq) && o.withdrawn.at <= r.at
}

// Attempts returns the contests against an obstacle that are not void, by id.
func (r Reading) Attempts(o *Obstacle) []*Entry {
	return slices.DeleteFunc(slices.Clone(r.known(o.attempts)), func(e *Entry) bool { return r.Effect(e).Void })
}

// TriesLeft returns how often c can still try an obstacle. Every try counts, whatever its time.
func (r Reading) TriesLeft(o *Obstacle, c *Character) int {
	left := o.Tries
	for _, e := range r.known(o.attempts) {
		if e.Concerns(c) && !r.Effect(e).Void {
			left--
		}
	}
	return max(left, 0)
}

// Against makes an obstacle the other side of p.
func (p *Play) Against(o *Obstacle) { p.Obstacle, p.Opponent, p.Difficulty = o, &o.side, o.Difficulty }

func (g *Game) addObstacle(e *Entry, d *events.ObstacleCreated) {
	push(g, &g.obstacles, &Obstacle{ID: e.ID, ObstacleCreated: d, side: events.Side{Attribute: d.Attribute, Damage: &d.Damage}})
}

func (g *Game) withdrawObstacle(e *Entry, d *events.ObstacleWithdrawn) {
	if o := g.Obstacle(d.Obstacle); o != nil {
		set(g, &o.withdrawn, e.position)
	}
}
