package host

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// kernelWith returns a kernel that has these files. A content that starts with "-> " makes a link.
func kernelWith(t *testing.T, files map[string]string) kernel {
	t.Helper()
	k := kernel(t.TempDir())
	for name, content := range files {
		err := os.MkdirAll(filepath.Dir(k.path(name)), 0o700)
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			err = errors.Join(err, os.Symlink(target, k.path(name)))
		} else {
			err = errors.Join(err, os.WriteFile(k.path(name), []byte(content+"\n"), 0o600))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return k
}

func TestVolumesAreFollowedToTheirDisks(t *testing.T) {
	files := map[string]string{
		"proc/self/mounts": `/dev/mapper/locked / btrfs rw 0 0
/dev/nvme0n1p3 /mnt/second ext4 rw 0 0
/dev/loop0 /mnt/image vfat rw 0 0
/dev/loop1 /mnt/over ext4 rw 0 0
/dev/sda1 /mnt/second\040stick vfat rw 0 0
/dev/sdb /mnt/other ext4 rw 0 0
tmpfs /mnt/memory tmpfs rw 0 0`,
		"dev/mapper/locked": "-> ../dm-0",
	}
	for device, file := range map[string][2]string{
		"pci/nvme0n1":           {"removable", "0"},
		"pci/nvme0n1/nvme0n1p2": {"partition", "2"},
		"pci/nvme0n1/nvme0n1p3": {"partition", "3"},
		"pci/usb1/sda":          {"removable", "0"},
		"pci/usb1/sda/sda1":     {"partition", "1"},
		"pci/ata1/sdb":          {"removable", "0"},
		"virtual/dm-0":          {"slaves/nvme0n1p2", ""},
		"virtual/loop0":         {"loop/backing_file", "/home/ann/stick.img"},
		"virtual/loop1":         {"loop/backing_file", "/mnt/over/self.img"},
	} {
		files["sys/devices/"+device+"/"+file[0]] = file[1]
		files["sys/class/block/"+filepath.Base(device)] = "-> ../../devices/" + device
	}
	k := kernelWith(t, files)
	data := k.disksUnder("/home")
	for volume, same := range map[string]bool{
		"/": true, "/mnt/second": true, "/mnt/image": true,
		"/mnt/second stick": false, "/mnt/other": false, "/mnt/memory": false, "/mnt/over": false,
	} {
		if disks := k.disksUnder(volume); overlap(disks, data) != same {
			t.Errorf("%s is on %v, and the games are on %v", volume, disks, data)
		}
	}
	if stick, fixed := k.disksUnder("/mnt/second stick"), k.disksUnder("/mnt/other"); !stick[0].removable || fixed[0].removable {
		t.Errorf("the stick is %v, and the fixed disk %v", stick, fixed)
	}
}

func TestOnlyTheLaptopsOwnBatteryCounts(t *testing.T) {
	const supplies = "sys/class/power_supply/"
	for status, want := range map[string]bool{"Discharging": true, "Charging": false, "Not charging": false, "Full": false} {
		k := kernelWith(t, map[string]string{
			supplies + "BAT0/status": status, supplies + "mouse/status": "Discharging", supplies + "mouse/scope": "Device",
		})
		if k.onBattery() != want {
			t.Errorf("with a battery that is %s, onBattery is %t", status, !want)
		}
	}
}
