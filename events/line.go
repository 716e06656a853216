package events

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"larpledger/rules"
)

// dataOptions escape Unicode's line separators, because some tools would split a line at them.
var dataOptions = json.JoinOptions(json.Deterministic(true), jsontext.EscapeForJS(true))

// appendLine writes e without a line end. A game's one writer does this for every event, so
// for speed only the command and the data go through the JSON encoder.
func (e *Event) appendLine(b []byte) ([]byte, error) {
	b = strconv.AppendInt(append(b, `{"v":`...), Format, 10)
	b = appendText(b, `,"game":`, e.Game)
	b = strconv.AppendInt(append(b, `,"seq":`...), int64(e.Seq), 10)
	b = strconv.AppendInt(append(b, `,"entry":`...), int64(e.Entry), 10)
	b = appendText(b, `,"type":`, e.Data.Type())
	b, _ = e.RecordedAt.AppendText(append(b, `,"recorded_at":"`...))
	b, _ = e.OccurredAt.AppendText(append(b, `","occurred_at":"`...))
	b = appendText(b, `","by":{"role":`, e.By.Role)
	b = append(appendText(b, `,"id":`, e.By.ID), '}')
	line := bytes.NewBuffer(b)
	if e.Command != nil {
		line.WriteString(`,"cmd":`)
		if err := json.MarshalWrite(line, e.Command); err != nil {
			return nil, err
		}
	}
	line.WriteString(`,"data":`)
	if err := json.MarshalWrite(line, e.Data, dataOptions); err != nil {
		return nil, err
	}
	b, _ = e.Prev.AppendText(append(line.Bytes(), prevStart...))
	return append(b, prevEnd...), nil
}

const prevStart, prevEnd = `,"prev":"`, `"}`

func appendText[T ~string](b []byte, before string, text T) []byte {
	b, _ = jsontext.AppendQuote(append(b, before...), text) // bad UTF-8 is replaced, and ids have none
	return b
}

// An envelope is a parsed line whose data is still raw JSON.
type envelope struct {
	V          int            `json:"v"`
	Game       string         `json:"game"`
	Seq        Seq            `json:"seq"`
	Entry      Seq            `json:"entry"`
	Type       Type           `json:"type"`
	RecordedAt Time           `json:"recorded_at"`
	OccurredAt Time           `json:"occurred_at"`
	By         Author         `json:"by"`
	Command    *Command       `json:"cmd"`
	Data       jsontext.Value `json:"data"`
	Prev       Hash           `json:"prev"`
}

// Parse reads one line, without its line end. It refuses a later format, a later rules
// version or an unknown type with [ErrNewer], and ignores unknown fields.
func Parse(text []byte) (Event, error) {
	var l envelope
	err := json.Unmarshal(text, &l)
	// Report a later version before a parse error: a later format may not parse.
	if l.V > Format {
		return Event{}, fmt.Errorf("%w: it has format version %d, and this one reads version %d", ErrNewer, l.V, Format)
	}
	if err != nil {
		return Event{}, fmt.Errorf("not a ledger event: %w", err)
	}
	return l.event(text)
}

func (l *envelope) event(text []byte) (Event, error) {
	if l.V != Format || l.Game == "" || l.Type == "" || l.RecordedAt == 0 || l.OccurredAt == 0 || l.Data.Kind() != '{' {
		return Event{}, errors.New("not a ledger event: it needs v, game, seq, entry, type, recorded_at, occurred_at, by, data and prev")
	}
	empty, known := types[l.Type]
	if !known {
		return Event{}, fmt.Errorf("%w: this one does not know the event type %.80q", ErrNewer, l.Type)
	}
	data := empty()
	err := json.Unmarshal(l.Data, data)
	if Is[*GameCreated](data) {
		err = cmp.Or(checkRules(l.Data), err)
	}
	if errors.Is(err, ErrNewer) {
		return Event{}, err
	} else if err != nil {
		return Event{}, fmt.Errorf("unreadable data in %s: %w", l.Type, err)
	}
	return Event{l.Game, l.Seq, l.Entry, l.RecordedAt, l.OccurredAt, l.By, l.Command, data, l.Prev, sha256.Sum256(text)}, nil
}

// checkRules reads a new game's rules version alone, since later rules may have settings that do not parse.
func checkRules(created jsontext.Value) error {
	var game struct {
		Rules int `json:"rules"`
	}
	switch err := json.Unmarshal(created, &game); {
	case err != nil:
		return err
	case game.Rules > rules.Version:
		return fmt.Errorf("%w: it has rules version %d, and this one plays version %d", ErrNewer, game.Rules, rules.Version)
	case game.Rules != rules.Version:
		return fmt.Errorf("there is no rules version %d", game.Rules)
	}
	return nil
}
