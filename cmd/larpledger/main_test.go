package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"larpledger/events"
)

const (
	releasedData = "../../ops/tests/released/testdata"
	// frozen holds ledgers that a real server stored. Every later larpledger must open them, and give the same sheets.
	frozen = releasedData + "/ledgers"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"larpledger": main}) }

func TestScripts(t *testing.T) {
	ledgers, err := filepath.Abs(frozen)
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("FROZEN", ledgers)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "replace": replace},
	})
}

// exits CODE ARG... runs larpledger, which must exit with that code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	if err := ts.Exec("larpledger", args[1:]...); err == nil || err.Error() != "exit status "+args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// replace FROM TO OLD NEW copies a file with some text replaced; \r and \n stand for themselves.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	unescape := strings.NewReplacer(`\r`, "\r", `\n`, "\n").Replace
	text, old := ts.ReadFile(args[0]), unescape(args[2])
	if !strings.Contains(text, old) {
		ts.Fatalf("%q is not in %s", old, args[0])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(strings.ReplaceAll(text, old, unescape(args[3]))), 0o600))
}

func TestEveryEventTypeIsFrozen(t *testing.T) {
	files, _ := filepath.Glob(frozen + "/*.jsonl")
	var all strings.Builder
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		all.Write(text)
	}
	for _, kind := range events.Types() {
		if !strings.Contains(all.String(), `"type":"`+string(kind)+`"`) {
			t.Errorf("no frozen ledger has a %s: add one that does", kind)
		}
	}
}
