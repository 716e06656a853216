package released

import (
	"bytes"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"testing"
	"time"

	"larpledger/api/server"
	"larpledger/events"
	"larpledger/events/login"
	"larpledger/events/store"
	"larpledger/ops/testkit"
	"larpledger/projections"
	"larpledger/rules/chance"
)

var update = flag.Bool("update", false, "rewrite testdata/answers")

// Every game has these secrets, so that tokens, PINs and draws are the same in each run.
var (
	loginKey = login.Key{1}
	seeds    = []chance.Seed{{1}, {2}, {3}, {4}}
)

func TestAnswersAreAsFrozen(t *testing.T) {
	for _, c := range []struct{ script, game, ledger string }{
		{"format1-sop", "con", "sop.jsonl"},
		{"format1-flip", "noir", "flip.jsonl"},
		{"sop", "con", ""},
		{"flip", "noir", ""},
		{"clock", "con", ""},
		{"rare", "con", ""},
		{"findings", "con", "sop.jsonl"},
		{"strikes", "con", "sop.jsonl"},
	} {
		t.Run(c.script, func(t *testing.T) {
			t.Parallel()
			var ledger []byte
			if c.ledger != "" {
				ledger = contents(t, "testdata/ledgers/"+c.ledger)
			}
			dir := prepareStore(t, c.game, ledger)
			s := testkit.Start(t, func(config *server.Config) { config.Store.Dir = dir })
			if ledger != nil {
				s.SetClock(time.Date(2026, 11, 1, 12, 0, 0, 0, time.UTC))
			}
			p := newScriptRunner(t, s, c.game)
			p.run(string(contents(t, "testdata/scripts/"+c.script+".txt")))
			compare(t, "testdata/answers/"+c.script+".txt", transcribe(p.exchanges, p.maskChance(ledger)))
		})
	}
}

// prepareStore returns a data folder that holds a game's fixed secrets, and also the ledger if one is given.
func prepareStore(t *testing.T, game string, ledger []byte) string {
	t.Helper()
	dir := t.TempDir()
	s, err := store.Open(t.Context(), store.Options{Dir: dir, Log: slog.New(slog.DiscardHandler)})
	must(t, err)
	defer s.Close()
	secrets := map[string][]byte{"login": loginKey[:], "players": []byte("{}")}
	for number, seed := range seeds {
		secrets[fmt.Sprint("seed.", number)] = seed[:]
	}
	for name, value := range secrets {
		_, err := s.Establish(t.Context(), "game."+game+"."+name, value)
		must(t, err)
	}
	if ledger != nil {
		stream, err := s.Ledger(t.Context(), game, true)
		must(t, err)
		must(t, stream.Append(t.Context(), 1, ledger))
		if line := reseed(t, ledger); line != nil {
			must(t, stream.Append(t.Context(), 2, line))
		}
	}
	return dir
}

// reseed returns the line that a restore adds to an open ledger whose seed is lost.
// A server will not run such a game without that line. For a closed ledger it returns nil.
func reseed(t *testing.T, ledger []byte) []byte {
	t.Helper()
	game := projections.New()
	for command, err := range events.Commands(bytes.NewReader(ledger)) {
		must(t, err)
		game.Apply(command)
	}
	chain, phase := game.Chain(), game.Phase()
	if phase.Closed() {
		return nil
	}
	line, err := chain.Append(nil, []events.Event{{
		Seq: chain.Head.Seq + 1, Entry: chain.Head.Seq + 1, RecordedAt: chain.RecordedAt, OccurredAt: chain.RecordedAt,
		By: events.Author{Role: events.Server, ID: "server"}, Command: new(events.Command),
		Data: &events.GameRestored{Commitment: seeds[phase.SeedNumber+1].Commitment()},
	}})
	must(t, err)
	return line
}

// compare reports the first few lines that differ from a frozen file.
func compare(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		must(t, os.WriteFile(path, []byte(got), 0o644))
	}
	frozen := string(contents(t, path))
	if got == frozen {
		return
	}
	t.Errorf("the answers differ from %s. If that is meant, run this test with -update, and read the diff", path)
	gotLines, frozenLines := strings.Split(got, "\n"), strings.Split(frozen, "\n")
	for i, shown := 0, 0; i < min(len(gotLines), len(frozenLines)) && shown < 5; i++ {
		g, f := gotLines[i], frozenLines[i]
		if g == f {
			continue
		}
		same := 0
		for same < min(len(g), len(f)) && g[same] == f[same] {
			same++
		}
		from := max(same-80, 0)
		t.Logf("line %d: %.200s\n   got …%.300s\nfrozen …%.300s", i+1, f, g[from:], f[from:])
		shown++
	}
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
