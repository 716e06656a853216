// Package backup keeps a copy of a store in a folder, and reads one back.
//
// Format 2 works on any file system, including FAT:
//
//	larpledger-backup.json    {"v":2,"store":ID,"key":ID}
//	recovery-key.age          the key, encrypted with the recovery code
//	NAME.secret.age           a secret of the server's, such as admin-token, encrypted to the key
//	game-ID/ledger.jsonl      a game's ledger file, which is only added to
//	game-ID/NAME.secret.age   a secret of that game's, such as login or seed.0
//	deleted-HASH              empty; the game whose first line has this SHA-256 was deleted
//
// Each secret has a file to itself, so that login keys and seeds are written
// once, and are never put at risk by a change to the real names.
//
// Format 1 will always be readable. It has no key, and a secret's file is NAME.secret:
// the hex SHA-256 of its value, a line end, and the value. Such a backup is kept up to
// date in format 1 until the admin has the recovery code, and is then converted.
package backup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/go-json-experiment/json"

	"larpledger/events/durable"
)

const (
	plainFormat     = 1
	encryptedFormat = 2

	manifestFile = "larpledger-backup.json"
	keyFile      = "recovery-key.age"
	ledgerFile   = "ledger.jsonl"
	gamePrefix   = "game-" // "con" alone is a name that Windows forbids
)

// A manifest says which format a backup has, and whose backup it is.
type manifest struct {
	V     int    `json:"v"`
	Store string `json:"store"`
	Key   string `json:"key,omitzero"` // the id of the key that its secrets are encrypted to
}

// manifestFor returns the manifest of a new backup.
func manifestFor(store string, key *Key) manifest { return manifest{encryptedFormat, store, key.id()} }

// continuesAs reports whether a store whose new backups get the manifest own can go on with this backup.
func (m manifest) continuesAs(own manifest) bool {
	return m == own || m.V == plainFormat && m.Store == own.Store
}

// readOrDraft reads a file. If the file is missing it reads the file's draft, because FAT can be cut off halfway through a rename.
func readOrDraft[T any](file string, read func(file string) (T, error)) (T, error) {
	value, err := read(file)
	if errors.Is(err, fs.ErrNotExist) {
		if draft, err := read(file + durable.DraftSuffix); err == nil {
			return draft, nil
		}
	}
	return value, err
}

func readManifest(root *os.Root) (manifest, error) {
	return readOrDraft(manifestFile, func(file string) (manifest, error) { return readManifestFile(root, file) })
}

func readManifestFile(root *os.Root, file string) (m manifest, err error) {
	text, err := root.ReadFile(file)
	if err != nil {
		return m, err
	}
	err = json.Unmarshal(text, &m)
	// Report an unknown version before a parse error: a later format may not parse.
	switch {
	case m.V > encryptedFormat:
		return m, fmt.Errorf("the backup needs a newer larpledger: it has format %d, and this one knows format %d", m.V, encryptedFormat)
	case err != nil || m.V < plainFormat || m.Store == "" || (m.Key == "") != (m.V == plainFormat):
		return m, fmt.Errorf("%s is %w", manifestFile, errDamaged)
	}
	return m, nil
}

func writeManifest(ctx context.Context, root *os.Root, m manifest) error {
	text, err := json.Marshal(m)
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

// gameIn is the inverse of folderOf, for a file in a backup's top folder.
func gameIn(file fs.DirEntry) (game string, isGame bool) {
	game, isGame = strings.CutPrefix(file.Name(), gamePrefix)
	return game, isGame && file.IsDir()
}

func ledgerPath(game string) string { return path.Join(folderOf(game), ledgerFile) }

// replace writes a file durably, unless the file has that text already.
func replace(ctx context.Context, root *os.Root, file string, text []byte) error {
	if old, err := root.ReadFile(file); err != nil || !bytes.Equal(old, text) {
		return durable.In(root).WriteFile(ctx, file, text)
	}
	return removeDraft(ctx, root, file)
}

// removeDraft removes a draft that was left behind, which may hold a real name that has since been erased.
func removeDraft(ctx context.Context, root *os.Root, file string) error {
	if err := durable.In(root).Remove(ctx, file+durable.DraftSuffix); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
