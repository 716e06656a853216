// Package proctest runs the real larpledger binary, for tests that kill it.
//
// A package that uses it calls [Main] from its TestMain.
package proctest

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"larpledger/ops/testkit"
	"larpledger/ops/testkit/programs"
)

const mainPackage = "larpledger/cmd/larpledger"

var buildDir string

// Main runs a package's tests, and then removes the binary.
func Main(m *testing.M) {
	var err error
	if buildDir, err = os.MkdirTemp("", "larpledger-binary"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(buildDir)
	m.Run()
}

var build = sync.OnceValues(func() (string, error) {
	if buildDir == "" {
		return "", errors.New("TestMain must call proctest.Main")
	}
	if _, err := noteSources(); err != nil {
		return "", err
	}
	return Build("larpledger", mainPackage, raceFlags()...)
})

// noteSources opens the product's source folders, and returns the module's root. Go's test cache
// tracks the files that a test opens, and would otherwise not see that the binary has changed.
func noteSources() (module string, err error) {
	listed, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return "", err
	}
	module = strings.TrimSpace(string(listed))
	for _, dir := range []string{"api", "cmd", "events", "projections", "rules"} {
		_ = filepath.WalkDir(filepath.Join(module, dir), func(string, fs.DirEntry, error) error { return nil })
	}
	return module, nil
}

// Build builds a program that go.mod provides, and returns its path.
func Build(name, pkg string, flags ...string) (string, error) {
	binary := filepath.Join(buildDir, name+".exe") // Windows needs .exe, and other systems do not mind it
	args := slices.Concat([]string{"build", "-buildvcs=false", "-ldflags=-s", "-o", binary}, flags, []string{pkg})
	if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return binary, nil
}

// Need skips the test if a program is not installed. With CI=true it fails the test instead.
func Need(tb testing.TB, program, debianPackage string) {
	tb.Helper()
	programs.Find(tb, "apt-get install "+debianPackage, program)
}

// A Program makes commands that run one build of larpledger. [Command] is the Program for this machine.
type Program func(tb testing.TB, args ...string) *exec.Cmd

// Command returns a command that runs the binary. The process is killed when the test ends.
func Command(tb testing.TB, args ...string) *exec.Cmd {
	tb.Helper()
	binary, err := build()
	if err != nil {
		tb.Fatalf("building larpledger: %v", err)
	}
	cmd := exec.CommandContext(tb.Context(), binary, args...)
	cmd.Env = append(environment(), failOnRace(tb))
	return cmd
}

// environment returns this process's environment, without any settings for larpledger.
func environment() []string {
	return slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "LARPLEDGER_") })
}

// A Result is how a command ended.
type Result struct {
	Exit           int
	Stdout, Stderr string

	t    testing.TB
	args []string
}

// Run runs a command to its end.
func Run(tb testing.TB, args ...string) Result {
	tb.Helper()
	return Program(Command).Run(tb, args...)
}

// Run is like the function [Run].
func (p Program) Run(tb testing.TB, args ...string) Result {
	tb.Helper()
	var stdout, stderr bytes.Buffer
	cmd := p(tb, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Start(); err != nil {
		tb.Fatal(err)
	}
	defer time.AfterFunc(testkit.Timeout, func() { _ = cmd.Process.Kill() }).Stop()
	_ = cmd.Wait() // the exit code reports any failure
	return Result{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String(), tb, args}
}

// Want fails the test unless the command exited with this code, and printed every text in says.
func (r Result) Want(exit int, says ...string) Result {
	r.t.Helper()
	if r.Exit != exit || slices.ContainsFunc(says, func(text string) bool { return !strings.Contains(r.Stdout+r.Stderr, text) }) {
		r.t.Fatalf("larpledger %.500s\nexited with %d, want %d and the words %q:\n%.2000s%.2000s",
			strings.Join(r.args, " "), r.Exit, exit, says, r.Stdout, r.Stderr)
	}
	return r
}
