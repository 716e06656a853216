package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"golang.org/x/term"

	"larpledger/cmd/larpledger/launch"
)

// startCommand is what a double click runs.
type startCommand struct{ serveCommand }

func (c *startCommand) Run(ctx context.Context, log *slog.Logger) error {
	if here, _ := filepath.Abs(dataFolder); !filepath.IsAbs(defaultDataDir()) && c.Data == here {
		return errors.New("this user has no home folder to keep the games in: set LARPLEDGER_DATA to a folder")
	}
	// Closing the terminal's window is how most people will stop it.
	if !signal.Ignored(syscall.SIGHUP) {
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer stop()
	}
	limitHeadroom()
	return launch.Launch(ctx, c.options(log))
}

// keepOnScreen lets a failure be read after a double click, whose window goes with the program.
func keepOnScreen(failure error) {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		fmt.Fprintln(os.Stderr, "\nPress Enter to close this window.")
		_, _ = bufio.NewReader(os.Stdin).ReadString('\n') // whatever ends the wait will do
	} else if !term.IsTerminal(int(os.Stderr.Fd())) {
		_ = launch.ShowFailure(failure) // there is nowhere left to tell of it
	}
}
