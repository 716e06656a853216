package host

import (
	"path/filepath"
	"time"

	"golang.org/x/sys/windows"
)

// SpaceAt measures the disk that a folder is on.
func SpaceAt(dir string) (Space, error) {
	name, err := windows.UTF16PtrFromString(dir)
	if err != nil {
		return Space{}, err
	}
	var free, total uint64
	err = windows.GetDiskFreeSpaceEx(name, &free, &total, nil)
	return Space{Free: int64(free), Total: int64(total)}, err
}

func volumeOf(path string) string { return filepath.VolumeName(path) + `\` }

// Uptime is a clock that cannot be set, and runs on while the machine sleeps.
func Uptime() time.Duration { return windows.DurationSinceBoot() }
