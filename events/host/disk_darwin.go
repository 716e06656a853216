package host

import (
	"regexp"

	"golang.org/x/sys/unix"
)

// wholeDisk finds /dev/disk4 in the name of its volume /dev/disk4s1.
var wholeDisk = regexp.MustCompile(`^/dev/disk\d+`)

// disksUnder takes every volume that cannot be unplugged to be on one disk, as it is in a Mac laptop.
// Their names do not show that, because each APFS container is numbered as a disk of its own.
func disksUnder(volume string) []disk {
	var s unix.Statfs_t
	if unix.Statfs(volume, &s) != nil {
		return nil
	}
	switch name := wholeDisk.FindString(unix.ByteSliceToString(s.Mntfromname[:])); {
	case name == "":
		return nil
	case s.Flags&unix.MNT_REMOVABLE != 0:
		return []disk{{name, true}}
	}
	return []disk{{name: "internal"}}
}
