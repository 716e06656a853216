package backup

import (
	"io/fs"
	"os"
	"path/filepath"
)

// maxSearched is how many of a drive's folders are looked into.
const maxSearched = 500

// A Found is a folder that holds a backup.
type Found struct {
	Dir   string
	Store string   // the id of the store that was backed up, or "" if the id cannot be read
	Games []string // by id

	manifest manifest
}

// FindIn returns the backups in a folder and in the folders just below it.
func FindIn(dir string) (found []Found) {
	dirs := []string{dir}
	files, _ := os.ReadDir(dir) // what cannot be listed is not found
	for _, file := range files {
		if file.IsDir() && len(dirs) <= maxSearched {
			dirs = append(dirs, filepath.Join(dir, file.Name()))
		}
	}
	for _, dir := range dirs {
		if backup, ok := findAt(dir); ok {
			found = append(found, backup)
		}
	}
	return found
}

func findAt(dir string) (_ Found, ok bool) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return Found{}, false
	}
	defer root.Close()
	found := Found{Dir: dir}
	if m, err := readManifest(root); err == nil {
		found.Store, found.manifest = m.Store, m
	} else if _, err := root.Stat(manifestFile); err != nil {
		return Found{}, false
	}
	files, _ := fs.ReadDir(root.FS(), ".") // a restore says what is wrong
	for _, file := range files {
		if game, ok := gameIn(file); ok {
			found.Games = append(found.Games, game)
		}
	}
	return found, true
}

// findOwn returns the folder of a store's backup in or just below dir, or "".
func findOwn(dir string, own manifest) string {
	for _, found := range FindIn(dir) {
		if found.manifest.continuesAs(own) {
			return found.Dir
		}
	}
	return ""
}
