package sop_test

import (
	"testing"

	"larpledger/rules/sop"
)

var tick = sop.Rulebook.Healing.Tick

func body(strength, endurance, damage int) sop.Health {
	return sop.Unhurt(sop.Attributes{Strength: strength, Endurance: endurance}).Hurt(damage)
}

func TestDamage(t *testing.T) {
	type result struct {
		damage, strength, endurance int
		wounded, unconscious        bool
	}
	for _, c := range []struct {
		strength, endurance, hit int
		want                     result
	}{
		{3, 2, 0, result{0, 3, 2, false, false}},
		{3, 2, 3, result{3, 0, 2, false, false}},
		{3, 2, 4, result{4, 0, 1, true, false}},
		{3, 2, 5, result{5, 0, 0, true, true}},
		{1, 1, 5, result{2, 0, 0, true, true}},
		{2, 0, 2, result{2, 0, 0, false, true}},
		{0, 0, 0, result{0, 0, 0, false, false}},
		{0, 0, 3, result{1, 0, 0, false, true}},
	} {
		h := body(c.strength, c.endurance, c.hit)
		if got := (result{h.Damage, h.Current().Strength, h.Current().Endurance, h.Wounded(), h.Unconscious()}); got != c.want {
			t.Errorf("S%d E%d takes %d: %+v, want %+v", c.strength, c.endurance, c.hit, got, c.want)
		}
	}
}

func TestHealingTable(t *testing.T) {
	for _, row := range []struct{ from, to, inTwoDays int }{
		{0, 0, 1}, {1, 2, 2}, {3, 5, 4}, {6, 10, 6}, {11, 20, 8}, {21, 30, 10}, {31, 49, 12}, {50, 100, 14},
	} {
		for endurance := row.from; endurance <= row.to; endurance++ {
			for care, times := range map[sop.Care]int{sop.NoCare: 1, sop.Resting: 2, sop.Hospital: 3} {
				h := body(100, endurance, 100).WithCare(care).NewDay()
				if healed := h.Damage - tick(tick(h)).Damage; healed != row.inTwoDays*times {
					t.Errorf("Endurance %d, care %s: healed %d in two days, want %d", endurance, care, healed, row.inTwoDays*times)
				}
			}
		}
	}
}

func TestRestMustLastAllDay(t *testing.T) {
	resting := body(10, 1, 10).WithCare(sop.Resting)
	for name, c := range map[string]struct {
		health sop.Health
		want   int
	}{
		"lay down during the day":     {resting, 1},
		"rested since the last tick":  {resting.NewDay(), 2},
		"got up for a moment":         {resting.NewDay().WithCare(sop.NoCare).WithCare(sop.Resting), 1},
		"started a contest":           {resting.NewDay().Exert(), 1},
		"left hospital to rest":       {resting.WithCare(sop.Hospital).NewDay().WithCare(sop.Resting), 2},
		"reached hospital just now":   {body(10, 1, 10).WithCare(sop.Hospital), 3},
		"rested all day, in hospital": {resting.NewDay().WithCare(sop.Hospital), 3},
	} {
		if healed := c.health.Damage - tick(c.health).Damage; healed != c.want {
			t.Errorf("%s: healed %d, want %d", name, healed, c.want)
		}
	}
}

func TestHalfPointIsDroppedWithTheLastDamage(t *testing.T) {
	carrying := tick(body(3, 0, 2))
	if carrying.Damage != 2 || tick(carrying).Damage != 1 {
		t.Fatalf("half a point a day gave %+v, then %+v", carrying, tick(carrying))
	}
	if h := tick(carrying.Heal(1)); h.Damage != 0 {
		t.Errorf("a partial healing lost the half point: %+v", h)
	}
	if h := tick(carrying.Heal(2).Hurt(1)); h.Damage != 1 {
		t.Errorf("the half point outlived its wound: %+v", h)
	}
	if h := tick(tick(body(3, 0, 0)).Hurt(1)); h.Damage != 1 {
		t.Errorf("an unhurt day saved up half a point: %+v", h)
	}
}
