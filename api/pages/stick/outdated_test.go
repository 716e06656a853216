package stick_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"larpledger/ops/testkit"
)

// A comeback is a laptop whose stick has come back from a spare, where Sal took three more hits, to four in all.
type comeback struct {
	laptop
	drive string
	sal   testkit.Client
}

// comeBack returns once the old laptop has put its game on hold. While the stick was away, Sal was hurt there by each of causes.
func comeBack(t *testing.T, causes ...string) comeback {
	t.Helper()
	old, drive, sal := playing(t)
	spare := newLaptop(t)
	drive = spare.plugIn(old.pullOut(drive), "E")
	old.awaitFailure()
	spare.submitTwice("/restore", spare.see("/restore"))
	for range 3 {
		hurt(spare.server.Game("con").As(sal.Token))
	}
	spare.awaitCopy(drive, ownFolder, "con")
	spare.server.Stop()
	for _, cause := range causes {
		sal.Post("/damage", `{"amount": 1, "cause": %q}`, cause).Want(http.StatusCreated)
	}
	old.server.Stop()
	c := comeback{old, old.plugIn(drive, "KINGSTON"), sal}
	c.server.Restart()
	c.awaitGame(http.StatusServiceUnavailable)
	return c
}

func (c comeback) awaitGame(status int) {
	c.t.Helper()
	testkit.Eventually(c.t, "the game answers "+http.StatusText(status), func() bool { return c.sal.Get("").Status == status })
}

// wantSparesPlayIn checks that a file on the stick has the spare's ledger.
func (c comeback) wantSparesPlayIn(pattern string) {
	c.t.Helper()
	files, _ := filepath.Glob(filepath.Join(c.drive, ownFolder, "game-con", pattern))
	if len(files) != 1 {
		c.t.Fatalf("the files like %s are %q", pattern, files)
	}
	if kept, _ := os.ReadFile(files[0]); !strings.Contains(string(kept), "game.restored") {
		c.t.Errorf("the stick has lost the spare's play:\n%s", kept)
	}
}

func TestTheOldLaptopTakesBackTheSparesPlay(t *testing.T) {
	t.Parallel()
	c := comeBack(t)
	c.sal.Post("/damage", `{"amount": 1}`).Refused(http.StatusServiceUnavailable, "backup_ahead")
	c.see("/", "Play is on hold", "/mend/con")
	if to := c.admin.Send("/restore", nil).Header.Get("Location"); to != "/mend/con" {
		t.Errorf("Restore leads to %q", to)
	}
	c.submitTwice("/mend/con", c.see("/mend/con", "Harbour Con", "no play is lost", "Take back the newer play"))
	hurt(c.sal)
	c.server.Game("con").Get("/characters/sal").Want(http.StatusOK, "Philippa Quennell", `"damage":5`)
	c.awaitCopy(c.drive, ownFolder, "con")
}

func TestTakingBackSaysWhatOnlyTheOldLaptopHas(t *testing.T) {
	t.Parallel()
	c := comeBack(t, "a bruise", "a burn")
	page := c.see("/mend/con", "2 events", "that the backup lacks")
	c.see("/mend/con/ledger", "a bruise", "a burn")
	c.admin.Want(c.admin.Send("/mend/con/delete", url.Values{"name": {"con"}}), http.StatusConflict, "can be brought back")
	c.submitTwice("/mend/con", page)
	c.sal.Get("/characters/sal").Want(http.StatusOK, `"damage":4`)
	c.awaitCopy(c.drive, ownFolder, "con")
}

func TestTheOldLaptopCanKeepItsOwnPlay(t *testing.T) {
	t.Parallel()
	c := comeBack(t, "a bruise")
	c.submitTwice("/mend/con/keep", c.see("/mend/con", "only a trial"))
	hurt(c.sal)
	c.sal.Get("/characters/sal").Want(http.StatusOK, `"damage":3`)
	c.awaitCopy(c.drive, ownFolder, "con")
	c.wantSparesPlayIn("other-laptop-*")
}

func TestDeletingAStaleGameSparesWhatOnlyTheStickHas(t *testing.T) {
	t.Parallel()
	c := comeBack(t, "a bruise")
	c.server.Game("con").Post("/delete", `{"name": "Harbour Con"}`).Refused(http.StatusServiceUnavailable, "backup_ahead")
	c.submit("/backup/stop", url.Values{})
	c.awaitGame(http.StatusOK)
	c.server.Game("con").Post("/close", "").Want(http.StatusCreated)
	c.server.Game("con").Post("/delete", `{"name": "Harbour Con"}`).Want(http.StatusCreated)
	c.wantSparesPlayIn("ledger.jsonl")
}

func TestAMendNeverChoosesBetweenTwoHistories(t *testing.T) {
	t.Parallel()
	c := comeBack(t, "a graze", "a bruise")
	c.damage("a bruise")
	c.see("/mend/con", "each have play of this game that the other lacks")
}
