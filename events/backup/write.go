package backup

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"larpledger/events/host"
	"larpledger/events/secrets"
)

// Write makes a backup of some games, with their secrets, in a new folder.
// Until it is whole, [Read] finds none there.
func Write(dir string, c Contents) error {
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	host.SyncFolder(filepath.Dir(dir))
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, game := range c.Games {
		if err := writeCopy(root, game, c.Secrets); err != nil {
			return err
		}
	}
	host.SyncFolder(root.Name())
	return writeManifest(root, "nobody's")
}

func writeCopy(root *os.Root, c Copy, all map[string][]byte) error {
	if err := root.Mkdir(folderOf(c.Game), 0o700); err != nil {
		return err
	}
	from, err := c.Open()
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := root.OpenFile(ledgerPath(c.Game), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	err = errors.Join(err, to.Sync(), to.Close())
	for key, value := range all {
		if owner, _ := secrets.SplitKey(key); owner == c.Game && err == nil {
			err = replace(root, secretPath(key), withChecksum(value))
		}
	}
	host.SyncFolder(root.Name(), folderOf(c.Game))
	return err
}

// Discard removes what [Write] made. From its first step on, [Read] finds no backup there.
func Discard(dir string) error {
	root, err := os.OpenRoot(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	err = os.RemoveAll(filepath.Join(dir, manifestFile))
	host.SyncFolder(root.Name())
	if err := errors.Join(err, root.Close()); err != nil {
		return err
	}
	return os.RemoveAll(dir)
}
