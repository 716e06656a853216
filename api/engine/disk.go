package engine

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"larpledger/events/host"
	"larpledger/events/store"
	"larpledger/projections/problem"
)

const (
	// Once a write has found the disk full, JetStream takes no more until it is
	// restarted. So commands stop while this much is left, or an eighth of a small disk.
	diskReserve = 128 << 20
	// lowFactor times the reserve is when staff are warned.
	lowFactor = 4
	// measureEvery spares a busy writer a system call for every command.
	measureEvery = time.Millisecond
	// quotaEvery is how often outside servers are asked how much they hold.
	quotaEvery = 2 * time.Second
)

// A disk is the one that holds the data folder or, on outside servers, the
// account's share of theirs. Any goroutine may use it.
type disk struct {
	dir     string      // empty on outside servers
	noQuota atomic.Bool // outside servers set no limit, so there is nothing to measure against

	mu       sync.Mutex // guards the rest
	space    host.Space // zero if unknown
	measured time.Time
}

func (d *disk) measure() host.Space {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.dir != "" && time.Since(d.measured) > measureEvery {
		d.space, _ = host.SpaceAt(d.dir) // a disk that cannot be measured counts as having room
		d.measured = time.Now()
	}
	return d.space
}

// followQuota measures outside servers until ctx ends. While they do not answer, the last measure stands.
func (d *disk) followQuota(ctx context.Context, s *store.Store) {
	for ctx.Err() == nil {
		round, cancel := context.WithTimeout(ctx, quotaEvery)
		if limit, used, err := s.Quota(round); err == nil {
			d.noQuota.Store(limit == 0)
			d.mu.Lock()
			d.space = host.Space{Total: limit, Free: max(limit-used, 0)}
			d.mu.Unlock()
		}
		<-round.Done()
		cancel()
	}
}

func reserveOf(s host.Space) int64 { return min(diskReserve, s.Total/8) }

func stateOf(s host.Space) DiskState {
	switch {
	case s.Free < reserveOf(s):
		return DiskFull
	case s.Free < min(lowFactor*diskReserve, s.Total/lowFactor):
		return DiskLow
	}
	return DiskOK
}

// checkRoom returns a problem while the disk counts as full.
func (d *disk) checkRoom() error { return d.checkRoomFor(0) }

// checkRoomFor returns a problem unless the disk can take so many bytes of ledger, and their feed.
func (d *disk) checkRoomFor(bytes int) error {
	// The reserve is there for a commit of the usual size, so only a large one asks for more.
	if s := d.measure(); s.Total > 0 && s.Free < max(reserveOf(s), 4*int64(bytes)) {
		return problem.Unavailable("disk_full",
			"The server's disk is full, so nothing was stored. Tell a GM: play goes on as soon as there is room.")
	}
	return nil
}
