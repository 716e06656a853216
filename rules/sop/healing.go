package sop

// A HealingTable says how fast characters heal. Its rows are in the order of their Endurance, from 0.
type HealingTable []Rate

// A Rate is one row of a [HealingTable].
type Rate struct {
	Endurance int     // the least maximum Endurance that heals at this rate
	Points    float64 // healed in a day; a multiple of 0.5
}

// The bounds on a rate's points.
const (
	MinRate = 0.5
	MaxRate = 100
)

// Valid reports whether r's points are a whole number of halves, within the bounds.
func (r Rate) Valid() bool { return float64(r.halves()) == 2*r.Points }

// halves returns r's points, doubled. It keeps even a forged rate within the bounds, so that every character wakes in the end.
func (r Rate) halves() int { return int(2 * min(max(r.Points, MinRate), MaxRate)) }

// HalfPointsADay returns the rate for a maximum Endurance, doubled so that it is a whole number.
func (t HealingTable) HalfPointsADay(endurance int) int {
	var rate Rate
	for _, row := range t {
		if endurance >= row.Endurance {
			rate = row
		}
	}
	return rate.halves()
}

// Tick returns h after a day's healing, at the start of a new day.
func (t HealingTable) Tick(h Health) Health {
	halves := t.HalfPointsADay(h.Max.Endurance) * h.Multiplier()
	if h.HalfPoint {
		halves++
	}
	h.HalfPoint = halves%2 == 1
	return h.Heal(halves / 2).NewDay()
}
