// Package backup keeps a copy of a store in a folder, and reads one back.
//
// Format 1 is kept for ever. It asks no more of a file system than FAT has:
//
//	larpledger-backup.json   {"v":1,"store":ID}
//	NAME.secret              a secret of the server's, such as admin-token
//	game-ID/ledger.jsonl     a game's ledger file, which is only added to
//	game-ID/NAME.secret      a secret of that game's, such as login or seed.0
//
// A secret's file is the hex SHA-256 of its value, a line end, and the value.
// Each has a file to itself, so that the keys are written once and never put at
// risk by a change to the real names.
package backup

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"strings"

	"github.com/go-json-experiment/json"

	"larpledger/events/host"
	"larpledger/events/secrets"
)

const (
	format       = 1
	manifestFile = "larpledger-backup.json"
	ledgerFile   = "ledger.jsonl"
	gamePrefix   = "game-" // "con" alone is a name that Windows forbids
	secretSuffix = ".secret"
	draftSuffix  = ".new"
)

type manifest struct {
	V     int    `json:"v"`
	Store string `json:"store"`
}

func readManifest(root *os.Root) (m manifest, err error) {
	text, err := root.ReadFile(manifestFile)
	if err != nil {
		return m, err
	}
	err = json.Unmarshal(text, &m)
	// Report an unknown version before a parse error: a later format may not parse.
	switch {
	case m.V > format:
		return m, fmt.Errorf("the backup needs a newer larpledger: it has format %d, and this one knows format %d", m.V, format)
	case err != nil || m.V != format || m.Store == "":
		return m, fmt.Errorf("%s is %w", manifestFile, errDamaged)
	}
	return m, nil
}

func writeManifest(root *os.Root, store string) error {
	text, err := json.Marshal(manifest{format, store})
	if err != nil {
		return err
	}
	return replace(root, manifestFile, append(text, '\n'))
}

var errDamaged = errors.New("damaged")

func folderOf(game string) string {
	if game == "" {
		return "."
	}
	return gamePrefix + game
}

func ledgerPath(game string) string { return path.Join(folderOf(game), ledgerFile) }

func secretPath(key string) string {
	game, name := secrets.SplitKey(key)
	return path.Join(folderOf(game), url.PathEscape(name)+secretSuffix)
}

// keyOfFile is the inverse of secretPath. It also takes the name of a draft.
func keyOfFile(game, file string) (key string, ok bool) {
	escaped, ok := strings.CutSuffix(strings.TrimSuffix(file, draftSuffix), secretSuffix)
	name, err := url.PathUnescape(escaped)
	return secrets.JoinKey(game, name), ok && err == nil && !strings.HasPrefix(file, ".") // macOS leaves ._ files on a stick
}

// withChecksum returns the text of a secret's file.
func withChecksum(value []byte) []byte {
	return fmt.Appendf(nil, "%x\n%s", sha256.Sum256(value), value)
}

// readSecret falls back on the draft, because FAT can be cut off halfway through a rename.
func readSecret(root *os.Root, key string) ([]byte, error) {
	for _, file := range []string{secretPath(key), secretPath(key) + draftSuffix} {
		text, _ := root.ReadFile(file) // one that cannot be read fails the check
		if _, value, _ := bytes.Cut(text, []byte("\n")); bytes.Equal(text, withChecksum(value)) {
			return value, nil
		}
	}
	return nil, fmt.Errorf("%s is %w", secretPath(key), errDamaged)
}

// replace writes a file by way of a draft, unless it has that text already.
func replace(root *os.Root, file string, text []byte) error {
	draft := file + draftSuffix
	if old, err := root.ReadFile(file); err == nil && bytes.Equal(old, text) {
		// A draft that was left behind may hold a name that has since been erased.
		if err := root.Remove(draft); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	f, err := root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = f.Write(text)
	if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
		return err
	}
	if err := root.Rename(draft, file); err != nil {
		return err
	}
	host.SyncFolder(root.Name(), path.Dir(file))
	return nil
}
