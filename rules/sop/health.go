package sop

// Care is how a character is being looked after.
type Care string

// The kinds of care.
const (
	NoCare   Care = "none"
	Resting  Care = "resting"
	Hospital Care = "hospital"
)

// Health is all that the rules know of a character's body. Its methods return
// changed copies.
type Health struct {
	Max       Attributes
	Damage    int
	Care      Care
	HalfPoint bool // half a point of healing is carried to the next tick
	Rested    bool // cared for, and the actor of no contest, since the last tick
}

// Unhurt returns the health that a character starts with.
func Unhurt(maximum Attributes) Health { return Health{Max: maximum, Care: NoCare} }

// Capacity returns the most damage that h can hold.
func (h Health) Capacity() int { return max(h.Max.Strength+h.Max.Endurance, 1) }

// Current returns the attributes after damage, which takes Strength first.
func (h Health) Current() Attributes {
	current := h.Max
	absorbed := min(h.Damage, h.Max.Strength)
	current.Strength -= absorbed
	current.Endurance = max(h.Max.Endurance-(h.Damage-absorbed), 0)
	return current
}

// Wounded reports whether damage has reached Endurance.
func (h Health) Wounded() bool { return h.Current().Endurance < h.Max.Endurance }

// Unconscious reports whether h can hold no more damage.
func (h Health) Unconscious() bool { return h.Damage >= h.Capacity() }

// WithDamage sets the damage, cut to what h can hold.
func (h Health) WithDamage(damage int) Health {
	h.Damage = min(max(damage, 0), h.Capacity())
	h.HalfPoint = h.HalfPoint && h.Damage > 0
	return h
}

// Hurt adds damage.
func (h Health) Hurt(points int) Health { return h.WithDamage(h.Damage + points) }

// Heal takes damage away.
func (h Health) Heal(points int) Health { return h.WithDamage(h.Damage - points) }

// WithCare changes the care. Even a moment with none spoils the day's rest.
func (h Health) WithCare(care Care) Health {
	h.Care = care
	h.Rested = h.Rested && care != NoCare
	return h
}

// Exert spoils the day's rest, as being the actor of a contest does.
func (h Health) Exert() Health {
	h.Rested = false
	return h
}

// NewDay starts a day of rest without healing anything.
func (h Health) NewDay() Health {
	h.Rested = h.Care != NoCare
	return h
}

// Multiplier returns how many times the usual rate a tick would heal now.
func (h Health) Multiplier() int {
	switch {
	case h.Care == Hospital:
		return 3
	case h.Rested:
		return 2
	}
	return 1
}
