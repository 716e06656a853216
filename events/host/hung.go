package host

import (
	"errors"
	"time"

	"golang.org/x/sync/singleflight"
)

// driveWait is how long anyone waits for a drive, which may have hung.
const driveWait = 5 * time.Second

// ErrHung says that a drive did not answer in time.
var ErrHung = errors.New("the drive is not answering")

var driveWork singleflight.Group

// UnlessHung calls work, which uses a drive, and returns [ErrHung] if that takes too long. A call to a drive cannot be
// stopped, so work may still finish later. Until it does, calls with the same key share its result and start no more work.
func UnlessHung[T any](key string, work func() (T, error)) (T, error) {
	select {
	case result := <-driveWork.DoChan(key, func() (any, error) { return work() }):
		return result.Val.(T), result.Err
	case <-time.After(driveWait):
		var none T
		return none, ErrHung
	}
}
