package player_test

import (
	"fmt"
	"testing"

	"larpledger/ops/testkit"
	"larpledger/ops/testkit/browsertest"
	"larpledger/projections/view"
)

// A room is a game on the whole site, with two phones and a desk.
type room struct {
	testkit.Game
	joey, sal, desk *browsertest.Device
}

func newRoom(t *testing.T, game, joey, sal string) room {
	t.Helper()
	t.Parallel()
	server := testkit.Start(t)
	venue := browsertest.Open(t, server.URL)
	r := room{server.Admin.NewGame(game), venue.Phone(), venue.Phone(), venue.Laptop()}
	r.joey.LogIn(r.Cast(joey).Token)
	r.sal.LogIn(r.Cast(sal).Token)
	r.desk.LogIn(r.GM.Token)
	return r
}

func (r room) contests() []view.Contest { return testkit.Items[view.Contest](r.GM.Get("/contests")) }

// printed opens a printout, and returns the code on it.
func (r room) printed(words string) string {
	r.desk.Tap(words)
	r.desk.Tap("Use this address")
	r.desk.Wait(`document.querySelector(".printed-code")`)
	return browsertest.Eval[string](r.desk, `document.querySelector(".printed-code").textContent`)
}

func TestAnObstacleIsMadePrintedScannedAndTriedInOneTap(t *testing.T) {
	r := newRoom(t, testkit.SOPGame, `{"name": "Joey", "human": false, "attributes": {"strength": 40, "endurance": 2}}`, testkit.Sal)
	r.desk.Visit("/g/con/obstacles")
	r.desk.Fill("Name", "The cellar door")
	r.desk.Fill("What anyone reads", "Oak, with iron bands.")
	r.desk.Fill("What only a winner reads", "Behind it lies the ledger.")
	r.desk.Fill("Its rating", "20")
	r.desk.Fill("Damage to a loser", "1")
	r.desk.DoubleTap("Make it")
	r.desk.See("Strength against rating 20, 1 damage to a loser, 1 try each")
	r.desk.Look("obstacles")
	code := r.printed("Print The cellar door")
	r.desk.SeeNo("Behind it")
	r.desk.Look("obstacle-sign")

	r.joey.Visit("/g/con/code/" + code)
	r.joey.See("Oak, with iron bands.")
	r.joey.Look("obstacle")
	r.joey.DoubleTap("Try it")
	r.joey.See("Joey succeeds", "Behind it lies the ledger.")
	r.joey.Look("obstacle-won")
	r.joey.Visit("/g/con/code/" + code)
	r.joey.See("has had all its tries", "See your last try")

	r.sal.Tap("A code on a door")
	r.sal.Fill("Scan it with your camera", "0000 0000")
	r.sal.Tap("Go on")
	r.sal.See("o obstacle or badge has that code")
	r.sal.Fill("Scan it with your camera", code)
	r.sal.Tap("Go on")
	r.sal.Tap("Try it")
	r.sal.See("Sal fails", "Sal takes 1 damage")
	r.sal.SeeNo("Behind it")
	if made := len(testkit.Items[view.Obstacle](r.GM.Get("/obstacles"))); made != 1 || len(r.contests()) != 2 {
		t.Errorf("the ledger has %d obstacles and %d contests, want 1 and 2", made, len(r.contests()))
	}
}

func TestAnActionIsRatedFromTheDeskInOneTap(t *testing.T) {
	r := newRoom(t, testkit.FlipGame, `{"name": "Joey", "traits": {"Climbing": 4}}`, `{"name": "Sal", "traits": {"Locks": 5}}`)
	r.joey.Tap("Try something that nobody opposes")
	r.joey.Fill("What you try", "I climb the drainpipe")
	r.joey.Look("unopposed")
	r.joey.Tap("nobody opposes > Climbing")
	r.joey.See("Waiting for a GM")
	r.joey.Look("unopposed-waiting")
	r.desk.See("I climb the drainpipe")
	r.desk.Look("rate")
	r.desk.DoubleTap("Difficulty 1")
	r.joey.See("Joey succeeds")

	lock := r.GM.Post("/obstacles", `{"name": "The safe", "success": "It swings open.", "difficulty": 2}`)
	r.sal.Visit("/g/noir/code/" + lock.Code)
	r.sal.Tap("Locks")
	r.sal.See("Sal succeeds", "It swings open.")
	r.sal.Look("obstacle-flip")
}

func TestASecretCharacterIsFoughtByItsBadge(t *testing.T) {
	r := newRoom(t, testkit.SOPGame, testkit.Joey, testkit.Sal)
	r.Cast(`{"id": "ghoul", "name": "The ghoul", "unlisted": true, "attributes": {"strength": 3}}`)
	r.desk.Visit("/g/con/print?character=ghoul")
	code := r.printed("Badges")
	r.desk.Look("secret-badge")

	r.joey.Visit("/g/con/code/" + code)
	r.joey.See("The ghoul")
	r.joey.Tap("Punch")
	r.joey.See("Waiting for The ghoul")
	r.desk.Visit(fmt.Sprint("/g/con/entries/", r.contests()[0].ID))
	r.desk.Tap("Accept, and play it")
	r.joey.Wait(`document.querySelector("#table-resolved")`)
	r.sal.Visit("/g/con/cast")
	r.sal.SeeNo("ghoul")
}
