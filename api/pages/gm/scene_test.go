package gm_test

import (
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/gm"
	"larpledger/api/pages/player"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// A scene is a game in which Joey wears badge 1 and Sal badge 2.
type scene struct {
	*pagetest.Game
	t      *testing.T
	server *pagetest.Server
}

func newScene(t *testing.T, ruleset events.Ruleset) scene {
	t.Helper()
	t.Parallel()
	server := pagetest.Serve(t, gm.Section, player.Section)
	s := scene{server.Game("con", ruleset), t, server}
	if ruleset == events.SOP {
		s.Cast("Joey", 0, 3, 2, 0)
		s.Cast("Sal", 2, 1, 2, 0)
	} else {
		s.CastFlip("Joey", flip.Traits{"Hacking": 4, "Stealth": 1})
		s.CastFlip("Sal", nil)
	}
	return s
}

// fight records Sal stabbing Joey, by 13 to 12.
func (s scene) fight() events.Seq {
	s.t.Helper()
	return s.Send(decide.Contest{
		Actor:    decide.Side{Character: "joey", Attribute: sop.Strength, Weapon: sop.Fists},
		Opponent: &decide.Opponent{Side: decide.Side{Character: "sal", Attribute: sop.Warfare, Weapon: sop.Other}},
		Cards:    [][]decide.CardText{{"9H", "KS"}},
	})
}

func (s scene) last() view.Entry {
	s.t.Helper()
	return pagetest.Read(s.Game, func(v view.Viewer) (view.Page[view.Entry], error) {
		return v.Entries(view.EntryFilter{}, view.Paging{Limit: 1, Newest: true})
	}).Items[0]
}

// wantLast checks a part of the last entry's sentence.
func (s scene) wantLast(format string, args ...any) {
	s.t.Helper()
	if got, want := s.last().Text.String(), fmt.Sprintf(format, args...); !strings.Contains(got, want) {
		s.t.Errorf("the ledger ends with %q, want %q", got, want)
	}
}

func (s scene) sheet(id string) view.Sheet {
	s.t.Helper()
	return pagetest.Read(s.Game, func(v view.Viewer) (view.Sheet, error) { return v.Sheet(id) })
}

func (s scene) game() view.Game {
	s.t.Helper()
	return pagetest.Read(s.Game, func(v view.Viewer) (view.Game, error) { return v.Game(), nil })
}

// A clerk uses the pages over plain HTTP, sending forms as the script does.
// Paths are below the game's unless they start with a slash; forms are queries.
type clerk struct {
	pagetest.Browser
	t *testing.T
}

// clerk is logged in as Ann, and with any more tokens.
func (s scene) clerk(tokens ...string) clerk {
	s.t.Helper()
	return newClerk(s.t, s.server, append(tokens, s.GM.Token)...)
}

func newClerk(t *testing.T, server *pagetest.Server, tokens ...string) clerk {
	t.Helper()
	return clerk{pagetest.NewBrowser(t, server.URL, tokens...), t}
}

var (
	tags      = regexp.MustCompile(`<[^>]*>`)
	blockEnds = regexp.MustCompile(`</(h[1-3]|p|li)>`) // a reader sees a break there
	hidden    = regexp.MustCompile(`<input type="hidden" name="([^"]*)" value="([^"]*)">`)
)

// ask returns the answer after checking its status, and that a reader would see each of texts.
func (c clerk) ask(path string, form url.Values, status int, texts []string) pagetest.Answer {
	c.t.Helper()
	if !strings.HasPrefix(path, "/") {
		path = "/g/con/" + path
	}
	return c.check(path, c.Send(path, form, "Larp-Script", "1"), status, texts)
}

func (c clerk) check(path string, a pagetest.Answer, status int, texts []string) pagetest.Answer {
	c.t.Helper()
	words := strings.Join(strings.Fields(html.UnescapeString(tags.ReplaceAllString(blockEnds.ReplaceAllString(a.Body, " "), ""))), " ")
	if a.Status != status {
		c.t.Fatalf("%s answered %d, want %d: %s", path, a.Status, status, words)
	}
	for _, text := range texts {
		if text, absent := strings.CutPrefix(text, "!"); strings.Contains(words, text) == absent {
			c.t.Errorf("%s shows %q: %t, in %s", path, text, absent, words)
		}
	}
	return a
}

// see gets a page. A text that starts with ! must not be on it.
func (c clerk) see(path string, texts ...string) pagetest.Answer {
	c.t.Helper()
	return c.ask(path, nil, http.StatusOK, texts)
}

// post sends a form, and returns where it leads.
func (c clerk) post(path, form string, texts ...string) (next string) {
	c.t.Helper()
	var done struct{ Next string }
	_ = json.Unmarshal([]byte(c.ask(path, c.parse(form), http.StatusOK, texts).Body), &done) // a page leads nowhere
	return done.Next
}

func (c clerk) refused(path, form string, status int, texts ...string) {
	c.t.Helper()
	c.ask(path, c.parse(form), status, texts)
}

// confirm takes an act through its preview, which must show texts, and adds more to the form there.
func (c clerk) confirm(act, form, more string, texts ...string) {
	c.t.Helper()
	preview := c.see(c.post("acts/"+act, form), texts...)
	c.see(c.post("acts/"+act+"/confirm", more+"&"+hiddenIn(preview).Encode()))
}

// hiddenIn returns the hidden fields of all a page's forms.
func hiddenIn(page pagetest.Answer) url.Values {
	fields := url.Values{}
	for _, field := range hidden.FindAllStringSubmatch(page.Body, -1) {
		fields.Add(html.UnescapeString(field[1]), html.UnescapeString(field[2]))
	}
	return fields
}

func (c clerk) parse(form string) url.Values {
	c.t.Helper()
	values, err := url.ParseQuery(form)
	if err != nil {
		c.t.Fatal(err)
	}
	return values
}
