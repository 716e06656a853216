package events

import (
	"iter"
	"maps"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"larpledger/rules/sop"
)

// Attributes is [sop.Attributes] with its stored field names. Each of the two types converts to the other.
// In JSON, each extra attribute is one more field, named by its id.
type Attributes struct {
	Warfare   int        `json:"warfare"`
	Strength  int        `json:"strength"`
	Endurance int        `json:"endurance"`
	Psyche    int        `json:"psyche"`
	Extra     sop.Extras `json:"-"`
}

func (a Attributes) String() string { return sop.Attributes(a).String() }

// MarshalJSONTo implements [json.MarshalerTo].
func (a Attributes) MarshalJSONTo(e *jsontext.Encoder) error {
	return writeValues(e, sop.Attributes(a).All())
}

// UnmarshalJSONFrom implements [json.UnmarshalerFrom].
func (a *Attributes) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	var named SomeAttributes
	err := named.UnmarshalJSONFrom(d)
	*a = named.Over(Attributes{})
	return err
}

// SomeAttributes is a change to attributes. An attribute that it does not name stays as it was.
type SomeAttributes struct {
	Warfare   *int       `json:"warfare,omitzero"`
	Strength  *int       `json:"strength,omitzero"`
	Endurance *int       `json:"endurance,omitzero"`
	Psyche    *int       `json:"psyche,omitzero"`
	Extra     sop.Extras `json:"-"`
}

// SomeAttributesOf returns the change that names each of values.
func SomeAttributesOf(values iter.Seq2[sop.Attribute, int]) *SomeAttributes {
	s, extra := new(SomeAttributes), map[sop.Attribute]int{}
	for id, value := range values {
		if field := s.field(id); field != nil {
			*field = &value
		} else {
			extra[id] = value
		}
	}
	s.Extra = sop.ExtrasOf(extra)
	return s
}

// field returns where s keeps one of the rulebook's attributes, or nil for any other.
func (s *SomeAttributes) field(id sop.Attribute) **int {
	switch id {
	case sop.Warfare:
		return &s.Warfare
	case sop.Strength:
		return &s.Strength
	case sop.Endurance:
		return &s.Endurance
	case sop.Psyche:
		return &s.Psyche
	}
	return nil
}

// Of returns one attribute's value, or nil if s does not name it.
func (s SomeAttributes) Of(id sop.Attribute) *int {
	if field := s.field(id); field != nil {
		return *field
	}
	if value, named := s.Extra.Of(id); named {
		return &value
	}
	return nil
}

// All yields each attribute that s names, with its value.
func (s SomeAttributes) All() iter.Seq2[sop.Attribute, int] {
	return func(yield func(sop.Attribute, int) bool) {
		for _, a := range sop.Rulebook.Attributes {
			if value := s.Of(a.ID); value != nil && !yield(a.ID, *value) {
				return
			}
		}
		s.Extra.All()(yield)
	}
}

// Over returns a with the attributes that s names replaced.
func (s SomeAttributes) Over(a Attributes) Attributes {
	pick := func(named *int, kept int) int {
		if named != nil {
			return *named
		}
		return kept
	}
	return Attributes{
		pick(s.Warfare, a.Warfare), pick(s.Strength, a.Strength),
		pick(s.Endurance, a.Endurance), pick(s.Psyche, a.Psyche), s.Extra.Over(a.Extra),
	}
}

// MarshalJSONTo implements [json.MarshalerTo].
func (s SomeAttributes) MarshalJSONTo(e *jsontext.Encoder) error { return writeValues(e, s.All()) }

// UnmarshalJSONFrom implements [json.UnmarshalerFrom]. A null names nothing.
func (s *SomeAttributes) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	var sent map[sop.Attribute]*int
	err := json.UnmarshalDecode(d, &sent)
	values := map[sop.Attribute]int{}
	for id, value := range sent {
		if value != nil {
			values[id] = *value
		}
	}
	*s = *SomeAttributesOf(maps.All(values))
	return err
}

func writeValues(e *jsontext.Encoder, values iter.Seq2[sop.Attribute, int]) error {
	if err := e.WriteToken(jsontext.BeginObject); err != nil {
		return err
	}
	for id, value := range values {
		if err := e.WriteToken(jsontext.String(string(id))); err != nil {
			return err
		}
		if err := e.WriteToken(jsontext.Int(int64(value))); err != nil {
			return err
		}
	}
	return e.WriteToken(jsontext.EndObject)
}
