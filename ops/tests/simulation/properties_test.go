package simulation

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

func sheetsOf(v view.Viewer) map[string]string {
	sheets := map[string]string{}
	for _, s := range v.Sheets("", everything).Items {
		h := s.Health
		if h == nil {
			h = new(view.Health)
		}
		maximum, current := h.Attributes, h.Current
		maximum.Extra, current.Extra = sop.Extras{}, sop.Extras{}
		sheets[s.ID] = fmt.Sprintln(s.Status, h.Care, maximum, current, magicOf(h.Current.Extra, 0), h.Damage, s.Traits["Wits"], conditionsOn(s))
	}
	return sheets
}

func (m *model) sheets() map[string]string {
	sheets := map[string]string{}
	for id, p := range m.people {
		conditions, _, _ := m.under(id, m.moment())
		sheets[id] = fmt.Sprintln(p.status, p.care, p.max, p.current(), p.magic, p.damage, p.wits, conditions)
	}
	return sheets
}

func affectedIn(t *rapid.T, v view.Viewer) (ids []events.Seq) {
	page, err := v.Contests(view.ContestFilter{Affected: new(true)}, everything)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range page.Items {
		ids = append(ids, c.ID)
	}
	return ids
}

// wantCases fails a property that held only because it had nothing to check.
func wantCases(t *testing.T, what string, count int) {
	t.Helper()
	if count == 0 {
		t.Errorf("no game had %s, so that was not put to the test", what)
	}
}

func TestTheFoldAgreesWithTheModel(t *testing.T) {
	t.Parallel()
	affected, met := 0, cases{}
	rapid.Check(t, func(t *rapid.T) {
		inGame := cases{}
		play(t, func(s script) {
			v, m := staffView(s.Fold), refold(s.Commands, never, never)
			same(t, "sheets", sheetsOf(v), m.sheets())
			same(t, "affected contests", affectedIn(t, v), m.affected)
			same(t, "results", s.resultsIn(v), m.results)
			same(t, "the table", s.tableIn(v), m.onTheTable())
			s.checkAsPlayed(m)
			s.checkDoses(m)
			affected += len(m.affected)
			inGame.add(m.cases)

			asOf, at := events.Seq(s.Int64N(int64(s.Head())+1)), pick(s, s.past(), s.anEntry().OccurredAt)
			m = refold(s.Commands, asOf, never)
			same(t, "affected contests as of then", affectedIn(t, v.AsOf(asOf)), m.affected)
			same(t, "results as of then", s.resultsIn(v.AsOf(asOf)), m.results)
			past, err := v.Read(view.Clocks{AsOf: &asOf, At: at})
			if err != nil {
				t.Fatal(err)
			}
			m = refold(s.Commands, asOf, at)
			same(t, "sheets by both clocks", sheetsOf(past), m.sheets())
			same(t, "the table by both clocks", s.tableIn(past), m.onTheTable())
		})
		met.add(inGame)
	})
	wantCases(t, "an affected contest", affected)
	met.want(t, slices.Concat(tableCases, houseCases)...)
}

// steps returns the commands, with each that has several knock-ons cut into its entries.
func (g *game) steps() (steps [][]events.Event) {
	for _, command := range g.Commands {
		for i, e := range command {
			if i == 0 || e.Entry == e.Seq && e.Data.Type() != "power.issued" && e.By == command[0].By {
				steps = append(steps, nil)
			}
			steps[len(steps)-1] = append(steps[len(steps)-1], e)
		}
	}
	return steps
}

func TestARulingsKnockOnAgreesWithTheModel(t *testing.T) {
	t.Parallel()
	changes := 0
	rapid.Check(t, func(t *rapid.T) {
		s := play(t, func(script) {})
		steps := s.steps()
		for _, command := range steps {
			entry, _ := staffView(s.Fold).Entry(command[0].Seq)
			if e := s.Fold.Entry(command[0].Entry); e.IsLateFight() { // it changes the sheets when it is accepted
				if !slices.ContainsFunc(command, resolves) {
					continue
				}
				entry, _ = staffView(s.Fold).Entry(e.ID)
			}
			knockOn := entry.KnockOn
			if entry.Ruling != nil {
				knockOn = &entry.Ruling.KnockOn
			} else if entry.Contest != nil {
				knockOn = entry.Contest.KnockOn
			}
			if knockOn == nil {
				continue
			}
			before, after := refold(steps, command[0].Seq-1, never), refold(steps, command[len(command)-1].Seq, never)
			before.now = after.now
			newly := slices.DeleteFunc(append([]events.Seq{}, after.affected...), func(id events.Seq) bool { return slices.Contains(before.affected, id) })
			same(t, "newly affected", knockOn.Affected, newly)
			changes += len(knockOn.Changes)
			for _, id := range cast {
				listed := slices.ContainsFunc(knockOn.Changes, func(c view.Change) bool { return c.Character == id })
				same(t, "whether "+id+" changed", listed, before.sheets()[id] != after.sheets()[id])
			}
		}
	})
	wantCases(t, "a correction that changed a sheet", changes)
}

func TestAPreviewIsItsRulingAndLeavesNoTrace(t *testing.T) {
	t.Parallel()
	previews := 0
	rapid.Check(t, func(t *rapid.T) {
		s := play(t, func(s script) {
			// Several steps, each on the state that the last left, as an import takes.
			s.Fold.Try(func() {
				for range 3 {
					by, command := s.move()
					if tried, _, _ := s.Decide(by, command, false); tried != nil {
						s.Fold.Apply(tried)
					}
				}
			})
			rule := s.ruling()
			tried, _, _ := s.Decide(admin, rule, true)
			if tried == nil || s.IntN(4) > 0 {
				return
			}
			var preview view.Entry
			s.Fold.Try(func() {
				s.Fold.Apply(tried)
				preview, _ = staffView(s.Fold).Entry(tried[len(tried)-1].Entry) // an ejection first ends any challenges
			})
			issued, err := staffView(s.Fold).Entry(s.send(admin, rule))
			if err != nil {
				t.Fatal(err)
			}
			same(t, "the preview", preview, issued)
			previews++
		})
		replayed, err := projections.Replay(bytes.NewReader(s.Ledger))
		if err != nil {
			t.Fatal(err)
		}
		same(t, "the live game beside its replay", s.answersOf(staffView(s.Fold)), s.answersOf(staffView(replayed)))
		same(t, "its phase", staffView(s.Fold).Game(), staffView(replayed).Game())
	})
	wantCases(t, "a ruling that was previewed", previews)
}

func TestARulingAndItsRevocationChangeNothing(t *testing.T) {
	t.Parallel()
	revocations := 0
	rapid.Check(t, func(t *rapid.T) {
		play(t, func(s script) {
			rule, v := s.ruling(), staffView(s.Fold)
			sheets, affected := v.Sheets("", everything), affectedIn(t, v)
			if rule.Kind == events.Revoke || rule.Together || s.IntN(3) > 0 {
				return
			}
			id := s.send(admin, rule)
			if id == 0 {
				return
			}
			if !reflect.DeepEqual(v.Sheets("", everything), sheets) {
				revocations++
			}
			if s.send(admin, decide.Rule{Kind: events.Revoke, Target: id, Reason: "On second thoughts"}) == 0 {
				t.Fatalf("ruling %d could not be revoked", id)
			}
			same(t, "sheets", v.Sheets("", everything), sheets)
			same(t, "affected contests", affectedIn(t, v), affected)
		})
	})
	wantCases(t, "a revoked ruling that had changed a sheet", revocations)
}

func TestAnAnswerAsOfASeqNeverChanges(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		then := map[events.Seq]answers{}
		s := play(t, func(s script) {
			if s.IntN(10) == 0 {
				then[s.Head()] = s.answersOf(staffView(s.Fold))
			}
		})
		for seq, answered := range then {
			same(t, fmt.Sprint("answers as of ", seq), s.answersOf(staffView(s.Fold).AsOf(seq)), answered)
		}
	})
}
