package events

import "bytes"

// A parser is a short cut through lines that are laid out just as appendLine
// writes them: reading lines is most of a server's start. It gives up on anything
// else, and a fuzz test holds it to the long way.
type parser struct {
	rest   []byte
	failed bool

	// A ledger says the same few things over and over.
	words    map[string]string
	timeText []byte
	time     Time
}

// parse is [Parse], by the short cut if it can.
func (p *parser) parse(text []byte) (Event, error) {
	if l, ok := p.asWritten(text); ok {
		if e, err := l.event(text); err == nil {
			return e, nil
		}
	}
	return Parse(text)
}

func (p *parser) asWritten(text []byte) (l envelope, ok bool) {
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
	l.Game = p.word(`,"game":"`)
	l.Seq, l.Entry = Seq(p.number(`,"seq":`)), Seq(p.number(`,"entry":`))
	l.Type = Type(p.word(`,"type":"`))
	l.RecordedAt, l.OccurredAt = p.moment(`,"recorded_at":"`), p.moment(`,"occurred_at":"`)
	l.By = Author{Role(p.word(`,"by":{"role":"`)), p.word(`,"id":"`)}
	if p.comes(`},"cmd":`) {
		l.Command = &Command{Events: int(p.number(`},"cmd":{"events":`))}
		l.Command.ID, l.Command.Request, l.Command.Salt = p.optional(`,"id":"`), p.optional(`,"request":"`), p.optional(`,"salt":"`)
	}
	p.skip(`},"data":`)
	l.Data = p.rest
	return l, !p.failed && l.V == Format
}

func (p *parser) comes(text string) bool {
	return len(p.rest) >= len(text) && string(p.rest[:len(text)]) == text
}

func (p *parser) skip(text string) {
	if p.comes(text) {
		p.rest = p.rest[len(text):]
	} else {
		p.failed = true
	}
}

// number reads a number above 0, after some text.
func (p *parser) number(before string) (n int64) {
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

// quoted reads plain ASCII up to a closing quote, after some text that opens it.
func (p *parser) quoted(before string) []byte {
	p.skip(before)
	text, rest, closed := bytes.Cut(p.rest, []byte{'"'})
	for _, c := range text {
		closed = closed && c >= ' ' && c <= '~' && c != '\\'
	}
	p.rest, p.failed = rest, p.failed || !closed
	return text
}

func (p *parser) optional(before string) string {
	if !p.comes(before) {
		return ""
	}
	return string(p.quoted(before))
}

func (p *parser) word(before string) string {
	text := p.quoted(before)
	word, seen := p.words[string(text)]
	if !seen {
		if p.words == nil {
			p.words = map[string]string{}
		}
		word = string(text)
		p.words[word] = word
	}
	return word
}

func (p *parser) moment(before string) Time {
	if text := p.quoted(before); !bytes.Equal(text, p.timeText) {
		if p.timeText = text; p.time.UnmarshalText(text) != nil {
			p.time = 0
		}
	}
	return p.time // zero is refused later
}
