package faults

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"larpledger/api/server"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/pagetest"
)

// A stepLog is a log that calls a function after each write of the store, once the function is set.
type stepLog struct {
	slog.Handler
	after *atomic.Pointer[func(step string)]
}

func (l stepLog) Enabled(context.Context, slog.Level) bool { return true }
func (l stepLog) WithAttrs([]slog.Attr) slog.Handler       { return l }

func (l stepLog) Handle(_ context.Context, r slog.Record) error {
	if after := l.after.Load(); after != nil && r.Message == storeStep {
		r.Attrs(func(step slog.Attr) bool { (*after)(step.Value.String()); return false })
	}
	return nil
}

func startWithSteps(t *testing.T) (s *testkit.Server, afterStep *atomic.Pointer[func(step string)]) {
	t.Helper()
	afterStep = new(atomic.Pointer[func(string)])
	return testkit.Start(t, func(c *server.Config) { c.Log = slog.New(stepLog{slog.DiscardHandler, afterStep}) }), afterStep
}

func TestAnErasureThatCannotBeWrittenIsToldAndFinished(t *testing.T) {
	t.Parallel()
	for name, recorded := range map[string]bool{"before its event": false, "after its event": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, afterStep := startWithSteps(t)
			g, data := s.Admin.NewGame(testkit.SOPGame), s.Config.Store.Dir
			g.Cast(fmt.Sprintf(`{"name": "Sal", "player": %q, "attributes": {"strength": 1}}`, realName))
			erase := func(key string) testkit.Answer {
				return g.GM.WithKey(key).Post("/characters/sal/edit", `{"player": ""}`)
			}

			// No file can be made where a folder is.
			draft := filepath.Join(data, "secrets", "game.con.players.secret.new")
			if recorded {
				afterStep.Store(new(func(step string) {
					if step == "a commit" {
						_ = os.Mkdir(draft, 0o700) // it is there already, from the second commit on
					}
				}))
			} else {
				must(t, os.Mkdir(draft, 0o700))
			}
			says := map[bool]string{false: "nothing was changed", true: "This is recorded"}[recorded]
			for _, key := range []string{"first", "first", "another"} {
				erase(key).Want(http.StatusServiceUnavailable, "secrets_failing", says)
			}
			if shown := g.Sheet("sal").Player; (shown == "") != recorded {
				t.Errorf("the sheet has the player %q", shown)
			}
			s.Get("/readyz").Want(http.StatusServiceUnavailable, "secrets_failing")
			desk := pagetest.NewBrowser(t, s.URL, g.GM.Token)
			desk.Want(desk.Send("/g/con/", nil), http.StatusOK, "cannot write players")
			g.GM.Post("/damage", scratch).Want(http.StatusCreated)

			afterStep.Store(nil)
			must(t, os.Remove(draft))
			testkit.Eventually(t, "it recovers by itself", func() bool { return s.Get("/readyz").Status == http.StatusOK })
			if namesIn(data)[realName] == recorded || strings.Contains(s.Admin.Get("/upkeep").Body, "secrets_failing") {
				t.Errorf("it has recovered with the names %v, and %s", namesIn(data), s.Admin.Get("/upkeep").Body)
			}
			erase("first").Want(http.StatusCreated)
			if edits := strings.Count(g.Export(), `"character.edited"`); edits != 1 || namesIn(data)[realName] {
				t.Errorf("there are %d edits, and the names %v on disk", edits, namesIn(data))
			}
		})
	}
}

func TestReadsGoOnWhileASeedIsStored(t *testing.T) {
	t.Parallel()
	s, afterStep := startWithSteps(t)
	g := s.Admin.NewGame(testkit.SOPGame)
	g.Admin.Post("/close", "").Want(http.StatusCreated)
	var reads atomic.Int32
	afterStep.Store(new(func(string) {
		if a, err := g.Admin.Try(t.Context(), http.MethodGet, "", ""); err == nil && a.Status == http.StatusOK {
			reads.Add(1)
		}
	}))
	g.Admin.WithKey("reopen").Post("/reopen", "").Want(http.StatusCreated)
	if reads.Load() != 3 {
		t.Errorf("%d reads were answered, want one after each of the seed's draft, the seed and the commit", reads.Load())
	}
}

func TestSecretsTakeSpaceInProportionToWhatIsKept(t *testing.T) {
	t.Parallel()
	const rounds, bytesEach = 150, 300
	s := testkit.Start(t)
	g := s.Admin.NewGame(testkit.SOPGame)
	for i := range rounds {
		g.Cast(fmt.Sprintf(`{"name": "Extra %d", "player": "Player %[1]d", "attributes": {}}`, i)).Get("").Want(http.StatusOK)
		g.GM.WithKey(fmt.Sprint(i)).Post("/characters/extra-0/edit", "{}").Want(http.StatusCreated)
	}
	s.Stop()
	size := 0
	for path, text := range snapshot(t, s.Config.Store.Dir) {
		if strings.Contains(strings.TrimPrefix(path, s.Config.Store.Dir), "secrets") {
			size += len(text)
		}
	}
	if size < rounds || size > rounds*bytesEach {
		t.Errorf("%d names, logins and keys take %d bytes", rounds, size)
	}
}
