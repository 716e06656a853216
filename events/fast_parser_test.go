package events

import (
	"bytes"
	"os"
	"reflect"
	"slices"
	"testing"
)

func frozenLines(tb testing.TB) [][]byte {
	tb.Helper()
	ledger, err := os.ReadFile("../ops/tests/released/testdata/ledgers/sop.jsonl")
	if err != nil {
		tb.Fatal(err)
	}
	return bytes.Split(bytes.TrimSpace(ledger), []byte("\n"))
}

func TestEveryTypeIsWrittenAsItWasFrozenAndTakesTheShortCut(t *testing.T) {
	var p fastParser
	for _, line := range frozenLines(t) {
		l, ok := p.readEnvelope(line)
		e, err := l.event(line)
		if !ok || err != nil {
			t.Fatalf("no short cut through %s: %v", line, err)
		}
		if written, err := e.appendLine(nil); !bytes.Equal(written, line) {
			t.Errorf("%s\nis now written\n%s, %v", line, written, err)
		}
	}
}

func agree(t *testing.T, p *fastParser, line []byte) {
	t.Helper()
	got, err := p.parse(line)
	want, wantErr := Parse(line)
	if !reflect.DeepEqual(got, want) || (err == nil) != (wantErr == nil) {
		t.Fatalf("%q\nread the short way: %+v, %v\nread the long way: %+v, %v", line, got, err, want, wantErr)
	}
}

func TestTheShortCutAgreesOnEveryChangedByte(t *testing.T) {
	var p fastParser
	line := frozenLines(t)[15] // it has an idempotency key
	for i := range line {
		agree(t, &p, slices.Delete(slices.Clone(line), i, i+1))
		for _, c := range []byte("0\"\\}, \n\xff") {
			agree(t, &p, slices.Insert(slices.Clone(line), i, c))
			agree(t, &p, slices.Replace(slices.Clone(line), i, i+1, c))
		}
	}
}

func FuzzShortCut(f *testing.F) {
	lines := frozenLines(f)
	for i := 1; i < len(lines); i += 4 {
		f.Add(lines[i-1], lines[i])
	}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		var p fastParser
		agree(t, &p, first)
		agree(t, &p, second)
	})
}

func BenchmarkParse(b *testing.B) {
	contest := frozenLines(b)[28:33]
	for name, parse := range map[string]func([]byte) (Event, error){"short": new(fastParser).parse, "long": Parse} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if _, err := parse(contest[i%len(contest)]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
