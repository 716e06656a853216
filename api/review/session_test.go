package review_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/api/review"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/view"
)

// A fixture is a folder with a ledger in it, in which Ann hurt Joey.
type fixture struct {
	t      *testing.T
	game   *gametest.Game
	act    events.Seq
	folder string
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	g := gametest.Open(t, events.SOP, "Joey")
	return fixture{t, g, g.Must(gametest.Ann, decide.Damage{Character: "joey", Amount: new(1)}), t.TempDir()}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open opens the ledger on a computer whose clock stands still.
func (f fixture) open(others ...string) *review.Session {
	f.t.Helper()
	path := filepath.Join(f.folder, "con.jsonl")
	must(f.t, os.WriteFile(path, f.game.Ledger, 0o600))
	s, err := review.Open(f.game.Ledger, review.Config{Ledger: path, Others: others, Clock: func() time.Time { return (f.game.Now + 1).UTC() }})
	must(f.t, err)
	return s
}

func (f fixture) finding(outcome events.Outcome) decide.RecordFinding {
	return decide.RecordFinding{Target: f.act, Outcome: outcome, Text: "Why."}
}

func (f fixture) want(s *review.Session, findings int, outcome events.Outcome) {
	f.t.Helper()
	must(f.t, s.View(func(v view.Viewer) error {
		act, err := v.Ruling(f.act)
		if len(act.Findings) != findings || act.Outcome != outcome {
			f.t.Errorf("the act has %d findings and is %q, want %d and %q", len(act.Findings), act.Outcome, findings, outcome)
		}
		return err
	}))
}

func TestAReviewersLatestCountsInLedgerAndFile(t *testing.T) {
	f := newFixture(t)
	f.game.Must(gametest.Olive, f.finding(events.Improper))
	s := f.open()
	must(t, s.Record("olive", f.finding(events.Questioned)))
	must(t, s.Record("OLIVE ", f.finding(events.Questioned)))
	f.want(s, 2, events.Questioned)
	must(t, s.Record("Olive", f.finding(events.Endorsed)))
	f.want(f.open(), 3, events.Endorsed)
}

func TestAnyNameGetsAFileOfItsOwnBesideTheLedger(t *testing.T) {
	f := newFixture(t)
	s := f.open()
	names := []string{"../../up", "CON", "李", "王", "Zoë", "Zoe", `a\b:*?`, strings.Repeat("é", 200)}
	var all sync.WaitGroup
	for _, name := range names {
		all.Go(func() {
			if err := s.Record(name, f.finding(events.Endorsed)); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	f.want(s, len(names), events.Endorsed)
	if files, _ := os.ReadDir(f.folder); len(files) != len(names)+1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestFilesComeAndGoAndBadOnesAreLeftAlone(t *testing.T) {
	f, elsewhere, foreign := newFixture(t), newFixture(t), newFixture(t)
	foreign.game.Must(gametest.Ann, decide.Pause{})
	must(t, foreign.open().Record("Max", foreign.finding(events.Improper)))
	must(t, elsewhere.open().Record("Priya", f.finding(events.Questioned)))
	priyas := filepath.Join(elsewhere.folder, "con.priya.findings.json")
	f.want(f.open(priyas), 1, events.Questioned)

	s := f.open()
	f.want(s, 0, "")
	arrived, torn := filepath.Join(f.folder, "con.priya.findings (1).json"), filepath.Join(f.folder, "con.kim.findings.json")
	must(t, os.Rename(priyas, arrived))
	must(t, os.Rename(filepath.Join(foreign.folder, "con.max.findings.json"), filepath.Join(f.folder, "con.max.findings.json")))
	must(t, os.WriteFile(torn, []byte(`{"format": "larpledger findings", "v"`), 0o600))
	must(t, s.Record("Kim", f.finding(events.Endorsed)))
	f.want(s, 2, events.Questioned)
	told := fmt.Sprint(s.Files())
	for _, want := range []string{"cut off", "another game's", "con.kim-2.findings.json"} {
		if !strings.Contains(told, want) {
			t.Errorf("%q is not in %s", want, told)
		}
	}
	if kept, _ := os.ReadFile(torn); !strings.HasSuffix(string(kept), `"v"`) {
		t.Errorf("the torn file now holds %s", kept)
	}
	must(t, os.Remove(arrived))
	f.want(s, 1, events.Endorsed)
}

func TestAFindingBeyondItsFilesReceiptIsRefused(t *testing.T) {
	f := newFixture(t)
	must(t, f.open().Record("Kim", f.finding(events.Endorsed)))
	later := f.game.Must(gametest.Ann, decide.Damage{Character: "joey", Amount: new(1)})
	path := filepath.Join(f.folder, "con.kim.findings.json")
	file, err := os.ReadFile(path)
	must(t, err)
	must(t, os.WriteFile(path, []byte(strings.Replace(string(file), fmt.Sprint(`"target": `, f.act), fmt.Sprint(`"target": `, later), 1)), 0o600))
	if fault := f.open().Files()[0].Fault; !strings.Contains(fault, "ended before entry") {
		t.Errorf("the file's fault is %q", fault)
	}
}

func TestAFindingThatCannotBeWrittenIsRefused(t *testing.T) {
	f := newFixture(t)
	s := f.open()
	must(t, os.RemoveAll(f.folder))
	if err := s.Record("Kim", f.finding(events.Endorsed)); err == nil || !strings.Contains(err.Error(), "was not kept") {
		t.Errorf("with the folder gone, a finding gives %v", err)
	}
	f.want(s, 0, "")
}

func TestAFailureOnDiskNamesNoPath(t *testing.T) {
	f := newFixture(t)
	s := f.open()
	opened := review.OpenedFiles{Dir: filepath.Join(f.folder, "con.jsonl", "reviews"), Clock: time.Now} // below a file
	_, adding := opened.Add("con.jsonl", f.game.Ledger)
	must(t, os.RemoveAll(f.folder))
	for want, told := range map[string]string{
		"could not be kept":    fmt.Sprint(adding),
		"could not be removed": fmt.Sprint(opened.Remove(review.OpenedFile{ID: "gone"})),
		"could not be written": fmt.Sprint(s.Record("Kim", f.finding(events.Endorsed))),
		"no such file":         s.Files()[0].Fault,
	} {
		if !strings.Contains(told, want) || strings.Contains(told, f.folder) {
			t.Errorf("got %q, want %q and no path", told, want)
		}
	}
}
