package events

import "bytes"

// A fastParser reads lines that are laid out exactly as appendLine writes them, and leaves any other
// line to [Parse]. It exists because parsing is most of the time that loading a ledger takes.
// BenchmarkParse compares the two, and a fuzz test checks that they always agree.
type fastParser struct {
	rest   []byte
	failed bool

	// A ledger repeats the same ids, types and times, so these are parsed once and reused.
	strings  map[string]string
	timeText []byte
	time     Time
}

// parse returns what [Parse] would, faster if the line is laid out as usual.
func (p *fastParser) parse(text []byte) (Event, error) {
	if l, ok := p.readEnvelope(text); ok {
		if e, err := l.event(text); err == nil {
			return e, nil
		}
	}
	return Parse(text)
}

func (p *fastParser) readEnvelope(text []byte) (l envelope, ok bool) {
	const prevLength = len(prevStart) + 2*len(Hash{}) + len(prevEnd)
	if len(text) < prevLength {
		return l, false
	}
	p.rest, p.failed = text[len(text)-prevLength:], false
	if l.Prev.UnmarshalText(p.quoted(prevStart)) != nil || string(p.rest) != "}" {
		return l, false
	}

	p.rest = text[:len(text)-prevLength]
	l.V = int(p.number(`{"v":`))
	l.Game = p.repeatedString(`,"game":"`)
	l.Seq, l.Entry = Seq(p.number(`,"seq":`)), Seq(p.number(`,"entry":`))
	l.Type = Type(p.repeatedString(`,"type":"`))
	l.RecordedAt, l.OccurredAt = p.timestamp(`,"recorded_at":"`), p.timestamp(`,"occurred_at":"`)
	l.By = Author{Role(p.repeatedString(`,"by":{"role":"`)), p.repeatedString(`,"id":"`)}
	if p.nextIs(`},"cmd":`) {
		l.Command = &Command{Events: int(p.number(`},"cmd":{"events":`))}
		l.Command.ID, l.Command.Request, l.Command.Salt = p.optionalString(`,"id":"`), p.optionalString(`,"request":"`), p.optionalString(`,"salt":"`)
	}
	p.skip(`},"data":`)
	l.Data = p.rest
	return l, !p.failed && l.V == Format
}

func (p *fastParser) nextIs(text string) bool {
	return len(p.rest) >= len(text) && string(p.rest[:len(text)]) == text
}

func (p *fastParser) skip(text string) {
	if p.nextIs(text) {
		p.rest = p.rest[len(text):]
	} else {
		p.failed = true
	}
}

// number skips the text before, and reads a number above 0.
func (p *fastParser) number(before string) (n int64) {
	const mostDigits = 9 // so that it fits any int
	p.skip(before)
	digits := 0
	for ; digits < min(len(p.rest), mostDigits) && p.rest[digits]-'0' <= 9; digits++ {
		n = 10*n + int64(p.rest[digits]-'0')
	}
	p.failed = p.failed || digits == 0 || p.rest[0] == '0'
	p.rest = p.rest[digits:]
	return n
}

// quoted skips the text before, which ends in an opening quote, and reads plain ASCII up to the closing quote.
func (p *fastParser) quoted(before string) []byte {
	p.skip(before)
	text, rest, closed := bytes.Cut(p.rest, []byte{'"'})
	for _, c := range text {
		closed = closed && c >= ' ' && c <= '~' && c != '\\'
	}
	p.rest, p.failed = rest, p.failed || !closed
	return text
}

func (p *fastParser) optionalString(before string) string {
	if !p.nextIs(before) {
		return ""
	}
	return string(p.quoted(before))
}

func (p *fastParser) repeatedString(before string) string {
	text := p.quoted(before)
	word, seen := p.strings[string(text)]
	if !seen {
		if p.strings == nil {
			p.strings = map[string]string{}
		}
		word = string(text)
		p.strings[word] = word
	}
	return word
}

func (p *fastParser) timestamp(before string) Time {
	if text := p.quoted(before); !bytes.Equal(text, p.timeText) {
		if p.timeText = text; p.time.UnmarshalText(text) != nil {
			p.time = 0
		}
	}
	return p.time // envelope.event refuses a zero time
}
