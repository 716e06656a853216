package host

import (
	"os"
	"path/filepath"
)

// SyncFolder makes the names in a folder survive a power cut, on systems that can sync one.
func SyncFolder(path ...string) {
	if folder, err := os.Open(filepath.Join(path...)); err == nil {
		_ = folder.Sync() // Windows cannot
		folder.Close()
	}
}
