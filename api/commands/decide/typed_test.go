package decide_test

import (
	"maps"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/view"
	"larpledger/rules/flip"
)

func TestATraitIsStoredAsTheSheetSpellsIt(t *testing.T) {
	const onSheet, typed = "Thieves' cant", "thieves’ cant"
	g := gametest.Open(t, events.Flip, "Joey")
	g.Must(gametest.Ann, decide.CreateCharacter{Casting: decide.Casting{Name: new("Mara"), Traits: flip.Traits{onSheet: 5}}})
	joey, mara := gametest.Player("joey"), gametest.Player("mara")
	want := func(id events.Seq, trait string, rating int) {
		t.Helper()
		c, err := g.View(joey).Contest(id)
		if err != nil || c.Opponent.Trait != trait || c.Opponent.Rating != rating {
			t.Errorf("got %+v, %v; want %q rated %d", c.Opponent, err, trait, rating)
		}
	}
	against := func(pin string) decide.Contest {
		return decide.Contest{Actor: decide.Side{Character: "joey"}, Opponent: &decide.Opponent{Side: decide.Side{Character: "mara", Trait: typed}, PIN: pin}}
	}
	want(g.Must(gametest.Ann, against("")), onSheet, 5)
	want(g.Must(joey, against("123456")), onSheet, 5)

	proposal := g.Must(joey, against(""))
	want(proposal, typed, 0) // Joey learns nothing of Mara's sheet
	g.Must(mara, decide.AnswerContest{Contest: proposal, Reply: decide.Reply{Answer: events.Accept}})
	want(proposal, onSheet, 5)

	for _, adjust := range []struct{ sent, want flip.Traits }{
		{flip.Traits{typed: 3}, flip.Traits{onSheet: 3}},
		{flip.Traits{onSheet: 0, "Thieves cant": 4}, flip.Traits{"Thieves cant": 4}},
	} {
		g.Must(gametest.Ann, decide.Rule{Kind: events.Adjust, Character: "mara", Traits: adjust.sent, Reason: "Practice"})
		if sheet, _ := g.View(mara).Sheet("mara"); !maps.Equal(sheet.Traits, adjust.want) {
			t.Errorf("%v left %v", adjust.sent, sheet.Traits)
		}
	}
	g.Refused(gametest.Ann, decide.CreateCharacter{Casting: decide.Casting{Name: new("Twin"), Traits: flip.Traits{onSheet: 5, typed: 1}}}, "invalid_field")
}

func TestANameMustShow(t *testing.T) {
	g := gametest.Open(t, events.Flip, "Joey")
	for _, blank := range []string{"\u200B", " \u2060\u3164"} {
		g.Refused(gametest.Ann, decide.CreateCharacter{Casting: decide.Casting{Name: &blank}}, "missing_field")
		g.Refused(gametest.Ann, decide.EditCharacter{Character: "joey", Casting: decide.Casting{Name: &blank}}, "missing_field")
		g.Refused(gametest.Admin, decide.AddStaff{Name: blank, Role: events.GM}, "missing_field")
		g.Refused(gametest.Admin, decide.ChangeSettings{Settings: decide.Settings{Name: &blank}}, "missing_field")
	}
}

func TestAZoneIsStoredByItsExactName(t *testing.T) {
	g := gametest.Open(t, events.Flip)
	g.Must(gametest.Admin, decide.ChangeSettings{Settings: decide.Settings{Timezone: "europe/berlin"}})
	if game := g.View(gametest.Ann).Game(); game.Timezone != "Europe/Berlin" || game.TimezoneUnknown {
		t.Errorf("the game is %+v", game)
	}
	for _, unknown := range []string{"Europe/Atlantis", "local", " "} {
		g.Refused(gametest.Admin, decide.ChangeSettings{Settings: decide.Settings{Timezone: unknown}}, "invalid_field")
	}

	// As another machine may have stored them.
	for stored, want := range map[string]string{"europe/berlin": "Europe/Berlin", "Europe/Atlantis": "UTC"} {
		g.Fold.Phase().Timezone = stored
		v := g.View(gametest.Ann)
		if got := v.Zone().String(); got != want && got != stored || v.Game().TimezoneUnknown != (want == "UTC") {
			t.Errorf("%s is read as %s, and unknown: %t", stored, got, v.Game().TimezoneUnknown)
		}
	}
}

func TestSearch(t *testing.T) {
	g := gametest.Open(t, events.Flip, "Mira van der Holt", "Anne-Marie")
	g.Must(gametest.Ann, decide.CreateCharacter{Casting: decide.Casting{Name: new("Sal"), Badge: new(27), Player: new("Jane Doe")}})
	search := func(by events.Author, query string) (ids string) {
		for _, s := range view.New(g.Fold, by, view.Outside{Players: map[string]string{"sal": "Jane Doe"}}).Sheets(query, view.Paging{}).Items {
			ids += s.ID
		}
		return ids
	}
	for query, want := range map[string]string{"Mira Holt": "mira-van-der-holt", "anne marie": "anne-marie", "no. 27": "sal", "٢٧": "sal", "doe, jane": "sal", "x": ""} {
		if got := search(gametest.Ann, query); got != want {
			t.Errorf("%q found %q, want %q", query, got, want)
		}
	}
	if got := search(gametest.Player("anne-marie"), "jane"); got != "" {
		t.Errorf("a player found %q by a real name", got)
	}
}
