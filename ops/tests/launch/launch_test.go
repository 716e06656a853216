//go:build unix

// Package launch tests the real binary as a double click runs it: with no arguments.
package launch

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"larpledger/ops/testkit"
	"larpledger/ops/testkit/pagetest"
	"larpledger/ops/testkit/proctest"
)

func TestMain(m *testing.M) { proctest.Main(m) }

// A laptop is a home folder. Scripts in it stand in for the browser, and for the programs that keep a laptop awake.
type laptop struct {
	t      *testing.T
	home   string
	listen string
}

func newLaptop(t *testing.T) *laptop {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds and runs the binary")
	}
	t.Parallel()
	l := &laptop{t, t.TempDir(), "127.0.0.1:0"}
	l.install("browser", `echo "$1" >>"$HOME/opened"`)
	for _, name := range []string{"systemd-inhibit", "caffeinate"} {
		l.install(name, `echo awake >"$HOME/state"; cat; echo sleepy >"$HOME/state"`)
	}
	return l
}

func (l *laptop) path(name string) string { return filepath.Join(l.home, name) }

func (l *laptop) install(name, script string) {
	l.t.Helper()
	if err := os.WriteFile(l.path(name), []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
		l.t.Fatal(err)
	}
}

func (l *laptop) read(name string) string {
	text, _ := os.ReadFile(l.path(name)) // a missing file means no text yet
	return string(text)
}

func (l *laptop) await(name, text string) {
	l.t.Helper()
	testkit.Eventually(l.t, name+" has "+text, func() bool { return strings.Contains(l.read(name), text) })
}

func (l *laptop) click(args ...string) *exec.Cmd {
	l.t.Helper()
	cmd := proctest.Command(l.t, args...)
	cmd.Env = append(cmd.Env, "HOME="+l.home, "TMPDIR="+l.home, "BROWSER="+l.path("browser"), "PATH="+l.home+":"+os.Getenv("PATH"), "LARPLEDGER_LISTEN="+l.listen)
	return l.start(cmd)
}

// start runs the program in a new working folder. What it prints is added to the file "window".
func (l *laptop) start(cmd *exec.Cmd) *exec.Cmd {
	l.t.Helper()
	window, err := os.OpenFile(l.path("window"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		l.t.Fatal(err)
	}
	defer window.Close()
	cmd.Dir, cmd.Stdout, cmd.Stderr = l.t.TempDir(), window, window
	if err := cmd.Start(); err != nil {
		l.t.Fatal(err)
	}
	l.t.Cleanup(func() { _ = cmd.Wait() }) // the process is killed when the test ends
	return cmd
}

// opened waits for the nth page that the browser is told to open.
func (l *laptop) opened(n int) (origin, ticket string) {
	l.t.Helper()
	testkit.Eventually(l.t, "the browser opens", func() bool { return strings.Count(l.read("opened"), "\n") >= n })
	origin, ticket, _ = strings.Cut(strings.Fields(l.read("opened"))[n-1], "/login#")
	return origin, ticket
}

func (l *laptop) closeWindow(cmd *exec.Cmd) {
	l.t.Helper()
	if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
		l.t.Fatal(err)
	}
	if err := cmd.Wait(); err != nil {
		l.t.Fatalf("%v after:\n%s", err, l.read("window"))
	}
}

func makeGame(b pagetest.Browser) {
	b.Want(b.Send("/new", url.Values{"name": {"Harbour Con"}, "id": {"con"}, "gm": {"Ann"}, "ruleset": {"flip"}, "timezone": {"UTC"}}), http.StatusSeeOther, "")
}

func TestADoubleClickLogsTheAdminInByALinkThatWorksOnce(t *testing.T) {
	l := newLaptop(t)
	first := l.click()
	origin, ticket := l.opened(1)
	stranger, login := pagetest.NewBrowser(t, origin), url.Values{"token": {ticket}}
	stranger.Want(stranger.Send("/login", login, "X-Forwarded-For", "192.0.2.7"), http.StatusUnauthorized, "only on the laptop")
	admin := pagetest.NewBrowser(t, origin, ticket)
	makeGame(admin)
	stranger.Want(stranger.Send("/login", login), http.StatusUnauthorized, "works once")
	admin.Want(admin.Send("/login", login), http.StatusSeeOther, "")
	if got := testkit.NewClient(t, origin, ticket).Get("/api/v1/games").Status; got != http.StatusUnauthorized {
		t.Errorf("as a token, the link's secret gets %d", got)
	}
	l.closeWindow(first)

	// From another working folder, "serve" finds the same games, and a double click finds that server.
	l.click("serve")
	testkit.Eventually(t, "it serves", func() bool { return strings.Count(l.read("window"), "Ctrl-C") == 2 })
	if err := l.click().Wait(); err != nil {
		t.Fatal(err)
	}
	origin, ticket = l.opened(2)
	admin = pagetest.NewBrowser(t, origin, ticket)
	admin.Want(admin.Send("/", nil), http.StatusOK, "Harbour Con")
	if opened := l.read("opened"); strings.Count(opened, "\n") != 2 {
		t.Errorf("serve must open no browser, but these were opened:\n%s", opened)
	}
}

func TestImpatientClicksMakeOneServerAlsoAfterACrash(t *testing.T) {
	l := newLaptop(t)
	crashed := l.click()
	l.opened(1)
	_ = crashed.Process.Kill() // the process has just opened the browser, so it is running
	_ = crashed.Wait()
	for range 3 {
		l.click()
	}
	want, _ := l.opened(4)
	for n := 2; n <= 4; n++ {
		origin, ticket := l.opened(n)
		if pagetest.NewBrowser(t, origin, ticket); origin != want {
			t.Errorf("one click opened %s, and another %s", origin, want)
		}
	}
	if window := l.read("window"); strings.Count(window, "running already") != 2 {
		t.Errorf("the windows say:\n%s", window)
	}
}

func TestATakenPortIsPassedOverAndAPrintedOneKept(t *testing.T) {
	l := newLaptop(t)
	other := proctest.TakePort(t)
	l.listen = other.Addr().String()
	first := l.click()
	origin, ticket := l.opened(1)
	l.await("window", fmt.Sprintf("Port %d is taken", other.Addr().(*net.TCPAddr).Port))
	admin := pagetest.NewBrowser(t, origin, ticket)
	makeGame(admin)
	admin.Want(admin.Send("/g/con/print/address", url.Values{"address": {origin}}), http.StatusSeeOther, "")
	l.closeWindow(first)

	other.Close()
	l.click()
	if now, _ := l.opened(2); now != origin {
		t.Errorf("the slips have %s, but it now serves at %s", origin, now)
	}
}

func TestTheLaptopStaysAwakeWhileAGameIsOpen(t *testing.T) {
	l := newLaptop(t)
	server := l.click()
	origin, ticket := l.opened(1)
	admin := pagetest.NewBrowser(t, origin, ticket)
	if l.read("state") != "" {
		t.Error("it is kept awake with no game")
	}
	makeGame(admin)
	l.await("state", "awake")
	_, rest, _ := strings.Cut(l.read("window"), "/login#")
	game := testkit.NewClient(t, origin, strings.Fields(rest)[0])
	game.Post("/api/v1/games/con/close", `{}`).Want(http.StatusCreated)
	l.await("state", "sleepy")
	game.Post("/api/v1/games/con/reopen", `{}`).Want(http.StatusCreated)
	l.await("state", "awake")
	_ = server.Process.Kill() // the process is keeping the laptop awake, so it is running
	l.await("state", "sleepy")
}

func TestItServesOnWithNoBrowserAndNoWayToStayAwake(t *testing.T) {
	l := newLaptop(t)
	for _, name := range []string{"browser", "systemd-inhibit", "caffeinate"} {
		l.install(name, "exit 3")
	}
	l.click()
	l.await("window", "no browser could be opened")
	words := strings.Fields(l.read("window"))
	origin, ticket, _ := strings.Cut(words[len(words)-1], "/login#")
	makeGame(pagetest.NewBrowser(t, origin, ticket))
	l.await("window", "turn off sleep in its settings")
}

func TestWithNoTerminalTheBrowserSaysWhyItCannotStart(t *testing.T) {
	l := newLaptop(t)
	l.install("larpledger-data", "a file is in the folder's place")
	failed := l.click()
	if _ = failed.Wait(); failed.ProcessState.ExitCode() != 1 {
		t.Errorf("it ended with %v", failed.ProcessState)
	}
	page, _ := l.opened(1)
	if text := l.read(filepath.Base(page)); !strings.Contains(text, "making the data folder") {
		t.Errorf("%s says %q", page, text)
	}
}

func TestExportSavesAWholeFileOrLeavesTheOldOne(t *testing.T) {
	l := newLaptop(t)
	server := proctest.Serve(t)
	makeGame(pagetest.NewBrowser(t, server.URL, server.Token))
	export := func(game string, flags ...string) proctest.Result {
		return proctest.Run(t, append([]string{"export", game, "--server", server.URL, "--token", server.Token}, flags...)...)
	}
	want := export("con").Want(0).Stdout
	if printed := export("con", "--output", l.path("con.jsonl")).Want(0).Stdout; printed != "" || l.read("con.jsonl") != want {
		t.Errorf("it printed %q, and saved %q", printed, l.read("con.jsonl"))
	}
	export("no-such", "--output", l.path("con.jsonl")).Want(1)
	export("con", "--output", l.home).Want(1, "is not a file")
	export("con", "--output", l.path("no-such/con.jsonl")).Want(1, "cannot write")
	if drafts, _ := filepath.Glob(l.path(".*")); l.read("con.jsonl") != want || len(drafts) > 0 {
		t.Errorf("a failure left %q and %q", l.read("con.jsonl"), drafts)
	}
}
