package gm_test

import (
	"html"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
)

// answer sends a page about a roster back, with some choices that the page must offer, each as field=value.
func (c clerk) answer(page pagetest.Answer, path string, choices []string, texts ...string) pagetest.Answer {
	c.t.Helper()
	form := hiddenIn(page)
	for _, choice := range choices {
		field, value, _ := strings.Cut(choice, "=")
		c.Want(page, http.StatusOK, `value="`+html.EscapeString(value)+`"`)
		form.Add(field, value)
	}
	return c.ask("record/import/roster"+path, form, http.StatusOK, texts)
}

func (s scene) roles() []view.Sheet {
	s.t.Helper()
	return pagetest.Read(s.Game, func(v view.Viewer) ([]view.Sheet, error) { return v.Roles(), nil })
}

func TestColumnsAreAskedAboutAndRemembered(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	asked := ann.choose("roster", "Rolle;Spieler;Stärke\nDer Graf;Uwe;2\n", "Which column is which?", "Der Graf", "!Import the roster", "!column=")
	preview := ann.answer(asked, "", []string{"new_column=Rolle:Name", "new_column=Spieler:Player"}, "Rolle Name", "Stärke Nothing", "Played by Uwe")
	preview = ann.answer(preview, "/confirm", []string{"new_column=Stärke:Strength"}, "Not imported yet", "Stärke Strength", "Rolle Name")
	s.wantLast("The admin cast Sal.")
	ann.answer(preview, "/confirm", nil, "1 new")
	if graf := s.roles()[2]; graf.Name != "Der Graf" || graf.Attributes.Strength != 2 || strings.Contains(graf.ID, "graf") {
		t.Errorf("the new character is %+v", graf)
	}

	next := s.clerk().choose("roster", "Stärke,Rolle\n2,Der Graf\n1,Die Zofe\n", "Rolle Name", "Stärke Strength (remembered from an earlier import)")
	ann.answer(next, "/confirm", nil, "1 new, 0 changed, 1 unchanged")
	ann.choose("slips", "Rolle;Stärke\n1;2\n", "Which column is which?")
}

func TestARememberedChoiceOnlyFillsInTheQuestion(t *testing.T) {
	ann := newScene(t, events.SOP).clerk()
	asked := ann.choose("roster", "Name,Role\nBanquo,Ghost\n", "Which column is which?", "!Remembered")
	ann.answer(ann.answer(asked, "", []string{"new_column=Name:Name", "new_column=Role:-"}), "/confirm", nil, "1 new")

	asked = ann.choose("roster", "Name,Role\nPat Lee,Macduff\n", "Which column is which?", "Remembered from an earlier import", "!Choose…", "!Import the roster")
	ann.answer(asked, "", []string{"new_column=Name:Player", "new_column=Role:Name"}, "Played by Pat Lee")
}

func TestALastRowCanBeCalledAHeading(t *testing.T) {
	ann := newScene(t, events.SOP).clerk()
	preview := ann.choose("roster", "Character,Strength\nRomeo,5\nHouse Capulet,\n", "little more than a name")
	ann.answer(ann.answer(preview, "", []string{"new_row=3:#"}, "passed over as a heading"), "/confirm", nil, "1 new")
}

func TestThePreviewOffersARename(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	preview := ann.choose("roster", "Character,Strength\nThe docks,\nJoeye,3\n", "Not in this file: Joey, Sal", "almost the same name", "A heading, not to import")
	preview = ann.answer(preview, "", []string{"new_row=3:joey"}, "name from Joey to Joeye", "Not in this file: Sal")
	ann.answer(preview, "/confirm", nil, "0 new, 1 changed")
	if roles := s.roles(); len(roles) != 2 || roles[0].Name != "Joeye" {
		t.Errorf("the cast is %+v", roles)
	}
}

func TestThePreviewOffersToEndAnOldPlayersLogin(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	players := map[string]clerk{}
	for _, name := range []string{"Ada", "Bea"} {
		login := s.Login(decide.CreateCharacter{Casting: decide.Casting{Name: &name, Player: new("Jon Roe")}})
		players[name] = newClerk(t, s.server, login.Token)
	}
	dispute := s.Send(decide.RaiseDispute{Character: "ada", Question: "Was it locked?"})
	preview := ann.choose("roster", "Name,Player\nAda,Kim Poe\nBea,John Roe\nSal,Al Moe\n", "login for Ada", "login for Bea", "!login for Sal")
	form := hiddenIn(preview).Encode() + "&_key=k&end_login=ada&end_login=sal"
	for range 2 {
		ann.post("record/import/roster/confirm", form, "3 changed", "Logins ended: 1")
	}
	players["Ada"].ask("", nil, http.StatusUnauthorized, nil)
	players["Bea"].see("")
	if !pagetest.Read(s.Game, func(v view.Viewer) (bool, error) {
		l, err := v.Ledger()
		return l.Reading.RecastSince(l.Fold.Character("ada"), dispute) && v.LoginGeneration("ada") == v.LoginGeneration("sal")+1, err
	}) {
		t.Error("Ada's login was not replaced once, as in a recast")
	}
}

func TestANewCharactersIDSpellsNoName(t *testing.T) {
	ann := newScene(t, events.SOP).clerk()
	for _, form := range []string{"name=Pat+Quimby", "name=Pat+Quimby&like=joey"} {
		if next := ann.post("casting", form); strings.Contains(next, "quimby") || !strings.Contains(next, "/cast/") {
			t.Errorf("%s leads to %s", form, next)
		}
	}
}

func TestColumnsAreChosenOnAPhone(t *testing.T) {
	s := newScene(t, events.SOP)
	s.Send(decide.EditCharacter{Character: "sal", Casting: decide.Casting{Player: new("Jane Doe")}})
	phone, path := s.phone(), filepath.Join(t.TempDir(), "cast.csv")
	if err := os.WriteFile(path, []byte("Name,Role,Strength\n,The docks,\nPat Lee,Joeye,3\nSam Okafor,Sal,1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	phone.Visit("/g/con/record/import")
	phone.Upload("roster", path)
	phone.Tap("Preview the roster")
	phone.See("Which column is which?")
	phone.Look("import-columns")
	phone.Fill("“Name” holds", "Player, a real name")
	phone.Fill("“Role” holds", "Name, of the character")
	phone.Tap("Preview the roster")
	phone.See("The columns, as read", "Played by Pat Lee")
	phone.Look("import-who-is-who")
	phone.Back()
	phone.See("Which column is which?", "Sam Okafor")
}
