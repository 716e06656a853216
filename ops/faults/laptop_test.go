package faults

import (
	"net/http"
	"testing"

	"larpledger/ops/internal/proctest"
)

func TestSecondServerIsRefused(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	first := proctest.Serve(t, "--data", data)
	proctest.Run(t, "serve", "--listen", "127.0.0.1:0", "--data", data).Want(1, "in use by another larpledger")
	first.API().Post("/games", `{"id": "con", "name": "Con", "ruleset": "sop"}`).Want(http.StatusCreated)
	first.API().Get("/upkeep").Want(http.StatusOK, "no_backup")
	first.Export("con")
}
