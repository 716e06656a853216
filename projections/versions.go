package projections

import (
	"sort"

	"larpledger/events"
)

// A version is the value that something has from one event on.
type version[T any] struct {
	since events.Seq
	value T
}

// versions are all the values that something has had, oldest first.
type versions[T any] []version[T]

func (all *versions[T]) add(g *Game, since events.Seq, value T) {
	push(g, all, version[T]{since, value})
}

// knownTo returns the last version that r knows, or the zero version if r knows none.
func (all versions[T]) knownTo(r Reading) version[T] {
	n := len(all)
	if n > 0 && !r.Knows(all[n-1].since) { // most readings are of the present
		n = sort.Search(n, func(i int) bool { return !r.Knows(all[i].since) })
	}
	if n == 0 {
		return version[T]{}
	}
	return all[n-1]
}
