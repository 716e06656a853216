package backup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"larpledger/events"
	"larpledger/events/durable"
	"larpledger/events/secrets"
	"larpledger/events/store"
)

// Contents are the games and secrets that a backup holds.
type Contents struct {
	Games   []Copy
	Secrets map[string][]byte
	Faults  []error // what could not be read

	Store  string // the id of the store that was backed up, or "" if the id cannot be read
	Key    *Key   // the key that opened the secrets; nil if they are locked, or not encrypted
	Locked bool   // the secrets are encrypted to a key that was not given, so Secrets is empty
}

// RestoreServer stores the server's own secrets, the key, and last of all the id that makes the backup this store's own.
// From a locked backup it stores nothing, so the store never writes there.
func (c Contents) RestoreServer(ctx context.Context, s *store.Store) (err error) {
	keep := func(key string, value []byte) {
		if err == nil {
			err = s.Revise(ctx, key, func([]byte) ([]byte, error) { return value, nil })
		}
	}
	for key, value := range c.Secrets {
		if game, _ := secrets.SplitKey(key); game == "" {
			keep(key, value)
		}
	}
	if c.Key != nil && err == nil {
		err = c.Key.keep(ctx, s)
	}
	if c.Store != "" && !c.Locked {
		keep(secrets.BackupIDKey, []byte(c.Store))
	}
	return err
}

// A Copy is a game's ledger file in a backup. The file may be damaged or cut off.
type Copy struct {
	Game    string
	Open    func() (io.ReadCloser, error)
	Reached events.Seq // the last seq that the original ledger is known to have had, or 0
}

// ErrNone says that a folder holds no backup.
var ErrNone = errors.New("there is no " + manifestFile + " in it")

// Read returns the backup in a folder, which must stay open while its games are read. It opens the secrets with whichever of keys fits.
func Read(root *os.Root, keys ...*Key) (c Contents, err error) {
	m, err := readManifest(root)
	switch {
	case err == nil:
		c.Store = m.Store
	case errors.Is(err, errDamaged):
		c.Faults = append(c.Faults, err)
		m = guessManifest(root, keys)
	case errors.Is(err, fs.ErrNotExist):
		return c, ErrNone
	default:
		return c, err
	}
	files := secretFiles{root, plain{}}
	if m.V == encryptedFormat {
		if i := slices.IndexFunc(keys, func(k *Key) bool { return k.id() == m.Key }); i >= 0 {
			c.Key = keys[i]
		}
		c.Locked, files.encoding = c.Key == nil, encrypted{c.Key}
	}
	return c, c.readFolders(files)
}

// guessManifest works out the format and the key of a backup whose manifest is damaged.
func guessManifest(root *os.Root, keys []*Key) manifest {
	wrapped, err := readOrDraft(keyFile, root.ReadFile)
	if err != nil {
		return manifest{V: plainFormat}
	}
	if i := slices.IndexFunc(keys, func(k *Key) bool { return bytes.Equal(k.Wrapped, wrapped) }); i >= 0 {
		return manifestFor("", keys[i])
	}
	return manifest{V: encryptedFormat}
}

// Unlock returns the key of the backup in a folder, or else [ErrWrongCode]. It may take a second.
func Unlock(root *os.Root, code string) (*Key, error) {
	wrapped, err := readOrDraft(keyFile, root.ReadFile)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", keyFile, err)
	}
	key, err := unwrapKey(wrapped, code)
	if errors.Is(err, errDamaged) {
		return nil, fmt.Errorf("%s is %w", keyFile, err)
	}
	return key, err
}

// readFolders adds the games and the secrets of a backup.
func (c *Contents) readFolders(from secretFiles) error {
	c.Secrets = map[string][]byte{}
	files, err := c.readFolder(from, "")
	for _, file := range files {
		if game, ok := gameIn(file); ok && err == nil {
			var inside []fs.DirEntry
			if inside, err = c.readFolder(from, game); len(inside) > 0 {
				c.Games = append(c.Games, copyIn(from.root, game))
			}
		}
	}
	return err
}

// readFolder adds the secrets of a game, or of the server if game is "", and returns the files in their folder.
func (c *Contents) readFolder(from secretFiles, game string) ([]fs.DirEntry, error) {
	files, err := fs.ReadDir(from.root.FS(), folderOf(game))
	for _, file := range files {
		key, ok := from.keyOf(game, file.Name())
		if !ok || c.Locked {
			continue
		}
		if value, err := from.read(key); err == nil {
			c.Secrets[key] = value
		} else if !strings.HasSuffix(file.Name(), durable.DraftSuffix) { // nothing relies on a draft that was cut off
			c.Faults = append(c.Faults, err)
		}
	}
	return files, err
}

func copyIn(root *os.Root, game string) Copy {
	return Copy{Game: game, Open: func() (io.ReadCloser, error) { return root.Open(ledgerPath(game)) }}
}
