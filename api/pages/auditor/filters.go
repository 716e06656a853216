package auditor

import (
	"net/url"
	"slices"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// yesOrNo reads a filter that may be left out.
func yesOrNo(r *pages.Request, name string) *bool {
	if answer := oneOf(r, name, []string{"yes", "no"}); answer != "" {
		return new(answer == "yes")
	}
	return nil
}

// oneOf reads a field that is empty, or one of choices.
func oneOf[S ~string](r *pages.Request, name string, choices []S) S {
	choice := S(r.Fields.Text(name))
	if choice != "" && !slices.Contains(choices, choice) {
		r.Fields.Fail(problem.Invalid(name, "must be one of %v", choices))
	}
	return choice
}

// A count is a figure, and the link to just the lines behind it.
type count struct {
	N    int
	Link string
}

func countOf(n int, link string) count { return count{n, link} }

// A choice is a field of a filter. Its first option, Any, leaves the filter out.
type choice struct {
	Name, Label, Chosen string
	Options             []option
}

type option struct{ Value, Words string }

// choiceOf takes each option as a value and then its words.
func choiceOf(query url.Values, name, label string, options ...string) choice {
	c := choice{Name: name, Label: label, Chosen: query.Get(name)}
	for pair := range slices.Chunk(options, 2) {
		c.Options = append(c.Options, option{pair[0], pair[1]})
	}
	return c
}

// choiceOfGM offers the GMs, and the admin who went by the name of none.
func choiceOfGM(query url.Values, name, label string, staff []view.Member) choice {
	c := choiceOf(query, name, label)
	for _, m := range staff {
		if m.Role == events.GM {
			c.Options = append(c.Options, option{m.ID, m.Name})
		}
	}
	c.Options = append(c.Options, option{string(events.Admin), text.TheAdmin})
	return c
}
