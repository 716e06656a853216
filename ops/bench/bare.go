package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"

	"github.com/labstack/echo/v4"

	"larpledger/events/store"
)

// sampleName is the file, in the baseline's folder, that holds one contest's lines.
const sampleName = "contest.jsonl"

// serveBare is the least that could be called a ledger: an Echo handler that
// commits a contest's bytes to the same embedded JetStream, in groups, with a stream for each game. It logs
// nobody in, decides nothing, hashes nothing and keeps no feed.
func serveBare(ctx context.Context, dir string) {
	contest := must(os.ReadFile(filepath.Join(dir, sampleName)))
	opened := must(store.Open(ctx, store.Options{Dir: dir, Log: slog.Default()}))
	defer opened.Close()
	var mu sync.Mutex // guards queues
	queues := map[string]chan chan error{}
	queueOf := func(game string) chan<- chan error {
		mu.Lock()
		defer mu.Unlock()
		if queues[game] == nil {
			queues[game] = make(chan chan error, 4096)
			go commitInGroups(ctx, must(opened.Ledger(ctx, game, true)), contest, queues[game])
		}
		return queues[game]
	}

	e := echo.New()
	e.POST("/api/v1/games/:game/contests", func(c echo.Context) error {
		if _, err := io.Copy(io.Discard, c.Request().Body); err != nil {
			return err
		}
		stored := make(chan error, 1)
		queueOf(c.Param("game")) <- stored
		if err := <-stored; err != nil {
			return err
		}
		return c.JSONBlob(http.StatusCreated, []byte(`{"ok":true}`))
	})
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	go func() { _ = http.Serve(listener, e) }() // until the listener is closed
	fmt.Printf("http://%s\n", listener.Addr())
	<-ctx.Done()
}

// commitInGroups appends a contest for each request that is waiting, all in one commit, and answers those requests.
func commitInGroups(ctx context.Context, ledger *store.Ledger, contest []byte, waiting <-chan chan error) {
	var lines []byte
	for slot := uint64(1); ; slot++ {
		var group []chan error
		select {
		case <-ctx.Done():
			return
		case first := <-waiting:
			group, lines = append(group, first), append(lines[:0], contest...)
		}
		for len(waiting) > 0 {
			group, lines = append(group, <-waiting), append(lines, contest...)
		}
		err := ledger.Append(ctx, slot, lines)
		for _, stored := range group {
			stored <- err
		}
	}
}
