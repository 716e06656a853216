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
	"time"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"larpledger/api/pages"
	"larpledger/api/server"
	"larpledger/api/ticket"
	"larpledger/api/venue"
	"larpledger/cmd/larpledger/desktop"
	"larpledger/events/host"
)

// startCommand is what a double click runs. It serves as serveCommand does, but also finds a free port,
// opens the admin's browser, offers the sample game, and keeps the laptop awake while a game is open. If the data folder
// has a server already, it only opens that server's pages.
type startCommand struct{ serveCommand }

// hideClusterFlags keeps the cluster's flags out of start's help. Start still reads them, so that with
// LARPLEDGER_NATS set it refuses to run, and does not begin an empty ledger beside the cluster's.
func hideClusterFlags(parser *kong.Kong) error {
	for _, flag := range parser.Model.DefaultCmd.Flags {
		flag.Hidden = flag.Hidden || flag.Group != nil && flag.Group.Key == "For a cluster:"
	}
	return nil
}

func (c *startCommand) Run(ctx context.Context, log *slog.Logger) error {
	if here, _ := filepath.Abs(dataFolder); !filepath.IsAbs(defaultDataDir()) && c.Data == here {
		return errors.New("this user has no home folder to keep the games in: set LARPLEDGER_DATA to a folder")
	}
	if c.NATS != "" {
		return errors.New("a cluster's server is started with “larpledger serve”")
	}
	// Closing the terminal's window is how most people will stop the server.
	if !signal.Ignored(syscall.SIGHUP) {
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer stop()
	}
	tuneCollector()
	defer desktop.DisableQuickEdit()()

	unlock, err := lockStart(ctx, c.Data)
	if err != nil {
		return err
	}
	defer unlock()
	url, err := findRunning(ctx, c.Data)
	if err != nil {
		return err
	}
	if url != "" {
		unlock()
		fmt.Printf("larpledger is running already, at %s\n", url)
		return browseAsAdmin(c.Data, url)
	}
	offered := newSample(ctx, log)
	defer offered.close()
	s, err := c.openOnFreePort(ctx, server.Config{Log: log, Clock: time.Now, Uptime: host.Uptime, Venue: venue.Here{Launched: true}, Sample: offered})
	if err != nil {
		return err
	}
	defer s.close()
	offered.beside = s
	unlock()
	return s.serve(ctx, s.greetAdmin, s.openBrowser, s.keepAwake)
}

func (s *instance) openBrowser(context.Context) {
	if err := browseAsAdmin(s.flags.Data, s.localURL()); err != nil {
		fmt.Printf("\nlarpledger is running, but %v\n", err)
	}
}

// browseAsAdmin opens a browser on the data folder's server, with a link that logs the admin in once.
func browseAsAdmin(dir, url string) error {
	once, err := ticket.Folder(dir).Issue()
	if err != nil {
		// The disk may be full. Open the page anyway: the browser probably still has the admin's login.
		return errors.Join(fmt.Errorf("the browser could not be logged in: %w", err), desktop.Browse(url))
	}
	link := url + pages.LoginPath(once)
	if err := desktop.Browse(link); err != nil {
		return fmt.Errorf("no browser could be opened (%w). Open one on this laptop, and go to\n\n  %s", err, link)
	}
	return nil
}

// keepOnScreen lets the user read a failure after a double click, when the window would close with the program.
func keepOnScreen(failure error) {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		fmt.Fprintln(os.Stderr, "\nPress Enter to close this window.")
		_, _ = bufio.NewReader(os.Stdin).ReadString('\n') // a failed read also ends the wait
	} else if !term.IsTerminal(int(os.Stderr.Fd())) {
		_ = desktop.ShowFailure(failure) // if this fails too, there is nowhere left to report it
	}
}
