//go:build linux || darwin || freebsd

package host

import (
	"path/filepath"
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// SpaceAt measures the disk that a folder is on.
func SpaceAt(dir string) (Space, error) {
	var s unix.Statfs_t
	err := unix.Statfs(dir, &s)
	return Space{Free: bytesIn(s.Bavail, s.Bsize), Total: bytesIn(s.Blocks, s.Bsize)}, err
}

// bytesIn multiplies a count of blocks by their size. Each system has its own integer types for the two.
func bytesIn[N, S int32 | uint32 | int64 | uint64](blocks N, size S) int64 {
	return int64(blocks) * int64(size)
}

func volumeOf(path string) string {
	for {
		var here, above unix.Stat_t
		parent := filepath.Dir(path)
		if parent == path || unix.Stat(path, &here) != nil || unix.Stat(parent, &above) != nil || here.Dev != above.Dev {
			return path
		}
		path = parent
	}
}

// Uptime is a clock that cannot be set and, unlike Go's, runs on while the machine sleeps.
func Uptime() time.Duration {
	const linuxBootTime = 7 // CLOCK_BOOTTIME, which has no name on the other systems
	clock := int32(unix.CLOCK_MONOTONIC)
	if runtime.GOOS == "linux" {
		clock = linuxBootTime
	}
	var now unix.Timespec
	_ = unix.ClockGettime(clock, &now) // it fails only for a clock that does not exist
	return time.Duration(now.Nano())
}
