package host

import (
	"fmt"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/windows"
)

const ioctlStorageGetDeviceNumber = 0x2d1080

func disksUnder(volume string) []disk {
	// A handle with no rights can only ask questions, and so needs no administrator.
	name := windows.StringToUTF16Ptr(`\\.\` + filepath.VolumeName(volume))
	handle, err := windows.CreateFile(name, 0, windows.FILE_SHARE_READ|windows.FILE_SHARE_WRITE, nil, windows.OPEN_EXISTING, 0, 0)
	if err != nil {
		return nil // such as a network share
	}
	defer windows.Close(handle)
	var device struct{ kind, number, _ uint32 } // STORAGE_DEVICE_NUMBER
	var size uint32
	if windows.DeviceIoControl(handle, ioctlStorageGetDeviceNumber, nil, 0, (*byte)(unsafe.Pointer(&device)), uint32(unsafe.Sizeof(device)), &size, nil) != nil {
		return nil // such as a volume that spans disks
	}
	return []disk{{fmt.Sprint(device.kind, device.number), windows.GetDriveType(windows.StringToUTF16Ptr(volume)) == windows.DRIVE_REMOVABLE}}
}
