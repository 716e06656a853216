package drives_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"larpledger/api/drives"
	"larpledger/api/server"
	"larpledger/events/host"
	"larpledger/ops/testkit"
	"larpledger/projections/problem"
)

func TestRemovableDrivesComeFirstAndTheGamesOwnDiskLast(t *testing.T) {
	elsewhere, err := os.MkdirTemp("/dev/shm", "larpledger-") //nolint:usetesting // it must be on another disk
	t.Cleanup(func() { os.RemoveAll(elsewhere) })
	own := t.TempDir()
	if err != nil || host.SameDisk(elsewhere, own) {
		t.Skip("this test needs /dev/shm, to stand for another disk")
	}
	s := testkit.Start(t, func(c *server.Config) {
		c.Drives = func() []host.Drive {
			return []host.Drive{{Name: "own", Path: own, Removable: true}, {Name: "fixed", Path: elsewhere}, {Name: "stick", Path: elsewhere, Removable: true}}
		}
	})
	found, err := drives.Survey(t.Context(), s.Running().Engine)
	var names []string
	for _, d := range found {
		names = append(names, d.Name)
	}
	if err != nil || !slices.Equal(names, []string{"stick", "fixed", "own"}) || found[0].SameDisk || !found[2].SameDisk {
		t.Errorf("got %+v, %v", found, err)
	}
}

func TestChoosingAHungDriveEnds(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for a drive's time limit")
	}
	backups := testkit.Start(t).Running().Engine.Backups
	// Opening a pipe waits for a writer, as a hung drive waits for ever.
	drive := t.TempDir()
	hung := filepath.Join(drive, "larp")
	pipe := filepath.Join(hung, "larpledger-backup.json")
	if err := errors.Join(os.Mkdir(hung, 0o700), syscall.Mkfifo(pipe, 0o600)); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if writer, err := os.OpenFile(pipe, os.O_RDWR, 0); err == nil {
			os.RemoveAll(drive) // first, so that the look which now goes on writes nothing
			writer.Close()
		}
	})
	if err := drives.Choose(t.Context(), backups, hung); err == nil || problem.From(err).Code != "drive_hung" || backups.Status().Dir != "" {
		t.Fatalf("got %v, and the backup is in %q", err, backups.Status().Dir)
	}
	if sound := t.TempDir(); drives.Choose(t.Context(), backups, sound) != nil || backups.Status().Dir != sound {
		t.Error("another folder cannot be chosen while the first hangs")
	}
}
