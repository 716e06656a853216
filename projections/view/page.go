package view

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"larpledger/events"
	"larpledger/projections"
)

// How long a page is.
const (
	defaultLimit = 100
	NoLimit      = -1 // for a download, never for a caller's own limit
)

// Paging asks for part of a list.
type Paging struct {
	Limit  int
	After  events.Seq // the cursor of the page before
	Newest bool       // newest first
}

// A Page is part of a list.
type Page[T any] struct {
	Items []T     `json:"items" nullable:"false"`
	Next  *string `json:"next" doc:"Send it as after to get the next page; null on the last."`
}

// Paginate returns a page of the items in rest that pass keep. cursor gives
// an item's place in the list, and show makes its view.
func Paginate[S, T any](rest iter.Seq[S], limit int, cursor func(S) events.Seq, keep func(S) bool, show func(S) T) Page[T] {
	page, last := Page[T]{Items: []T{}}, events.Seq(0)
	for item := range rest {
		if !keep(item) {
			continue
		}
		if len(page.Items) == cmp.Or(limit, defaultLimit) {
			page.Next = new(strconv.FormatInt(int64(last), 10))
			break
		}
		page.Items, last = append(page.Items, show(item)), cursor(item)
	}
	return page
}

// pageOf is Paginate for a list that is sorted by its cursor.
func pageOf[S, T any](sorted []S, p Paging, cursor func(S) events.Seq, keep func(S) bool, show func(S) T) Page[T] {
	i, found := slices.BinarySearchFunc(sorted, p.After, func(item S, after events.Seq) int { return cmp.Compare(cursor(item), after) })
	return Paginate(afterCursor(sorted, i, found, p), p.Limit, cursor, keep, show)
}

// pageOfTimeline is Paginate for a list in any order.
func pageOfTimeline[S, T any](list []S, p Paging, cursor func(S) events.Seq, keep func(S) bool, show func(S) T) Page[T] {
	i := slices.IndexFunc(list, func(item S) bool { return cursor(item) == p.After })
	if i < 0 && p.After != 0 {
		return Page[T]{Items: []T{}}
	}
	return Paginate(afterCursor(list, max(i, 0), i >= 0, p), p.Limit, cursor, keep, show)
}

// afterCursor yields the items that follow the cursor, in the order that p asks for. If found, the
// cursor's item is list[i]. Otherwise the cursor falls just before list[i].
func afterCursor[S any](list []S, i int, found bool, p Paging) iter.Seq[S] {
	if !p.Newest {
		if found {
			i++
		}
		return slices.Values(list[i:])
	}
	if p.After == 0 {
		i = len(list)
	}
	return func(yield func(S) bool) {
		for _, item := range slices.Backward(list[:i]) {
			if !yield(item) {
				return
			}
		}
	}
}

func entryID(e *projections.Entry) events.Seq { return e.ID }

func byID(a, b *projections.Entry) int { return cmp.Compare(a.ID, b.ID) }
