package routes_test

import (
	"net/http"
	"strings"
	"testing"

	"larpledger/ops/testkit"
)

func TestColumnsAreChosenInTheQuery(t *testing.T) {
	g := testkit.Start(t).Admin.NewGame(testkit.SOPGame)
	g.Cast(testkit.Joey)
	const file = "Name;Role;Kraft, roh\nPat Lee;Banquo;3\n"
	refusesFile(t, g, rosterRoute, file, "1 Name: column=HEADING:FIELD")
	if p := g.GM.Do(http.MethodPost, rosterRoute+"?column=Role:Nom", file).Refused(http.StatusUnprocessableEntity, "invalid_field"); p.Field != "column" || !strings.Contains(p.Detail, "Name, Player") {
		t.Errorf("an unknown field is refused with %+v", p)
	}

	keyed := g.GM.WithKey("k")
	done := importFile(t, keyed, rosterRoute+"?column=Role:Name&column=Kraft,+roh:Strength", file, "1 0 0")
	if s := g.Sheet("banquo"); s.Player != "Pat Lee" || s.Attributes.Strength != 3 || strings.Contains(g.Export(), "Pat Lee") {
		t.Errorf("Banquo is %+v", s)
	}
	if len(done.LeftOut) != 1 || done.LeftOut[0] != "joey" || done.Columns[0].Field != "Player" {
		t.Errorf("the answer leaves out %v, and has the columns %+v", done.LeftOut, done.Columns)
	}
	keyed.Do(http.MethodPost, rosterRoute+"?column=Role:-", file).Refused(http.StatusUnprocessableEntity, "key_reused")
	importFile(t, g.GM, slipsRoute+"?column=Zettel:Slip&column=Wann:When&column=Wer:Character&column=Schaden:Damage", "Zettel;Wann;Wer;Schaden\n1;Fri 18:00;Banquo;1\n", "1 0 0")
}

func TestOnlyThePagesMakeOpaqueIDs(t *testing.T) {
	g := testkit.Start(t).Admin.NewGame(testkit.SOPGame)
	if p := g.GM.Post("/characters", `{"name": "Sal", "OpaqueID": true}`).Refused(http.StatusUnprocessableEntity, "unknown_field"); !strings.Contains(p.Detail, "id, name") {
		t.Errorf("it is refused with %q", p.Detail)
	}
}
