package decide

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"larpledger/events"
)

// The types here take a second spelling that callers may reasonably send.

// A Number is a whole number, which may come in quotes.
type Number int

// UnmarshalJSONFrom implements [json.UnmarshalerFrom].
func (n *Number) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	return json.UnmarshalDecode(d, (*int)(n), json.StringifyNumbers(d.PeekKind() == '"'))
}

// CardText is a card as typed. A bare rank may come without quotes.
type CardText string

// UnmarshalJSONFrom implements [json.UnmarshalerFrom].
func (c *CardText) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	if d.PeekKind() != '0' {
		return json.UnmarshalDecode(d, (*string)(c))
	}
	number, err := d.ReadValue()
	*c = CardText(number)
	return err
}

// IDs lists characters. A single one may come without brackets.
type IDs []string

// UnmarshalJSONFrom implements [json.UnmarshalerFrom].
func (ids *IDs) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	if d.PeekKind() != '"' {
		return json.UnmarshalDecode(d, (*[]string)(ids))
	}
	*ids = IDs{""}
	return json.UnmarshalDecode(d, &(*ids)[0])
}

// An Ending is a time that null takes away.
type Ending struct {
	Sent bool
	At   events.Time
}

// UnmarshalJSONFrom implements [json.UnmarshalerFrom].
func (e *Ending) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	e.Sent = true
	return json.UnmarshalDecode(d, &e.At)
}
