package routes_test

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"larpledger/ops/testkit/pagetest"
)

func TestTheBrawlBoardNamesNobodyWhoHides(t *testing.T) {
	s := sopStage(t)
	const tough = `"human": false, "attributes": {"strength": 50}`
	s.Cast(`{"id": "xspy", "name": "Xspy", "badge": 987654, "unlisted": true, ` + tough + `}`)
	s.Cast(`{"id": "xthief", "name": "Xthief", "unlisted": true, ` + tough + `}`)
	s.GM.Post("/contests", `{"actor": {"character": "xthief", "attribute": "psyche", "as": "The Mask"}, "opponent": {"character": "sal", "attribute": "psyche"}}`).Want(201)
	ring := s.issue("xspy", `"color": "white", "bonus": 1`)

	gm := pagetest.NewBrowser(t, s.server.URL, s.GM.Token)
	board := gm.Send("/g/con/record/brawl", url.Values{"A.to": {"joey"}, "B.to": {"xspy, xthief"}}).Header.Get("Location")
	for range 2 {
		orders := url.Values{"after": {fmt.Sprint(s.Head().Seq)}, "xspy.power": {fmt.Sprint(ring)}}
		for fighter, target := range map[string]string{"joey": "xspy", "xspy": "joey", "xthief": "joey"} {
			orders[fighter+".attribute"], orders[fighter+".weapon"], orders[fighter+".target"] = []string{"strength"}, []string{"none"}, []string{target}
		}
		for _, label := range regexp.MustCompile(`name="(\w+\.as)"(?: value="([^"]*)")?`).FindAllStringSubmatch(gm.Send(board, nil).Body, -1) {
			orders.Set(label[1], label[2])
		}
		gm.Want(gm.Send(board+"/round", orders), http.StatusSeeOther, "")
	}
	contests := ids(s.joey.Get("/contests"))
	want(t, "Joey's contests", len(contests), 6)
	s.joey.Post("/disputes", `{"target": %d, "question": "Who?"}`, contests[1]).Want(201)
	s.GM.Post("/rulings", `{"kind": "void", "together": true, "target": %d, "reason": "Too soon"}`, contests[5]).Want(201)

	seen := s.everythingFor(s.joey)
	wantNotIn(t, strings.ToLower(seen), "xspy", "xthief", ":987654", " 987654", "/987654")
	wantIn(t, seen, `"as":"Someone unseen"`, `"as":"The Mask"`, "Trick")
}
