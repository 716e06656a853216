package host

import (
	"bytes"
	"os/exec"
)

// OnBattery reports whether the computer says that it is running on its battery.
func OnBattery() bool {
	says, _ := exec.Command("pmset", "-g", "ps").Output() // after a failure, nobody is warned
	return bytes.Contains(says, []byte("'Battery Power'"))
}
