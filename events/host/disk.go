package host

import "slices"

// A disk is a device that volumes lie on. If it fails, they are all lost.
type disk struct {
	name      string
	removable bool
}

// SameDisk reports whether two folders would be lost together: they are on one volume, or the
// system says that their volumes share a device. If a drive has hung, the call may never return.
func SameDisk(a, b string) bool {
	a, b = Volume(a), Volume(b)
	return a == b || overlap(disksUnder(a), disksUnder(b))
}

func overlap(a, b []disk) bool {
	return slices.ContainsFunc(a, func(d disk) bool { return slices.Contains(b, d) })
}

func isRemovable(volume string) bool {
	return slices.ContainsFunc(disksUnder(volume), func(d disk) bool { return d.removable })
}
