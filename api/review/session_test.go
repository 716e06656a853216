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

// A room is a folder with a ledger in it, in which Ann hurt Joey.
type room struct {
	t      *testing.T
	game   *gametest.Game
	act    events.Seq
	folder string
}

func newRoom(t *testing.T) room {
	t.Helper()
	g := gametest.Open(t, events.SOP, "Joey")
	return room{t, g, g.Must(gametest.Ann, decide.Damage{Character: "joey", Amount: new(1)}), t.TempDir()}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sit opens the ledger on a computer whose clock stands still.
func (r room) sit(others ...string) *review.Session {
	r.t.Helper()
	path := filepath.Join(r.folder, "con.jsonl")
	must(r.t, os.WriteFile(path, r.game.Ledger, 0o600))
	s, err := review.Open(r.game.Ledger, review.Config{Ledger: path, Others: others, Clock: func() time.Time { return (r.game.Now + 1).UTC() }})
	must(r.t, err)
	return s
}

func (r room) finding(outcome events.Outcome) decide.RecordFinding {
	return decide.RecordFinding{Target: r.act, Outcome: outcome, Text: "Why."}
}

func (r room) want(s *review.Session, findings int, outcome events.Outcome) {
	r.t.Helper()
	must(r.t, s.View(func(v view.Viewer) error {
		act, err := v.Ruling(r.act)
		if len(act.Findings) != findings || act.Outcome != outcome {
			r.t.Errorf("the act has %d findings and is %q, want %d and %q", len(act.Findings), act.Outcome, findings, outcome)
		}
		return err
	}))
}

func TestAReviewersLatestCountsInLedgerAndFile(t *testing.T) {
	r := newRoom(t)
	r.game.Must(gametest.Olive, r.finding(events.Improper))
	s := r.sit()
	must(t, s.Record("olive", r.finding(events.Questioned)))
	must(t, s.Record("OLIVE ", r.finding(events.Questioned)))
	r.want(s, 2, events.Questioned)
	must(t, s.Record("Olive", r.finding(events.Endorsed)))
	r.want(r.sit(), 3, events.Endorsed)
}

func TestAnyNameGetsAFileOfItsOwnBesideTheLedger(t *testing.T) {
	r := newRoom(t)
	s := r.sit()
	names := []string{"../../up", "CON", "李", "王", "Zoë", "Zoe", `a\b:*?`, strings.Repeat("é", 200)}
	var all sync.WaitGroup
	for _, name := range names {
		all.Go(func() {
			if err := s.Record(name, r.finding(events.Endorsed)); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	r.want(s, len(names), events.Endorsed)
	if files, _ := os.ReadDir(r.folder); len(files) != len(names)+1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestFilesComeAndGoAndBadOnesAreLeftAlone(t *testing.T) {
	r, elsewhere, foreign := newRoom(t), newRoom(t), newRoom(t)
	foreign.game.Must(gametest.Ann, decide.Pause{})
	must(t, foreign.sit().Record("Max", foreign.finding(events.Improper)))
	must(t, elsewhere.sit().Record("Priya", r.finding(events.Questioned)))
	priyas := filepath.Join(elsewhere.folder, "con.priya.findings.json")
	r.want(r.sit(priyas), 1, events.Questioned)

	s := r.sit()
	r.want(s, 0, "")
	arrived, torn := filepath.Join(r.folder, "con.priya.findings (1).json"), filepath.Join(r.folder, "con.kim.findings.json")
	must(t, os.Rename(priyas, arrived))
	must(t, os.Rename(filepath.Join(foreign.folder, "con.max.findings.json"), filepath.Join(r.folder, "con.max.findings.json")))
	must(t, os.WriteFile(torn, []byte(`{"format": "larpledger findings", "v"`), 0o600))
	must(t, s.Record("Kim", r.finding(events.Endorsed)))
	r.want(s, 2, events.Questioned)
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
	r.want(s, 1, events.Endorsed)
}

func TestAFindingBeyondItsFilesReceiptIsRefused(t *testing.T) {
	r := newRoom(t)
	must(t, r.sit().Record("Kim", r.finding(events.Endorsed)))
	later := r.game.Must(gametest.Ann, decide.Damage{Character: "joey", Amount: new(1)})
	path := filepath.Join(r.folder, "con.kim.findings.json")
	file, err := os.ReadFile(path)
	must(t, err)
	must(t, os.WriteFile(path, []byte(strings.Replace(string(file), fmt.Sprint(`"target": `, r.act), fmt.Sprint(`"target": `, later), 1)), 0o600))
	if fault := r.sit().Files()[0].Fault; !strings.Contains(fault, "ended before entry") {
		t.Errorf("the file's fault is %q", fault)
	}
}

func TestAFindingThatCannotBeWrittenIsRefused(t *testing.T) {
	r := newRoom(t)
	s := r.sit()
	must(t, os.RemoveAll(r.folder))
	if err := s.Record("Kim", r.finding(events.Endorsed)); err == nil || !strings.Contains(err.Error(), "was not kept") {
		t.Errorf("with the folder gone, a finding gives %v", err)
	}
	r.want(s, 0, "")
}

func TestAFailureOnDiskNamesNoPath(t *testing.T) {
	r := newRoom(t)
	s := r.sit()
	opened := review.OpenedFiles{Dir: filepath.Join(r.folder, "con.jsonl", "reviews"), Clock: time.Now} // below a file
	_, adding := opened.Add("con.jsonl", r.game.Ledger)
	must(t, os.RemoveAll(r.folder))
	for want, told := range map[string]string{
		"could not be kept":    fmt.Sprint(adding),
		"could not be removed": fmt.Sprint(opened.Remove(review.OpenedFile{ID: "gone"})),
		"could not be written": fmt.Sprint(s.Record("Kim", r.finding(events.Endorsed))),
		"no such file":         s.Files()[0].Fault,
	} {
		if !strings.Contains(told, want) || strings.Contains(told, r.folder) {
			t.Errorf("got %q, want %q and no path", told, want)
		}
	}
}
