package faults

import (
	"bytes"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/proctest"
)

const (
	scratch  = `{"character": "sal", "amount": 0, "cause": "a scratch"}`
	brawl    = `{"actor": {"character": "joey", "attribute": "strength", "damage": 0}, "opponent": {"character": "sal", "attribute": "warfare", "damage": 0}}`
	realName = "Philippa Quennell"
)

// makeGame makes a game with Joey and Sal in it, and returns Sal's token.
func makeGame(s *proctest.Server, id string) (token string) {
	s.API().Post("/games", `{"id": %q, "name": "Con", "ruleset": "sop"}`, id).Want(http.StatusCreated)
	g := s.Game(id)
	g.Post("/characters", `{"name": "Joey", "attributes": {"strength": 3, "endurance": 2}}`).Want(http.StatusCreated)
	return g.Post("/characters", `{"name": "Sal", "player": %q, "attributes": {"warfare": 2, "strength": 1, "endurance": 2}}`, realName).
		Want(http.StatusCreated).Token
}

// play records a contest that the server draws for.
func play(s *proctest.Server, game string) events.Receipt {
	return s.Game(game).Post("/contests", brawl).Want(http.StatusCreated).Receipt
}

type gameSummary struct {
	Head       events.Receipt `json:"head"`
	Commitment events.Hash    `json:"commitment"`
	Restores   []events.Seq   `json:"restores"`
}

func summaryOf(s *proctest.Server, game string) gameSummary {
	return testkit.As[gameSummary](s.Game(game).Get(""))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contents(t *testing.T, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return text
}

func rewrite(t *testing.T, path string, change func([]byte) []byte) {
	t.Helper()
	must(t, os.WriteFile(path, change(contents(t, path)), 0o600))
}

// snapshot returns the text of every file under a folder that nothing is writing to.
func snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, filepath.WalkDir(dir, func(path string, file fs.DirEntry, err error) error {
		if err == nil && !file.IsDir() {
			files[path] = string(contents(t, path))
		}
		return err
	}))
	return files
}

func copyOf(t *testing.T, dir string) string {
	t.Helper()
	to := filepath.Join(t.TempDir(), "copy")
	must(t, os.CopyFS(to, os.DirFS(dir)))
	return to
}

func backupLedger(stick, game string) string {
	return filepath.Join(stick, "game-"+game, "ledger.jsonl")
}

// awaitBackup waits until a game's copy is its export, byte for byte.
func awaitBackup(t *testing.T, s *proctest.Server, stick, game string) {
	t.Helper()
	ledger := []byte(s.Game(game).Get("/export").Want(http.StatusOK).Body)
	testkit.Eventually(t, "the backup has the whole ledger", func() bool {
		copied, _ := os.ReadFile(backupLedger(stick, game))
		return bytes.Equal(copied, ledger)
	})
}

// awaitUpkeep waits until staff are told something.
func awaitUpkeep(t *testing.T, s *proctest.Server, says string) {
	t.Helper()
	testkit.Eventually(t, "staff are told "+says, func() bool {
		return bytes.Contains([]byte(s.API().Get("/upkeep").Want(http.StatusOK).Body), []byte(says))
	})
}

// restore returns a data folder that was restored from dir.
func restore(t *testing.T, dir string, flags ...string) (data string, result proctest.Result) {
	t.Helper()
	data = filepath.Join(t.TempDir(), "spare")
	return data, proctest.Run(t, append([]string{"restore", dir, "--data", data}, flags...)...)
}
