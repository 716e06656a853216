package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"larpledger/projections/filekind"

	"golang.org/x/term"
)

const progressEvery = 250 * time.Millisecond

// standardInput is the argument that makes a command read standard input in place of a file.
const standardInput = "-"

// ledgerFile is the argument of the commands that read an export.
type ledgerFile struct {
	File string `arg:"" help:"A ledger file, or - for standard input."`
}

// open returns the file's contents. Close them before printing, to clear the line of progress.
func (f ledgerFile) open(ctx context.Context) (io.ReadCloser, error) {
	file := os.Stdin
	if f.File != standardInput {
		var err error
		if file, err = os.Open(f.File); err != nil {
			return nil, err
		}
	}
	var size int64
	if info, err := file.Stat(); err == nil {
		size = info.Size()
	}
	shown := showProgress(ctx, file, size)
	content := bufio.NewReaderSize(shown, filekind.Start)
	start, err := content.Peek(filekind.Start)
	if err == nil || errors.Is(err, io.EOF) {
		err = filekind.Mistaken(start, filekind.Ledger)
	}
	if err != nil {
		shown.Close()
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{content, shown}, nil
}

// progress is a reader that stops at Ctrl-C. During a long read it shows on the
// terminal how much has been read.
type progress struct {
	ctx         context.Context
	r           io.ReadCloser
	read, total int64 // total is 0 if unknown
	terminal    bool
	showing     bool
	shownAt     time.Time
}

func showProgress(ctx context.Context, r io.ReadCloser, total int64) *progress {
	return &progress{ctx: ctx, r: r, total: total, terminal: term.IsTerminal(int(os.Stderr.Fd())), shownAt: time.Now()}
}

func (p *progress) Read(b []byte) (int, error) {
	if err := context.Cause(p.ctx); err != nil {
		return 0, err
	}
	n, err := p.r.Read(b)
	p.read += int64(n)
	if err != nil {
		p.clear()
	} else if p.terminal && time.Since(p.shownAt) >= progressEvery {
		p.showing, p.shownAt = true, time.Now()
		fmt.Fprintf(os.Stderr, "\rRead %d MB", p.read/1e6)
		if p.total > 0 {
			fmt.Fprintf(os.Stderr, " (%d%%)", 100*p.read/p.total)
		}
	}
	return n, err
}

func (p *progress) Close() error {
	p.clear()
	return p.r.Close()
}

func (p *progress) clear() {
	if p.showing {
		p.showing = false
		fmt.Fprintf(os.Stderr, "\r%30s\r", "")
	}
}
