package host

import (
	"cmp"
	"path/filepath"
	"strings"

	"golang.org/x/sys/windows"
)

// Drives lists the drives that are plugged in. If a drive has hung, the call may never return.
func Drives() (drives []Drive) {
	letters, _ := windows.GetLogicalDrives()   // after a failure, no drive is listed
	system, _ := windows.GetWindowsDirectory() // after a failure, the system's disk is listed too
	for i := range 26 {
		letter := string(rune('A'+i)) + ":"
		if letters&(1<<i) == 0 || strings.EqualFold(letter, filepath.VolumeName(system)) {
			continue
		}
		if drive, ok := driveAt(letter); ok {
			drives = append(drives, drive)
		}
	}
	return drives
}

func driveAt(letter string) (_ Drive, ok bool) {
	path := letter + `\`
	top := windows.StringToUTF16Ptr(path)
	// A USB disk calls itself fixed, and so do some sticks.
	if kind := windows.GetDriveType(top); kind != windows.DRIVE_REMOVABLE && kind != windows.DRIVE_FIXED {
		return Drive{}, false
	}
	var label [windows.MAX_PATH + 1]uint16
	var flags uint32
	if windows.GetVolumeInformation(top, &label[0], uint32(len(label)), nil, nil, &flags, nil, 0) != nil {
		return Drive{}, false // such as a card reader with no card
	}
	space, err := SpaceAt(path)
	name := cmp.Or(windows.UTF16ToString(label[:]), "Drive") + " (" + letter + ")"
	return Drive{Name: name, Path: path, Space: space, ReadOnly: flags&windows.FILE_READ_ONLY_VOLUME != 0, Removable: isRemovable(path)}, err == nil
}
