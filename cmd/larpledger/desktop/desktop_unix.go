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

// apart keeps Ctrl-C in our terminal, and its closing, from a child.
func apart() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// KeepAwake keeps the laptop from falling asleep by itself until ctx ends, or says why it cannot.
func KeepAwake(ctx context.Context) error {
	// Each holds on while cat runs, and cat ends with its input: so also if we are killed.
	cmd := exec.CommandContext(ctx, "systemd-inhibit", "--what=sleep", "--who=larpledger", "--why=A game is open", "cat")
	if runtime.GOOS == "darwin" {
		cmd = exec.CommandContext(ctx, "caffeinate", "-i", "cat")
	}
	input, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	cmd.Cancel, cmd.WaitDelay, cmd.SysProcAttr = input.Close, failsWithin, apart()
	err = cmd.Run()
	switch {
	case ctx.Err() != nil:
		return nil //nolint:nilerr // it was told to end
	case err != nil:
		return fmt.Errorf("%s: %w", cmd.Args[0], err)
	}
	return fmt.Errorf("%s has ended", cmd.Args[0])
}

func enableColors(*os.File) bool { return true }

// KeepConsoleMoving does nothing here: only Windows holds up a program whose window is clicked.
func KeepConsoleMoving() (undo func()) { return func() {} }
