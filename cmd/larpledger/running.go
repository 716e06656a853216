package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"larpledger/events/durable"
	"larpledger/events/host"
	"larpledger/events/store"
)

// A second double click uses these two files in the data folder to find the first one's server.
const (
	// startLockFile is locked from a double click until its server answers.
	startLockFile = "launch.lock"
	// addressFile holds the URL of the folder's server, while that server answers.
	addressFile = "running-at"
)

const (
	// addressFileWait is how long a server that holds the data folder has to finish starting or stopping.
	addressFileWait = 15 * time.Second
	retryEvery      = 100 * time.Millisecond
)

// lockStart waits until no other double click is starting a server on the data folder.
// It is safe to call unlock twice.
func lockStart(ctx context.Context, dir string) (unlock func(), err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("making the data folder: %w", err)
	}
	lock := flock.New(filepath.Join(dir, startLockFile))
	if _, err := lock.TryLockContext(ctx, retryEvery); err != nil {
		return nil, fmt.Errorf("locking the data folder: %w", err)
	}
	return func() { lock.Close() }, nil
}

// findRunning returns the URL of a data folder's server, or "" if no server has the folder.
func findRunning(ctx context.Context, dir string) (string, error) {
	for deadline := time.Now().Add(addressFileWait); store.InUse(dir); {
		if url, _ := os.ReadFile(filepath.Join(dir, addressFile)); len(url) > 0 { // if the file is missing, look again
			return string(url), nil
		}
		if time.Now().After(deadline) {
			return "", fmt.Errorf("the games in %s are open in another larpledger, which may be an older one: close its window, and start this one again", dir)
		}
		if !host.Pause(ctx, retryEvery) {
			return "", ctx.Err()
		}
	}
	return "", nil
}

// writeAddressFile tells later double clicks where this server answers. A killed server leaves
// the file behind, which does no harm: the file is read only while a server holds the folder.
func (s *instance) writeAddressFile() {
	if s.Engine.Store.HasDataDir() {
		// The error is ignored so that the games can still be read when the disk is full.
		_ = os.WriteFile(filepath.Join(s.flags.Data, addressFile), []byte(s.localURL()), 0o600)
	}
}

func (s *instance) removeAddressFile() {
	if s.Engine.Store.HasDataDir() {
		_ = durable.Remove(context.Background(), filepath.Join(s.flags.Data, addressFile))
	}
}
