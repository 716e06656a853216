package engine_test

import (
	"net/http"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

// brokenDamage has a bug in all that the writer asks of it.
type brokenDamage struct{ *decide.Damage }

func (brokenDamage) Terms() decide.Terms                               { return decide.Damage{}.Terms() }
func (brokenDamage) Touches(*projections.Game, events.Author) []string { panic("a bug") }

func TestAPanicFailsOnlyItsRequest(t *testing.T) {
	s := testkit.Start(t)
	g := s.Admin.NewGame(testkit.SOPGame)
	g.Cast(testkit.Sal)
	g.GM.Post("/damage", `{"character": "sal", "amount": 1}`).Want(http.StatusCreated)
	gm, head, health := callerOf(t, s, g.GM), g.Head(), g.Health("sal")

	for _, request := range []engine.Request{{Command: decide.Tick{}, DryRun: true}, {Command: brokenDamage{}}} {
		_, err := engine.Send(t.Context(), gm, request, func(view.Viewer, engine.Done) (bool, error) { panic("a bug") })
		if p := problem.From(err); p.Status != http.StatusInternalServerError || !strings.Contains(p.Error(), "panic: ") {
			t.Errorf("%T got %v, want a 500 with the panic as its cause", request.Command, err)
		}
		if g.Head() != head || g.Health("sal") != health {
			t.Errorf("%T left the game at %v with Sal at %s, want %v and %s", request.Command, g.Head(), g.Health("sal"), head, health)
		}
	}
	if g.GM.Post("/ticks", "").Want(http.StatusCreated); g.Health("sal") == health {
		t.Error("a tick heals nothing, so its preview had nothing to take back")
	}
	wantVerified(t, g)
}
