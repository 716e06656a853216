package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"
)

const progressEvery = 250 * time.Millisecond

// ledgerFile is the argument of the commands that read an export.
type ledgerFile struct {
	File string `arg:"" help:"A ledger file, or - for standard input."`
}

// read calls use with the file's contents.
func (f ledgerFile) read(ctx context.Context, use func(io.Reader) error) error {
	file := os.Stdin
	if f.File != "-" {
		var err error
		if file, err = os.Open(f.File); err != nil {
			return err
		}
		defer file.Close()
	}
	var size int64
	if info, err := file.Stat(); err == nil {
		size = info.Size()
	}
	ledger := showProgress(ctx, file, size)
	defer ledger.clear()
	return use(ledger)
}

// progress is a reader that stops at Ctrl-C and, in a long run on a terminal,
// says how far it has got.
type progress struct {
	ctx         context.Context
	r           io.Reader
	read, total int64 // total is 0 if unknown
	terminal    bool
	showing     bool
	shownAt     time.Time
}

func showProgress(ctx context.Context, r io.Reader, total int64) *progress {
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

func (p *progress) clear() {
	if p.showing {
		p.showing = false
		fmt.Fprintf(os.Stderr, "\r%30s\r", "")
	}
}
