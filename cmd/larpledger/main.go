// Larpledger keeps the ledger of a live-action role-playing game.
//
// It exits with 0 for success, 1 for a failure or a failed check, and 2 for a
// wrong call. Results go to standard output, and all else to standard error.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	_ "time/tzdata" // Windows has no zone database of its own

	"github.com/alecthomas/kong"
)

// The exit codes.
const (
	exitFailed    = 1
	exitWrongCall = 2
)

type commands struct {
	Version kong.VersionFlag `help:"Print the version." env:"-"`

	Start       startCommand       `cmd:"" default:"1" help:"Run the server, and open its pages as the admin. This is what no arguments do."`
	Serve       serveCommand       `cmd:"" help:"Run the server."`
	Demo        demoCommand        `cmd:"" help:"Serve a sample convention to try things on."`
	Verify      verifyCommand      `cmd:"" help:"Check an export: its chain, its results, its draws and any receipts."`
	Replay      replayCommand      `cmd:"" help:"Print the characters in an export."`
	Review      reviewCommand      `cmd:"" help:"Serve the audit pages for an export, on this computer only."`
	Export      exportCommand      `cmd:"" help:"Download a game's ledger file from a running server."`
	Import      importCommand      `cmd:"" help:"Send a spreadsheet to a running server."`
	Certificate certificateCommand `cmd:"" help:"Save a running server's certificate, for --server-cert."`
	Restore     restoreCommand     `cmd:"" help:"Rebuild the games from a backup."`
}

func main() {
	code, err := run()
	if err != nil {
		fmt.Fprintf(os.Stderr, "larpledger: %v\n", err)
		if len(os.Args) == 1 && !errors.Is(err, context.Canceled) {
			keepOnScreen(err)
		}
	}
	os.Exit(code)
}

func run() (code int, err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the program at once

	call, err := newParser(ctx).Parse(os.Args[1:])
	if err != nil {
		return exitWrongCall, fmt.Errorf("%w\nRun “larpledger --help” to see how it is called", err)
	}
	if err := call.Run(); err != nil {
		return exitFailed, err
	}
	return 0, nil
}

func newParser(ctx context.Context) *kong.Kong {
	return kong.Must(new(commands),
		kong.Name("larpledger"),
		kong.Description("Keeps the ledger of a live-action role-playing game. To begin, run it with no arguments."),
		kong.DefaultEnvars("LARPLEDGER"),
		kong.Vars{"version": versionLine(), "data": defaultDataDir()},
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(slog.New(slog.NewTextHandler(os.Stderr, nil))),
		kong.PostBuild(hideClusterFlags),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	)
}
