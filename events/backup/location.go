package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"larpledger/events/host"
	"larpledger/events/secrets"
)

// A location is where the backup was last kept. A stick that is pulled out can
// leave an empty folder on the laptop's own disk, which must not be taken for the stick.
type location struct {
	Dir    string `json:"dir"`
	Volume string `json:"volume"`
}

// searchEvery is how often the drives are searched for a stick that is away.
const searchEvery = time.Second

var (
	errUnplugged = errors.New("the folder is not there: plug the stick back in, or make the folder")
	errAway      = errors.New("its stick is not plugged in, or has been emptied: plug it back in, or have the admin choose another on the Backup page")
)

// open reads the store's latest secrets, and then opens the backup's folder, if the folder exists and holds this store's backup.
func (k *keeper) open(ctx context.Context) (root *os.Root, err error) {
	if err := k.readSecrets(ctx); err != nil {
		return nil, err
	}
	if k.config.FixedDir == "" {
		root, err = k.openChosen()
	} else if root, err = k.openLocation(ctx); err == nil {
		if err = k.claim(ctx, root); err != nil {
			root.Close()
		}
	}
	if err != nil {
		clear(k.folders) // the next stick to be plugged in may be a different one
	}
	return root, err
}

func (k *keeper) storeID() string { return string(k.secrets[""][secrets.BackupIDKey]) }

func (k *keeper) ownManifest() manifest { return manifestFor(k.storeID(), k.key) }

// noteFound notes the manifest of the backup that has just been opened. If the manifest has changed, so may anything else.
func (k *keeper) noteFound(m manifest) {
	if m != k.found {
		clear(k.folders)
	}
	k.found = m
}

// openChosen opens the backup that the admin chose, even if its stick now has another letter or name. It never
// makes a folder: a stranger's stick that gets the same letter must not be given the games' secrets.
func (k *keeper) openChosen() (*os.Root, error) {
	if root := k.openIfOwn(*k.dir.Load()); root != nil {
		return root, nil
	}
	clear(k.folders)
	if time.Since(k.searched) < searchEvery {
		return nil, errAway
	}
	k.searched = time.Now()
	for _, drive := range k.config.Drives() {
		// A folder that was typed may lie deeper than a search goes.
		for _, dir := range append(samePlaceOn(drive.Path, k.firstDir), findOwn(drive.Path, k.ownManifest())) {
			if root := k.openIfOwn(dir); root != nil {
				k.dir.Store(&dir)
				return root, nil
			}
		}
	}
	return nil, errAway
}

// samePlaceOn returns the paths that dir could have on a drive that has been given another
// letter or name. Any folder above dir may have been the top of the drive, so there is a path for each.
func samePlaceOn(drive, dir string) (places []string) {
	for below := ""; filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		below = filepath.Join(filepath.Base(dir), below)
		places = append(places, filepath.Join(drive, below))
	}
	return places
}

func (k *keeper) openIfOwn(dir string) *os.Root {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil
	}
	m, err := readManifest(root)
	if err != nil || m.Store != k.storeID() {
		root.Close()
		return nil
	}
	k.noteFound(m)
	if dir != k.location.Dir {
		k.location = location{dir, host.Volume(dir)}
		k.sameDisk.Store(host.SameDisk(dir, k.config.Store.DataDir()))
	}
	return root
}

// openLocation opens the folder that --backup-dir gave. It makes the folder on first use, and on a fresh stick.
func (k *keeper) openLocation(ctx context.Context) (*os.Root, error) {
	here := location{k.firstDir, host.Volume(k.firstDir)}
	// Once a stick is unmounted its path is on the disk above, whose top folder is shorter.
	if len(here.Volume) < len(k.location.Volume) {
		return nil, errUnplugged
	}
	data, hasData := k.config.Store.DataDir(), k.config.Store.HasDataDir()
	if here != k.location || k.folders[""] == nil { // asking takes too long to do for every command
		k.sameDisk.Store(hasData && host.SameDisk(k.firstDir, data))
	}
	if sameVolume := hasData && here.Volume == host.Volume(data); k.location.Dir == "" || !sameVolume {
		if err := os.MkdirAll(k.firstDir, 0o700); err != nil {
			return nil, fmt.Errorf("%w (%w)", errUnplugged, err)
		}
	}
	root, err := os.OpenRoot(k.firstDir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errUnplugged
	}
	if err == nil && here != k.location {
		k.location = here
		_ = saveDataFile(ctx, k.config.Store, locationFile, here) // a full disk must not stop the backup
	}
	return root, err
}

// claim checks that a folder holds this store's backup. If the folder holds no backup, claim starts one there.
func (k *keeper) claim(ctx context.Context, root *os.Root) error {
	m, err := readManifest(root)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		clear(k.folders)
		k.found = k.ownManifest()
		return writeManifest(ctx, root, k.found)
	case err != nil:
		return fmt.Errorf("%w: give --backup-dir another folder", err)
	case m.Store != k.storeID():
		return errors.New("it holds the backup of another data folder, which is left as it is: restore from it, or give --backup-dir another folder")
	}
	k.noteFound(m)
	return nil
}
