package host

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

var getSystemPowerStatus = windows.NewLazySystemDLL("kernel32.dll").NewProc("GetSystemPowerStatus")

// OnBattery reports whether the computer says that it is running on its battery.
func OnBattery() bool {
	const offline = 0
	var status struct { // SYSTEM_POWER_STATUS
		acLine, _, _, _ byte
		_, _            uint32
	}
	ok, _, _ := getSystemPowerStatus.Call(uintptr(unsafe.Pointer(&status)))
	return ok != 0 && status.acLine == offline
}
