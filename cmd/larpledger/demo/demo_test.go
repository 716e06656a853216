package demo_test

import (
	"testing"

	"larpledger/api/server"
	"larpledger/cmd/larpledger/demo"
	"larpledger/ops/testkit"
	"larpledger/projections/concern"
	"larpledger/projections/report"
)

func play(t *testing.T) *testkit.Server {
	t.Helper()
	clock := new(demo.Clock)
	s := testkit.Start(t, func(c *server.Config) { c.Clock = clock.Now })
	if _, err := demo.Play(t.Context(), s.Running().Engine, clock); err != nil {
		t.Fatal(err)
	}
	return s
}

// The long runs of contests that staff enter have fixed cards, so luck in the server's draws raises no concern.
func TestOnlyTheCheatRaisesAConcern(t *testing.T) {
	harbour := play(t).Game("harbour")
	concerns := testkit.As[report.Review](harbour.Get("/review").Want(200)).Concerns
	if len(concerns) != 1 || concerns[0].By.ID != "ben" || concerns[0].Character != "the-purser" || concerns[0].Direction != concern.For {
		t.Errorf("the concerns are %+v", concerns)
	}
	harbour.Get("/contests?character=sal").Want(200, `"unconfirmed":["sal"]`)
	harbour.Get("/disputes?state=open").Want(200, "I never drew a card")
}

func TestTheDemoShowsAllThatIsAtTheTable(t *testing.T) {
	s := play(t)
	harbour, noir := s.Game("harbour"), s.Game("noir")
	harbour.Get("/characters/joey").Want(200, `"uses_left":0`, "Mail shirt")
	harbour.Get("/characters/sal").Want(200, `"uses_left":1`)
	harbour.Get("/contests?character=joey").Want(200, `"bonus":2`, `"success":"It gives.`, `"absorbed":1`, "The Grey Smuggler")
	harbour.Get("/characters/pike/history").Want(200, "A powder keg went up")
	noir.Get("/obstacles").Want(200, `"attempts":1`)
	noir.Get("/contests?state=resolved").Want(200, `"unopposed":true`)
	noir.Get("/contests?state=pending").Want(200, `"waiting_for":"gm"`)
	noir.Get("/disputes").Want(200, `"coin":"H"`, `"slip":12`)
}
