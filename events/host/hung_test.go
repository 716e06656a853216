package host

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestAHungDriveIsAskedOnlyOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var asked atomic.Int32
		unplugged := make(chan struct{})
		look := func() (string, error) {
			asked.Add(1)
			<-unplugged
			return "gone", nil
		}
		for range 100 {
			if _, err := UnlessHung("E:", look); !errors.Is(err, ErrHung) {
				t.Fatalf("got %v", err)
			}
		}
		if asked.Load() != 1 {
			t.Errorf("%d looks are stuck, want 1", asked.Load())
		}
		if got, err := UnlessHung("F:", func() (string, error) { return "sound", nil }); got != "sound" || err != nil {
			t.Errorf("another drive gave %q, %v", got, err)
		}
		close(unplugged)
		if got, err := UnlessHung("E:", look); got != "gone" || err != nil {
			t.Errorf("once it answers, the drive gives %q, %v", got, err)
		}
	})
}
