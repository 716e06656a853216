package routes_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
)

// everythingFor returns all that a player can read: every GET of the API, with
// every id that there is, by both clocks, every page, and the whole live stream.
func (s *stage) everythingFor(player testkit.Client) string {
	s.t.Helper()
	last := s.rule(events.Decree, `"note": "The end"`).ID
	var all strings.Builder
	for _, path := range s.everyRead() {
		answer := player.Get("%s", path)
		if answer.Status >= http.StatusInternalServerError {
			answer.Want(http.StatusOK)
		}
		all.WriteString(answer.Body)
	}
	for _, page := range s.crawl(player, func(string) bool { return false }) {
		all.WriteString(page)
	}
	stream := player.Stream("?after=0")
	for {
		seq, data := stream.Next()
		if all.WriteString(data); seq == last || seq == 0 {
			return all.String()
		}
	}
}

// everyRead returns the path of every GET of the API, with every id that there is, and by both clocks.
func (s *stage) everyRead() []string {
	s.t.Helper()
	paths := []string{"/characters?q=a", "/characters?at=" + hours(0).String(), "/rulings?format=csv", "/rulings?wide=true"}
	paths = append(paths, "/entries?q=e", "/story?character=joey&character=sal")
	for _, id := range ids(s.GM.Get("/contests")) {
		paths = append(paths, fmt.Sprint("/story?fight=", id))
	}
	for seq := range s.Head().Seq + 1 {
		paths = append(paths, fmt.Sprintf("/characters?as_of=%d", seq))
	}
	for _, op := range operations(s.t, s.server) {
		path, inGame := strings.CutPrefix(op.path, "/games/{game}")
		switch {
		case op.method != http.MethodGet || !inGame || path == "/stream":
		case !strings.Contains(path, "{id}"):
			paths = append(paths, path)
		case strings.HasPrefix(path, "/characters"):
			paths = append(paths, strings.Replace(path, "{id}", "joey", 1), strings.Replace(path, "{id}", "sal", 1))
		default:
			for _, id := range ids(s.GM.Get("/entries")) {
				paths = append(paths, strings.Replace(path, "{id}", fmt.Sprint(id), 1))
			}
		}
	}
	return paths
}

// wantNoNumber looks for whole numbers, in words or in JSON. A player's pages have random PINs, which may start with any digits.
func wantNoNumber(t *testing.T, seen string, numbers ...string) {
	t.Helper()
	for _, number := range numbers {
		for _, before := range []string{`":`, " "} {
			for _, rest := range strings.Split(seen, before+number)[1:] {
				if rest == "" || rest[0] < '0' || rest[0] > '9' {
					t.Errorf("%s shows, before %.100q", number, rest)
				}
			}
		}
	}
}

func TestAnUnlistedCharacterIsAMissingOneUntilMet(t *testing.T) {
	s := sopStage(t)
	spy := s.Cast(`{"id": "xspy", "name": "Xspy", "badge": 987654, "unlisted": true, "attributes": {"strength": 4}, "player": "Xreal", "notes": "Xnotes"}`)
	s.GM.Post("/characters/sal/edit", `{"player": "Xreal", "notes": "Xnotes"}`).Want(201)
	s.GM.Post("/characters/joey/edit", `{"player": "Xreal", "notes": "Xnotes"}`).Want(201)
	s.hurt("joey", 2)
	s.hurt("xspy", 2)
	tick := s.tick()
	card := s.issue("sal", `"color": "red"`)
	s.GM.Post("/power-uses", `{"character": "sal", "power": %d, "shown_to": ["joey", "xspy"]}`, card).Want(201)
	s.GM.Post("/logins", `{}`).Want(201)
	dispute := s.joey.Post("/disputes", `{"question": "Who hit me?"}`).ID()
	s.rule(events.Adjust, `"character": "xspy", "attributes": {"psyche": 77}, "dispute": %d, "note": "Xnotes"`, dispute)
	s.rule(events.Override, `"target": %d, "character": "xspy", "points": 0, "dispute": %d`, tick, dispute)
	s.rule(events.Void, `"target": %d`, tick)
	s.rule(events.Decree, `"to": ["xspy", "joey"]`)

	seen := s.everythingFor(s.joey)
	wantNotIn(t, strings.ToLower(seen), "xspy", ":987654", " 987654", "/987654", "xreal", "xnotes", `"psyche":77`, "psyche is 77", `"prev"`, `"warfare":2`)
	wantIn(t, seen, "Ann made a ruling", "Sal showed the red card “Trick” to Joey.", "It healed Joey 1.", "announced to Joey:")

	for _, probe := range []struct{ method, path, body string }{
		{"GET", "/characters/ID", ""}, {"GET", "/characters/ID/history", ""}, {"GET", "/characters?q=ID", ""},
		{"GET", "/contests?character=ID", ""}, {"GET", "/rulings?character=ID", ""}, {"GET", "/entries?character=ID", ""},
		{"GET", "/story?character=ID", ""}, {"GET", "/entries?q=ID", ""},
		{"GET", fmt.Sprintf("/entries/%d/case?for=ID", tick), ""},
		{"POST", "/characters/ID/care", `{"care": "resting"}`}, {"POST", "/damage", `{"character": "ID", "amount": 1}`},
		{"POST", "/disputes", `{"question": "?", "against": "ID"}`}, {"POST", "/healing", `{"character": "ID", "power": 1}`},
		{"POST", "/contests", `{"actor": ` + joeyPunches + `, "opponent": {"character": "ID", "pin": "` + spy.PIN + `"}}`},
	} {
		ask := func(id string) string {
			a := s.joey.Do(probe.method, strings.ReplaceAll(probe.path, "ID", id), strings.ReplaceAll(probe.body, "ID", id))
			return fmt.Sprint(a.Status, strings.ReplaceAll(a.Body, id, "ID"))
		}
		want(t, probe.path, ask("xspy"), ask("nobody"))
	}

	for _, secret := range []string{"xreal", "xnotes", "77"} {
		want(t, "what Joey finds by "+secret, ids(s.joey.Get("/entries?q=%s", secret)), list())
	}

	phone := pagetest.NewBrowser(t, s.server.URL, s.joey.Token)
	for _, page := range []string{"/g/con/badge/N", "/g/con/cast?q=N", "/g/con/cast?badge=N", "/g/con/together?badge=N"} {
		open := func(badge string) string {
			a := phone.Send(strings.ReplaceAll(page, "N", badge), nil)
			return fmt.Sprint(a.Status, strings.ReplaceAll(wordsOf(a.Body), badge, "N"))
		}
		want(t, page, open("987654"), open("987655"))
	}

	spy.Post("/contests", `{"actor": {"attribute": "strength"}, "opponent": {"character": "joey"}}`).Want(201)
	want(t, "the spy, once met", s.joey.Get("/characters/xspy").Body, `{"id":"xspy","name":"Xspy","badge":987654}`+"\n")
	s.Cast(`{"name": "Kim"}`).Get("/characters/xspy").Refused(404, "not_found")
}

func TestAnOpponentsTotalIsHidden(t *testing.T) {
	s := sopStage(t)
	s.Cast(`{"name": "Golem", "human": false, "attributes": {"strength": 62, "endurance": 71}}`)
	s.at(2)
	fight := s.GM.Post("/contests", `{"actor": %s, "opponent": {"character": "golem", "attribute": "strength", "weapon": "fists"}, "cards": [["7H", "9S"]]}`, joeyPunches).ID()
	s.rule(events.Override, `"target": %d, "winner": "actor"`, fight)
	s.GM.Post("/damage", `{"character": "golem", "amount": 1, "occurred_at": %q}`, hours(1)).Want(201)

	seen := s.everythingFor(s.joey)
	wantIn(t, seen, `"opponent":{"card":"9S"}`, `"actor":{"card":"7H","total":10}`, "Golem drew the 9 of spades (9).")
	wantNoNumber(t, seen, "60", "61", "62", "71")
	wantNoNumber(t, s.GM.Get("/entries/%d/case?for=joey", fight).Body, "62", "71")
	wantIn(t, s.GM.Get("/entries/%d/case", fight).Body, `"total":71`, `"strength":62`)
	s.sal.Get("/contests/%d", fight).Refused(404, "not_found")
	s.refuses(s.sal, fmt.Sprintf("/contests/%d/answer", fight), `{"answer": "yield"}`, 404, "not_found", "")
}

func TestALabelHidesWhoActs(t *testing.T) {
	s := sopStage(t)
	thief := s.Cast(`{"id": "xthief", "name": "Xthief", "unlisted": true, "attributes": {"psyche": 5}}`)
	const sneak = `{"actor": {"attribute": "psyche", "as": "Someone unseen", "weapon": "other"}, "opponent": {"character": "joey"}}`
	s.refuses(thief, "/contests", sneak, 403, "forbidden", "actor.as")
	s.issue("xthief", `"color": "white", "conceals": true`)
	s.issue("sal", `"color": "white", "conceals": true`)

	fight := s.joey.Post(answerTo(thief.Post("/contests", sneak)), `{"answer": "accept", "attribute": "psyche", "weapon": "fists"}`).ID()
	s.joey.Post("/disputes", `{"target": %d, "question": "Who?", "flip": true}`, fight).Want(201)
	dispute := thief.Post("/disputes", `{"target": %d, "question": "Me!"}`, fight).ID()
	s.rule(events.Decree, `"dispute": %d`, dispute)
	s.rule(events.Override, `"target": %d, "winner": "opponent", "damage": 1`, fight)

	seen := s.everythingFor(s.joey)
	wantNotIn(t, strings.ToLower(seen), "xthief")
	wantIn(t, seen, `"as":"Someone unseen"`, "Someone unseen raised a dispute with Joey", "Someone unseen takes 1 damage")

	// A listed character under a label must not be found by a filter, or by a guess.
	bySal := s.sal.Post("/contests", sneak).ID()
	want(t, "Joey's contests with Sal", ids(s.joey.Get("/contests?character=sal")), list())
	want(t, "the same for staff", ids(s.GM.Get("/contests?character=sal")), list(bySal))
	want(t, "Joey's story of Sal", ids(s.joey.Get("/story?character=sal")), list())
	want(t, "what Joey finds by Sal's name", ids(s.joey.Get("/entries?q=sal")), list())
	guess := testkit.As[view.Dispute](s.joey.Post("/disputes", `{"target": %d, "question": "You?", "against": "sal"}`, bySal))
	want(t, "a right guess", guess.Against+guess.AgainstAs, "sal")
}

func TestAnUnsharedFindingDoesNotExistToAPlayer(t *testing.T) {
	s := sopStage(t)
	auditor := s.Hire("Xolive", events.Auditor)
	act := s.GM.Post("/damage", `{"character": "joey", "amount": 1}`).ID()
	appeal := s.joey.Post("/disputes", `{"target": %d, "question": "Why me?"}`, act).ID()
	auditor.Post("/findings", `{"target": %d, "outcome": "improper", "text": "Xwords"}`, act).Want(201)
	auditor.Post("/findings", `{"target": %d, "outcome": "questioned", "text": "Xwords"}`, appeal).Want(201)
	s.GM.Post("/findings", `{"target": %d, "outcome": "reply", "text": "Xwords"}`, act).Want(201)

	seen := s.everythingFor(s.joey)
	wantNotIn(t, strings.ToLower(seen), "xwords", "xolive", "improper", "questioned", `"reviewed":true`, "finding.recorded")
	want(t, "lists of findings that are not empty", strings.Count(seen, `"findings":[`), strings.Count(seen, `"findings":[]`))
	wantIn(t, seen, `"heard":true`, "appeal: heard")

	auditor.Post("/findings", `{"target": %d, "outcome": "endorsed", "text": "It was a trap.", "shared": true}`, appeal).Want(201)
	wantIn(t, s.everythingFor(s.joey), "It was a trap.")
	wantNotIn(t, s.everythingFor(s.sal), "It was a trap.")
}

func TestAnEarlierNameStaysSecret(t *testing.T) {
	s := sopStage(t)
	s.Cast(`{"id": "stranger", "name": "Xking in disguise", "unlisted": true}`)
	s.GM.Post("/characters/stranger/edit", `{"name": "A stranger", "unlisted": false}`).Want(201)
	seen := s.everythingFor(s.joey)
	wantIn(t, seen, "A stranger")
	wantNotIn(t, seen, "Xking")
}

func TestRealNamesStayOutOfTheLedger(t *testing.T) {
	s := sopStage(t)
	s.Cast(`{"name": "Kim", "player": "Kimberly Real"}`)
	s.GM.Post("/characters/sal/edit", `{"player": "Sally Real"}`).Want(201)
	s.GM.Post("/characters/kim/edit", `{"player": ""}`).Want(201)
	s.server.Restart()
	want(t, "real names", s.Sheet("sal").Player+"/"+s.Sheet("kim").Player, "Sally Real/")
	wantNotIn(t, s.Export()+s.server.Log(), "Real")
}

func TestAnothersCallDoesNotExistToAPlayer(t *testing.T) {
	s := sopStage(t)
	contest := s.blow()
	call := s.joey.Post("/calls", `{"place": "Xplace", "text": "Xwords", "target": %d}`, contest).ID()
	s.Hire("Xbob", events.GM).Post(callPath(call, "claim"), "").Want(201)
	note := s.GM.Post("/calls", `{"text": "Xnote", "target": %d}`, contest).ID()
	s.GM.Post(callPath(call, "death"), `{"reason": "A killing blow."}`).Want(201)
	wantIn(t, s.joey.Get("/entries/%d/case", contest).Body, "Xplace", "Xwords", "Xbob")
	wantNotIn(t, s.joey.Get("/entries/%d/case", contest).Body+s.joey.Get("/calls").Body, "Xnote")

	traces := []string{"Xplace", "Xwords", "Xnote", "Xbob", `"call.`, `"call"`, `"calls"`, "called a GM"}
	seen := s.everythingFor(s.sal) + s.GM.Get("/entries/%d/case?for=sal", contest).Body
	wantIn(t, seen, "A killing blow.")
	wantNotIn(t, strings.ReplaceAll(seen, `id="call"`, ""), traces...)
	for _, id := range list(call, note) {
		s.refuses(s.sal, callPath(id, "clear"), "", 404, "not_found", "")
		s.refuses(s.sal, "/calls", fmt.Sprintf(`{"target": %d}`, id), 422, "no_match", "target")
	}

	// Nor does a role's new player inherit the old one's call, or have to wait on it.
	old := s.joey.Post("/calls", `{"place": "Xplace"}`).ID()
	s.rule(events.Strike, `"target": %d`, call)
	heir := s.Admin.As(s.GM.Post("/characters/joey/recast", `{"reason": "Gone home"}`).Want(201).Token)
	wantNotIn(t, strings.ReplaceAll(s.everythingFor(heir), `id="call"`, ""), append(traces, "[struck]")...)
	s.refuses(heir, callPath(old, "clear"), "", 404, "not_found", "")
	heir.Post("/calls", `{"place": "The bar"}`).Want(201)
}
