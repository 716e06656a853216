package engine_test

import (
	"io"
	"testing"

	"larpledger/events"
	"larpledger/ops/testkit"
)

func TestOnlyStaffGetWhatIsForStaff(t *testing.T) {
	s := testkit.Start(t)
	g := s.Admin.NewGame(testkit.SOPGame)
	for _, c := range []struct {
		role         events.Role
		reads, watch bool
	}{
		{events.Admin, true, true},
		{events.GM, true, true},
		{events.Auditor, true, true},
		{events.Player, false, true},
		{events.Server, false, false},
		{"spectator", false, false},
		{"", false, false},
	} {
		want := func(call string, allowed bool, err error) {
			if allowed && err != nil || !allowed && codeOf(err) != "forbidden" {
				t.Errorf("%s with the role %q gave %v; want it allowed: %t", call, c.role, err, allowed)
			}
		}
		caller := callerOf(t, s, g.GM)
		caller.Author.Role = c.role
		_, err := caller.Lines(t.Context(), []events.Seq{1})
		want("Lines", c.reads, err)
		want("Export", c.reads, caller.Export(t.Context(), io.Discard))
		_, err = s.Running().Engine.Upkeep(caller)
		want("Upkeep", c.reads, err)
		stop, err := caller.Watch(make(chan struct{}, 1))
		if want("Watch", c.watch, err); err == nil {
			stop()
		}
	}
}
