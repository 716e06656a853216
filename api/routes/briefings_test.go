package routes_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/projections/view"
)

// edit changes a character, and returns the last entry that the edit made.
func (s *stage) edit(id, body string, args ...any) events.Seq {
	s.t.Helper()
	return s.GM.Post("/characters/"+id+"/edit", body, args...).Want(201).Receipt.Seq
}

func TestABriefingIsReadOnlyByItsPlayerAndGroupsOnlyByStaff(t *testing.T) {
	s := sopStage(t)
	s.edit("joey", `{"briefing": "Xwrong player"}`)
	s.edit("joey", `{"briefing": "Your own words."}`)
	s.edit("sal", `{"briefing": "Xbriefing", "groups": ["Xgroup"]}`)
	s.Cast(`{"id": "xmate", "name": "Xmate", "unlisted": true, "groups": ["Xgroup"]}`)
	struck := s.edit("joey", `{"groups": ["Xslur"]}`)
	strike := s.rule(events.Strike, `"target": %d, "note": "Xnote"`, struck).ID
	grouped := s.edit("joey", `{"groups": ["Xgroup"]}`)
	decree := s.rule(events.Decree, `"to": ["joey", "sal", "xmate"]`).ID
	s.GM.Post("/damage", `{"characters": ["joey", "sal", "xmate"], "amount": 1}`).Want(201)

	seen := s.everythingFor(s.joey)
	wantIn(t, seen, "Your own words.", "Ann wrote a briefing for Joey.")
	wantNotIn(t, strings.ToLower(seen), "xwrong", "xbriefing", "xgroup", "xslur", "xmate", "grouped", `"groups"`)
	wantNotIn(t, strings.ToLower(s.joey.Get("/entries/%d/case", decree).Body), `"sal"`, " sal")
	for _, id := range list(struck, strike, grouped) {
		s.joey.Get("/entries/%d", id).Refused(404, "not_found")
	}
	for _, secret := range []string{"xwrong", "xbriefing", "xgroup"} {
		want(t, "what Joey finds by "+secret, ids(s.joey.Get("/entries?q=%s", secret)), list())
		want(t, "whom Joey finds by "+secret, strings.Count(s.joey.Get("/characters?q=%s", secret).Body, `"id"`), 0)
	}
	want(t, "what Joey finds in his own briefing", len(ids(s.joey.Get("/entries?q=own+words"))), 1)
	want(t, "whom staff find by a group", strings.Count(s.GM.Get("/characters?q=xgroup").Body, `"id"`), 3)
	wantIn(t, s.GM.Get("/entries/%d/case", ids(s.GM.Get("/entries?q=xwrong"))[0]).Body, "Xwrong player")
	s.refuses(s.joey, "/characters/joey/edit", `{"briefing": "I am the king."}`, 403, "forbidden", "")

	s.Admin.Post("/close", "").Want(201)
	s.Admin.Post("/publish", "").Want(201)
	wantNotIn(t, s.sal.Get("/export?copy=public").Want(200).Body, "Xwrong", "Your own words", "Xbriefing", "Xgroup", "Xslur")
}

func TestABriefingGoesWithTheRole(t *testing.T) {
	s := sopStage(t)
	s.edit("joey", `{"briefing": "The first plot."}`)
	s.rule(events.Adjust, `"character": "joey", "status": "dead"`)
	wantIn(t, s.joey.Get("/characters/joey").Body, "The first plot.")
	s.rule(events.Adjust, `"character": "joey", "status": "ejected"`)
	before := s.edit("joey", `{"briefing": "The second plot."}`) - 1
	wantNotIn(t, s.joey.Get("/characters/joey").Body+s.joey.Get("/characters/joey?as_of=%d", before).Body, "plot")

	heir := s.Admin.As(s.GM.Post("/characters/joey/recast", `{"reason": "A new player"}`).Want(201).Token)
	wantIn(t, heir.Get("/characters/joey?as_of=%d", before).Body, "The second plot.")
	wantIn(t, s.GM.Get("/characters/joey?as_of=%d", before).Body, "The first plot.")
}

func TestALongBriefingIsStoredOnceAndListedNowhere(t *testing.T) {
	s := sopStage(t)
	long := strings.Repeat("🗡", 20_000)
	s.edit("joey", `{"briefing": "%s", "groups": [" Watch ", "watch", "Dockers"]}`, strings.Repeat(`\ud83d\udde1`, 20_000))
	s.edit("joey", `{"name": "Joseph", "briefing": %q, "groups": ["Watch", "Dockers"]}`, long)
	sheet := s.Sheet("joey")
	want(t, "the briefing is whole", sheet.Briefing == long, true)
	want(t, "the groups", sheet.Groups, "[Watch Dockers]")
	want(t, "copies in the ledger", strings.Count(s.Export(), long), 1)
	for _, path := range []string{"/characters", "/characters/joey/history", "/characters/joey/record", "/entries", "/rulings?wide=true", "/review"} {
		want(t, "the briefing is in "+path, strings.Contains(s.GM.Get("%s", path).Want(200).Body, "🗡"), false)
	}
	wantIn(t, s.GM.Get("/rulings?wide=true&discretionary=false").Body, "Ann wrote a briefing for Joseph.", "set the groups of Joseph: Watch, Dockers.")
	want(t, "acts of judgement", ids(s.GM.Get("/rulings?wide=true&discretionary=true")), list())

	s.refuses(s.GM, "/characters/joey/edit", fmt.Sprintf(`{"briefing": "%s!"}`, long), 422, "invalid_field", "briefing")
	s.refuses(s.GM, "/characters/joey/edit", `{"groups": [" "]}`, 422, "missing_field", "groups")
	s.refuses(s.GM, "/characters", `{"name": "Kim", "groups": ["`+strings.Join(strings.Split("abcdefghijklmnopqrstu", ""), `","`)+`"]}`, 422, "invalid_field", "groups")
	s.edit("joey", `{"briefing": "", "groups": []}`)
	wantNotIn(t, s.GM.Get("/characters/joey").Body, "briefing", "groups")
}

func TestARosterCarriesBriefingsAndGroups(t *testing.T) {
	s := sopStage(t)
	const file = "Name,Group 1,Group 2,Briefing\nJoey,\"Watch, Dockers\",,\"One.\r\n\vTwo, \"\"quoted\"\".\"\nSal,none,,\nKim,\"\"\"Smith, Jones\"\"\",Watch,=1+1\n"
	importFile(t, s.GM, rosterRoute, file, "1 1 1")
	want(t, "Joey's briefing", s.Sheet("joey").Briefing, "One.\n\nTwo, \"quoted\".")
	want(t, "Kim's groups", strings.Join(s.Sheet("kim").Groups, "|"), "Smith, Jones|Watch")
	importFile(t, s.GM, rosterRoute, file, "0 0 3")
	s.edit("sal", `{"briefing": " -\r\n", "groups": ["none", "a  \"b\"; c"]}`)
	importFile(t, s.GM, rosterRoute, s.GM.Get("/roster").Body, "0 0 3")

	changed := s.GM.Do(http.MethodPost, rosterRoute, "Name,Groups,Briefing\nJoey,Watch; Dockers,\"One. Two, \"\"quoted\"\".\"\nSal,Watch,\n").Want(201)
	wantIn(t, changed.Body, "Joey gets a new briefing.", "The briefing of Sal is removed. The groups of Sal are now: Watch.")
	importFile(t, s.GM, rosterRoute, "Name,Groups\nSal,\n", "0 1 0")
	wantFaults(t, s.GM.Do(http.MethodPost, rosterRoute, "Name,Briefing\nSal,"+strings.Repeat("a", 20_001)).Refused(422, "invalid_file").Errors, "2 Briefing: 20000 at most")
}

func TestNoFileOrCopyBringsBackAStruckBriefingOrGroup(t *testing.T) {
	s := sopStage(t)
	const file = "Name,Groups,Briefing\nJoey,Xgroup,Xbriefing\nSal,Watch,Kept\n"
	first := importFile(t, s.GM, rosterRoute, file, "0 2 0").ID
	s.rule(events.Strike, `"target": %d`, first)
	s.rule(events.Strike, `"target": %d`, first+1)
	importFile(t, s.GM, rosterRoute, file, "0 0 2")
	importFile(t, s.GM, rosterRoute, s.GM.Get("/roster").Body, "0 0 2")
	want(t, "what staff find by the struck words", ids(s.GM.Get("/entries?q=xbriefing")), list())
	want(t, "what Joey reads", testkit.As[view.Sheet](s.joey.Get("/characters/joey")).Briefing, "[struck]")

	again, _ := s.copyOf()
	want(t, "the copy of Joey", fmt.Sprint(again.Sheet("joey").Groups, again.Sheet("joey").Briefing), "[]")
	want(t, "the copy of Sal", fmt.Sprint(again.Sheet("sal").Groups, again.Sheet("sal").Briefing), "[Watch]Kept")
}

func TestACopyHasTheBriefingsAndGroupsThatPlayBeganWith(t *testing.T) {
	s := sopStage(t)
	s.GM.Post("/characters/joey/edit", `{"briefing": "The heir", "groups": ["Watch"]}`).Want(http.StatusCreated)
	s.fight("K/7")
	s.GM.Post("/characters/joey/edit", `{"briefing": "The twist", "groups": ["Rebels"]}`).Want(http.StatusCreated)
	again, _ := s.copyOf()
	want(t, "the copy of Joey", fmt.Sprint(again.Sheet("joey").Groups, again.Sheet("joey").Briefing), "[Watch]The heir")
}
