package backup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"

	"larpledger/events/host"
)

const (
	// choiceFile is in the data folder, and is no part of a backup.
	choiceFile = "backup-choice.json"
	// ownFolder is made for a backup among other files. It gets a number if it is taken.
	ownFolder = "larpledger-backup"
)

// A choice is the folder that the admin picked.
type choice struct {
	Dir string `json:"dir"`
}

// Chosen returns the folder that a data folder remembers for its backup, or "".
func Chosen(dataDir string) string {
	var c choice
	text, _ := os.ReadFile(filepath.Join(dataDir, choiceFile)) // without it, staff are told that there is no backup
	if json.Unmarshal(text, &c) != nil {
		return ""
	}
	return c.Dir
}

// Remember sets what [Chosen] returns.
func Remember(dataDir, dir string) error {
	text, err := json.Marshal(choice{dir})
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(dataDir)
	if err != nil {
		return err
	}
	defer root.Close()
	return replace(root, choiceFile, text)
}

// Prepare returns the folder for a store's backup on a drive, or in a folder: the
// one that it has there already, or else a new one. It touches no other backup.
func Prepare(place, store string) (dir string, err error) {
	if dir := findOwn(place, store); dir != "" {
		return dir, nil
	}
	if dir, err = makeFolder(place); err != nil {
		return "", err
	}
	host.SyncFolder(filepath.Dir(dir))
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	return dir, writeManifest(root, store)
}

// makeFolder returns an empty folder: place itself if it is one, and is not the top of a drive.
func makeFolder(place string) (string, error) {
	if host.Volume(place) != place {
		if _, taken := findAt(place); taken {
			return "", errors.New("it holds another laptop's backup, which is left as it is")
		}
		if empty, err := makeEmpty(place); empty || err != nil {
			return place, err
		}
	}
	for n, name := 2, ownFolder; ; n, name = n+1, fmt.Sprint(ownFolder, "-", n) {
		dir := filepath.Join(place, name)
		if empty, err := makeEmpty(dir); empty || err != nil {
			return dir, err
		}
	}
}

// makeEmpty makes a folder unless it is there, and reports whether it is empty.
func makeEmpty(dir string) (bool, error) {
	if err := os.Mkdir(dir, 0o700); !errors.Is(err, fs.ErrExist) {
		return err == nil, err
	}
	files, err := os.ReadDir(dir)
	return len(files) == 0, err
}
