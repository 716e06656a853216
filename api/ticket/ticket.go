// Package ticket lets whoever can write to the data folder log a browser in as the
// admin, once. A link to a browser ends up in the list of processes and in its
// history, where the admin's own token must not be.
//
// A ticket is an empty file that is named for its hash. So any process can issue
// one, and removing the file is what makes it count only once.
package ticket

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	prefix = "ticket-"
	// life leaves time to choose a browser, on a laptop that has never opened one.
	life = 5 * time.Minute
)

// A Folder is a data folder, as the place of its tickets. The zero Folder redeems none.
type Folder string

// Is reports whether a token has the form of a ticket.
func Is(token string) bool { return strings.HasPrefix(token, prefix) }

// Issue returns a new ticket.
func (b Folder) Issue() (string, error) {
	if err := os.MkdirAll(b.dir(), 0o700); err != nil {
		return "", err
	}
	b.sweep()
	ticket := prefix + rand.Text()
	return ticket, os.WriteFile(b.path(ticket), nil, 0o600)
}

// Redeem reports whether a ticket was good. It then no longer is.
func (b Folder) Redeem(ticket string) bool {
	if b == "" {
		return false
	}
	b.sweep()
	return os.Remove(b.path(ticket)) == nil
}

// sweep removes the tickets that have expired.
func (b Folder) sweep() {
	files, _ := os.ReadDir(b.dir()) // no folder is no tickets
	for _, file := range files {
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()).Abs() > life {
			_ = os.Remove(filepath.Join(b.dir(), file.Name())) // one that cannot be removed cannot be redeemed
		}
	}
}

func (b Folder) dir() string { return filepath.Join(string(b), "tickets") }

func (b Folder) path(ticket string) string {
	return filepath.Join(b.dir(), fmt.Sprintf("%x", sha256.Sum256([]byte(ticket))))
}
