package simulation

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"larpledger/api/download"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections"
	"larpledger/projections/report"
	"larpledger/projections/view"
)

// mangle returns a copy of a struct with one of its fields, however deep, set to something else that could be written there.
func (s script) mangle(pointer reflect.Value) reflect.Value {
	changed := reflect.New(pointer.Type().Elem())
	if !pointer.IsNil() {
		changed.Elem().Set(pointer.Elem())
	}
	v := changed.Elem()
	for v.Kind() == reflect.Struct && v.NumField() > 0 {
		v = v.Field(s.IntN(v.NumField()))
	}
	switch {
	case !v.CanSet():
	case s.IntN(3) == 0:
		v.SetZero()
	case v.Kind() == reflect.Pointer:
		v.Set(s.mangle(v))
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.CanInt():
		v.SetInt(pick(s, -1, 1, 9999, int64(s.anEntry().ID), int64(s.card(cast[0])), int64(s.Fold.Obstacles()[0].ID)))
	case v.Kind() == reflect.String:
		v.SetString(pick(s, "a", "b", "nobody", "actor", "opponent", "gm", "accept"))
	}
	return changed
}

// mangled returns the ledger with some events changed at random, and the chain redone.
func (s script) mangled() []byte {
	commands, all := slices.Clone(s.Commands), slices.Concat(s.Commands...)
	for range 1 + len(all)/8 {
		i := 1 + s.IntN(len(commands)-1)
		commands[i] = slices.Clone(commands[i])
		switch e := &commands[i][s.IntN(len(commands[i]))]; s.IntN(8) {
		case 0:
			e.Data = pick(s, all[1:]...).Data
		case 1:
			e.Entry = pick(s, e.Seq, all[s.IntN(int(e.Seq))].Entry)
		case 2:
			e.By = pick(s, admin, gametest.Player("a"), gametest.Player("nobody"))
		case 3:
			e.OccurredAt = s.past()
		default:
			e.Data = s.mangle(reflect.ValueOf(e.Data)).Interface().(events.Data)
		}
	}
	return seal(s.t, commands...)
}

// lookAtAll asks for all that a caller can. Refusals are no fault here.
func lookAtAll(v view.Viewer, game *projections.Game) {
	v.Events(0, view.NoLimit)
	v.Calls(view.CallFilter{}, everything)
	_, _ = v.Entries(view.EntryFilter{}, everything)
	_, _ = v.Storyboard(view.StoryFilter{}, 1)
	_, _ = v.Rulings(view.RulingFilter{Wide: true}, everything)
	_, _ = v.Obstacles(everything)
	_, _ = v.Queue("ann")
	_, _ = report.FairnessOf(v)
	_, _ = report.SummaryOf(v)
	_, _ = report.ReviewOf(v)
	_, _ = download.RosterFile(v)
	for _, c := range game.Characters() {
		_, _ = v.History(c.ID, everything)
	}
	for _, e := range game.Entries() {
		_, _ = v.CaseFile(e.ID, "")
	}
}

func TestAMangledLedgerMakesNothingPanic(t *testing.T) {
	t.Parallel()
	read := 0
	rapid.Check(t, func(t *rapid.T) {
		s := play(t, func(script) {})
		ledger := s.mangled()
		faulted := verify(t, ledger).Finding != nil
		game, err := projections.Replay(bytes.NewReader(ledger))
		if err != nil {
			return // it cannot even be read
		}
		if faulted {
			read++
		}
		lookAtAll(view.New(game, gametest.Olive, view.Outside{}), game)
		lookAtAll(view.New(game, gametest.Player(pick(s, cast...)), view.Outside{}), game)
	})
	wantCases(t, "a forged ledger that could be read", read)
}
