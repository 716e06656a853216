package messages

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"larpledger/projections/text"
)

var (
	placeholder = regexp.MustCompile(`\{(\w+)\}`)
	verb        = regexp.MustCompile(`%[-+#.\d]*(?:\[(\d+)\])?([a-zA-Z%])`)
	tag         = regexp.MustCompile(`<[^<>]*>|[<>]`)
	strayMark   = regexp.MustCompile(`[{}]`)
)

// fixedParts returns what a translation must keep of a wording, in an order that does not depend on the wording's own.
func (m *message) fixedParts(wording string) []string {
	names := slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(wording, -1))))
	parts := slices.Concat(names, tag.FindAllString(wording, -1), strayMark.FindAllString(placeholder.ReplaceAllString(wording, ""), -1))
	if m.printf {
		argument := 0
		for _, found := range verb.FindAllStringSubmatch(wording, -1) {
			if found[2] == "%" {
				continue
			}
			if argument++; found[1] != "" {
				argument, _ = strconv.Atoi(found[1]) // the pattern admits only digits
			}
			parts = append(parts, fmt.Sprintf("%%[%d]%s", argument, found[2]))
		}
		if slices.Contains([]rune(verb.ReplaceAllString(wording, "")), '%') {
			parts = append(parts, "%")
		}
	}
	slices.Sort(parts)
	return parts
}

// faultsIn returns what is wrong with the translations that a file has.
func faultsIn(f poFile, messages []*message) (faults []string) {
	for _, m := range messages {
		wordings, translated := f.wordings[m.id]
		_, english := m.id.Split()
		forms, want := 1, m.fixedParts(english)
		if m.plural != "" {
			forms, want = f.forms, m.fixedParts(m.plural)
		}
		if translated && len(wordings) != forms {
			faults = append(faults, fmt.Sprintf("%q has %d wordings, want %d", m.id, len(wordings), forms))
		}
		for form, wording := range wordings {
			got := m.fixedParts(wording)
			asSingular := form == 0 && slices.Equal(got, m.fixedParts(english)) // English may leave {count} out of it
			if wording != "" && !asSingular && !slices.Equal(got, want) {
				faults = append(faults, fmt.Sprintf("%q has %q, want %q as in %q", wording, got, want, m.id))
			}
		}
	}
	for id := range f.wordings {
		if !slices.ContainsFunc(messages, func(m *message) bool { return m.id == id }) {
			faults = append(faults, fmt.Sprintf("%q is no longer a message, so run the tests with -update", id))
		}
	}
	return faults
}

func TestEachTranslationFitsItsMessage(t *testing.T) {
	for _, f := range languageFiles(t) {
		for _, fault := range faultsIn(f, extract(t)) {
			t.Errorf("%s: %s", filepath.Base(f.name), fault)
		}
	}
}

func TestATranslationThatDoesNotFitIsFound(t *testing.T) {
	messages := []*message{
		{id: "Tap <b>{name}</b>."}, {id: "No %d in %.9q.", printf: true}, {id: "A day", plural: "{count} days"},
	}
	for _, c := range []struct {
		id       text.Message
		wordings []string
		fits     bool
	}{
		{"Tap <b>{name}</b>.", []string{"<b>{name}</b> antippen."}, true},
		{"Tap <b>{name}</b>.", []string{"<b>{Name}</b> antippen."}, false},
		{"Tap <b>{name}</b>.", []string{"<b>{name} antippen."}, false},
		{"Tap <b>{name}</b>.", []string{"<b>{name}</b> {antippen."}, false},
		{"No %d in %.9q.", []string{"In %[2]q fehlt %[1]d."}, true},
		{"No %d in %.9q.", []string{"In %q fehlt %d."}, false},
		{"No %d in %.9q.", []string{"%d fehlt in %q zu 100 %."}, false},
		{"A day", []string{"Dzień", "{count} dni", "{count} dni"}, true},
		{"A day", []string{"Dzień", "dni", "{count} dni"}, false},
		{"A day", []string{"Dzień", "{count} dni"}, false},
		{"Gone", []string{"Weg"}, false},
	} {
		faults := faultsIn(poFile{forms: 3, wordings: map[text.Message][]string{c.id: c.wordings}}, messages)
		if c.fits != (faults == nil) {
			t.Errorf("%q has the faults %q", c.wordings, faults)
		}
	}
}
