//go:build linux || darwin || freebsd

package host

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// mountPoints are where macOS, the Linux desktops, ChromeOS and people put a drive.
var mountPoints = []string{"/Volumes/*", "/media/*", "/media/*/*", "/run/media/*/*", "/mnt/*", "/mnt/chromeos/removable/*"}

// Drives lists the drives that are plugged in. If a drive has hung, the call may never return.
func Drives() []Drive { return drivesAt(mountPoints) }

func drivesAt(patterns []string) (drives []Drive) {
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern) // it fails only for a bad pattern
		for _, path := range paths {
			// macOS lists its own disk as a link, and a drive that was pulled out may leave a plain folder.
			if file, err := os.Lstat(path); err != nil || !file.IsDir() || volumeOf(path) != path {
				continue
			}
			if space, err := SpaceAt(path); err == nil && unix.Access(path, unix.R_OK) == nil {
				drives = append(drives, Drive{
					Name: filepath.Base(path), Path: path, Space: space, ReadOnly: unix.Access(path, unix.W_OK) != nil, Removable: isRemovable(path),
				})
			}
		}
	}
	return drives
}
