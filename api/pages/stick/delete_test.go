package stick_test

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"larpledger/ops/testkit"
	"larpledger/ops/testkit/pagetest"
)

// openFile opens a ledger from the pages, and returns the path of its audit.
func (l laptop) openFile(ledger string) string {
	answer := l.admin.Upload("/open", nil, pagetest.File{Field: "file", Name: "con.jsonl", Content: ledger})
	l.admin.Want(answer, http.StatusSeeOther, "")
	return strings.TrimSuffix(answer.Header.Get("Location"), "/verify")
}

func TestDeletingAGameDeletesItsOpenedFile(t *testing.T) {
	t.Parallel()
	l, elsewhere := newLaptop(t), testkit.Start(t)
	elsewhere.Advance(time.Hour)
	namesake := l.openFile(elsewhere.Admin.NewGame(testkit.SOPGame).Export())

	game := l.server.Admin.NewGame(testkit.SOPGame)
	game.Cast(testkit.Sal)
	act := game.GM.Post("/damage", `{"character": "sal", "amount": 1}`).ID()
	audit := l.openFile(game.Export())
	l.submit(audit+"/findings", url.Values{"target": {fmt.Sprint(act)}, "reviewer": {"Bea"}, "outcome": {"questioned"}, "text": {"Why the wound?"}})
	game.Admin.Post("/close", "").Want(http.StatusCreated)

	page := l.see("/g/con/delete", "That copy is deleted too", "Download the findings of")
	l.see(html.UnescapeString(regexp.MustCompile(`/open/[^"]*/findings/save[^"]*`).FindString(page)), "Why the wound?")
	kept := func() int {
		folders, err := os.ReadDir(filepath.Join(l.server.Config.Store.Dir, "reviews"))
		must(t, err)
		return len(folders)
	}
	l.admin.Want(l.admin.Send("/delete/con", url.Values{"name": {"Harbour"}}), http.StatusUnprocessableEntity, "to delete it")
	if kept() != 2 {
		t.Error("a deletion that was refused removed a file")
	}
	l.submit("/delete/con", url.Values{"name": {"Harbour Con"}})
	if kept() != 1 {
		t.Errorf("%d files are kept, want only the other game's", kept())
	}
	l.admin.Want(l.admin.Send(audit, nil), http.StatusNotFound, "not kept here")
	l.see(namesake, "Harbour Con")
}

func TestADamagedGameIsListedByItsName(t *testing.T) {
	t.Parallel()
	l, _, _ := playing(t)
	l.damage("a scratch")
	l.see("/", "Harbour Con", "set aside")
	l.see("/backup", "Harbour Con")
}
