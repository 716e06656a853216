package stick_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	"larpledger/ops/testkit"
	"larpledger/ops/testkit/browsertest"
)

// browser returns one on the laptop itself. A test's wifi is a proxy that says so, which this takes back.
func (l laptop) browser() *browsertest.Device {
	server, err := url.Parse(l.server.URL)
	must(l.t, err)
	front := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(server)
		r.Out.Host = r.In.Host
	}})
	l.t.Cleanup(front.Close)
	return browsertest.Open(l.t, front.URL).Laptop()
}

func TestFromAStickToASpareLaptopInABrowser(t *testing.T) {
	dead := newLaptop(t)
	d := dead.browser()
	hurt(dead.server.Admin.NewGame(testkit.SOPGame).Cast(testkit.Sal))
	d.LogIn(testkit.AdminToken)
	d.Visit("/backup")
	d.See("There is no backup", "Plug in a USB stick")
	drive := dead.plugIn(newStick(t), "KINGSTON")
	d.See("7.5 GB free")
	d.Look("backup-none")
	d.DoubleTap("Back up to KINGSTON")
	d.See("The backup is up to date", "in use")
	code := dead.code()
	d.See(code)
	d.Look("backup-code")
	d.Fill("Recovery code", code)
	d.Tap("Check the code")
	d.SeeNo("One step is left")
	d.Look("backup-kept")
	d.Tap("See the recovery code")
	d.See(code)
	d.Look("recovery-code")
	dead.server.Stop()

	spare := newLaptop(t)
	spare.plugIn(drive, "KINGSTON (E)")
	d = spare.browser()
	d.LogIn(testkit.AdminToken)
	d.See("Restore from a stick", "Harbour Con")
	d.Tap("The code is lost")
	d.See("without the code")
	d.Look("restore-locked")
	d.Fill("Recovery code", code[1:])
	d.Tap("Unlock the backup")
	d.See("is not the right one")
	d.Fill("Recovery code", code)
	d.Tap("Unlock the backup")
	d.See("logins are kept")
	d.Look("restore")
	d.Tap("Restore this game")
	d.See("Restored.", "Harbour Con")

	spare.damage("a scratch")
	d.Reload()
	d.Tap("Mend it from the backup")
	d.See("It comes back as it was")
	d.Look("mend")
	d.Tap("Mend the game")
	d.See("The game is mended")

	spare.server.Game("con").Post("/close", "").Want(http.StatusCreated)
	d.Visit("/g/con/delete")
	d.Look("delete")
	d.Fill("The game’s name", "Harbour Con")
	d.Tap("Delete it for good")
	d.See("The game is deleted", "First make the game")
}
