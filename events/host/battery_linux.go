package host

import (
	"path/filepath"
	"slices"
)

// OnBattery reports whether the computer says that it is running on its battery.
func OnBattery() bool { return kernel("/").onBattery() }

func (k kernel) onBattery() bool {
	supplies, _ := filepath.Glob(k.path("sys/class/power_supply/*")) // it fails only for a bad pattern
	return slices.ContainsFunc(supplies, func(dir string) bool {
		// The battery of a mouse or a pen has the scope Device.
		return attribute(dir, "scope") != "Device" && attribute(dir, "status") == "Discharging"
	})
}
