package proctest

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"larpledger/ops/testkit"
)

// Go needs this Windows 10 library, which Wine 8 lacks. This definition forwards its one function to an older equivalent.
const randomLibrary = `LIBRARY bcryptprimitives
EXPORTS ProcessPrng = advapi32.SystemFunction036
`

// Wine 8 also lacks Windows 10's way to delete a file, and returns an error that Go does not expect.
// This file is added to the build, so that Go always deletes in the older way, as it does on a FAT32 stick.
const olderDeletion = `package main

import _ "unsafe"

//go:linkname deleteatFallback internal/syscall/windows.TestDeleteatFallback
var deleteatFallback bool

func init() { deleteatFallback = true }
`

// A Windows is a fresh Windows under Wine, with the Windows build of larpledger.
type Windows struct {
	Program
	t      testing.TB
	prefix string
}

// Wine starts a Windows that lasts until the test ends. sticks are the lower-case letters of its empty drives.
// If Wine is not installed the test is skipped or, with CI=true, fails.
func Wine(tb testing.TB, sticks ...string) Windows {
	tb.Helper()
	if testing.Short() || runtime.GOOS+"/"+runtime.GOARCH != "linux/amd64" {
		tb.Skip("Wine is for linux/amd64, and too slow for -short")
	}
	const linker = "x86_64-w64-mingw32-ld"
	Need(tb, "wine", "wine wine64")
	Need(tb, linker, "binutils-mingw-w64-x86-64")

	w := Windows{t: tb, prefix: tb.TempDir()}
	tb.Cleanup(func() {
		_ = w.command("wineserver", "--kill").Run() // this fails if no wineserver is running
		w.run("wineserver", "--wait")
	})
	w.run("wine", "wineboot", "--init")
	w.run("wineserver", "--wait") // wineserver lists the drives only as it starts
	w.plugIn(sticks)
	// Wine's services are started now and kept running. Started by a later command, they would hold its output open.
	w.run("wineserver", "--persistent")
	// In place of a browser, a command appends each URL to a file.
	w.run("wine", "reg", "delete", `HKCR\http`, "/f")
	w.run("wine", "reg", "add", `HKCR\http\shell\open\command`, "/ve", "/d", `C:\windows\system32\cmd.exe /c >>C:\opened echo %1`)

	w.run(linker, "--shared", "--entry=0", "-o", filepath.Join(w.Drive("c"), "windows/system32/bcryptprimitives.dll"), w.write("random.def", randomLibrary))
	binary := w.build()
	w.Program = func(tb testing.TB, args ...string) *exec.Cmd {
		tb.Helper()
		cmd := exec.CommandContext(tb.Context(), "wine", append([]string{binary}, args...)...)
		cmd.Dir, cmd.Env = w.Drive("c"), w.environment()
		return cmd
	}
	return w
}

func (w Windows) build() (binary string) {
	w.t.Helper()
	module, err := noteSources()
	if err != nil {
		w.t.Fatal(err)
	}
	overlay := fmt.Sprintf(`{"Replace": {%q: %q}}`, filepath.Join(module, "cmd/larpledger/wine.go"), w.write("wine.go", olderDeletion))
	binary = filepath.Join(w.Drive("c"), "larpledger.exe")
	w.run("env", "GOOS=windows", "CGO_ENABLED=0", "go", "build", "-buildvcs=false", "-ldflags=-s -checklinkname=0",
		"-overlay", w.write("overlay.json", overlay), "-o", binary, mainPackage)
	return binary
}

func (w Windows) write(name, text string) (path string) {
	w.t.Helper()
	path = filepath.Join(w.prefix, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		w.t.Fatal(err)
	}
	return path
}

// plugIn adds drives. It also removes Z:, which Wine maps to this machine's whole file system.
func (w Windows) plugIn(letters []string) {
	w.t.Helper()
	link := func(letter string) string { return filepath.Join(w.prefix, "dosdevices", letter+":") }
	err := os.Remove(link("z"))
	for _, letter := range letters {
		err = errors.Join(err, os.Mkdir(w.Drive(letter), 0o700), os.Symlink(w.Drive(letter), link(letter)))
	}
	if err != nil {
		w.t.Fatal(err)
	}
}

// Drive returns the folder that holds a drive.
func (w Windows) Drive(letter string) string { return filepath.Join(w.prefix, "drive_"+letter) }

// Opened returns the links that programs have opened in the user's browser.
func (w Windows) Opened() []string {
	links, _ := os.ReadFile(filepath.Join(w.Drive("c"), "opened")) // a missing file means no links yet
	return strings.Fields(string(links))
}

// HoldFileIn has another program keep a file in dir open for a while, as a virus scanner does.
func (w Windows) HoldFileIn(tb testing.TB, dir string, while time.Duration) {
	tb.Helper()
	cmd := w.command("wine", "cmd", "/c", "pause>held")
	cmd.Dir = dir
	keys, err := cmd.StdinPipe()
	if err := cmp.Or(err, cmd.Start()); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _, _ = keys.Close(), cmd.Wait() }) // it only matters that the program ends
	testkit.Eventually(tb, "the file is open", func() bool {
		_, err := os.Stat(filepath.Join(dir, "held"))
		return err == nil
	})
	time.AfterFunc(while, func() { keys.Close() })
}

// The overrides keep Wine from fetching .NET and a browser, and from adding to the user's menus.
func (w Windows) environment() []string {
	return append(environment(), "WINEPREFIX="+w.prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=",
		"DISPLAY=", "BROWSER=", "LC_ALL=C.UTF-8")
}

func (w Windows) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = w.environment()
	return cmd
}

// run sends a program's output to a file, since a pipe would stay open in the services that it starts.
func (w Windows) run(program string, args ...string) {
	w.t.Helper()
	output, err := os.Create(filepath.Join(w.prefix, "output"))
	if err != nil {
		w.t.Fatal(err)
	}
	defer output.Close()
	cmd := w.command(program, args...)
	cmd.Stdout, cmd.Stderr = output, output
	if err := cmd.Run(); err != nil {
		said, _ := os.ReadFile(output.Name()) // the test fails even if the output cannot be read
		w.t.Fatalf("%s: %v\n%s", cmd, err, said)
	}
}
