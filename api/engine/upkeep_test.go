package engine_test

import (
	"net/http"
	"strings"
	"testing"

	"larpledger/ops/testkit"
)

func TestStaffAreToldWhileTheLaptopIsOnBattery(t *testing.T) {
	t.Parallel()
	s := testkit.Start(t)
	for _, onBattery := range []bool{true, false} {
		s.Running().Engine.OnBattery.Store(onBattery)
		if upkeep := s.Admin.Get("/upkeep").Want(http.StatusOK).Body; strings.Contains(upkeep, "on_battery") != onBattery {
			t.Errorf("with OnBattery %t, staff are told %s", onBattery, upkeep)
		}
	}
}
