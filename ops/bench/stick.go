package main

import (
	"fmt"
	"strings"
)

// stick measures what waiting for the backup costs. Its stick is a folder on the same disk as the games.
func (b *bench) stick() {
	measure := func(flags ...string) (one, many result) {
		s := b.serve(b.folder(), flags...)
		defer s.stop()
		alone, crowded := s.newGame("alone", characters), s.newGame("crowded", characters)
		one = s.loadFor(1, alone.endlessFights())
		s.settle()
		many = s.loadFor(connections, crowded.endlessFights())
		if strings.Contains(s.text("/api/v1/upkeep", ""), "backup_behind") {
			note("The stick", "fell behind, so some of the next figures' commands did not wait for it")
		}
		return one, many
	}
	one, many := measure()
	waitingOne, waitingMany := measure("--backup-dir", b.folder())
	for _, row := range []struct {
		load          string
		with, without result
	}{{"1 connection", waitingOne, one}, {fmt.Sprint(connections, " connections"), waitingMany, many}} {
		note("Contests that wait for the stick, "+row.load, "%.0f a second: %.0f%% of the %.0f with no backup; %s at p99, beside %s",
			row.with.rate, 100*row.with.rate/row.without.rate, row.without.rate, ms(row.with.p99), ms(row.without.p99))
	}
}
