package stick_test

import (
	"net/http"
	"testing"

	"larpledger/ops/testkit"
	"larpledger/ops/testkit/browsertest"
)

func TestOpenPhonesWaitThroughARestoreOnASpare(t *testing.T) {
	t.Parallel()
	l := newLaptop(t)
	venue := browsertest.Open(t, l.server.URL)
	game := l.server.Admin.NewGame(testkit.SOPGame)
	login := game.Cast(testkit.Sal)
	drive := l.plugIn(newStick(t), "KINGSTON")
	l.submitTwice("/backup", l.see("/backup"))
	sal, desk := venue.Phone(), venue.Phone()
	sal.LogIn(login.Token)
	desk.LogIn(game.GM.Token)
	desk.Visit("/g/con/cast/sal")

	// Sal's form reaches the stick, but she never hears so. The desk's form never leaves.
	sal.Tap("I was hurt")
	sal.Wifi(browsertest.LoseAnswers)
	sal.Tap("Take the damage")
	sal.See("is not confirmed yet")
	l.awaitCopy(drive, ownFolder, "con")
	sal.Wifi(browsertest.Offline)
	desk.Wifi(browsertest.Offline)
	desk.Tap("Damage")
	desk.Tap("Deal the damage")
	desk.See("is not confirmed yet")

	// The spare has the laptop's address and its stick, and nothing else.
	code := l.code()
	l.server.Stop()
	l.server.Config.Store.Dir = t.TempDir()
	l.server.Restart()
	for _, phone := range []*browsertest.Device{sal, desk} {
		phone.Wifi(browsertest.Online)
		phone.See("This server does not have your game yet", "is not confirmed yet")
		phone.Wait(`outbox.items[0].why?.includes("does not have your game")`)
	}
	sal.Look("no-game-yet")
	desk.Reload()
	desk.See("It tries again by itself", "Use another login", "is not confirmed yet")
	desk.Look("waiting-for-the-game")

	l.unlock("/restore", code)
	l.submitTwice("/restore", l.see("/restore"))
	for _, phone := range []*browsertest.Device{sal, desk} {
		phone.SeeNo("does not have your game")
		phone.SeeNo("is not confirmed yet")
	}
	desk.See("Act for them")
	login.Get("/characters/sal").Want(http.StatusOK, `"damage":2`)
}

func TestTakingBackTheNewerPlayInABrowser(t *testing.T) {
	t.Parallel()
	c := comeBack(t, "a bruise")
	admin := c.browser()
	admin.LogIn(testkit.AdminToken)
	admin.Visit("/")
	admin.Look("on-hold")
	admin.Tap("Take back the newer play")
	admin.See("Harbour Con", "one line")
	admin.Look("outdated")
	admin.Tap("Take back the newer play")
	admin.See("The newer play is back")
	c.sal.Get("/characters/sal").Want(http.StatusOK, `"damage":4`)
}
