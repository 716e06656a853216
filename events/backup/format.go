// Package backup keeps a copy of a store in a folder, and reads one back.
//
// Format 1 will always be readable. It works on any file system, including FAT:
//
//	larpledger-backup.json   {"v":1,"store":ID}
//	NAME.secret              a secret of the server's, such as admin-token
//	game-ID/ledger.jsonl     a game's ledger file, which is only added to
//	game-ID/NAME.secret      a secret of that game's, such as login or seed.0
//	deleted-HASH             empty; the game whose first line has this SHA-256 was deleted
//
// A secret's file is the hex SHA-256 of its value, a line end, and the value.
// Each secret has a file to itself, so that login keys and seeds are written
// once, and are never put at risk by a change to the real names.
package backup

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"strings"

	"github.com/go-json-experiment/json"

	"larpledger/events/durable"
	"larpledger/events/secrets"
)

const (
	format       = 1
	manifestFile = "larpledger-backup.json"
	ledgerFile   = "ledger.jsonl"
	gamePrefix   = "game-" // "con" alone is a name that Windows forbids
	secretSuffix = ".secret"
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

func writeManifest(ctx context.Context, root *os.Root, store string) error {
	text, err := json.Marshal(manifest{format, store})
	if err != nil {
		return err
	}
	return replace(ctx, root, manifestFile, append(text, '\n'))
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

// keyOfFile is the inverse of secretPath. It also accepts the name of a secret's draft.
func keyOfFile(game, file string) (key string, ok bool) {
	escaped, ok := strings.CutSuffix(strings.TrimSuffix(file, durable.DraftSuffix), secretSuffix)
	name, err := url.PathUnescape(escaped)
	return secrets.JoinKey(game, name), ok && err == nil && !strings.HasPrefix(file, ".") // macOS leaves ._ files on a stick
}

// withChecksum returns the text of a secret's file.
func withChecksum(value []byte) []byte {
	return fmt.Appendf(nil, "%x\n%s", sha256.Sum256(value), value)
}

// readSecret falls back on the draft, because FAT can be cut off halfway through a rename.
func readSecret(root *os.Root, key string) ([]byte, error) {
	for _, file := range []string{secretPath(key), secretPath(key) + durable.DraftSuffix} {
		text, _ := root.ReadFile(file) // a file that cannot be read fails the checksum
		if _, value, _ := bytes.Cut(text, []byte("\n")); bytes.Equal(text, withChecksum(value)) {
			return value, nil
		}
	}
	return nil, fmt.Errorf("%s is %w", secretPath(key), errDamaged)
}

// replace writes a file durably, unless the file has that text already.
func replace(ctx context.Context, root *os.Root, file string, text []byte) error {
	if old, err := root.ReadFile(file); err != nil || !bytes.Equal(old, text) {
		return durable.In(root).WriteFile(ctx, file, text)
	}
	// A draft that was left behind may hold a real name that has since been erased.
	if err := durable.In(root).Remove(ctx, file+durable.DraftSuffix); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
