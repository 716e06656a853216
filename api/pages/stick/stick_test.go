package stick_test

import (
	"bytes"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"larpledger/api/server"
	"larpledger/events/host"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/pagetest"
)

// A laptop is a server whose drives are the folders in ports.
type laptop struct {
	server *testkit.Server
	admin  pagetest.Browser
	ports  string
	t      *testing.T
}

func newLaptop(t *testing.T) laptop {
	t.Helper()
	ports := t.TempDir()
	s := testkit.Start(t, func(c *server.Config) {
		c.Drives = func() (drives []host.Drive) {
			folders, _ := os.ReadDir(ports)
			for _, folder := range folders {
				drives = append(drives, host.Drive{Name: folder.Name(), Path: filepath.Join(ports, folder.Name()), Space: host.Space{Free: 7.5e9, Total: 8e9}})
			}
			return drives
		}
	})
	return laptop{s, pagetest.NewBrowser(t, s.URL, testkit.AdminToken), ports, t}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newStick returns one that is not plugged in, with a file of someone's on it.
func newStick(t *testing.T) string {
	t.Helper()
	stick := t.TempDir()
	must(t, os.WriteFile(filepath.Join(stick, "holiday.jpg"), nil, 0o600))
	return stick
}

func (l laptop) plugIn(stick, name string) (drive string) {
	drive = filepath.Join(l.ports, name)
	must(l.t, os.Rename(stick, drive))
	return drive
}

func (l laptop) pullOut(drive string) (stick string) {
	stick = filepath.Join(l.t.TempDir(), "pocket")
	must(l.t, os.Rename(drive, stick))
	return stick
}

func (l laptop) see(path string, texts ...string) string {
	l.t.Helper()
	page := l.admin.Send(path, nil, "Larp-Script", "1")
	for _, text := range texts {
		l.admin.Want(page, http.StatusOK, text)
	}
	return page.Body
}

func (l laptop) submit(path string, form url.Values) {
	l.t.Helper()
	l.admin.Want(l.admin.Send(path, form), http.StatusSeeOther, "")
}

// submitTwice sends the hidden fields of a page's form, as a double tap does.
func (l laptop) submitTwice(path, page string) {
	l.t.Helper()
	var taps sync.WaitGroup
	for range 2 {
		taps.Go(func() { l.submit(path, hiddenIn(page)) })
	}
	taps.Wait()
}

var hiddenField = regexp.MustCompile(`type="hidden" name="(\w+)" value="([^"]*)"`)

func hiddenIn(page string) url.Values {
	form := url.Values{}
	for _, field := range hiddenField.FindAllStringSubmatch(page, -1) {
		form.Set(field[1], field[2])
	}
	return form
}

// awaitCopy waits until a drive has all of a game.
func (l laptop) awaitCopy(drive, folder, game string) {
	l.t.Helper()
	ledger := l.server.Game(game).Get("/export").Want(http.StatusOK).Body
	testkit.Eventually(l.t, "the backup has the ledger", func() bool {
		copied, _ := os.ReadFile(filepath.Join(drive, folder, "game-"+game, "ledger.jsonl"))
		return string(copied) == ledger && strings.Contains(l.server.Admin.Get("/upkeep").Body, `"backup":"current"`)
	})
}

func (l laptop) awaitFailure() {
	l.t.Helper()
	testkit.Eventually(l.t, "staff are told", func() bool { return strings.Contains(l.server.Admin.Get("/upkeep").Body, "not plugged in") })
}

// playing returns a laptop with the game con, which is backed up to the drive KINGSTON.
func playing(t *testing.T) (l laptop, drive string, sal testkit.Client) {
	t.Helper()
	l = newLaptop(t)
	sal = l.server.Admin.NewGame(testkit.SOPGame).Cast(`{"name": "Sal", "player": "Philippa Quennell", "attributes": {"strength": 3, "endurance": 2}}`)
	drive = l.plugIn(newStick(t), "KINGSTON")
	l.submit("/backup", url.Values{"drive": {drive}})
	hurt(sal)
	l.awaitCopy(drive, ownFolder, "con")
	return l, drive, sal
}

const ownFolder = "larpledger-backup"

func hurt(player testkit.Client) {
	player.Post("/damage", `{"amount": 1, "cause": "a scratch"}`).Want(http.StatusCreated)
}

// damage changes a word in the stored ledger of con, and starts the server again.
func (l laptop) damage(word string) {
	l.server.Stop()
	block := filepath.Join(l.server.Config.Store.Dir, "jetstream", "ledgers", "streams", "larp_ledger_con", "msgs", "1.blk")
	text, err := os.ReadFile(block)
	must(l.t, err)
	must(l.t, os.WriteFile(block, bytes.Replace(text, []byte(word), []byte(strings.ToUpper(word)), 1), 0o600))
	l.server.Restart()
	l.server.Game("con").Get("").Refused(http.StatusServiceUnavailable, "game_damaged")
}

func TestAChosenStickIsRememberedAndFollowed(t *testing.T) {
	t.Parallel()
	l, drive, sal := playing(t)
	l.see("/backup", "in use", filepath.Join(drive, ownFolder))
	l.server.Restart()
	hurt(sal)
	l.awaitCopy(drive, ownFolder, "con")

	stick := l.pullOut(drive)
	strangers := l.plugIn(newStick(t), "KINGSTON")
	hurt(sal)
	l.awaitFailure()
	if upkeep := l.server.Admin.Get("/upkeep").Body; strings.Contains(upkeep, "KINGSTON") {
		t.Errorf("staff are shown a folder: %s", upkeep)
	}
	drive = l.plugIn(stick, "KINGSTON 1")
	l.awaitCopy(drive, ownFolder, "con")
	if files, _ := os.ReadDir(strangers); len(files) != 1 {
		t.Errorf("a stranger's stick was written to: %v", files)
	}

	l.submit("/backup/stop", url.Values{})
	l.server.Restart()
	l.server.Admin.Get("/upkeep").Want(http.StatusOK, "no_backup")
}

func TestAnotherLaptopsBackupIsLeftAlone(t *testing.T) {
	t.Parallel()
	first, drive, _ := playing(t)
	theirs := first.server.Game("con").Get("/export").Body
	l := newLaptop(t)
	l.server.Admin.NewGame(testkit.SOPGame)
	drive = l.plugIn(first.pullOut(drive), "E")
	l.see("/backup", "holds another laptop’s backup")
	l.admin.Want(l.admin.Send("/backup", url.Values{"folder": {filepath.Join(drive, ownFolder)}}), http.StatusUnprocessableEntity, "another laptop")
	l.submitTwice("/backup", l.see("/backup"))
	l.awaitCopy(drive, ownFolder+"-2", "con")
	l.see("/restore?folder="+url.QueryEscape(filepath.Join(drive, ownFolder)), "this laptop has a game with its id")
	if kept, _ := os.ReadFile(filepath.Join(drive, ownFolder, "game-con", "ledger.jsonl")); string(kept) != theirs {
		t.Error("the other laptop's backup was changed")
	}
	if files, _ := os.ReadDir(drive); len(files) != 3 {
		t.Errorf("a double tap left %v", files)
	}
}

func TestFoldersAreCheckedAndKeptToTheLaptop(t *testing.T) {
	t.Parallel()
	l, drive, _ := playing(t)
	for folder, why := range map[string]string{
		"": "missing", "larp": "in full", filepath.Join(drive, "no", "such"): "is not there", filepath.Join(drive, "holiday.jpg"): "cannot take the backup",
		filepath.Join(l.server.Config.Store.Dir, "heads"): "where the games themselves are kept",
	} {
		l.admin.Want(l.admin.Send("/backup", url.Values{"folder": {folder}}), http.StatusUnprocessableEntity, why)
	}
	l.admin.Want(l.admin.Send("/backup", url.Values{"drive": {t.TempDir()}}), http.StatusConflict, "no longer plugged in")

	afar := pagetest.NewProxiedBrowser(t, l.server.URL, testkit.AdminToken)
	if page := afar.Send("/backup", nil); page.Status != http.StatusOK || strings.Contains(page.Body, "KINGSTON") {
		t.Errorf("an admin's phone got %d:\n%s", page.Status, page.Body)
	}
	gm := pagetest.NewBrowser(t, l.server.URL, l.server.Game("con").Post("/staff", `{"name": "Bea", "role": "gm"}`).Token)
	for _, path := range []string{"/backup", "/backup/stop", "/restore", "/mend/con", "/mend/con/delete"} {
		afar.Want(afar.Send(path, url.Values{"drive": {drive}}), http.StatusForbidden, "on the laptop")
		gm.Want(gm.Send(path, url.Values{"drive": {drive}}), http.StatusForbidden, "")
	}
	afar.Want(afar.Send("/restore", nil), http.StatusForbidden, "on the laptop")

	// The flag wins over what was chosen.
	flagged := t.TempDir()
	l.server.Config.BackupDir = flagged
	l.server.Restart()
	l.awaitCopy(flagged, "", "con")
	l.admin.Want(l.admin.Send("/backup", url.Values{"drive": {drive}}), http.StatusConflict, "--backup-dir")
}

func TestASpareLaptopRestoresFromTheStick(t *testing.T) {
	t.Parallel()
	dead, drive, sal := playing(t)
	spare := newLaptop(t)
	spare.see("/", "Make the game")
	stick := dead.pullOut(drive)
	spare.unlock("/restore?folder="+url.QueryEscape(filepath.Join(stick, ownFolder)), dead.code())
	stale := spare.see("/restore?folder=" + url.QueryEscape(filepath.Join(stick, ownFolder)))
	drive = dead.plugIn(stick, "KINGSTON")
	hurt(sal)
	dead.server.Stop()
	dead.server.Restart()
	dead.awaitCopy(drive, ownFolder, "con")
	dead.server.Stop()

	drive = spare.plugIn(drive, "E")
	if first := spare.admin.Send("/", nil); first.Header.Get("Location") != "/restore" {
		t.Errorf("the first page offers nothing:\n%s", first.Body)
	}
	page := spare.see("/restore", "Harbour Con", "Fri 18:00, 30 Oct 2026 (America/New_York)")
	seenBefore := url.Values{"from": hiddenIn(page)["from"], "seal": hiddenIn(stale)["seal"]}
	spare.admin.Want(spare.admin.Send("/restore", seenBefore), http.StatusConflict, "has changed")
	spare.submitTwice("/restore", page)

	hurt(spare.server.Game("con").As(sal.Token))
	spare.server.Game("con").Get("/characters/sal").Want(http.StatusOK, "Philippa Quennell", `"damage":3`)
	spare.awaitCopy(drive, ownFolder, "con")
	if ledger := spare.server.Game("con").Get("/export").Body; strings.Count(ledger, `"game.restored"`) != 1 {
		t.Errorf("it was not restored once:\n%s", ledger)
	}
}

func TestADamagedGameIsMendedWhileAnotherPlays(t *testing.T) {
	t.Parallel()
	l, drive, sal := playing(t)
	noir := l.server.Admin.NewGame(testkit.FlipGame)
	stick := l.pullOut(drive)
	l.awaitFailure()
	hurt(sal)
	l.damage("a scratch")
	stream := noir.GM.Stream("")
	l.see("/", "/mend/con")
	l.see("/mend/con", "out of reach")

	drive = l.plugIn(stick, "F")
	l.awaitCopy(drive, ownFolder, "noir")
	l.submitTwice("/mend/con", l.see("/mend/con", "mended from the backup", "loses at least one line", "Fri 18:00"))
	hurt(sal)
	l.server.Game("con").Get("/characters/sal").Want(http.StatusOK, "Philippa Quennell", `"damage":2`)
	l.awaitCopy(drive, ownFolder, "con")
	noir.Cast(`{"name": "Vera"}`)
	if seq, _ := stream.Next(); seq == 0 {
		t.Error("the other game's stream ended")
	}
}

func TestAMendKeepsWhatOnlyTheLaptopHas(t *testing.T) {
	t.Parallel()
	l, drive, sal := playing(t)
	stick := l.pullOut(drive)
	l.awaitFailure()
	hurt(sal)
	code := l.code()
	l.server.Stop()
	must(t, os.RemoveAll(filepath.Join(l.server.Config.Store.Dir, "secrets")))
	drive = l.plugIn(stick, "KINGSTON")
	l.server.Restart()

	l.unlock("/mend/con", code)
	page := l.see("/mend/con", "more of the ledger undamaged")
	if slices.ContainsFunc([]string{"login key is lost", "names are lost", "server’s draws, is lost"}, func(loss string) bool { return strings.Contains(page, loss) }) {
		t.Errorf("the backup's secrets are not used:\n%s", page)
	}
	l.submitTwice("/mend/con", page)
	sal.Get("/characters/sal").Want(http.StatusOK, `"damage":2`)
	l.awaitCopy(drive, ownFolder, "con")

	l.submit("/backup/stop", url.Values{})
	sal.Post("/damage", `{"amount": 1, "cause": "a bruise"}`).Want(http.StatusCreated)
	l.damage("a bruise")
	l.submitTwice("/mend/con", l.see("/mend/con", "There is no backup of it", "loses at least one line"))
	sal.Get("/characters/sal").Want(http.StatusOK, `"damage":2`)
}

func TestAGameOfWhichNothingIsWholeCanBeDeleted(t *testing.T) {
	t.Parallel()
	l, drive, _ := playing(t)
	try := func(name string, status int, says string) {
		l.admin.Want(l.admin.Send("/mend/con/delete", url.Values{"name": {name}}), status, says)
	}
	try("con", http.StatusConflict, "can be brought back")
	l.damage("game.created")
	try("con", http.StatusConflict, "can be brought back")
	stick := l.pullOut(drive)
	try("con", http.StatusConflict, "out of reach")

	must(t, os.WriteFile(filepath.Join(stick, ownFolder, "game-con", "ledger.jsonl"), []byte("scrambled\n"), 0o600))
	drive = l.plugIn(stick, "KINGSTON")
	l.see("/mend/con", "Even the start of this game is damaged", "Delete it for good")
	try("noir", http.StatusUnprocessableEntity, "to delete it")
	for range 2 { // the first answer may be lost
		try("Con", http.StatusSeeOther, "")
	}
	for _, pattern := range []string{filepath.Join(drive, ownFolder, "*con*"), filepath.Join(l.server.Config.Store.Dir, "*", "game?con*")} {
		if left, _ := filepath.Glob(pattern); left != nil {
			t.Errorf("these are left: %q", left)
		}
	}
	l.server.Restart()
	l.server.Admin.NewGame(testkit.SOPGame)
	l.awaitCopy(drive, ownFolder, "con")
}

func TestTheDeletePage(t *testing.T) {
	t.Parallel()
	l, drive, _ := playing(t)
	l.see("/g/con/delete", "Download the ledger", "Close it first")
	l.server.Game("con").Post("/close", "").Want(http.StatusCreated)
	stick := l.pullOut(drive)
	l.see("/g/con/delete", "Plug its stick in first")
	drive = l.plugIn(stick, "KINGSTON")
	l.see("/g/con/delete", "Delete it for good")
	l.admin.Want(l.admin.Send("/delete/con", url.Values{"name": {"Harbour"}}), http.StatusUnprocessableEntity, "to delete it")
	for range 2 { // the first answer may be lost
		l.submit("/delete/con", url.Values{"name": {"harbour con"}})
	}
	l.see("/", "Make the game")
	if _, err := os.Stat(filepath.Join(drive, ownFolder, "game-con")); err == nil {
		t.Error("it is still on the stick")
	}
}

func TestAStrangersStickUnderTheSameLetterIsNotAdopted(t *testing.T) {
	t.Parallel()
	friend, theirs, _ := playing(t)
	l := newLaptop(t)
	l.server.Admin.NewGame(testkit.FlipGame)
	own := l.plugIn(newStick(t), "E")
	l.submitTwice("/backup", l.see("/backup"))
	l.awaitCopy(own, ownFolder, "noir")
	l.pullOut(own)
	theirs = l.plugIn(friend.pullOut(theirs), "E")
	if page := l.admin.Send("/restore?folder="+url.QueryEscape(filepath.Join(friend.server.Config.Store.Dir, "nowhere")), nil); strings.Contains(page.Body, "is not there") {
		t.Error("a link made the laptop look in a folder")
	}
	l.unlock("/restore", friend.code())
	l.submitTwice("/restore", l.see("/restore", "This backup is left as it is."))
	l.awaitFailure()
	if _, err := os.Stat(filepath.Join(theirs, ownFolder, "game-noir")); err == nil {
		t.Error("this laptop's game went onto the friend's stick")
	}
}
