package routes_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/pagetest"
)

const marker = "Xmarker"

// notTyped are the fields of plain strings that hold ids, nonces, and what is checked against a list.
var notTyped = []string{"Character", "Staff", "Healer", "Against", "Characters", "ShownTo", "To", "Nonce", "Timezone", "Language", "Extra"}

// eachText calls use with the path and the words of every free text that v has room for, set or not.
func eachText(v reflect.Value, path string, use func(path, words string)) {
	switch {
	case v.Type() == reflect.TypeFor[string]():
		use(path, v.String())
	case v.Kind() == reflect.Pointer && !v.IsNil():
		eachText(v.Elem(), path, use)
	case v.Kind() == reflect.Pointer, v.Kind() == reflect.Slice && v.Len() == 0:
		eachText(reflect.Zero(v.Type().Elem()), path, use)
	case v.Kind() == reflect.Slice:
		eachText(v.Index(0), path, use)
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			if !slices.Contains(notTyped, field.Name) {
				eachText(value, path+"."+field.Name, use)
			}
		}
	}
}

// A marking is a game whose free texts all hold the marker.
type marking struct {
	*stage
	auditor testkit.Client
	repeats []func() testkit.Answer // each command again, under its key
}

// send makes each § of a body a marker of its own, so that no strike can take out another entry's.
func (m *marking) send(by testkit.Client, path, body string, args ...any) testkit.Answer {
	m.t.Helper()
	body = fmt.Sprintf(body, args...)
	for i := range strings.Count(body, "§") {
		body = strings.Replace(body, "§", fmt.Sprintf("%s%dx%d", marker, len(m.repeats), i), 1)
	}
	by = by.WithKey(fmt.Sprint("key", len(m.repeats)))
	send := func() testkit.Answer { return by.Do(http.MethodPost, path, body).Want(http.StatusCreated) }
	m.repeats = append(m.repeats, send)
	return send()
}

func newMarking(t *testing.T, id, ruleset, sheet string) *marking {
	t.Helper()
	server := testkit.Start(t)
	game := server.Admin.NewGame(fmt.Sprintf(`{"id": %q, "ruleset": %q, "name": %q}`, id, ruleset, marker))
	m := &marking{stage: &stage{Game: game, t: t, server: server}, auditor: game.Hire("Olive", events.Auditor)}
	t.Cleanup(m.verify)
	cast := func(id string) testkit.Client {
		return m.Admin.As(m.send(m.GM, "/characters", `{"id": %q, "name": "§", "notes": "§", "briefing": "§", "groups": ["§"], %s}`, id, sheet).Token)
	}
	m.joey, m.sal = cast("joey"), cast("sal")
	return m
}

// build has a player share out their points, for which the start must first be put off.
func (m *marking) build() {
	m.t.Helper()
	now := events.At(m.server.Now())
	m.send(m.GM, "/settings", `{"starts_at": %q, "open_builds": true}`, now.Add(events.Hour))
	mira := m.Admin.As(m.send(m.GM, "/characters", `{"id": "mira", "name": "§", "notes": "§"}`).Token)
	m.send(mira, "/characters/mira/edit", `{"attributes": {"psyche": 5}}`)
	m.send(m.GM, "/characters/mira/edit", `{"name": "Mira"}`)
	m.send(m.GM, "/settings", `{"starts_at": %q}`, now)
}

// playHouseRules plays a move of the game's own, and then puts the game's own words out of use.
func (m *marking) playHouseRules() {
	m.t.Helper()
	const move = marker + "move"
	m.send(m.GM, "/settings", `{"house_rules": {"extra_attributes": [{"id": "magic", "name": "§"}], "labels": {"psyche": "§"},
		"moves": [{"name": %q, "attribute": "magic", "damage": 0}]}}`, move)
	fight := m.send(m.joey, "/contests", `{"actor": {"move": %q}, "opponent": {"character": "sal", "move": %[1]q}}`, move).ID()
	m.send(m.sal, fmt.Sprintf("/contests/%d/answer", fight), `{"answer": "accept", "move": %q}`, move)
	m.send(m.GM, "/settings", `{"house_rules": {"labels": {"magic": "Magic"}, "moves": []}}`)
}

func (m *marking) playSOP() {
	m.t.Helper()
	m.build()
	m.playHouseRules()
	m.send(m.GM, "/settings", `{"name": "§"}`)
	m.send(m.GM, "/characters/joey/edit", `{"name": "§", "notes": "§"}`)
	card := m.send(m.GM, "/characters/joey/powers", `{"name": "§", "text": "§", "color": "red", "conceals": true}`).ID()
	m.send(m.GM, "/characters/sal/powers", `{"name": "§", "color": "white", "conceals": true}`)
	m.send(m.joey, "/power-uses", `{"power": %d, "shown_to": ["sal"]}`, card)
	fight := m.send(m.joey, "/contests", `{"actor": {"attribute": "strength", "action": "§", "as": "§", "power": %d}, "opponent": {"character": "sal", "action": "§"}}`, card).ID()
	m.send(m.sal, fmt.Sprintf("/contests/%d/answer", fight), `{"answer": "accept", "attribute": "warfare", "action": "§", "as": "§"}`)
	m.send(m.GM, "/contests", `{"actor": %s, "opponent": {"character": "sal", "attribute": "warfare", "as": "§"}, "winner": "actor", "reason": "§"}`, joeyPunches)
	m.send(m.GM, "/rounds", `{"contests": [{"actor": {"character": "joey", "attribute": "psyche", "modifier": 2, "why": "§"},
		"opponent": {"character": "sal", "attribute": "psyche", "modifier": -1, "why": "§"}}]}`)
	door := m.send(m.GM, "/obstacles", `{"name": "§", "text": "§", "success": "§", "attribute": "psyche", "rating": 0}`)
	m.send(m.GM, "/contests", `{"actor": {"character": "joey"}, "obstacle": %q, "cards": [["KS", "2H"]]}`, door.Code)
	hurt := m.send(m.GM, "/damage", `{"character": "joey", "amount": 1, "cause": "§"}`).ID()
	m.send(m.GM, "/healing", `{"character": "joey", "amount": 1, "cause": "§"}`)
	drunk := m.send(m.GM, "/conditions", `{"character": "joey", "name": "§", "text": "§", "modifier": -1, "damage": 1, "every": "1m", "lasts": "1h"}`).ID()
	m.send(m.GM, "/contests", `{"actor": {"character": "joey", "attribute": "psyche"}, "opponent": {"character": "sal", "attribute": "psyche"}}`)
	m.server.Advance(time.Minute)
	m.send(m.GM, fmt.Sprintf("/conditions/%d/end", drunk), "")
	dispute := m.send(m.joey, "/disputes", `{"target": %d, "question": "§"}`, hurt).ID()
	m.send(m.GM, "/rulings", `{"kind": "override", "target": %d, "amount": 2, "dispute": %d, "reason": "§", "note": "§"}`, hurt, dispute)
	m.send(m.GM, "/rulings", `{"kind": "strike", "target": %d, "reason": "§", "note": "§"}`, dispute)
	m.send(m.auditor, "/findings", `{"target": %d, "outcome": "improper", "text": "§", "shared": true}`, hurt)
	m.send(m.GM, callPath(m.send(m.joey, "/calls", `{"place": "§", "text": "§", "target": %d}`, fight).ID(), "claim"), "")
	m.send(m.GM, "/calls", `{"text": "§"}`)

	leaver := m.Admin.As(m.send(m.Admin, "/staff", `{"id": "leaver", "name": "§", "role": "gm"}`).Token)
	m.repeats = m.repeats[:len(m.repeats)-1] // its answer has a login, which is about to end
	decree := leaver.Post("/rulings", `{"kind": "decree", "reason": "Goodbye"}`).ID()
	m.Admin.Post("/staff/leaver/dismiss", "").Want(http.StatusCreated)

	// In the public copy this reviewer and the leaver are both “[struck]”, which must not make them one person.
	file := fmt.Sprintf(`{"format": "larpledger findings", "v": 2, "game": %q, "reviewer": %[2]q, "receipt": {"seq": %d, "hash": "%s"},
		"findings": [{"target": %d, "outcome": "questioned", "text": %[2]q, "made_at": "2026-10-30T22:00:00Z"},
			{"targets": [%[6]d, %[7]d], "outcome": "questioned", "text": %[2]q, "shared": true, "made_at": "2026-10-30T22:00:00Z"},
			{"targets": [%[6]d], "complaint": %[2]q, "character": "joey", "outcome": "endorsed", "text": %[2]q, "shared": true, "made_at": "2026-10-30T22:00:00Z"}]}`,
		m.ID, marker, m.Head().Seq, m.Head().Hash, decree, fight, hurt)
	m.send(m.auditor, "/imports/findings", "%s", file)
	m.repeats = append(m.repeats, func() testkit.Answer { return m.auditor.Post("/imports/findings", "%s", file).Want(http.StatusCreated) })
}

func (m *marking) playFlip() {
	m.t.Helper()
	fight := m.send(m.joey, "/contests", `{"actor": {"trait": "§"}, "opponent": {"character": "sal", "trait": "§"}}`).ID()
	m.send(m.sal, fmt.Sprintf("/contests/%d/answer", fight), `{"answer": "accept", "trait": "§"}`)
}

// strikeAll puts the marked names out of use, and strikes each entry that has a marker. It notes the fields that had one.
func (m *marking) strikeAll(marked map[string]bool) {
	m.t.Helper()
	m.GM.Post("/settings", `{"name": "Clean"}`).Want(http.StatusCreated)
	m.GM.Post("/characters/joey/edit", `{"name": "Joey"}`).Want(http.StatusCreated)
	m.GM.Post("/characters/sal/edit", `{"name": "Sal"}`).Want(http.StatusCreated)
	entries := map[events.Seq]bool{}
	for command, err := range events.Commands(strings.NewReader(m.Export())) {
		if err != nil {
			m.t.Fatal(err)
		}
		for _, e := range command {
			eachText(reflect.ValueOf(e.Data), string(e.Data.Type()), func(path, words string) {
				if strings.Contains(words, marker) {
					marked[path], entries[e.Entry] = true, true
				}
			})
		}
	}
	for _, id := range slices.Sorted(maps.Keys(entries)) {
		m.rule(events.Strike, `"target": %d`, id)
	}
	m.Admin.Post("/close", "").Want(http.StatusCreated)
	m.Admin.Post("/publish", "").Want(http.StatusCreated)
}

var (
	aroundMarker = regexp.MustCompile(`.{0,150}` + marker + `.{0,30}`)
	// rawLedger matches what keeps struck words for staff, and the click that shows them to an auditor.
	rawLedger = regexp.MustCompile(`^/export$|^/events|/audit/ledger|struck=`)
)

func (m *marking) wantNoMarker(where, shown string) {
	m.t.Helper()
	if strings.Contains(shown, marker) {
		m.t.Errorf("%s of %s shows struck words: %s", where, m.ID, aroundMarker.FindString(shown))
	}
}

func (m *marking) search() {
	m.t.Helper()
	desk := pagetest.NewBrowser(m.t, m.server.URL, m.GM.Token)
	// Nothing with a QR code is printed until there is an address.
	desk.Want(desk.Send("/g/"+m.ID+"/print/address", url.Values{"address": {"http://harbour.test:8080"}}), http.StatusSeeOther, "")
	for i, repeat := range m.repeats {
		m.wantNoMarker(fmt.Sprint("the repeated answer ", i), repeat().Body)
	}
	m.wantNoMarker("all that Joey can read", m.everythingFor(m.joey))
	m.wantNoMarker("all that Sal can read", m.everythingFor(m.sal))
	reads := append(m.everyRead(), "/export?copy=public", "/rulings?format=csv&wide=true", "/characters/joey/record?for=joey")
	for seq := range m.Head().Seq {
		reads = append(reads, fmt.Sprint("/entries?as_of=", seq), fmt.Sprint("/rulings?wide=true&as_of=", seq))
	}
	for role, staff := range map[string]testkit.Client{"admin": m.Admin, "GM": m.GM, "auditor": m.auditor} {
		for _, path := range slices.DeleteFunc(slices.Clone(reads), rawLedger.MatchString) {
			m.wantNoMarker(fmt.Sprint("the ", role, "'s ", path), staff.Get("%s", path).Body)
		}
		want(m.t, "what the "+role+" finds by struck words", ids(staff.Get("/entries?q=%s", marker)), list())
		browser := pagetest.NewBrowser(m.t, m.server.URL, staff.Token)
		browser.Want(browser.Send("/g/"+m.ID+"/audit/entries?q="+marker, nil), http.StatusOK, "No entries")
		for path, page := range m.crawl(staff, rawLedger.MatchString) {
			m.wantNoMarker(fmt.Sprint("the ", role, "'s page ", path), page)
		}
	}
	desk.Want(desk.Send("/g/"+m.ID+"/entries?q="+marker, nil), http.StatusOK, "No entry has those words")
	m.Admin.Post("/reopen", "").Want(http.StatusCreated)
	slips := desk.Send("/g/"+m.ID+"/print/logins", url.Values{})
	desk.Want(slips, http.StatusOK, m.GM.Fingerprint())
	desk.Want(desk.Send("/g/"+m.ID+"/print/poster", nil), http.StatusOK, m.GM.Fingerprint())
	m.wantNoMarker("the login slips", slips.Body)
}

func TestStruckWordsAreShownNowhere(t *testing.T) {
	t.Parallel()
	marked := map[string]bool{}
	sop := newMarking(t, "con", "sop", `"human": false, "attributes": {"strength": 4, "endurance": 4}`)
	flip := newMarking(t, "noir", "flip", `"traits": {"Sly": 3}`)
	sop.playSOP()
	flip.playFlip()
	for _, m := range []*marking{sop, flip} {
		before := m.joey.Get("/characters/joey/record").Want(http.StatusOK, marker)
		m.strikeAll(marked)
		m.search()
		wantIn(t, m.Export(), marker)
		m.GM.Get("/export?copy=public").Proves(m.GM.Fingerprint(), before, m.joey.Get("/characters/joey/record"))
	}
	for _, name := range events.Types() {
		e, err := events.Parse(fmt.Appendf(nil,
			`{"v":1,"game":"con","type":%q,"recorded_at":"2026-10-30T22:00:00Z","occurred_at":"2026-10-30T22:00:00Z","data":{"rules":1}}`, name))
		if err != nil {
			t.Fatal(err)
		}
		eachText(reflect.ValueOf(e.Data), string(name), func(path, _ string) {
			if !marked[path] {
				t.Errorf("no command of this test puts a marker in %s: add one to playSOP or playFlip", path)
			}
		})
	}
}

func TestAStrikeOnAFormerPlayersDisputeStaysTheirs(t *testing.T) {
	s := sopStage(t)
	strike := s.GM.Post("/rulings", `{"kind": "strike", "target": %d, "reason": "Xwhy"}`, s.joey.Post("/disputes", `{"question": "Room 101"}`).ID()).ID()
	s.GM.Post("/rulings", `{"kind": "revoke", "target": %d, "reason": "Xwhy not"}`, strike).Want(http.StatusCreated)
	wantIn(t, s.joey.Get("/entries").Body, "Xwhy not")
	next := s.joey.As(s.GM.Post("/characters/joey/recast", `{"reason": "A new player"}`).Want(http.StatusCreated).Token)
	wantNotIn(t, next.Get("/entries").Body, "Xwhy", "Room 101")
}
