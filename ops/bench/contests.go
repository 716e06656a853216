package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	characters  = 500
	connections = 64
)

// contests measures the throughput of commands and reads, each beside its baselines.
func (b *bench) contests() {
	s := b.serve(b.folder())
	defer s.stop()
	alone, crowded := s.newGame("alone", characters), s.newGame("crowded", characters)
	one := s.loadFor(1, alone.endlessFights())
	s.settle()
	many := s.loadFor(connections, crowded.endlessFights())
	feedLag := s.settle()

	sample := alone.firstContest()
	dir := b.folder()
	check(os.WriteFile(filepath.Join(dir, sampleName), []byte(strings.Join(sample, "\n")+"\n"), 0o600))
	bare := b.start(must(os.Executable()), "-bare", dir)
	defer bare.stop()
	bareOne, bareMany := bare.loadFor(1, alone.fight), bare.loadFor(connections, alone.fight)
	ownLedger := func(dst []byte, connection int) []byte {
		separate := alone
		separate.path = fmt.Sprint("/api/v1/games/separate-", connection)
		return separate.fight(dst, connection)
	}
	bare.loadFor(connections, ownLedger) // this makes the streams
	bareSeparate := bare.loadFor(connections, ownLedger)
	bare.stop()
	probe, sheets := s.loadFor(connections, healthz), s.loadFor(connections, crowded.readSheet)

	share("Contests, 1 connection", one, bareOne, "the bare handler's", 40)
	share("Contests, 64 connections", many, bareMany, "the bare handler's", 40)
	share("The same, beside `/healthz`", many, probe, "its", 10)
	report("The same, at p99", "under 25 ms", many.p99 < 25*time.Millisecond, "%s", ms(many.p99))
	note("The feed, after that load", "caught up in %s", ms(feedLag))
	share("Reading a sheet, 64 connections", sheets, probe, "`/healthz`'s", 40)

	s.stop()
	s = b.serve(b.folder()) // without those large games in memory, as the bare handler is
	defer s.stop()
	var games []request
	for i := range connections {
		games = append(games, s.newGame(fmt.Sprint("separate-", i), characters).endlessFights())
	}
	s.settle()
	separate := s.loadFor(connections, func(dst []byte, connection int) []byte { return games[connection](dst, connection) })
	s.stop()
	share("Contests in 64 games", separate, bareSeparate, "the bare handler's, on 64 streams,", 70)

	database, err := b.startPostgres(sample)
	if err != nil {
		note("PostgreSQL", "not measured: %v", err)
		return
	}
	defer database.stop()
	oneGame, manyGames := database.contestsASecond(1), database.contestsASecond(connections)
	report("Contests in one game, beside PostgreSQL", "3 ×", many.rate >= 3*oneGame, "%.1f × its %.0f a second", many.rate/oneGame, oneGame)
	note("Contests in 64 games, beside PostgreSQL", "%.0f a second: %.1f × its %.0f", separate.rate, separate.rate/manyGames, manyGames)
}

// firstContest returns the ledger lines of a contest that took one round.
func (g game) firstContest() []string {
	const oneRound = 5 // its opening, two cards, its result and the hit
	lines := strings.Split(g.text(g.path+"/export", ""), "\n")
	for i, line := range lines {
		if strings.Contains(line, `"contest.opened"`) && strings.Contains(line, fmt.Sprintf(`"events":%d,`, oneRound)) {
			return lines[i : i+oneRound]
		}
	}
	panic("no contest was played")
}
