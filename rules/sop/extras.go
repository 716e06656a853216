package sop

import (
	"iter"
	"maps"
	"slices"
	"unique"
)

// Extras holds values for the attributes that a game adds to the rulebook's. The zero Extras holds none.
//
// The fold keeps a character's attributes after every entry, and compares them. So Extras is not
// a map but an interned list, sorted by id: it takes one word, never changes, and works with ==.
type Extras struct{ first unique.Handle[extra] }

type extra struct {
	id    Attribute
	value int
	rest  Extras
}

// ExtrasOf returns the Extras that holds values.
func ExtrasOf(values map[Attribute]int) (x Extras) {
	for _, id := range slices.Backward(slices.Sorted(maps.Keys(values))) {
		x = Extras{unique.Make(extra{id, values[id], x})}
	}
	return x
}

// Equal is ==, for packages that compare values by reflection and would stop at the handle.
func (x Extras) Equal(y Extras) bool { return x == y }

// All yields each id with its value, by id.
func (x Extras) All() iter.Seq2[Attribute, int] {
	return func(yield func(Attribute, int) bool) {
		for rest := x; rest != (Extras{}); {
			e := rest.first.Value()
			if rest = e.rest; !yield(e.id, e.value) {
				return
			}
		}
	}
}

// Of returns one value, and whether x holds it.
func (x Extras) Of(id Attribute) (int, bool) {
	for held, value := range x.All() {
		if held == id {
			return value, true
		}
	}
	return 0, false
}

// With returns x with one value set.
func (x Extras) With(id Attribute, value int) Extras {
	values := maps.Collect(x.All())
	values[id] = value
	return ExtrasOf(values)
}

// Over returns old with x's values set. It leaves out each 0, so that equal sheets have equal Extras.
func (x Extras) Over(old Extras) Extras {
	if x == (Extras{}) {
		return old
	}
	values := maps.Collect(old.All())
	maps.Insert(values, x.All())
	maps.DeleteFunc(values, func(_ Attribute, value int) bool { return value == 0 })
	return ExtrasOf(values)
}
