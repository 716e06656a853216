package host

import (
	"context"
	"time"
)

// Pause is [time.Sleep], but ends early if ctx does. It reports whether it waited the whole time.
func Pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
