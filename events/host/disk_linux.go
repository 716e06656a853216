package host

import (
	"os"
	"path/filepath"
	"strings"
)

// A kernel is the folder that has /proc, /sys and /dev. It is "/" except in tests.
type kernel string

func disksUnder(volume string) []disk { return kernel("/").disksUnder(volume) }

// disksUnder follows a volume down through partitions, encryption, logical volumes and images, to real disks.
func (k kernel) disksUnder(volume string) (disks []disk) {
	seen := map[string]bool{} // an image may be mounted over the folder that it is in
	var follow func(device string)
	follow = func(device string) {
		dir, err := filepath.EvalSymlinks(k.path("sys/class/block", device))
		if device == "" || err != nil || seen[dir] {
			return
		}
		seen[dir] = true
		parts, _ := os.ReadDir(filepath.Join(dir, "slaves")) // only a device that is made of others has any
		switch image := attribute(dir, "loop/backing_file"); {
		case attribute(dir, "partition") != "":
			follow(filepath.Base(filepath.Dir(dir)))
		case image != "":
			follow(k.deviceOf(image))
		case len(parts) > 0:
			for _, part := range parts {
				follow(part.Name())
			}
		default:
			// A USB disk calls itself fixed, and so do some sticks.
			disks = append(disks, disk{device, attribute(dir, "removable") == "1" || strings.Contains(dir, "/usb")})
		}
	}
	follow(k.deviceOf(volume))
	return disks
}

var mountEscapes = strings.NewReplacer(`\040`, " ", `\011`, "\t", `\012`, "\n", `\134`, `\`)

// deviceOf returns the name of the device that a path is on, such as sda1, or "". It goes by
// the list of mounts, because the device number of a file on Btrfs belongs to no device.
func (k kernel) deviceOf(path string) string {
	var source, deepest string
	for mount := range strings.Lines(attribute(k.path("proc/self"), "mounts")) {
		from, rest, _ := strings.Cut(mount, " ")
		at, _, _ := strings.Cut(rest, " ")
		if at = strings.TrimSuffix(mountEscapes.Replace(at), "/") + "/"; strings.HasPrefix(path+"/", at) && len(at) >= len(deepest) {
			source, deepest = mountEscapes.Replace(from), at
		}
	}
	if !strings.HasPrefix(source, "/dev/") {
		return ""
	}
	if target, err := os.Readlink(k.path(source)); err == nil { // as for /dev/mapper/NAME
		source = target
	}
	return filepath.Base(source)
}

func (k kernel) path(names ...string) string {
	return filepath.Join(string(k), filepath.Join(names...))
}

// attribute returns what one of the kernel's files says, or "" if there is no such file.
func attribute(dir, name string) string {
	text, _ := os.ReadFile(filepath.Join(dir, name))
	return strings.TrimSpace(string(text))
}
