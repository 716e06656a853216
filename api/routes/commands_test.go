package routes_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/projections/view"
)

func TestAKeyGetsTheFirstAnswerAgain(t *testing.T) {
	s := sopStage(t)
	fight := `{"actor": ` + joeyPunches + `, "opponent": ` + salCuts + `}`
	repeats := []func() testkit.Answer{
		func() testkit.Answer { return s.GM.WithKey("a").Post("/contests", "%s", fight) },
		func() testkit.Answer { return s.GM.WithKey("b").Post("/characters", `{"name": "Kim"}`) },
		func() testkit.Answer {
			return s.joey.WithKey("a").Post("/contests", `{"actor": %s, "opponent": {"character": "sal"}}`, joeyPunches)
		},
	}
	var firsts []testkit.Answer
	for _, send := range repeats {
		firsts = append(firsts, send().Want(201))
	}
	s.sal.Post(answerTo(firsts[2]), `{"answer": "yield"}`).Want(201)
	s.rule(events.Void, `"target": %d`, firsts[0].ID())
	s.Admin.Post("/close", "").Want(201)
	head := s.Head()
	s.server.Restart()
	for i, send := range repeats {
		want(t, "the repeated answer", send().Want(201).Body, firsts[i].Body)
	}
	s.refuses(s.GM.WithKey("a"), "/contests", strings.Replace(fight, "sword", "other", 1), 422, "key_reused", "Idempotency-Key")
	want(t, "the head", s.Head(), head)
}

func TestAKeyRemembersOnlySuccessAndItsOwnPath(t *testing.T) {
	s := sopStage(t)
	keyed := s.GM.WithKey("k")
	keyed.Post("/characters/kim/care", `{"care": "resting"}`).Refused(404, "not_found")
	keyed.Post("/characters/sal/care", `{"care": "resting"}`).Want(201)
	keyed.Post("/characters/joey/care", `{"care": "resting"}`).Refused(422, "key_reused")
}

func TestAKeyIsRememberedThoughThereWasNothingToStore(t *testing.T) {
	s := sopStage(t)
	keyed, head := s.GM.WithKey("k"), s.Head()
	first := keyed.Post("/characters/sal/edit", `{"name": "Sal"}`).Want(201)
	want(t, "the head", s.Head(), head)
	s.GM.Post("/characters/sal/edit", `{"name": "Sally"}`).Want(201)
	s.server.Restart()
	want(t, "the repeated answer", keyed.Post("/characters/sal/edit", `{"name": "Sal"}`).Body, first.Body)
	want(t, "her name", s.Sheet("sal").Name, "Sally")
	s.refuses(keyed, "/damage", `{"character": "sal", "amount": 1}`, 422, "key_reused", "Idempotency-Key")
}

func TestAKeyMakesOneGame(t *testing.T) {
	t.Parallel()
	server := testkit.Start(t)
	const game = `{"name": "Harbour Con", "ruleset": "flip"}`
	first := testkit.As[view.Game](server.Admin.WithKey("k").Post("/games", game))
	server.Restart()
	again := testkit.As[view.Game](server.Admin.WithKey("k").Post("/games", game))
	want(t, "the repeat", fmt.Sprint(again.ID, *again.Receipt), fmt.Sprint("harbour-con", *first.Receipt))
	server.Admin.WithKey("k").Post("/games", `{"name": "Other", "ruleset": "flip"}`).Refused(422, "key_reused")
	want(t, "the next of that name", testkit.As[view.Game](server.Admin.Post("/games", game)).ID, "harbour-con-2")
	server.Admin.Post("/games", `{"id": "harbour-con", "name": "X", "ruleset": "sop"}`).Refused(409, "id_taken")
	server.Admin.Post("/games", `{"id": "A.b>", "name": "X", "ruleset": "sop"}`).Refused(422, "invalid_field")
	server.Admin.Get("/games/a.b%%3E").Refused(404, "not_found")
}

func TestCommandsAtOnceCountOnceEach(t *testing.T) {
	s := sopStage(t)
	const giants, hits = 8, 10
	for i := range giants {
		s.Cast(fmt.Sprintf(`{"name": "Giant %d", "human": false, "attributes": {"strength": 100}}`, i))
	}
	var senders sync.WaitGroup
	for n := range 2 * giants * hits {
		n /= 2 // each is sent twice
		senders.Go(func() {
			body := fmt.Sprintf(`{"actor": {"character": "giant-%d", "attribute": "strength", "weapon": "fists"}, "opponent": {"character": "giant-%d", "attribute": "strength", "weapon": "fists"}}`, n%giants, (n+1)%giants)
			if a, err := s.GM.WithKey(fmt.Sprint(n)).Try(t.Context(), http.MethodPost, "/contests", body); err != nil || a.Status != http.StatusCreated {
				t.Errorf("contest %d: %v, %s", n, err, a.Body)
			}
		})
	}
	senders.Wait()
	damage := 0
	for _, sheet := range testkit.Items[view.Sheet](s.GM.Get("/characters")) {
		damage += sheet.Damage
	}
	want(t, "damage in all", damage, giants*hits)
	s.Admin.Post("/close", "").Want(201)
}

func TestBadInputNamesItsField(t *testing.T) {
	s := sopStage(t)
	for _, c := range []struct {
		path, body  string
		status      int
		code, field string
	}{
		{"/damage", `{"character": "sal", "amount": -1}`, 422, "invalid_field", "amount"},
		{"/damage", `{"character": "sal", "amount": 1.5}`, 422, "invalid_field", "amount"},
		{"/damage", `{"character": "sal", "amount": 1001}`, 422, "invalid_field", "amount"},
		{"/damage", `{"character": "sal", "amount": 1e99}`, 422, "invalid_field", "amount"},
		{"/damage", `{"character": "sal"}`, 422, "missing_field", "amount"},
		{"/damage", `{"character": "sal", "amont": 1}`, 422, "unknown_field", "amont"},
		{"/damage", `{"character": "kim", "amount": 1}`, 422, "no_match", "character"},
		{"/damage", `{"character": "sal", "amount": 1, "occurred_at": "Friday"}`, 422, "invalid_field", "occurred_at"},
		{"/damage", `{"character": "sal", "amount": 1, "occurred_at": "2020-01-01T00:00:00Z"}`, 422, "invalid_field", "occurred_at"},
		{"/damage", `{"character": "sal", "amount": 1, "slip": "A1"}`, 422, "invalid_field", "slip"},
		{"/damage", `{"character": "sal", "amount": 1, "slip": "7"}`, 422, "invalid_field", "slip"},
		{"/damage", `{"characters": "sal", "amount": 1}`, 422, "invalid_field", "characters"},
		{"/damage", `{"character": "sal", "amount": 1, "cause": "` + strings.Repeat("é", 4001) + `"}`, 422, "invalid_field", "cause"},
		{"/damage", `{"amont": 1, "character": `, 400, "unreadable", ""},
		{"/damage", `{"amount": 1, "amount": 2}`, 400, "unreadable", ""},
		{"/damage", "{\"cause\": \"\xff\"}", 400, "unreadable", ""},
		{"/damage", `[]`, 422, "invalid_field", ""},
		{"/damage", strings.Repeat(" ", 64<<10+1), 413, "too_large", ""},
		{"/characters", `{"name": "  "}`, 422, "missing_field", "name"},
		{"/characters", `{"name": "` + strings.Repeat("x", 201) + `"}`, 422, "invalid_field", "name"},
		{"/characters", `{"name": "X", "attributes": {"strength": 3, "psyche": 3}}`, 422, "invalid_field", "attributes"},
		{"/characters", `{"name": "X", "human": false, "attributes": {"strength": 101}}`, 422, "invalid_field", "attributes.strength"},
		{"/characters", `{"name": "X", "attributes": {"luck": 1}}`, 422, "unknown_field", "attributes.luck"},
		{"/characters", `{"name": "X", "id": "sal"}`, 409, "id_taken", "id"},
		{"/characters", `{"name": "X", "badge": 1}`, 409, "badge_taken", "badge"},
		{"/characters?dry_run=true", `{"name": "X"}`, 422, "unknown_field", "dry_run"},
		{"/contests", `{"actor": {"character": "joey", "attribute": "luck"}, "opponent": ` + salCuts + `}`, 422, "invalid_field", "actor.attribute"},
		{"/contests", `{"actor": ` + joeyPunches + `, "opponent": {"character": "sal"}}`, 422, "missing_field", "opponent.attribute"},
		{"/contests", `{"actor": ` + joeyPunches + `, "opponent": {"character": "sal", "nonce": "a|b"}}`, 422, "invalid_field", "opponent.nonce"},
		{"/contests", `{"actor": ` + salCuts + `, "opponent": ` + salCuts + `}`, 422, "invalid_field", "opponent.character"},
		{"/contests/x/answer", `{"answer": "yield"}`, 404, "not_found", ""},
		{"/settings", `{"timezone": "Mars/Olympus"}`, 422, "invalid_field", "timezone"},
		{"/settings", `{"healing": {"day_length": "500ms"}}`, 422, "invalid_field", "healing.day_length"},
		{"/settings", `{"healing": {"day_length": 24}}`, 422, "invalid_field", "healing.day_length"},
		{"/settings", `{"ends_at": "tomorrow"}`, 422, "invalid_field", "ends_at"},
		{"/nowhere", `{}`, 404, "not_found", ""},
	} {
		s.refuses(s.GM, c.path, c.body, c.status, c.code, c.field)
	}
	s.refuses(s.Admin, "/close?dry_run=true", "", 422, "unknown_field", "dry_run")
	s.hurt("sal", 0)
	for _, query := range []string{"limit=0", "limit=1001", "after=x", "at=Friday", "as_of=-1"} {
		s.GM.Get("/characters?%s", query).Refused(422, "invalid_field")
	}
}

func TestSimilarNamesStayApart(t *testing.T) {
	s := newStage(t, testkit.SOPGame)
	for _, name := range []string{"Dan", "Daniel", "Zoë", "李", "王", "Dr. J. O'Neil", "Guard", "Guard", strings.Repeat("Ab", 100), strings.Repeat("Ab", 100)} {
		s.Cast(fmt.Sprintf(`{"name": %q}`, name))
	}
	found := func(query string) (ids []string) {
		for _, sheet := range testkit.Items[view.Sheet](s.GM.Get("/characters?%s", query)) {
			ids = append(ids, sheet.ID)
		}
		return ids
	}
	long := strings.Repeat("ab", 32)
	want(t, "ids", found(""), "[dan daniel zoe character-4 character-5 dr-j-oneil guard guard-2 "+long+" "+long[:62]+"-2]")
	for query, wanted := range map[string]string{"ZOE": "[zoe]", "dan": "[dan daniel]", "%E6%9D%8E": "[character-4]", "7": "[guard]", "x": "[]"} {
		want(t, query, found("q="+query), wanted)
	}
	first := testkit.As[view.Page[view.Sheet]](s.GM.Get("/characters?limit=8"))
	wantIn(t, s.GM.Get("/characters?limit=2&after=%s", *first.Next).Body, `"badge":9`, `"badge":10`, `"next":null`)
	wantIn(t, s.GM.Post("/characters", `{"name": "Kim", "attributes": {"psyche": 4}}`).Body, "Kim spends 4 of a human's 5 points.")
}

func TestAPlayersPace(t *testing.T) {
	s := sopStage(t)
	send := func(c testkit.Client) testkit.Answer { return c.Post("/damage", `{"amount": 0}`) }
	for range 50 {
		send(s.joey).Want(201)
	}
	send(s.joey).Refused(429, "too_many")
	send(s.sal).Want(201) // from the same address
	s.server.Advance(100 * time.Millisecond)
	send(s.joey).Want(201)
	send(s.joey).Refused(429, "too_many")
}

func TestTypedCodes(t *testing.T) {
	s := sopStage(t)
	redeem := func(code string) (string, error) { return s.server.Running().Engine.Redeem(t.Context(), code) }
	if token, err := redeem(strings.ToLower(strings.NewReplacer("-", " ", "0", "O").Replace(s.sal.Code))); token != s.sal.Token {
		t.Errorf("Sal's code gave %q, %v", token, err)
	}
	for range 10 {
		if _, err := redeem("2-AAA-AAA"); err == nil {
			t.Fatal("a wrong code was taken")
		}
	}
	_, err := redeem(s.sal.Code)
	wantIn(t, fmt.Sprint(err), "too many wrong codes")
	s.GM.Post("/characters/joey/login", "").Want(201)
	_, err = redeem(s.joey.Code)
	wantIn(t, fmt.Sprint(err), "not right")
}

func TestTheLiveStream(t *testing.T) {
	s := sopStage(t)
	s.Cast(`{"name": "Kim"}`)
	start := s.Head().Seq
	staff, joey := s.GM.Stream(""), s.joey.Stream("")
	s.hurt("kim", 1)
	fight := s.fight("9C/9D").ID

	lines := strings.Split(s.Export(), "\n")
	for wanted := start + 1; wanted <= s.Head().Seq; wanted++ {
		seq, data := staff.Next()
		want(t, "for staff", fmt.Sprint(seq, data), fmt.Sprint(wanted, lines[wanted-1]))
	}
	for i, part := range []string{`"contest.opened"`, `"card":"9C","total":12`, `"card":"9D","source"`, `"contest.resolved"`, `"character":"sal","amount":1`} {
		seq, data := joey.Next()
		want(t, "Joey's next seq", seq, fight+events.Seq(i))
		wantIn(t, data, part)
	}
	seq, _ := s.joey.Stream(fmt.Sprint("?after=", fight+1)).Next()
	want(t, "where a resumed stream starts", seq, fight+2)

	s.GM.Post("/characters/joey/login", "").Want(201)
	seq, _ = joey.Next()
	want(t, "the stream of a login that was replaced", seq, 0)
}

func TestEvents(t *testing.T) {
	s := sopStage(t)
	fight := s.fight("7H/KS").ID
	s.hurt("sal", 1)
	s.server.Restart()
	seqs := func(query string) (seqs []events.Seq) {
		for _, e := range testkit.Items[events.Receipt](s.GM.Get("/events?%s", query)) {
			seqs = append(seqs, e.Seq)
		}
		return seqs
	}
	want(t, "by type", seqs("type=damage.dealt"), list(fight+4, fight+5))
	want(t, "by entry", seqs(fmt.Sprintf("entry=%d&after=%d&limit=2", fight, fight)), list(fight+1, fight+2))
	want(t, "by character", seqs("character=joey&type=character.created"), list(3))
	wantIn(t, s.GM.Get("/events?limit=1").Body, strings.Split(s.Export(), "\n")[0], `"next":"1"`)
	s.GM.Get("/events?type=die.rolled").Refused(422, "invalid_field")
	s.GM.Get("/characters?min_seq=%d", fight).Want(200)
	s.GM.Get("/characters?min_seq=999").Refused(503, "behind")
}
