package released

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"larpledger/api/review"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/proof"
	"larpledger/projections/view"
)

// The tests in this file are of what 6b876b9 could store and export, and 94028df could not.
const (
	secondRelease = "6b876b9"

	conLedger     = "testdata/6b876b9/backup/game-con/ledger.jsonl"
	conPublicCopy = "testdata/6b876b9/con-public.txt"
	joeysHistory  = "testdata/6b876b9/joey-history.json"
	priyasFile    = "testdata/6b876b9/con.priya.findings.json"

	// These were printed on con's login slips, obstacle and secret badge.
	fingerprint  = "d19d-b245-c13d-c17e-04f0-91a1"
	obstacleCode = "H5CV-7DB8"
	badgeCode    = "BCMF-WPXN"
)

func TestAReleasedStoreGivesTheReleasesAnswers(t *testing.T) {
	t.Parallel()
	compare(t, "testdata/answers/store-6b876b9.txt", openStore(t, secondRelease).answers(t))
}

func (s upgraded) answers(t *testing.T) string {
	t.Helper()
	p := newScriptRunner(t, s.Server, "con")
	p.tokens = map[string]string{"ann": s.old.GM, "olive": s.old.Auditor}
	for id, player := range s.old.Players {
		p.tokens[id] = player.Token
	}
	p.run(string(contents(t, "testdata/scripts/store-6b876b9.txt")))
	return transcribe(p.exchanges, strings.Clone)
}

func TestWhatAReleasePrintedStillHolds(t *testing.T) {
	t.Run("store", func(t *testing.T) {
		t.Parallel()
		openStore(t, secondRelease).wantPrintedThingsValid(t, "11005")
	})
	t.Run("backup", func(t *testing.T) {
		t.Parallel()
		// A restore starts a new block of slip numbers, in case some were printed after the backup.
		restoreBackup(t, secondRelease, "store.json").wantPrintedThingsValid(t, "21001")
	})
}

func (s upgraded) wantPrintedThingsValid(t *testing.T, nextSlip string) {
	t.Helper()
	joey, spy := s.con.As(s.old.Players["joey"].Token), s.con.As(s.old.Players["spy"].Token)
	if got := joey.Fingerprint(); got != fingerprint {
		t.Errorf("the key's fingerprint is %s, and the slips have %s", got, fingerprint)
	}
	waiting := testkit.Items[view.Header](spy.Get("/contests?state=pending"))
	if len(waiting) != 1 {
		t.Fatalf("the challenges that wait are %+v, want Joey's", waiting)
	}
	spy.Post(fmt.Sprintf("/contests/%d/answer", waiting[0].ID), `{"answer": "accept", "attribute": "psyche"}`).Want(http.StatusCreated, `"state":"resolved"`)
	joey.Post("/contests", `{"obstacle": %q}`, obstacleCode).Want(http.StatusCreated, "The door")
	s.con.As(s.old.Players["sal"].Token).
		Post("/contests", `{"actor": {"attribute": "psyche"}, "opponent": {"badge_code": %q}}`, badgeCode).Want(http.StatusCreated, `"spy"`)

	desk := pagetest.NewBrowser(t, s.URL, s.old.GM)
	poster := desk.Send("/g/con/print/poster", nil)
	for _, printed := range []string{"harbour.test:8080", "Harbour Hall", "swordfish"} {
		desk.Want(poster, http.StatusOK, printed)
	}
	desk.Want(desk.Send("/g/con/setup", nil), http.StatusOK, `value="kim"`) // the one login slip that is not printed yet
	desk.Want(desk.Send("/g/con/print/slips", url.Values{"pages": {"1"}}), http.StatusOK, nextSlip)
}

func TestAReleasedStoreGoesOnUsingItsBackup(t *testing.T) {
	t.Parallel()
	s := openStore(t, secondRelease)
	s.Config.BackupDir = copyOfBackup(t, secondRelease)
	s.Restart()
	s.playOnAndClose(t)
	testkit.Eventually(t, "the backup has caught up", func() bool {
		backedUp := contents(t, s.Config.BackupDir+"/game-con/ledger.jsonl")
		return s.Running().Engine.Backup().State == view.BackupCurrent && string(backedUp) == s.con.Get("/export").Body
	})
}

func TestALedgerFileThatWasOpenedKeepsItsFindings(t *testing.T) {
	t.Parallel()
	s := openStore(t, secondRelease)
	admin := pagetest.NewBrowser(t, s.URL, s.old.Admin)
	admin.Want(admin.Send("/open", nil), http.StatusOK, "noir.jsonl")
	admin.Want(admin.Send("/open/379bb606fa4eb6df/g/noir/audit/findings", nil), http.StatusOK, "Nobody saw the coins.")
}

func TestAReleasedHistoryAndPublicCopyVerify(t *testing.T) {
	t.Parallel()
	ledger, public, history := contents(t, conLedger), contents(t, conPublicCopy), contents(t, joeysHistory)
	change := func(file []byte) []byte { return bytes.ReplaceAll(file, []byte("A fall"), []byte("A push")) }
	for _, c := range []struct {
		name            string
		ledger, history []byte
		passes          bool
		want            proof.Outcome
	}{
		{"the ledger", ledger, history, true, proof.Agrees},
		{"the public copy", public, history, true, proof.Agrees},
		{"a changed history against the ledger", ledger, change(history), false, proof.HistoryChanged},
		{"a changed history against the public copy", public, change(history), false, proof.HistoryChanged},
		{"a changed public copy", change(public), history, false, proof.LedgerChanged},
	} {
		result, err := proof.Check(bytes.NewReader(c.ledger), proof.Evidence{Keys: []proof.Fingerprint{fingerprint}, Histories: []proof.History{proof.ReadHistory("", c.history)}})
		must(t, err)
		if verdict := result.Histories[0]; result.Passed() != c.passes || verdict.Outcome != c.want {
			t.Errorf("%s: passed is %t and the history is %s, want %t and %s: %s", c.name, result.Passed(), verdict.Outcome, c.passes, c.want, verdict.Text)
		}
	}
}

func TestAReleasedFindingsFileIsReviewedAndImported(t *testing.T) {
	t.Parallel()
	for _, ledger := range []string{conLedger, conPublicCopy} {
		session, err := review.Open(contents(t, ledger), review.Config{Others: []string{priyasFile}, Clock: time.Now})
		must(t, err)
		if files := session.Files(); len(files) != 1 || files[0].Fault != "" || files[0].Reviewer != "Priya" || files[0].Count != 2 {
			t.Errorf("a review of %s reads %+v, want Priya's two findings", ledger, files)
		}
	}

	s := openStore(t, secondRelease)
	auditor := s.con.As(s.old.Auditor)
	auditor.Do(http.MethodPost, "/imports/findings", string(contents(t, priyasFile))).Want(http.StatusCreated, `"created":2`)
	auditor.Get("/findings?outcome=improper").Want(http.StatusOK, "Priya", "Nobody had agreed to it.")
}
