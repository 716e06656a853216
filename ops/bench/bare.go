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

	"github.com/labstack/echo/v4"

	"larpledger/events/store"
)

// sampleName is the file, in the baseline's folder, that holds one contest's lines.
const sampleName = "contest.jsonl"

// serveBare is the least that could be called a ledger: an Echo handler that
// commits a contest's bytes to the same embedded JetStream, in groups. It logs
// nobody in, decides nothing, hashes nothing and keeps no feed.
func serveBare(ctx context.Context, dir string) {
	contest := must(os.ReadFile(filepath.Join(dir, sampleName)))
	opened := must(store.Open(ctx, store.Options{Dir: dir, Log: slog.Default()}))
	defer opened.Close()
	ledger, waiting := must(opened.Ledger(ctx, "bare", true)), make(chan chan error, 4096)

	e := echo.New()
	e.POST("/*", func(c echo.Context) error {
		if _, err := io.Copy(io.Discard, c.Request().Body); err != nil {
			return err
		}
		stored := make(chan error, 1)
		waiting <- stored
		if err := <-stored; err != nil {
			return err
		}
		return c.JSONBlob(http.StatusCreated, []byte(`{"ok":true}`))
	})
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	go func() { _ = http.Serve(listener, e) }() // until the listener is closed
	fmt.Printf("http://%s\n", listener.Addr())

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
