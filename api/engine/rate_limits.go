package engine

import (
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// The limit on one player's commands.
const (
	commandsASecond = 10
	commandBurst    = 50
)

// rateLimits limit each player's commands. They go by character, because all the phones at a venue may share one address.
type rateLimits struct {
	mu       sync.Mutex               // guards limiters
	limiters map[string]*rate.Limiter // by character
}

func (l *rateLimits) allow(character string, now time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.limiters == nil {
		l.limiters = map[string]*rate.Limiter{}
	}
	if l.limiters[character] == nil {
		l.limiters[character] = rate.NewLimiter(commandsASecond, commandBurst)
	}
	return l.limiters[character].AllowN(now, 1)
}
