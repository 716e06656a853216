package sop_test

import (
	"maps"
	"math"
	"testing"
	"unsafe"

	"larpledger/rules/sop"
)

func TestEqualSheetsHaveEqualExtras(t *testing.T) {
	var none sop.Extras
	built := none.With("magic", 2).With("luck", 1).With("art", 0).Over(none)
	if want := sop.ExtrasOf(map[sop.Attribute]int{"luck": 1, "magic": 2}); built != want {
		t.Errorf("%v differs from %v", maps.Collect(built.All()), maps.Collect(want.All()))
	}
	if emptied := none.With("magic", 0).With("luck", 0).Over(built); emptied != none {
		t.Errorf("%v is left, want nothing", maps.Collect(emptied.All()))
	}
	if size := unsafe.Sizeof(none); size != unsafe.Sizeof(uintptr(0)) {
		t.Errorf("Extras takes %d bytes of every cached state, want one word", size)
	}
}

func TestAnExtraAttributeCountsAndTakesNoDamage(t *testing.T) {
	a := sop.Attributes{Strength: 1, Endurance: 1, Extra: sop.Extras{}.With("magic", 3)}
	if now := sop.Unhurt(a).Hurt(9).Current(); a.Points() != 5 || a.Best() != "magic" || now.Of("magic") != 3 || now.Points() != 3 {
		t.Errorf("it has %d points, is best at %s, and is left with %v", a.Points(), a.Best(), maps.Collect(now.All()))
	}
}

func TestEvenAForgedTableHeals(t *testing.T) {
	for _, table := range []sop.HealingTable{nil, {{Endurance: 9, Points: 1}}, {{Points: -3}}, {{Points: math.MaxFloat64}}} {
		if h := table.Tick(table.Tick(body(1, 0, 1))); h.Damage != 0 {
			t.Errorf("two days of %v leave %d damage", table, h.Damage)
		}
	}
}
