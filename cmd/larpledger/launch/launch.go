package launch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"larpledger/api/pages"
	"larpledger/api/ticket"
	"larpledger/cmd/larpledger/desktop"
	"larpledger/events/durable"
	"larpledger/events/host"
	"larpledger/events/store"
)

const (
	// launchLock is held from a double click until its server answers, so that the next one finds it.
	launchLock = "launch.lock"
	// signpost is a file in the data folder that says where its server answers, while it does.
	signpost = "running-at"

	// signpostWait is how long a server that holds the folder has to finish starting, or stopping.
	signpostWait = 15 * time.Second
	lookEvery    = 100 * time.Millisecond
)

// Launch is [Serve] for a double click. It finds a free port, opens the admin's
// browser, and keeps the laptop awake while a game is open. If the data folder
// has a server already, it opens that one's pages and returns.
func Launch(ctx context.Context, options Options) error {
	if options.Store.URLs != "" {
		return errors.New("a cluster's server is started with “larpledger serve”")
	}
	defer desktop.KeepConsoleMoving()()
	options.uptime, options.launched = host.Uptime, true
	unlock, err := takeTurn(ctx, options.Store.Dir)
	if err != nil {
		return err
	}
	defer unlock()
	url, err := findRunning(ctx, options.Store.Dir)
	if err != nil {
		return err
	}
	if url != "" {
		unlock()
		fmt.Fprintf(options.Out, "larpledger is running already, at %s\n", url)
		return browse(options.Store.Dir, url)
	}
	n, err := startOnFreePort(ctx, options)
	if err != nil {
		return err
	}
	defer n.close()
	unlock()
	return n.run(ctx, n.greetAdmin, n.openBrowser, n.keepAwake)
}

// takeTurn waits for any other launch on a data folder. Its unlock may be called twice.
func takeTurn(ctx context.Context, dir string) (unlock func(), err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("making the data folder: %w", err)
	}
	lock := flock.New(filepath.Join(dir, launchLock))
	if _, err := lock.TryLockContext(ctx, lookEvery); err != nil {
		return nil, fmt.Errorf("locking the data folder: %w", err)
	}
	return func() { lock.Close() }, nil
}

// findRunning returns where a data folder's server answers, or "" if it has none.
func findRunning(ctx context.Context, dir string) (string, error) {
	for deadline := time.Now().Add(signpostWait); store.InUse(dir); {
		if url, _ := os.ReadFile(filepath.Join(dir, signpost)); len(url) > 0 { // without one, it waits
			return string(url), nil
		}
		if time.Now().After(deadline) {
			return "", fmt.Errorf("the games in %s are open in another larpledger, which may be an older one: close its window, and start this one again", dir)
		}
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case <-time.After(lookEvery):
		}
	}
	return "", nil
}

// putUpSignpost tells later launches where n answers. A killed server's is left, and counts for nothing without its lock.
func (n *node) putUpSignpost() (takeDown func()) {
	if !n.Engine.Store.HasDataDir() {
		return func() {}
	}
	path := filepath.Join(n.options.Store.Dir, signpost)
	_ = os.WriteFile(path, []byte(n.localURL()), 0o600) // a full disk must not keep the games from being read
	return func() { _ = durable.Remove(context.Background(), path) }
}

// localURL is n's address for the laptop itself. It stays the same from one wifi to the next, and so do its cookies.
func (n *node) localURL() string {
	own := n.here.Own()
	return own[len(own)-1]
}

func (n *node) openBrowser(context.Context) {
	if err := browse(n.options.Store.Dir, n.localURL()); err != nil {
		fmt.Fprintf(n.options.Out, "\nlarpledger is running, but %v\n", err)
	}
}

// browse opens the admin's first page on the server of a data folder.
func browse(dir, url string) error {
	once, err := ticket.Folder(dir).Issue()
	if err != nil {
		// A full disk, say. The browser is likely to hold the admin's login from last time.
		return errors.Join(fmt.Errorf("the browser could not be logged in: %w", err), desktop.Browse(url))
	}
	link := url + pages.LoginPath(once)
	if err := desktop.Browse(link); err != nil {
		return fmt.Errorf("no browser could be opened (%w). Open one on this laptop, and go to\n\n  %s", err, link)
	}
	return nil
}
