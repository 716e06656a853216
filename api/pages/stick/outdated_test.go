package stick_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"larpledger/api/venue"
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
	spare.unlock("/restore", old.code())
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
	c.see("/", "on hold", "/take-back")
	if to := c.admin.Send("/restore", nil).Header.Get("Location"); to != "/take-back" {
		t.Errorf("Restore leads to %q", to)
	}
	kept := c.server.Running().Engine.Store
	if err := venue.SetPlainPlayers(t.Context(), kept, true); err != nil {
		t.Fatal(err)
	}
	c.submitTwice("/take-back", c.see("/take-back", "Harbour Con", "Nothing on this laptop is lost", "Take back the newer play"))
	if allowed, err := (venue.Here{SelfMade: true}).PlainPlayers(t.Context(), kept); allowed || err != nil {
		t.Errorf("plain HTTP is still allowed, though the spare may have ended it: %v", err)
	}
	hurt(c.sal)
	c.server.Game("con").Get("/characters/sal").Want(http.StatusOK, "Philippa Quennell", `"damage":5`)
	c.awaitCopy(c.drive, ownFolder, "con")
}

func TestTakingBackSaysWhatOnlyTheOldLaptopHas(t *testing.T) {
	t.Parallel()
	c := comeBack(t, "a bruise", "a burn")
	page := c.see("/take-back", "2 lines", "that the backup lacks")
	c.see("/mend/con/ledger", "a bruise", "a burn")
	c.admin.Want(c.admin.Send("/mend/con/delete", url.Values{"name": {"con"}}), http.StatusConflict, "can be brought back")
	c.submitTwice("/take-back", page)
	c.sal.Get("/characters/sal").Want(http.StatusOK, `"damage":4`)
	c.awaitCopy(c.drive, ownFolder, "con")
}

func TestTheOldLaptopCanKeepItsOwnPlay(t *testing.T) {
	t.Parallel()
	c := comeBack(t, "a bruise")
	c.submitTwice("/keep", c.see("/take-back", "only a trial"))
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
	c.sal.Get("").Refused(http.StatusServiceUnavailable, "backup_ahead")
	c.submit("/keep", url.Values{"game": {"con"}})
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

func TestAHoldOutlastsARestartWithoutTheStick(t *testing.T) {
	t.Parallel()
	c := comeBack(t)
	stick := c.pullOut(c.drive)
	c.server.Restart()
	c.sal.Post("/damage", `{"amount": 1}`).Refused(http.StatusServiceUnavailable, "backup_ahead")
	c.see("/take-back", "Plug that stick in", "The stick is lost")

	c.drive = c.plugIn(stick, "KINGSTON")
	c.submitTwice("/take-back", c.see("/take-back", "Nothing on this laptop is lost"))
	c.pullOut(c.drive)
	c.server.Restart()
	c.sal.Get("/characters/sal").Want(http.StatusOK, `"damage":4`)
}

func TestAHoldCanBeEndedWhenTheStickIsLost(t *testing.T) {
	t.Parallel()
	c := comeBack(t)
	stick := c.pullOut(c.drive)
	fresh := c.plugIn(newStick(t), "FRESH")
	c.submit("/backup", url.Values{"drive": {fresh}})
	c.sal.Get("").Refused(http.StatusServiceUnavailable, "backup_ahead")
	c.submitTwice("/keep", c.see("/take-back", "The stick is lost"))
	c.server.Restart()
	hurt(c.sal)
	c.awaitCopy(fresh, ownFolder, "con")

	c.pullOut(fresh)
	c.drive = c.plugIn(stick, "KINGSTON")
	c.awaitGame(http.StatusServiceUnavailable)
	c.wantSparesPlayIn("ledger.jsonl")
}

// comeBackFrom lends a stick with the games con and noir to a spare, and returns once the old laptop has put both on hold.
func comeBackFrom(t *testing.T, onSpare func(spare laptop, drive string)) comeback {
	t.Helper()
	old, drive, sal := playing(t)
	old.server.Admin.NewGame(testkit.FlipGame)
	old.awaitCopy(drive, ownFolder, "noir")
	spare, code := newLaptop(t), old.code()
	old.server.Stop()
	drive = spare.plugIn(old.pullOut(drive), "E")
	spare.unlock("/restore", code)
	spare.submitTwice("/restore", spare.see("/restore"))
	spare.awaitCopy(drive, ownFolder, "noir")
	onSpare(spare, drive)
	spare.server.Stop()
	c := comeback{old, old.plugIn(drive, "KINGSTON"), sal}
	c.server.Restart()
	c.awaitGame(http.StatusServiceUnavailable)
	testkit.Eventually(t, "noir is on hold", func() bool { return c.server.Game("noir").Get("").Status == http.StatusServiceUnavailable })
	return c
}

func makeEncore(spare laptop, drive string) {
	spare.server.Admin.NewGame(`{"id": "encore", "name": "The Encore", "ruleset": "flip"}`)
	spare.awaitCopy(drive, ownFolder, "encore")
}

func TestOneTakeBackBringsEveryGame(t *testing.T) {
	t.Parallel()
	c := comeBackFrom(t, makeEncore)
	c.submitTwice("/take-back", c.see("/take-back", "Harbour Con", "Midnight Noir", "The Encore"))
	for _, game := range []string{"con", "noir", "encore"} {
		c.awaitCopy(c.drive, ownFolder, game)
	}
}

func TestOneGamesHoldDoesNotFailTheBackupOfAnother(t *testing.T) {
	t.Parallel()
	c := comeBackFrom(t, makeEncore)
	c.submit("/keep", url.Values{"game": {"con"}})
	hurt(c.sal)
	c.awaitCopy(c.drive, ownFolder, "con")
	c.server.Game("noir").Get("").Refused(http.StatusServiceUnavailable, "backup_ahead")
	c.submit("/keep", url.Values{"game": {"noir"}})
	c.see("/", "The USB stick has games that are not on this laptop")
	c.submitTwice("/restore", c.see("/restore", "The Encore"))
	c.awaitCopy(c.drive, ownFolder, "encore")
}

func deleteCon(spare laptop, _ string) {
	spare.server.Game("con").Post("/close", "").Want(http.StatusCreated)
	spare.submit("/delete/con", url.Values{"name": {"Harbour Con"}})
}

func TestAGameDeletedOnTheSpareIsHeldAndStaysOffTheStick(t *testing.T) {
	t.Parallel()
	c := comeBackFrom(t, deleteCon)
	c.submitTwice("/take-back", c.see("/take-back"))
	c.awaitCopy(c.drive, ownFolder, "noir")
	c.server.Restart()
	c.sal.Get("").Refused(http.StatusServiceUnavailable, "deleted_elsewhere")
	c.awaitCopy(c.drive, ownFolder, "noir")
	if _, err := os.Stat(filepath.Join(c.drive, ownFolder, "game-con")); err == nil {
		t.Error("the deleted game is on the stick again")
	}
	c.see("/", "/deleted/con")
	c.see("/deleted/con", "Harbour Con", "Delete it for good")
	c.admin.Want(c.admin.Send("/deleted/con", url.Values{"name": {"Harbour"}}), http.StatusUnprocessableEntity, "to delete it")
	c.admin.Want(c.admin.Send("/deleted/noir", url.Values{"name": {"Midnight Noir"}}), http.StatusConflict, "not deleted")
	c.submit("/deleted/con", url.Values{"name": {"Harbour Con"}})
	c.server.Game("con").Get("").Want(http.StatusNotFound)

	c.server.Admin.NewGame(testkit.SOPGame)
	c.awaitCopy(c.drive, ownFolder, "con")
}

func TestAGameDeletedOnTheSpareCanBeKept(t *testing.T) {
	t.Parallel()
	c := comeBackFrom(t, deleteCon)
	c.submitTwice("/keep", c.see("/deleted/con", "Keep the game"))
	hurt(c.sal)
	c.awaitCopy(c.drive, ownFolder, "con")
}
