//go:build unix

package desktop

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

func browseByDefault(url string) error {
	if runtime.GOOS == "darwin" {
		return detach("open", url)
	}
	return detach("xdg-open", url)
}

// ownProcessGroup lets a child process outlive Ctrl-C in our terminal, and the closing of the terminal.
func ownProcessGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// KeepAwake keeps the laptop from falling asleep by itself until ctx ends, or says why it cannot.
func KeepAwake(ctx context.Context) error {
	// Both programs keep the laptop awake while cat runs. Cat ends when its input is closed,
	// which also happens if this process is killed.
	cmd := exec.CommandContext(ctx, "systemd-inhibit", "--what=sleep", "--who=larpledger", "--why=A game is open", "cat")
	if runtime.GOOS == "darwin" {
		cmd = exec.CommandContext(ctx, "caffeinate", "-i", "cat")
	}
	input, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	cmd.Cancel, cmd.WaitDelay, cmd.SysProcAttr = input.Close, failsWithin, ownProcessGroup()
	err = cmd.Run()
	switch {
	case ctx.Err() != nil:
		return nil //nolint:nilerr // we ended the command ourselves
	case err != nil:
		return fmt.Errorf("%s: %w", cmd.Args[0], err)
	}
	return fmt.Errorf("%s has ended", cmd.Args[0])
}

func enableColors(*os.File) bool { return true }

// DisableQuickEdit does nothing here: only Windows pauses a program when its window is clicked.
func DisableQuickEdit() (undo func()) { return func() {} }
