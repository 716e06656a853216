package projections

import "slices"

// Try calls f, then takes back every command that f applied. A preview is
// thus the real path without the commit, and costs what the change costs, not
// what the game does. Calls may nest.
func (g *Game) Try(f func()) {
	mark := len(g.undo)
	g.trials++
	defer func() {
		for _, undo := range slices.Backward(g.undo[mark:]) {
			undo()
		}
		g.undo = slices.Delete(g.undo, mark, len(g.undo))
		g.trials--
	}()
	f()
}

// The fold changes what it has already made only through the functions below,
// so that Try can take it back.

func set[T any](g *Game, field *T, value T) {
	if g.trials > 0 {
		old := *field
		g.undo = append(g.undo, func() { *field = old })
	}
	*field = value
}

func push[L ~[]T, T any](g *Game, list *L, value T) { set(g, list, append(*list, value)) }

func insert[T any](g *Game, list *[]T, i int, value T) {
	changed := *list
	if g.trials > 0 && i < len(changed) {
		changed = slices.Clip(changed) // so that Insert shifts a copy
	}
	set(g, list, slices.Insert(changed, i, value))
}

func put[K comparable, V any](g *Game, m map[K]V, key K, value V) {
	remember(g, m, key)
	m[key] = value
}

func putAtEnd[K comparable, V any](g *Game, lists map[K][]V, key K, value V) {
	put(g, lists, key, append(lists[key], value))
}

func drop[K comparable, V any](g *Game, m map[K]V, key K) {
	remember(g, m, key)
	delete(m, key)
}

func remember[K comparable, V any](g *Game, m map[K]V, key K) {
	if g.trials == 0 {
		return
	}
	if old, had := m[key]; had {
		g.undo = append(g.undo, func() { m[key] = old })
	} else {
		g.undo = append(g.undo, func() { delete(m, key) })
	}
}
