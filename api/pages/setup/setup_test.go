package setup_test

import (
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/gm"
	"larpledger/api/pages/printing"
	"larpledger/api/pages/setup"
	"larpledger/api/server"
	"larpledger/api/venue"
	"larpledger/events"
	"larpledger/events/host"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/pagetest"
)

const address = "http://192.168.8.20:8080"

// A hall is a new game, whose GM is at the laptop.
type hall struct {
	pagetest.Browser
	t      *testing.T
	server *pagetest.Server
	game   *pagetest.Game
	own    *atomic.Value // the laptop's address
}

func newHall(t *testing.T) hall {
	t.Helper()
	t.Parallel()
	h := hall{t: t, own: new(atomic.Value)}
	h.own.Store(address)
	here := venue.Here{SelfMade: true, Own: func() []string { return []string{h.own.Load().(string), "http://127.0.0.1:8080"} }}
	h.server = pagetest.Serve(t, gm.Section, printing.Section(here), setup.Section(here))
	h.game = h.server.Game("con", events.SOP)
	h.Browser = pagetest.NewBrowser(t, h.server.URL, pagetest.AdminToken, h.game.GM.Token)
	return h
}

var tick = regexp.MustCompile(`id="step-(\w+)" data-done="true"`)

// ticked fails the test unless just those steps are ticked, and the page says each of texts.
func (h hall) ticked(want string, texts ...string) {
	h.t.Helper()
	page := h.Send("/g/con/setup", nil)
	var got []string
	for _, found := range tick.FindAllStringSubmatch(page.Body, -1) {
		got = append(got, found[1])
	}
	if strings.Join(got, " ") != want {
		h.t.Errorf("%q are ticked, want %q", got, want)
	}
	for _, text := range append(texts, "Get ready to play") {
		h.Want(page, http.StatusOK, text)
	}
}

func (h hall) post(path string, fields ...string) {
	h.t.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	if answer := h.Send("/g/con/"+path, form); answer.Status >= http.StatusBadRequest {
		h.t.Fatalf("%s got %d:\n%s", path, answer.Status, answer.Body)
	}
}

func (h hall) print(character string) {
	h.t.Helper()
	h.post("print/logins", "character", character)
	h.post("print/printed", "characters", "joey sal")
}

// visit opens a page as if through a proxy on the laptop, which is all that loopback allows.
func (h hall) visit(b pagetest.Browser, address string) {
	b.Send("/login", nil, "X-Forwarded-Host", strings.TrimPrefix(address, "http://"))
}

func TestOnlyAPhoneAtThisAddressCounts(t *testing.T) {
	h := newHall(t)
	phone := pagetest.NewBrowser(t, h.server.URL)
	h.visit(pagetest.NewProxiedBrowser(t, h.server.URL, pagetest.AdminToken), address)
	h.visit(phone, "http://10.0.0.7:8080")
	h.ticked("", "No phone has reached")
	h.visit(phone, address)
	h.ticked("phone")
	h.own.Store("http://192.168.8.21:8080")
	h.ticked("", "192.168.8.21")
	h.own.Store("http://127.0.0.1:8080")
	h.visit(phone, "http://127.0.0.1:8080")
	h.ticked("", "works only on this laptop")
}

func TestSlipsCountWhileTheyAreTrue(t *testing.T) {
	h := newHall(t)
	h.game.Cast("Joey", 1, 3, 3, 1)
	h.post("print/address", "address", address)
	h.post("print/printed", "characters", "joey")
	h.ticked("cast", "1 character needs a login slip")
	h.post("print/logins")
	h.ticked("cast", "Did the printing work?")
	h.post("print/printed", "characters", "joey")
	h.post("print/logins")
	h.ticked("cast slips")

	h.game.Cast("Sal", 1, 3, 3, 1)
	h.ticked("cast", "logins?character=sal")
	h.print("sal")
	h.game.Send(decide.EditCharacter{Character: "sal", Casting: decide.Casting{Notes: new("The traitor.")}})
	h.ticked("cast slips")
	for _, c := range []struct {
		change func()
		why    string
	}{
		{func() {
			h.game.Send(decide.EditCharacter{Character: "sal", Casting: decide.Casting{Name: new("Sally")}})
		}, "A name, a badge or a login"},
		{func() { h.game.Send(decide.ReissueLogin{Character: "joey"}) }, "A name, a badge or a login"},
		{func() { h.post("setup/wifi", "wifi_name", "Harbour") }, "The wifi has changed"},
		{func() { h.post("print/address", "address", "con.example") }, "The address has changed since"},
	} {
		c.change()
		h.ticked("cast", c.why)
		h.print("")
		h.ticked("cast slips")
	}
	h.post("print/address", "address", address)
	h.print("")
	h.own.Store("http://10.0.0.7:8080")
	h.ticked("cast", "The address has changed since")
}

func TestTheDeskPointsHereUntilPlayBegins(t *testing.T) {
	h := newHall(t)
	joey := h.game.Cast("Joey", 1, 3, 3, 1)
	h.Want(h.Send("/g/con/", nil), http.StatusOK, "Still to do")
	player := pagetest.NewBrowser(t, h.server.URL, joey.Token)
	player.Want(player.Send("/g/con/setup", nil), http.StatusForbidden, "")
	player.Want(player.Send("/g/con/setup/wifi", url.Values{}), http.StatusForbidden, "")
	h.game.Send(decide.Damage{Character: "joey", Amount: new(1)})
	h.ticked("cast play")
	if strings.Contains(h.Send("/g/con/", nil).Body, "Still to do") {
		t.Error("the desk still points at the set-up")
	}
}

// backedUp returns a new game whose backup is in dir, once its set-up page says text.
func backedUp(t *testing.T, dir, text string) hall {
	t.Helper()
	t.Parallel()
	s := testkit.Start(t, func(c *server.Config) { c.BackupDir = dir })
	s.Admin.Post("/games", `{"id": "con", "name": "Harbour Con", "ruleset": "flip"}`).Want(http.StatusCreated)
	h := hall{Browser: pagetest.NewBrowser(t, s.URL, testkit.AdminToken), t: t}
	testkit.Eventually(t, "the backup is made", func() bool { return strings.Contains(h.Send("/g/con/setup", nil).Body, text) })
	return h
}

func TestABackupOnTheSameDiskIsNone(t *testing.T) {
	backedUp(t, t.TempDir(), "on the same disk").ticked("", `href="/backup"`)
}

// anotherDisk returns a folder that stands for a stick.
func anotherDisk(t *testing.T) string {
	t.Helper()
	stick, err := os.MkdirTemp("/dev/shm", "larpledger-") //nolint:usetesting // it must be on another disk
	t.Cleanup(func() { os.RemoveAll(stick) })
	if err != nil || host.Volume(stick) == host.Volume(t.TempDir()) {
		t.Skip("this test needs /dev/shm, to stand for a stick")
	}
	return stick
}

func TestABackupOnAnotherDiskCountsOnceItsCodeIsTypedBack(t *testing.T) {
	h := backedUp(t, anotherDisk(t), "Write down this recovery code")
	h.ticked("")
	code := regexp.MustCompile(`\w{4}(-\w{4}){4}`).FindString(h.Send("/backup/code", nil).Body)
	h.Want(h.Send("/backup/code", url.Values{"recovery_code": {code}}), http.StatusSeeOther, "")
	h.ticked("backup", "A backup is being kept")
}

func TestTheWifiIsPrintedAndStaysOutOfTheLedger(t *testing.T) {
	h := newHall(t)
	h.game.Cast("Joey", 1, 3, 3, 1)
	h.post("print/address", "address", address)
	h.Want(h.Send("/g/con/setup/wifi", url.Values{"wifi_name": {"Harbour"}, "wifi_password": {"short"}}), http.StatusUnprocessableEntity, "8 to 63")
	h.post("setup/wifi", "wifi_name", "<Harbour>", "wifi_password", "swordfish ")
	h.ticked("cast", "a space at one end", `value="swordfish "`)
	for _, page := range []pagetest.Answer{h.Send("/g/con/print/poster", nil), h.Send("/g/con/print/logins", url.Values{})} {
		for _, text := range []string{"&lt;Harbour&gt;", "swordfish", "joins the wifi", "has no internet, choose to stay on it", "with your Camera app"} {
			h.Want(page, http.StatusOK, text)
		}
	}
	caller, err := h.server.Engine.Enter(t.Context(), pagetest.AdminToken, "con")
	if err != nil {
		t.Fatal(err)
	}
	var ledger strings.Builder
	if err := caller.Export(t.Context(), &ledger); err != nil || strings.Contains(ledger.String(), "swordfish") {
		t.Errorf("got %v with:\n%s", err, &ledger)
	}
	h.post("setup/wifi")
	if strings.Contains(h.Send("/g/con/print/poster", nil).Body, "joins the wifi") {
		t.Error("the poster still has the wifi")
	}
}

func TestStepsAreTickedWhileThePageIsOpen(t *testing.T) {
	h := newHall(t)
	d := browsertest.Open(t, h.server.URL).Laptop()
	h.post("print/address", "address", address)
	d.LogIn(h.game.GM.Token)
	d.Look("setup-pointer")
	d.Tap("Set up the game")
	d.Fill("Wifi name", "The Harbour Convention’s wifi")
	d.Fill("Wifi password", strings.Repeat(`sw0rd;fi"`, 7))
	for _, name := range []string{"Joey", "Sal", "Lady Wilhelmina Featherstonehaugh of the Outer Isles"} {
		h.game.Cast(name, 1, 3, 3, 1)
	}
	d.See("3 characters so far") // and what was typed is kept
	d.Tap("Save the wifi")
	d.See("First, join the wifi")
	d.Look("setup")
	h.visit(pagetest.NewBrowser(t, h.server.URL), address)
	d.See("A phone has reached")

	d.Tap("Login slips")
	d.Tap("Show the slips")
	d.See("with the password")
	d.Look("setup-slips")
	d.Print("wifi-slips", 1)
	d.Tap("I have printed them")
	d.See("Everyone has a login slip")
	d.Look("setup-done")
	d.Tap("Poster")
	d.See("with the password")
	d.Look("setup-poster")
	d.Print("wifi-poster", 1)
	if strings.Contains(d.Stored(), "sw0rd") {
		t.Error("the browser keeps the wifi's password")
	}
}
