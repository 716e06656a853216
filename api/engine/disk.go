package engine

import (
	"larpledger/events/host"
	"larpledger/events/store"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

const (
	// Once a write has found the disk full, JetStream takes no more writes until it is restarted.
	// So commands are refused while diskReserve is still free, or an eighth of a small disk.
	diskReserve = 128 << 20
	// Staff are warned when less than lowFactor times diskReserve is free, or a quarter of a small disk.
	lowFactor = 4
)

// A disk decides whether a store has room for more. Any goroutine may use it.
type disk struct{ store *store.Store }

func reserveOf(s host.Space) int64 { return min(diskReserve, s.Total/8) }

func (d disk) status() view.Disk {
	room := d.store.Room()
	status := view.Disk{State: view.DiskOK, Free: room.Free, Reserve: reserveOf(room.Space), Local: d.store.HasDataDir(), Unlimited: room.Unlimited}
	switch {
	case room.Free < status.Reserve:
		status.State = view.DiskFull
	case room.Free < min(lowFactor*diskReserve, room.Total/lowFactor):
		status.State = view.DiskLow
	}
	return status
}

// checkRoom returns a problem while the disk counts as full.
func (d disk) checkRoom() error { return d.checkRoomFor(0) }

// checkRoomFor returns a problem unless the disk can take so many bytes of ledger, and their
// copy in the feed. A disk that cannot be measured counts as having room.
func (d disk) checkRoomFor(bytes int) error {
	// The reserve covers a commit of the usual size, so only a large commit needs more.
	if s := d.store.Room().Space; s.Total > 0 && s.Free < max(reserveOf(s), 4*int64(bytes)) {
		return problem.Unavailable("disk_full",
			"The server's disk is full, so nothing was stored. Tell a GM: play goes on as soon as there is room.")
	}
	return nil
}
