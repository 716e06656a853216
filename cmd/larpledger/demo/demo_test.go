package demo_test

import (
	"testing"

	"larpledger/api/server"
	"larpledger/cmd/larpledger/demo"
	"larpledger/ops/testkit"
)

func TestTheDemoShowsAllThatIsAtTheTable(t *testing.T) {
	clock := new(demo.Clock)
	s := testkit.Start(t, func(c *server.Config) { c.Clock = clock.Now })
	if _, err := demo.Play(t.Context(), s.Running().Engine, clock); err != nil {
		t.Fatal(err)
	}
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
