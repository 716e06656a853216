package gm_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections/view"
)

func TestANearTraitIsAskedAbout(t *testing.T) {
	s := newScene(t, events.Flip)
	ann := s.clerk()
	waiting := s.Send(decide.Contest{Actor: decide.Side{Character: "sal"}, Opponent: &decide.Opponent{Side: decide.Side{Character: "joey"}}, Ask: true})
	for path, form := range map[string]string{
		"acts/contest": "actor.character=1&actor.trait=Hackng&opponent.character=2",
		"record/slip":  "Slip=1&When=21:30&Actor=2&Opponent=1&Opponent+trait=Hackng&Coins=H",
		"entries/" + strconv.Itoa(int(waiting)) + "/answer": "answer=accept&trait=Hackng",
	} {
		ann.refused(path, form, http.StatusConflict, "Not recorded yet", "Hacking")
		ann.post(path, form+"&anyway=yes")
	}
	ann.post("acts/contest", "actor.character=1&actor.trait=Cooking&opponent.character=2")
	if contests := s.Entries(view.KindContest); len(contests) != 4 {
		t.Errorf("there are %d contests, want 4", len(contests))
	}
}

func TestFormsAndSearchFindWhatIsTyped(t *testing.T) {
	s := newScene(t, events.SOP)
	s.Login(decide.CreateCharacter{Casting: decide.Casting{Name: new("Mira van der Holt"), Badge: new(27), Player: new("Jane Doe")}})
	s.Cast("Number 2", 0, 3, 2, 0)
	ann := s.clerk()
	for typed, want := range map[string]string{"Mira+Holt": "Mira van der Holt", "no.+27": "Mira van der Holt", "jane": "Mira van der Holt", "number+2": "Number 2"} {
		ann.post("acts/damage", "amount=0&character="+typed)
		s.wantLast("%s took", want)
	}
	ann.post("record/slip", "Slip=1001&When=21:30&Actor=joey&Opponent=mira&Winner=mir")
	ann.see("cast?q=slip+1001", "Slip 1001", "Mira van der Holt")
}

func TestWarningsInABrowser(t *testing.T) {
	s := newScene(t, events.SOP)
	phone := s.phone()
	s.clerk().post("record/slip", "Slip=7&When=21:30&Actor=1&Actor+attribute=strength&Actor+card=K&Opponent=2&Opponent+attribute=warfare&Opponent+card=2")
	phone.Visit("/g/con/record/slip")
	phone.Wait(`document.activeElement.name === "Slip"`)
	phone.Press("8\t9:30 pm\t1\ts\t\tKS\tsal\tw\t\t2H" + kb.Enter)
	phone.See("Not recorded yet", "as slip 7")
	phone.Tap("Correct it")
	phone.Look("slip-twice")
	phone.Wait(`document.activeElement.name === "anyway"`)
	phone.Press(" " + kb.Enter)
	phone.Wait(`/slip 8/i.test(document.querySelector("#latest").innerText)`)
	phone.Wait(`!document.querySelector("[name=anyway]").checked`)

	phone.Visit("/g/con/acts/contest?actor.character=1&actor.attribute=strength&opponent.character=2&opponent.attribute=warfare&way=table&cards=K&their-cards=2&occurred_at=21:30")
	phone.See("This has the same minute", "as slip 7")
	phone.Look("preview-twice")

	s.Send(decide.EditCharacter{Character: "sal", Casting: decide.Casting{Player: new("Jane Doe")}})
	s.Send(decide.Recast{Character: "sal", Recasting: decide.Recasting{Reason: "Jane left"}})
	path := filepath.Join(t.TempDir(), "cast.csv")
	if err := os.WriteFile(path, []byte("Name,Player,Powers\nSal,Bo New,\nJoey,Al Roe,\"Salve (white, heals 2): Closes a wound\"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	phone.Visit("/g/con/record/import")
	phone.Upload("roster", path)
	phone.Tap("Preview the roster")
	phone.See("real name left out", "Al Roe", "Salve", "heals 2")
	phone.Look("import-kept-out")
	phone.Tap("Use the file’s real names")
	phone.Tap("Import the roster")
	phone.See("Not logged in", "Bo New")
}

func TestAPreviewsAddressHasNoRealName(t *testing.T) {
	s := newScene(t, events.SOP)
	s.Send(decide.EditCharacter{Character: "sal", Casting: decide.Casting{Player: new("Jane Doe")}})
	ann := s.clerk()
	for _, c := range []struct{ act, form, want string }{
		{"damage", "character=Jane&amount=1&occurred_at=21:30", "character=2"},
		{"contest", "actor.character=Joey&opponent.character=Jane&way=winner&winner=actor&reason=Seen&occurred_at=21:30", "opponent.character=2"},
		{"ruling", "kind=decree&to=Jane,Joey", "to=2%2C1"},
	} {
		next := ann.post("acts/"+c.act, c.form)
		if ann.see(next, "The ledger will say"); strings.Contains(next, "Jane") || !strings.Contains(next, c.want) {
			t.Errorf("%s is previewed at %s, want %s in place of the name", c.form, next, c.want)
		}
	}
}

func TestAPreviewWarnsOfAnEntryTypedTwice(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	const twice = "would count twice"
	for _, c := range []struct{ act, form string }{
		{"damage", "character=1&amount=1"},
		{"healing", "character=1&amount=1"},
		{"care", "character=2&care=hospital"},
		{"contest", "actor.character=1&opponent.character=2&way=winner&winner=actor&reason=Seen"},
	} {
		ann.confirm(c.act, c.form+"&occurred_at=21:30", "", "!"+twice)
		ann.see(ann.post("acts/"+c.act, c.form+"&occurred_at=21:31"), "!"+twice)
		ann.confirm(c.act, c.form+"&occurred_at=21:30", "", "This has the same minute", fmt.Sprint("as entry ", s.last().ID), twice)
	}
	ann.post("record/slip", "Slip=7&When=21:40&Actor=1&Opponent=2&Winner=sal")
	ann.see(ann.post("acts/contest", "actor.character=2&opponent.character=1&way=winner&winner=actor&reason=Seen&occurred_at=21:40&slip=8"), "Slip 8 has", "as slip 7")
	ann.see(ann.post("acts/tick", ""), "!"+twice)
}

func TestAnAdjustsPreviewWarnsOfANearTrait(t *testing.T) {
	s := newScene(t, events.Flip)
	ann := s.clerk()
	const adjust = "kind=adjust&character=1&traits="
	for _, meant := range []string{"hacking+5", "Cooking+3", "Hackng+5&rating=0+Hacking"} {
		ann.see(ann.post("acts/ruling", adjust+meant), "The ledger will say", "!has no Trait")
	}
	ann.confirm("ruling", adjust+"Hackng+5", "reason=Trained", "has no Trait “Hackng”", "Was “Hacking” meant, which stays at 4?")
	ann.see(ann.post("acts/ruling", adjust+"Hackng+3"), "The ledger will say", "!has no Trait")
	if traits := s.sheet("joey").Traits; traits["Hackng"] != 5 || traits["Hacking"] != 4 {
		t.Errorf("Joey has %v, want the ruling recorded as typed", traits)
	}
}

func TestRefusalsOfARulingUseNoFieldsName(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	void := fmt.Sprintf("kind=void&reason=Mistaken&target=%d", s.fight())
	ann.refused("acts/ruling/confirm", void+"&supersedes=1", http.StatusConflict, "No ruling is in force", "!supersedes")
	ann.refused("acts/ruling", void+"&amount=1", http.StatusUnprocessableEntity, "does not belong", "!supersedes")
	ann.post("acts/ruling/confirm", void)
	ann.refused("acts/ruling/confirm", void, http.StatusConflict, "came first", "!supersedes")
	ann.see(fmt.Sprintf("acts/ruling?kind=void&target=%d", s.last().ID), "is a ruling", "the ruling to replace", "!supersedes")
}
