package pages

import (
	"larpledger/projections/problem"
	"larpledger/projections/text"
)

// voice puts a refusal, which was written for programs, into a page's words. It gives times in the zone that the form's times were read in.
func (r *Request) voice() text.Voice {
	return text.Voice{Catalogue: r.Catalogue, Zone: r.Fields.Zone, Field: text.FieldInWords}
}

// A problemPart is a piece of a refusal's sentence.
type problemPart struct {
	Words string
	Field string // the field that the words name, if any; the script replaces them with that field's label
}

func (r *Request) problemParts(p *problem.Problem) (parts []problemPart) {
	var fields []string
	for role, name := range r.Catalogue.Translate(p.Wording()).Parts() {
		if role == text.FieldRole {
			fields = append(fields, name)
		}
	}
	for role, words := range p.Wording().In(r.voice()).Parts() {
		part := problemPart{Words: words}
		if role == text.FieldRole {
			part.Field, fields = fields[0], fields[1:]
			if len(parts) == 0 {
				part.Words = text.Capital(text.Plain(words)).String()
			}
		}
		parts = append(parts, part)
	}
	return parts
}

// FaultInWords returns what is wrong with one row of a file, and where.
func FaultInWords(f problem.Fault) string {
	return text.Say("%s: %s", text.Join(", ", text.Say("Row %d", f.Row), text.Name(f.Column)), f.Message).Isolated()
}
