package routes_test

import (
	"encoding/csv"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"larpledger/api/commands/imports"
	"larpledger/api/commands/spreadsheet"
	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/projections/problem"
	"larpledger/projections/view"
	"larpledger/rules/flip"
)

const (
	rosterRoute = "/imports/roster"
	slipsRoute  = "/imports/slips"
	preview     = "?dry_run=true"
	fightHeader = "Slip,When,Actor,Actor attribute,Actor weapon,Actor card,Opponent,Opponent attribute,Opponent weapon,Opponent card,Winner\n"
)

func sampleFile(t *testing.T, name string) string {
	t.Helper()
	file, err := os.ReadFile("../commands/spreadsheet/testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(file)
}

// importFile sends a file, and checks its counts: created, updated, unchanged.
func importFile(t *testing.T, c testkit.Client, route, file, counts string) imports.Imported {
	t.Helper()
	status := http.StatusCreated
	if strings.HasSuffix(route, preview) {
		status = http.StatusOK
	}
	got := testkit.As[imports.Imported](c.Do(http.MethodPost, route, file).Want(status))
	if counted := fmt.Sprint(got.Created, got.Updated, got.Unchanged); counted != counts || (got.Receipt == nil) != (status == http.StatusOK) {
		t.Fatalf("counted %s with the receipt %v, want %s", counted, got.Receipt, counts)
	}
	return got
}

// wantFaults checks each fault's row and column, and a part of its message after a colon.
func wantFaults(t *testing.T, got []problem.Fault, want ...string) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %+v\nwant %q", got, want)
	}
	for i, fault := range got {
		if at, words, _ := strings.Cut(want[i], ": "); at != fmt.Sprint(fault.Row, " ", fault.Column) || !strings.Contains(fault.Message, words) {
			t.Errorf("got %+v, want %q", fault, want[i])
		}
	}
}

// refusesFile checks that a file is refused, with nothing stored.
func refusesFile(t *testing.T, g testkit.Game, route, file string, want ...string) {
	t.Helper()
	head := g.Head()
	wantFaults(t, g.GM.Do(http.MethodPost, route, file).Refused(http.StatusUnprocessableEntity, "invalid_file").Errors, want...)
	if g.Head() != head {
		t.Error("a refused file stored something")
	}
}

// sampleGame has the sample roster, at noon on Sunday.
func sampleGame(t *testing.T) (*testkit.Server, testkit.Game) {
	t.Helper()
	s := testkit.Start(t)
	g := s.Admin.NewGame(testkit.SOPGame)
	importFile(t, g.GM, rosterRoute, sampleFile(t, "roster.csv"), "4 0 0")
	s.Advance(43 * time.Hour)
	return s, g
}

func TestImportSampleRosters(t *testing.T) {
	s := testkit.Start(t)
	g := s.Admin.NewGame(testkit.SOPGame)
	head := g.Head()
	tried := importFile(t, g.GM, rosterRoute+preview, sampleFile(t, "roster.csv"), "4 0 0")
	if g.Head() != head {
		t.Fatal("a preview stored something")
	}
	done := importFile(t, g.GM, rosterRoute, sampleFile(t, "roster.csv"), "4 0 0")
	wantFaults(t, done.Warnings, "4 Strength: counts as 0")
	if diff := cmp.Diff(tried.Added, testkit.Items[view.Sheet](g.GM.Get("/characters"))); diff != "" {
		t.Errorf("the preview differs from what was stored:\n%s", diff)
	}
	if golem := g.Sheet("the-golem"); golem.Human || golem.Badge != 90 || golem.Attributes.Endurance != 21 {
		t.Errorf("the Golem is %+v", golem)
	}
	for name, query := range map[string]string{"roster-excel-europe.csv": "?charset=windows-1252", "roster-libreoffice.xlsx": ""} {
		if again := importFile(t, g.GM, rosterRoute+query, sampleFile(t, name), "0 0 4"); *again.Receipt != *done.Receipt {
			t.Errorf("%s stored something", name)
		}
	}

	noir := s.Admin.NewGame(testkit.FlipGame)
	importFile(t, noir.GM, rosterRoute, sampleFile(t, "roster-flip.csv"), "3 0 0")
	importFile(t, noir.GM, rosterRoute, "Name,Traits\nMara,hacking 4; Stealth 1\nInspector Voss,Clumsy 1; Investigator 5\n", "0 1 1")
	if diff := cmp.Diff(flip.Traits{"Hacking": 4, "Stealth": 1}, noir.Sheet("mara").Traits); diff != "" {
		t.Error(diff)
	}
	importFile(t, noir.GM, rosterRoute, noir.GM.Get("/roster").Body, "0 0 3")
}

func TestImportingAgainKeepsWoundsAndLogins(t *testing.T) {
	g := testkit.Start(t).Admin.NewGame(testkit.SOPGame)
	sal := g.Cast(`{"name": "Sal", "badge": 12, "player": "Jane Doe", "notes": "Shy", "attributes": {"warfare": 2, "strength": 1, "endurance": 2}}`)
	sal.Post("/damage", `{"amount": 2}`).ID()

	importFile(t, g.GM, rosterRoute, "Name,Strength\nsal,1\n", "0 1 0")
	done := importFile(t, g.GM, rosterRoute, "Name,Badge,Warfare,Endurance\nSal,12,1,3\n", "0 1 0")
	if got, want := done.Changes[0].Text.String(), "sal: name from sal to Sal; Warfare from 2 to 1; Endurance from 2 to 3."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if sheet := g.Sheet("sal"); g.Health("sal") != "0/2 wounded" || sheet.Player != "Jane Doe" || sheet.Notes != "Shy" {
		t.Errorf("Sal is %s, %+v", g.Health("sal"), sheet.Casting)
	}
	sal.Get("/characters/sal").Want(http.StatusOK)
	log := testkit.Items[view.Ruling](g.GM.Get("/rulings"))
	if len(log) != 1 || log[0].Kind != "adjust" || log[0].Attributes.Strength != nil || *log[0].Attributes.Endurance != 3 {
		t.Errorf("the override log is %+v", log)
	}

	importFile(t, g.GM, rosterRoute, "Name,Player,Notes\nSal,,\n", "0 1 0")
	if sheet := g.Sheet("sal"); sheet.Player != "" || sheet.Notes != "" {
		t.Errorf("empty cells left %+v", sheet.Casting)
	}
}

func TestImportBeforeTheStartIsAnEdit(t *testing.T) {
	g := testkit.Start(t).Admin.NewGame(`{"name": "Later", "ruleset": "sop", "starts_at": "2026-12-01T00:00:00Z"}`)
	done := importFile(t, g.GM, rosterRoute, "Name,Str,End\nJoey,3,1\n", "1 0 0")
	wantFaults(t, done.Warnings, "2 Attributes: add up to 4")
	importFile(t, g.GM, rosterRoute, "Name,End\nJoey,2\n", "0 1 0")
	if log := testkit.Items[view.Ruling](g.GM.Get("/rulings")); len(log) > 0 || g.Health("joey") != "3/2" {
		t.Errorf("Joey is %s, by the rulings %+v", g.Health("joey"), log)
	}
	refusesFile(t, g, rosterRoute, "Name,End\nJoey,3\n", "2 Attributes: add up to 6")
	g.GM.Do(http.MethodPost, slipsRoute, sampleFile(t, "slips.csv")).Refused(http.StatusConflict, "not_started")
}

func TestRosterRowsFindTheirCharacters(t *testing.T) {
	g := testkit.Start(t).Admin.NewGame(testkit.FlipGame)
	cast := func() (cast []string) {
		for _, s := range testkit.Items[view.Sheet](g.GM.Get("/characters")) {
			cast = append(cast, fmt.Sprint(s.ID, " ", s.Badge, " ", s.Name))
		}
		return cast
	}
	// The first row must not be handed the badge or the id that later ones ask for.
	file := "Name,Badge,Id\nGuard,,\nGuard,1,guard\nGuard,2,\n李,,\n"
	importFile(t, g.GM, rosterRoute, file, "4 0 0")
	importFile(t, g.GM, rosterRoute, file, "0 0 4")
	done := importFile(t, g.GM, rosterRoute, "Name,Badge,Id\nGuard,2,guard\nGuard,1,guard-3\nLi,4,\nGuard,9,\n", "1 3 0")
	wantFaults(t, done.Warnings, `4 Name: renames "李"`, "5 Name: like that of Guard (badge 3)")
	want := []string{"guard-2 3 Guard", "guard 2 Guard", "guard-3 1 Guard", "character-4 4 Li", "guard-4 9 Guard"}
	if diff := cmp.Diff(want, cast()); diff != "" {
		t.Error(diff)
	}
	refusesFile(t, g, rosterRoute, "Name,Badge,Id\nGuard,,\nAnn,20,\nBob,20,\nCy,9,cy\nDi,,a b\nEd,,\nED,,\nLi,,character-4\nFlo,4,\n",
		"2 Name: could be Guard (badge 3) or Guard (badge 2)", "4 Badge: row 3 has badge 20", "5 Badge: worn by Guard",
		"6 Id: a-z", "8 Name: row 7 has this name", "10 Badge: who is row 9")
}

func TestBadgeNeverGetsARealName(t *testing.T) {
	g := testkit.Start(t).Admin.NewGame(testkit.SOPGame)
	refusesFile(t, g, rosterRoute, "Character,Player,STR\nJoey,Al Roe,3\n,Jane Doe,1\nHulk,,101\n",
		"3 Character: has no name", "4 STR: from 0 to 100")
	tried := importFile(t, g.GM, rosterRoute+preview, "Character,Player\nSal,Jane Doe\n", "1 0 0")
	importFile(t, g.GM, rosterRoute, "Character,Player\nSal,Jane Doe\n", "1 0 0")
	if tried.Added[0].Player != "Jane Doe" || g.Sheet("sal").Player != "Jane Doe" || strings.Contains(g.Export(), "Jane") {
		t.Error("a real name belongs on the sheet, and not in the ledger")
	}
}

func TestPresentRosterImportsUnchanged(t *testing.T) {
	s := testkit.Start(t)
	g := s.Admin.NewGame(testkit.SOPGame)
	g.Cast(`{"name": "=Zoe\u0308  \"Z\"", "player": "@jane", "notes": " a\r\nb\u00a0c ", "unlisted": true, "attributes": {"psyche": 5}}`)
	g.Cast(`{"name": "Total"}`)
	g.GM.Post("/characters/total/powers", `{"name": "Salve (old)", "color": "white", "text": "Heals; or\nnot", "heals": 2}`).Want(http.StatusCreated)
	g.GM.Post("/rulings", `{"kind": "adjust", "character": "total", "attributes": {"strength": 4}, "reason": "Trained"}`).ID()
	file := g.GM.Get("/roster").Want(http.StatusOK).Body
	if !strings.Contains(file, `"'=Zoe`) || !strings.Contains(file, "'@jane") {
		t.Errorf("formulas are not defused in\n%s", file)
	}
	importFile(t, g.GM, rosterRoute, file, "0 0 2")

	other := s.Admin.NewGame(`{"name": "Other", "ruleset": "sop"}`)
	importFile(t, other.GM, rosterRoute, file, "2 0 0")
	if got := other.Sheet("total").Powers; len(got) != 1 || got[0].Text != "Heals; or\nnot" || got[0].Heals != 2 {
		t.Errorf("the cards are %+v", got)
	}
	done := importFile(t, other.GM, rosterRoute, "Id,Name,Psyche,Powers\ntotal,Total,1,\"Bolt (red, wins)\"\n", "0 1 0")
	wantFaults(t, done.Warnings, `2 Powers: "Salve (old)" is withdrawn`)
	if got := other.Sheet("total").Powers; len(got) != 1 || !got[0].Wins {
		t.Errorf("the cards are %+v", got)
	}
}

func TestImportSampleSlips(t *testing.T) {
	s, g := sampleGame(t)
	g.Admin.Post("/close", "").Want(http.StatusCreated)
	s.Advance(14 * 24 * time.Hour)
	file := sampleFile(t, "slips.csv")
	tried := importFile(t, g.GM, slipsRoute+preview, file, "3 0 1")
	if len(tried.Changes) != 2 || g.Health("joey") != "3/2" {
		t.Errorf("the preview has the changes %+v, and leaves Joey at %s", tried.Changes, g.Health("joey"))
	}
	importFile(t, g.GM, slipsRoute, file, "3 0 1")
	importFile(t, g.GM, slipsRoute, file, "0 0 4")
	if joey, sal := g.Health("joey"), g.Health("sal"); joey != "0/1 wounded" || sal != "0/1 wounded" {
		t.Errorf("Joey is %s and Sal %s", joey, sal)
	}
	refusesFile(t, g, slipsRoute, strings.NewReplacer("9 4", "9 5", "Sal,2,", "Sal,3,", "Fri 19:00", "Fri 19:01").Replace(file),
		"2 When: slip 101 is already in the ledger", "3 Actor card: slip 102", "4 Damage: slip 103", "5 When: slip 101")
}

func TestSlipsAreRecordedInOrderOfTime(t *testing.T) {
	_, g := sampleGame(t)
	file := "Slip,When,Character,Damage,Healing,Care\n1,Sat 11:00,zoe d’arc,,,rest\n2,Sat 10:00,joey,,1,\n3,Sat 09:00,#11,2,,\n"
	importFile(t, g.GM, slipsRoute, file, "3 0 0")
	importFile(t, g.GM, slipsRoute, file, "0 0 3")
	if ledger := g.Export(); g.Health("joey") != "2/2" || g.Sheet("zoe-darc").Care != "resting" || strings.Index(ledger, `"slip":3`) > strings.Index(ledger, `"slip":1`) {
		t.Errorf("Joey is %s after\n%s", g.Health("joey"), ledger)
	}
}

func TestSlipsPreviewShowsWhatIsInDoubt(t *testing.T) {
	_, g := sampleGame(t)
	later := g.GM.Post("/contests", `{"actor": {"character": "joey", "attribute": "strength"},
		"opponent": {"character": "sal", "attribute": "warfare"}, "cards": [["9", "9"]]}`).ID()
	file := fightHeader + "7,Sat 14:00,Joey,str,fists,K,Sal,war,pistol,2,Sal\n8,Sat 15:00,Zoë d'Arc,psy,,K,90,psy,,2,actor\n9,Sat 16:00,13,,,,90,,,,13\n"
	tried := importFile(t, g.GM, slipsRoute+preview, file, "3 0 0")
	if diff := cmp.Diff([]events.Seq{later}, tried.Affected); diff != "" {
		t.Error(diff)
	}
	if o := tried.Overruled; len(o) != 2 || o[0].Slip != 7 || !strings.Contains(o[0].ByRules.String(), "Joey would have won") || o[1].Slip != 9 {
		t.Errorf("overruled are %+v", o)
	}
	importFile(t, g.GM, slipsRoute, file, "3 0 0")
	importFile(t, g.GM, slipsRoute, file, "0 0 3")
	if log := testkit.Items[view.Ruling](g.GM.Get("/rulings")); len(log) != 2 || log[0].Kind != view.ActWinner || log[0].Reason != "Slip 7" {
		t.Errorf("the override log is %+v", log)
	}
}

func TestEveryBadSlipIsListed(t *testing.T) {
	_, g := sampleGame(t)
	g.Cast(`{"name": "Guard"}`)
	g.Cast(`{"name": "Guard"}`)
	refusesFile(t, g, slipsRoute, fightHeader+`1,Sat 14:00,Nobody,str,,K,Guard,war,,2,
2,Sat 14:00,Joey,str,banana,K,Sal,war,,2,
3,Sat 14:00,Joey,str,,,Sal,war,,,
4,Sat 14:00,Joey,,,K,Sal,war,,2,
5,Sat 14:00,Joey,str,,K,Sal,war,,2,90
6,Sun 01:30,Joey,str,,K,Sal,war,,2,
7,Sat 14:00,Joey,str,sword,K,13,war,,2,
7,Sat 14:00,Joey,str,knife,K,13,war,,2,
8,Sat 15:00,13,psy,,K,Sal,war,,2,
9,Sat 14:00,Joey,str,,K,11,war,,2,
`,
		"2 Actor: no character", "2 Opponent: could be Guard (badge 5) or Guard (badge 6)", "3 Actor weapon: banana",
		"4 Actor card: the cards are missing", "5 Actor attribute: missing", "6 Winner: neither side", "7 When: 01:30 EDT or Sun 1 Nov 2026 01:30 EST",
		"9 Actor weapon: row 8 is slip 7 too", "10 Winner: cannot start a contest); this may only follow from another row", "11 Opponent: else")
}

func TestSlipsWithCoinsAndPowerCards(t *testing.T) {
	s, g := sampleGame(t)
	importFile(t, g.GM, rosterRoute, "Name,Powers\nSal,\"Bolt (red, wins)\"\n", "0 1 0")
	const header = "Slip,When,Actor,Actor attribute,Actor power,Opponent,Damage\n"
	importFile(t, g.GM, slipsRoute, header+"1,Sat 14:00,Sal,psy,bolt,Joey,3\n", "1 0 0")
	if got := g.Health("joey"); got != "0/2" {
		t.Errorf("Joey is %s", got)
	}
	refusesFile(t, g, slipsRoute, header+"2,Sat 14:00,Joey,psy,bolt,Sal,3\n", "2 Actor power: held no power card")

	noir := s.Admin.NewGame(testkit.FlipGame)
	importFile(t, noir.GM, rosterRoute, sampleFile(t, "roster-flip.csv"), "3 0 0")
	file := "Slip,When,Actor,Actor trait,Opponent,Difficulty,Coins\n1,Sun 12:00,Mara,hacking,,3,T H\n2,Sun 12:00,Mara,,A bystander,,tails\n"
	importFile(t, noir.GM, slipsRoute, file, "2 0 0")
	importFile(t, noir.GM, slipsRoute, file, "0 0 2")
	if got := testkit.Items[view.Contest](noir.GM.Get("/contests")); got[0].Played.Winner != "actor" || got[1].Played.Winner != "opponent" {
		t.Errorf("the contests are %+v", got)
	}
}

func TestImportRoutes(t *testing.T) {
	s := testkit.Start(t)
	g := s.Admin.NewGame(testkit.SOPGame)
	player, auditor := g.Cast(testkit.Joey), g.Hire("Al", events.Auditor)
	for _, route := range []string{rosterRoute, slipsRoute} {
		player.Do(http.MethodPost, route, "").Refused(http.StatusForbidden, "forbidden")
		auditor.Do(http.MethodPost, route+preview, "").Refused(http.StatusForbidden, "forbidden")
		importFile(t, g.GM, route, g.GM.Get("%s/template", route).Body, "0 0 0")
		refusesFile(t, g, route, "%PDF-1.7", "0 : a PDF")
	}
	player.Get("/roster").Refused(http.StatusForbidden, "forbidden")
	g.GM.Do(http.MethodPost, rosterRoute, strings.Repeat("\n", spreadsheet.MaxFileSize+1)).Refused(http.StatusRequestEntityTooLarge, "too_large")
	g.GM.Do(http.MethodPost, rosterRoute, "Name\n"+strings.Repeat("a\n", spreadsheet.MaxCharacters+1)).Refused(http.StatusRequestEntityTooLarge, "too_large")

	keyed := g.GM.WithKey("k")
	first := importFile(t, keyed, rosterRoute, sampleFile(t, "roster.csv"), "4 0 0")
	s.Restart()
	if diff := cmp.Diff(first, importFile(t, keyed, rosterRoute, sampleFile(t, "roster.csv"), "4 0 0")); diff != "" {
		t.Errorf("the repeat differs:\n%s", diff)
	}
	keyed.Do(http.MethodPost, rosterRoute, "Name\nAnn\n").Refused(http.StatusUnprocessableEntity, "key_reused")
}

// BenchmarkImportRoster sends the largest roster, over HTTP, into a new game on disk.
func BenchmarkImportRoster(b *testing.B) {
	roster := func(row string) string {
		file := []byte("Name,Player,Badge,Warfare,Strength,Endurance,Psyche,Notes,Power cards\n")
		for i := range spreadsheet.MaxCharacters {
			file = fmt.Appendf(file, row, i+1)
		}
		return string(file)
	}
	distinct := roster("Character %[1]d,Player %[1]d,%[1]d,1,2,1,1,Owes a favour,\"Salve (white, heals 1): Closes a wound\"\n")
	for name, file := range map[string]string{
		"distinct":  distinct,
		"namesakes": roster("Guard,Player %[1]d,%[1]d,1,2,1,1,,\n"),
		"workbook":  asWorkbook(b, distinct),
	} {
		b.Run(name, func(b *testing.B) {
			admin := testkit.Start(b).Admin
			for b.Loop() {
				admin.NewGame(`{"name": "Big", "ruleset": "sop"}`).GM.Do(http.MethodPost, rosterRoute, file).Want(http.StatusCreated)
			}
		})
	}
}

// asWorkbook returns a CSV file as .xlsx, with its numbers in number cells.
func asWorkbook(tb testing.TB, file string) string {
	tb.Helper()
	rows, err := csv.NewReader(strings.NewReader(file)).ReadAll()
	book := excelize.NewFile()
	for i, row := range rows {
		cells := make([]any, len(row))
		for j, text := range row {
			cells[j] = text
			if n, err := strconv.Atoi(text); err == nil {
				cells[j] = n
			}
		}
		err = errors.Join(err, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &cells))
	}
	var saved strings.Builder
	if err := errors.Join(err, book.Write(&saved)); err != nil {
		tb.Fatal(err)
	}
	return saved.String()
}
