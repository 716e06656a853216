package phones_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/gm"
	"larpledger/api/pages/player"
	"larpledger/api/pages/printing"
	"larpledger/api/venue"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/gametest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
)

// oldAddress is on everything that these tests print. The server is not there.
const oldAddress = "http://192.168.8.20:8080"

func newCameraScene(t *testing.T) (scene, browsertest.Camera) {
	t.Helper()
	t.Parallel()
	server := pagetest.Serve(t, gm.Section, player.Section, printing.Section(venue.Here{}))
	hall, camera := browsertest.OpenWithCamera(t, server.URL)
	s := scene{venue: hall, Game: server.Game("con", events.SOP), t: t}
	s.joey, s.sal = s.Cast("Joey", 20, 20, 20, 0), s.Cast("Sal", 20, 20, 20, 0)
	return s, camera
}

func (s scene) qrCodes(texts ...string) (pictures []image.Image) {
	s.t.Helper()
	for _, text := range texts {
		code, err := qrcode.NewQRCodeWriter().Encode(text, gozxing.BarcodeFormat_QR_CODE, 300, 300, nil)
		if err != nil {
			s.t.Fatal(err)
		}
		pictures = append(pictures, code)
	}
	return pictures
}

// scanUntilClosed taps Scan, waits for the camera, calls during, and then waits for the camera to stop.
func scanUntilClosed(d *browsertest.Device, during func()) {
	d.Tap("Scan")
	d.Wait(`(window.stream = document.querySelector("video")?.srcObject)?.active`)
	during()
	d.Wait(`!stream.active && !document.getElementById("scanner")`)
}

const readerFetches = `performance.getEntriesByType("resource").filter(({ name }) => name.endsWith("qr-reader.js")).length`

func TestAPrintedSlipAndBadgeAreScannedForAFight(t *testing.T) {
	s, camera := newCameraScene(t)
	desk := s.desk("print/badges?character=sal")
	desk.Fill("Address", oldAddress)
	desk.Tap("Use this address")
	desk.See("Sal")
	badge := desk.Photograph(".name-badge")
	desk.Visit("/g/con/print/logins?character=joey")
	desk.Tap("Show the slip")
	desk.See(s.joey.Code)
	slip := desk.Photograph(".paper .qr")

	joey := s.venue.Phone()
	joey.Permit("camera", true)
	joey.Scan("/login") // over plain HTTP, where a page can have no camera
	joey.See("Login code")
	joey.SeeNo("Scan your login slip")
	joey.Visit("/login")
	joey.Look("scan-login")
	if fetches := browsertest.Eval[int](joey, readerFetches); fetches != 0 {
		t.Errorf("the reader was fetched %d times before any scan", fetches)
	}
	camera.Film(badge)
	scanUntilClosed(joey, func() {
		joey.See("That is a badge, which logs nobody in.")
		joey.Tap("Close")
	})
	camera.Film(slip)
	joey.Tap("Scan your login slip")
	joey.See("Playing as Joey")
	joey.Look("scan-play")

	sal := s.phone(s.sal)
	camera.Film(badge)
	joey.Taps()
	joey.Tap("Scan")
	joey.See("Their badge Sal")
	joey.Tap("Punch")
	sal.Tap("challenges > Knife")
	joey.See("Another round")
	if taps, fights := joey.Taps(), s.Entries(view.KindContest); taps != 2 || len(fights) != 1 || fights[0].Contest.Opponent.Character != "sal" {
		t.Errorf("%d taps made %+v, want 2 taps and one fight with Sal", taps, fights)
	}

	door := s.Send(decide.CreateObstacle{Name: "The cellar hatch", Attribute: "strength", Rating: new(1)})
	desk.Visit(fmt.Sprint("/g/con/print/obstacles?obstacle=", door))
	camera.Film(desk.Photograph(".paper .qr"))
	joey.Tap("Play")
	joey.Tap("Scan")
	joey.See("The cellar hatch", "Try it")
}

func TestTheScannerExplainsWhatItCannotUse(t *testing.T) {
	s, camera := newCameraScene(t)
	joey := s.phone(s.joey)
	joey.Permit("camera", true)
	joey.Wifi(browsertest.Offline)
	joey.Tap("Scan")
	joey.See("could not be fetched")
	joey.Tap("Close")
	joey.Wifi(browsertest.Online)

	joey.Permit("camera", false)
	joey.Tap("Scan")
	joey.See("not allowed to use the camera")
	joey.Tap("Close")

	joey.Permit("camera", true)
	camera.Film(s.qrCodes(oldAddress+"/g/noir/badge/2", "https://other.test/g/con/badge/2/../../../..//other.test", "javascript:alert(1)", oldAddress+"/login#"+s.sal.Token)...)
	scanUntilClosed(joey, func() {
		joey.See("belongs to another game", "another website", "not a badge, a sign or a login slip", "private login slip")
		joey.Lock()
	})
	joey.Unlock()
	if address, text := joey.Address(), joey.Text(); address != "/g/con/" || strings.Contains(text, "Sal") {
		t.Errorf("the phone is at %s, and says %s", address, text)
	}

	camera.Film(image.White)
	scanUntilClosed(joey, func() {
		joey.See("Point the camera at a badge or a sign.")
		s.SendAs(s.sal.Token, gametest.Punch("sal", "joey"))
		joey.See("Close the camera to answer.")
		joey.Wait("stream.active")
		joey.Tap("Close")
	})
	joey.Tap("Decline")
	joey.SeeNo("Accept with")

	// An opponent who holds the phone has no camera to look through.
	joey.Fill("Their badge", "2")
	joey.Tap("On one phone")
	joey.Tap("Punch")
	joey.See("Take this phone back")
	joey.Wait(`!document.querySelector("[data-scan], #scanner")`)
}

func TestAGMScansSeveralBadgesOnceEach(t *testing.T) {
	s, camera := newCameraScene(t)
	s.Login(decide.CreateCharacter{Casting: decide.Casting{Name: new("Spy"), Unlisted: new(true), Attributes: &events.SomeAttributes{Strength: new(3)}}})
	code := pagetest.Read(s.Game, func(v view.Viewer) (string, error) { return v.BadgeCode("spy") })
	camera.Film(s.qrCodes(oldAddress+"/g/con/badge/1", oldAddress+"/g/con/badge/2", oldAddress+"/g/con/code/"+code)...)
	ann := s.venue.Phone()
	ann.Permit("camera", true)
	ann.LogIn(s.GM.Token)
	ann.Visit("/g/con/record/several")
	ann.Fill("Badges", "2 ")
	scanUntilClosed(ann, func() {
		ann.See("Badge 1 is in the list already", "Code "+code+" is in the list already")
		ann.Tap("Done")
	})
	ann.See("3 chosen")
	ann.Look("scan-several")
	if typed := browsertest.Eval[string](ann, `document.forms.several.elements.to.value`); len(strings.Split(typed, ", ")) != 3 {
		t.Errorf("the field has %q", typed)
	}
	ann.Tap("Deal the damage")
	ann.See("1 damage each, for 3 characters", "Spy")
}
