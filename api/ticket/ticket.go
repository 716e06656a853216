// Package ticket lets whoever can write to the data folder log a browser in as the
// admin, once. A link that is passed to a browser shows in the list of processes and
// in the browser's history, so it holds a ticket and not the admin's own token.
//
// A ticket is kept as an empty file, whose name is the ticket's hash. So any process can
// issue a ticket, and only the one request that removes the file is logged in.
package ticket

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"larpledger/events/durable"
)

const (
	prefix = "ticket-"
	// lifetime leaves time to choose a browser, on a laptop that has never opened one.
	lifetime = 5 * time.Minute
)

// A Folder is the path of the data folder that holds the tickets. The zero Folder redeems no ticket.
type Folder string

// Is reports whether a token has the form of a ticket.
func Is(token string) bool { return strings.HasPrefix(token, prefix) }

// Issue returns a new ticket.
func (f Folder) Issue() (string, error) {
	if err := os.MkdirAll(f.dir(), 0o700); err != nil {
		return "", err
	}
	f.sweep()
	ticket := prefix + rand.Text()
	return ticket, os.WriteFile(f.path(ticket), nil, 0o600)
}

// Redeem reports whether a ticket is valid, and uses it up.
func (f Folder) Redeem(ticket string) bool {
	if f == "" {
		return false
	}
	f.sweep()
	return durable.Remove(context.Background(), f.path(ticket)) == nil
}

// sweep removes the tickets that have expired.
func (f Folder) sweep() {
	files, _ := os.ReadDir(f.dir()) // without the folder there are no tickets
	for _, file := range files {
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()).Abs() > lifetime {
			_ = durable.At(f.dir()).Remove(context.Background(), file.Name()) // a ticket that cannot be removed cannot be redeemed either
		}
	}
}

func (f Folder) dir() string { return filepath.Join(string(f), "tickets") }

func (f Folder) path(ticket string) string {
	return filepath.Join(f.dir(), fmt.Sprintf("%x", sha256.Sum256([]byte(ticket))))
}
