package routes_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"larpledger/ops/testkit"
)

func TestAnOldRosterBringsNoErasedNameBack(t *testing.T) {
	g := testkit.Start(t).Admin.NewGame(testkit.FlipGame)
	const file = "Name,Player\nSal,Jane Doe\nJoey,Al Roe\nMara,Kim Poe\nVoss,Lee Moe\n"
	players := func(want string) {
		t.Helper()
		if got := fmt.Sprint(g.Sheet("sal").Player, ",", g.Sheet("joey").Player, ",", g.Sheet("mara").Player, ",", g.Sheet("voss").Player); got != want {
			t.Errorf("the players are %s, want %s", got, want)
		}
	}
	importFile(t, g.GM, rosterRoute, file, "4 0 0")
	g.GM.Post("/characters/sal/edit", `{"player": ""}`).Want(http.StatusCreated)
	g.GM.Post("/characters/joey/recast", `{"player": "Bo New", "reason": "Al left"}`).Want(http.StatusCreated)
	g.GM.Post("/characters/mara/recast", `{"reason": "Kim left"}`).Want(http.StatusCreated)

	// A role that has lost nobody still follows the file.
	done := importFile(t, g.GM, rosterRoute, strings.Replace(file, "Moe", "Mo", 1), "0 1 3")
	wantFaults(t, done.Warnings, "2 Player: left out", "3 Player: left out", "4 Player: left out", "5 Player: login still works")
	if rows := done.Characters; !rows[0].PlayerKeptOut || rows[3].PlayerKeptOut || rows[3].Outcome != "updated" || rows[1].Sheet.Player != "Bo New" {
		t.Errorf("the rows are %+v", rows)
	}
	players(",Bo New,,Lee Mo")
	wantFaults(t, importFile(t, g.GM, rosterRoute, g.GM.Get("/roster").Body, "0 0 4").Warnings)

	wantFaults(t, importFile(t, g.GM, rosterRoute+"?replace_players=true", "Name,Player\nSal,Cy Next\n", "0 1 0").Warnings)
	importFile(t, g.GM, rosterRoute, file, "0 1 3")
	players("Cy Next,Bo New,,Lee Moe")
}

func TestASlipUnderASecondNumberGetsAWarning(t *testing.T) {
	_, g := sampleGame(t)
	first := importFile(t, g.GM, slipsRoute, fightHeader+"1,Sat 14:00,Joey,str,,KS,Sal,war,,2,\n", "1 0 0").ID
	again := fightHeader + "2,Sat 14:00,Sal,war,,2,Joey,str,,K,\n3,Sat 14:01,Joey,str,,K,Sal,war,,2,\n4,Sat 14:01,Joey,str,,K,Sal,war,,3,\n5,Sat 14:01,Joey,str,,K,Sal,war,,3,\n"
	wantFaults(t, importFile(t, g.GM, slipsRoute+preview, again, "4 0 0").Warnings, "2 Slip: the same minute, people and draw as slip 1", "5 Slip: as slip 4")

	g.GM.Post("/rulings", `{"kind": "void", "target": %d, "reason": "Mistyped"}`, first).ID()
	wantFaults(t, importFile(t, g.GM, slipsRoute+preview, again, "4 0 0").Warnings, "5 Slip: as slip 4")

	hits := "Slip,When,Character,Damage,Healing\n6,Sat 15:00,90,1,\n7,Sat 15:00,90,2,\n8,Sat 15:00,90,,1\n9,Sat 15:00,90,1,\n"
	wantFaults(t, importFile(t, g.GM, slipsRoute, hits, "4 0 0").Warnings, "5 Slip: as slip 6")
}

func TestSlipsAreShownAsRead(t *testing.T) {
	s := testkit.Start(t)
	g := s.Admin.NewGame(`{"name": "Noir", "ruleset": "flip", "ends_at": "2026-11-01T16:00:00Z"}`)
	importFile(t, g.GM, rosterRoute, "Name,Traits\nMira van der Holt,Thieves' cant 5; Hacking 4\nJoey Two-Times,\nGuard 7,\n", "3 0 0")
	s.Advance(9 * 24 * time.Hour)
	const header = "Slip,When,Actor,Actor trait,Opponent,Coins,Winner\n"
	file := header + "1,Sat 14:00,Mira Holt,Thieves’ cant,joey two times,,\n2,yesterday 14:05,no. 1,Hackng,2,T,joe\n"
	done := importFile(t, g.GM, slipsRoute, file, "2 0 0")
	wantFaults(t, done.Warnings, "2 Actor: is taken for Mira van der Holt", "3 When: after the game’s end", "3 Actor trait: Was “Hacking” meant")
	var got []string
	for _, slip := range done.Slips {
		got = append(got, fmt.Sprintf("%d %s: %s, %s", slip.Slip, slip.Outcome, slip.When, slip.WinnerName))
	}
	if diff := cmp.Diff([]string{"1 created: Sat 14:00, 31 Oct, Mira van der Holt", "2 created: Sat 14:05, 7 Nov, Joey Two-Times"}, got); diff != "" {
		t.Error(diff)
	}
	if again := importFile(t, g.GM, slipsRoute, file, "0 0 2"); len(again.Warnings) > 0 || again.Slips[0].Outcome != "unchanged" {
		t.Errorf("imported again, it is %+v", again)
	}
	refusesFile(t, g, slipsRoute, header+"3,Thu 10:30,1,,2,H,\n4,Sat 15:00,Mir,,7,H,\n5,Sat 15:00,1,,2,H,guard\n",
		"2 When: did not come between", "3 Actor: no character", "3 Opponent: no character", "4 Winner: neither side")
}

func TestAFileInAnotherEncoding(t *testing.T) {
	g := testkit.Start(t).Admin.NewGame(testkit.SOPGame)
	const roster, slips = "Name\n\xA3ucja\n", "Slip,When,Character,Care\n1,Fri 18:00,\xA3ucja,rest\n"
	for route, file := range map[string]string{rosterRoute: roster, slipsRoute: slips} {
		for query, want := range map[string]string{"": "CSV UTF-8", "?charset=Polish": "such as windows-1252", "?charset=utf-8": "not in"} {
			if p := g.GM.Do(http.MethodPost, route+query, file).Refused(http.StatusUnprocessableEntity, "unknown_encoding"); !strings.Contains(p.Detail, want) {
				t.Errorf("%s%s is refused with %q", route, query, p.Detail)
			}
		}
	}

	keyed := g.GM.WithKey("k")
	first := importFile(t, keyed, rosterRoute+"?charset=windows-1250", roster, "1 0 0")
	if got := first.Added[0].Name; got != "Łucja" {
		t.Errorf("the name is read as %q", got)
	}
	if diff := cmp.Diff(first, importFile(t, keyed, rosterRoute+"?charset=ISO-8859-2", roster, "1 0 0")); diff != "" {
		t.Errorf("with a charset that gives the same text, the repeat differs:\n%s", diff)
	}
	keyed.Do(http.MethodPost, rosterRoute+"?charset=windows-1252", roster).Refused(http.StatusUnprocessableEntity, "key_reused")
	importFile(t, g.GM, slipsRoute+"?charset=windows-1250", slips, "1 0 0")
}
