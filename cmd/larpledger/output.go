package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"

	"larpledger/events/durable"
)

// writeOutput writes the file that --output names, or else to standard output.
// A failure leaves the old file as it was, and never half a file.
func writeOutput(ctx context.Context, path string, write func(io.Writer) error) error {
	if path == "" || path == "-" {
		return write(os.Stdout)
	}
	if isDevice(path) {
		return errors.New("on Windows, con, aux, nul, prn and the like name devices, even with an ending: give --output another name, like game.jsonl")
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file: give --output a file's name", path)
	}
	err := durable.Save(ctx, path, 0o600, write)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, failure.Err)
	}
	return err
}

// isDevice reports whether Windows would treat an absolute path as a device.
// The names that count as devices depend on the version of Windows.
func isDevice(path string) bool {
	return runtime.GOOS == "windows" && (strings.HasPrefix(path, `\\.\`) || filepath.Dir(path) != path && !filepath.IsLocal(filepath.Base(path)))
}

// printable replaces control characters, so that a name in a forged file cannot send commands to the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
