// Package host asks the operating system what the standard library cannot: how full a disk is,
// which disk a folder is on, which drives are plugged in, whether the computer is on battery, and how long it has been running.
package host

import "path/filepath"

// Space is the size of a disk, and how much of it this user can still fill, in bytes.
type Space struct{ Free, Total int64 }

// Volume returns the top folder of the volume that path is on, or would be on if it were made.
func Volume(path string) string {
	path, _ = filepath.Abs(path) // it fails only with no working folder
	for {
		resolved, err := filepath.EvalSymlinks(path)
		if err == nil {
			return volumeOf(resolved)
		}
		if filepath.Dir(path) == path {
			return path
		}
		path = filepath.Dir(path)
	}
}
