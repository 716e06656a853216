package desktop

import (
	"context"
	"errors"
	"os"
	"runtime"
	"syscall"

	"golang.org/x/sys/windows"
)

func browseByDefault(url string) error {
	target, err := windows.UTF16PtrFromString(url)
	if err != nil {
		return err
	}
	return windows.ShellExecute(0, nil, target, nil, nil, windows.SW_SHOWNORMAL)
}

// ownProcessGroup lets a child process outlive Ctrl-C in our console.
func ownProcessGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
}

var setThreadExecutionState = windows.NewLazySystemDLL("kernel32.dll").NewProc("SetThreadExecutionState")

// The flags of SetThreadExecutionState.
const (
	esSystemRequired  = 0x00000001
	esDisplayRequired = 0x00000002
	esContinuous      = 0x80000000
)

// KeepAwake keeps the laptop from falling asleep by itself until ctx ends, or says why it cannot.
func KeepAwake(ctx context.Context) error {
	runtime.LockOSThread() // the request belongs to the thread that made it
	defer runtime.UnlockOSThread()
	// A laptop with Modern Standby goes to sleep when its display goes off. On battery, a request for the system alone only delays that.
	if previous, _, _ := setThreadExecutionState.Call(esContinuous | esSystemRequired | esDisplayRequired); previous == 0 {
		return errors.New("the system refused")
	}
	<-ctx.Done()
	_, _, _ = setThreadExecutionState.Call(esContinuous) // the request ends with the program in any case
	return nil
}

// enableColors asks a console to obey escape sequences.
func enableColors(out *os.File) bool {
	console := windows.Handle(out.Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

// DisableQuickEdit turns off the console's Quick Edit mode. In that mode, a click in the window
// blocks the next goroutine that writes there, such as a request that logs a warning.
func DisableQuickEdit() (undo func()) {
	console := windows.Handle(os.Stdin.Fd())
	var mode uint32
	if windows.GetConsoleMode(console, &mode) != nil {
		return func() {}
	}
	mode |= windows.ENABLE_EXTENDED_FLAGS                                     // without this flag, Windows ignores the next
	_ = windows.SetConsoleMode(console, mode&^windows.ENABLE_QUICK_EDIT_MODE) // on failure the mode stays as it was
	return func() { _ = windows.SetConsoleMode(console, mode) }
}
