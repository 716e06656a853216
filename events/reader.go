package events

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// MaxCommandBytes bounds the lines of one command, and so any one line.
const MaxCommandBytes = 8<<20 - 4<<10 // NATS counts a message's headers against its 8 MiB

const byteOrderMark = "\uFEFF"

// TrimLine returns a line as it was hashed: without its line end, or a byte-order mark that an editor has added.
func TrimLine(line []byte) []byte {
	return slices.Clip(bytes.TrimRight(bytes.TrimPrefix(line, []byte(byteOrderMark)), "\r\n"))
}

// blockBytes is how much text one goroutine parses at a time.
const blockBytes = 128 << 10

// A LineError says on which line a ledger is damaged. If it wraps [ErrNewer], the line is instead one
// that only a later release can read. In an undamaged ledger, line n holds seq n.
type LineError struct {
	Line int64
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

// Commands reads a ledger file and yields the events of each command in turn.
// It checks the chain, and ignores a byte-order mark and CRLF. It stops at the
// first error, which is a [*LineError] unless r itself failed. The slice that it
// yields is reused for the next command.
func Commands(r io.Reader) iter.Seq2[[]Event, error] {
	return Chain{}.Commands(r)
}

// Commands is like the function [Commands], for lines that carry on from c.
func (c Chain) Commands(r io.Reader) iter.Seq2[[]Event, error] {
	return c.commands(r, func([]Event) {})
}

// commands is [Chain.Commands] with a hook for public copies. After each event is read, rehash gets the
// command so far, and may change that event's hash before the event is linked to the chain.
func (c Chain) commands(r io.Reader, rehash func(command []Event)) iter.Seq2[[]Event, error] {
	return func(yield func([]Event, error) bool) {
		c := c
		var command []Event
		fail := func(line Seq, err error) { yield(nil, &LineError{int64(line), err}) }
		var unknown *unknownLine // the last line of the previous block, if it needs the next line to explain it
		for b := range parseBlocks(r) {
			if unknown != nil {
				fail(c.Head.Seq+1, unknown.explain(c, b.text))
				return
			}
			for _, e := range b.events {
				line := c.Head.Seq + 1
				command = append(command, e)
				rehash(command)
				if err := cmp.Or(c.link(&command[len(command)-1]), checkFraming(command)); err != nil {
					fail(line, err)
					return
				}
				if len(command) == command[0].Command.Events {
					if !yield(command, nil) {
						return
					}
					command = command[:0]
				}
			}
			if errors.Is(b.badLine, ErrNewer) {
				if unknown = (&unknownLine{bytes.Clone(b.badText), b.badLine}); len(b.unparsed) == 0 {
					continue
				}
				b.badLine = unknown.explain(c, b.unparsed)
			}
			if b.badLine != nil {
				fail(c.Head.Seq+1, b.badLine)
				return
			}
			if b.readErr != nil {
				yield(nil, b.readErr)
				return
			}
		}
		switch {
		case unknown != nil:
			fail(c.Head.Seq+1, unknown.explain(c, nil))
		case len(command) > 0:
			fail(c.Head.Seq+1, fmt.Errorf("the ledger ends inside the command that starts at seq %d: it has %d of its %d events",
				command[0].Seq, len(command), command[0].Command.Events))
		case c.Head.Seq == 0:
			fail(1, errors.New("the file is empty"))
		}
	}
}

// checkFraming checks that a command's first event, and no later one, has a [Command]. It is called as each event is added.
func checkFraming(command []Event) error {
	first, last := &command[0], &command[len(command)-1]
	switch {
	case first.Command == nil || first.Command.Events < 1:
		return fmt.Errorf("seq %d starts a command, but does not say how many events it has", first.Seq)
	case last != first && last.Command != nil:
		return fmt.Errorf("seq %d starts a command inside the one that starts at seq %d", last.Seq, first.Seq)
	}
	return nil
}

// A block is a run of lines, with the events parsed from them and any error that stopped the parsing.
type block struct {
	text     []byte
	events   []Event
	badLine  error
	badText  []byte // the line that caused badLine
	unparsed []byte // the text after that line
	readErr  error
}

// parseBlocks parses r on every core, and yields the blocks in order. A block is reused after it has been
// yielded. Only the caller's goroutine reads r, so nothing touches r once the loop has ended.
func parseBlocks(r io.Reader) iter.Seq[*block] {
	return func(yield func(*block) bool) {
		scanner := bufio.NewScanner(r)
		scanner.Buffer(nil, MaxCommandBytes+blockBytes)
		scanner.Split(scanBlock)
		var parsing []chan *block
		for first := true; scanner.Scan(); first = false {
			b := new(block)
			if len(parsing) > 2*runtime.GOMAXPROCS(0) {
				if b, parsing = <-parsing[0], parsing[1:]; !yield(b) {
					return
				}
			}
			text := scanner.Bytes()
			if first {
				text = bytes.TrimPrefix(text, []byte(byteOrderMark))
			}
			if scanner.Err() != nil {
				text = text[:bytes.LastIndexByte(text, '\n')+1] // a failed read may end in mid-line, which is no fault of the file's
			}
			*b = block{text: append(b.text[:0], text...), events: b.events[:0]}
			done := make(chan *block, 1)
			go func() { done <- b.parse() }()
			parsing = append(parsing, done)
		}
		for _, done := range parsing {
			if !yield(<-done) {
				return
			}
		}
		if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(&block{badLine: errors.New("the line is longer than any event can be")})
		} else if err != nil {
			yield(&block{readErr: err})
		}
	}
}

// scanBlock is a [bufio.SplitFunc] for whole lines, blockBytes or more at a time.
func scanBlock(data []byte, atEOF bool) (advance int, token []byte, err error) {
	if len(data) >= blockBytes {
		advance = bytes.LastIndexByte(data, '\n') + 1
	}
	if atEOF {
		advance = len(data)
	}
	if advance == 0 {
		return 0, nil, nil
	}
	return advance, data[:advance], nil
}

func (b *block) parse() *block {
	var p fastParser
	b.unparsed = b.text
	for line := range bytes.Lines(b.text) {
		b.unparsed = b.unparsed[len(line):]
		line = bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r"))
		e, err := p.parse(line)
		if err != nil {
			b.badLine, b.badText = explainBadLine(line, err), line
			break
		}
		b.events = append(b.events, e)
	}
	return b
}

// explainBadLine replaces err with advice if the line shows one of the usual ways in which saving or sending spoils a file.
func explainBadLine(line []byte, err error) error {
	switch {
	case len(bytes.TrimSpace(line)) == 0:
		return errors.New("the line is empty, and a ledger has no empty lines")
	case bytes.HasPrefix(line, []byte("\xff\xfe")), bytes.HasPrefix(line, []byte("\xfe\xff")):
		return errors.New("the file was saved as UTF-16: save it as UTF-8, or download it again")
	case bytes.Contains(line, []byte("}\r{")):
		return errors.New("the file was saved with a carriage return alone at each line's end: save it with line feeds, or download it again")
	case startsCopy(line):
		return errors.New("this is a public copy, which can be checked and read but is not the whole ledger")
	case line[0] != '{':
		return errors.New("not a ledger event: a ledger has one JSON object on each line")
	case errors.Is(err, jsontext.ErrDuplicateName):
		return errors.New("not a ledger event: the line has a duplicate field")
	}
	if _, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return errors.New("not a ledger event: the line is cut off or damaged")
	}
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok && !errors.Is(err, ErrNewer) {
		return fmt.Errorf("not a ledger event: its field %.40q has a value that no ledger has", wrong.JSONPointer.LastToken())
	}
	return err
}
