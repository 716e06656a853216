package host

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestOnlyWhatIsMountedIsADrive(t *testing.T) {
	media := t.TempDir()
	for name, flags := range map[string]uintptr{"KINGSTON": 0, "LOCKED": syscall.MS_RDONLY} {
		dir := filepath.Join(media, name)
		if err := errors.Join(os.Mkdir(dir, 0o700), syscall.Mount("tmpfs", dir, "tmpfs", flags, "size=1m")); err != nil {
			t.Skipf("this needs to mount a tmpfs, so run it as root or under “unshare -rm”: %v", err)
		}
		t.Cleanup(func() { _ = syscall.Unmount(dir, syscall.MNT_DETACH) })
	}
	if err := errors.Join(os.Mkdir(filepath.Join(media, "PULLED OUT"), 0o700), os.Symlink("/", filepath.Join(media, "Macintosh HD"))); err != nil {
		t.Fatal(err)
	}
	drives := drivesAt([]string{media + "/*"})
	if len(drives) != 2 || drives[0] != (Drive{"KINGSTON", filepath.Join(media, "KINGSTON"), Space{1 << 20, 1 << 20}, false, false}) || !drives[1].ReadOnly {
		t.Errorf("got %+v", drives)
	}
}
