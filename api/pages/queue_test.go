package pages

import (
	"errors"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestALaneDoesAFewJobsAtOnceAndOutlivesAPanic(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLane(2)
		if err := l.do(t.Context(), func() error { panic("a bad template") }); err == nil || !strings.Contains(err.Error(), "a bad template") {
			t.Errorf("a panic gave %v", err)
		}
		var phones sync.WaitGroup
		var failed atomic.Int64
		began := time.Now()
		for range 10 {
			phones.Go(func() {
				if err := l.do(t.Context(), func() error { time.Sleep(time.Second); return io.EOF }); errors.Is(err, io.EOF) {
					failed.Add(1)
				}
			})
		}
		if phones.Wait(); failed.Load() != 10 || time.Since(began) != 5*time.Second {
			t.Errorf("%d of 10 jobs gave their own error, in %s; want all, two at a time", failed.Load(), time.Since(began))
		}
		time.Sleep(2 * workerLinger) // a worker that stayed would fail the test
	})
}
