package gm_test

import (
	"cmp"
	"fmt"
	"html"
	"log/slog"
	"net/http"
	"regexp"
	"testing"

	"larpledger/api/restore"
	"larpledger/api/server"
	"larpledger/events/backup"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/pagetest"
)

// These tests need the whole server: the other sections, and the backup.

func TestLinksLeadSomewhere(t *testing.T) {
	t.Parallel()
	s := testkit.Start(t)
	game := s.Admin.NewGame(testkit.SOPGame)
	game.Cast(testkit.Joey)
	game.GM.Post("/damage", `{"character": "joey", "amount": 5}`).Want(http.StatusCreated)
	hit := game.Head().Seq
	game.GM.Post("/disputes", `{"character": "joey", "question": "Why?", "target": %d}`, hit).Want(http.StatusCreated)

	ann := clerk{pagetest.NewBrowser(t, s.URL, testkit.AdminToken, game.GM.Token), t}
	links, seen := regexp.MustCompile(`<a [^>]*href="(/g/[^"#]*)`), map[string]bool{}
	for _, page := range []string{"", "cast", "cast/joey", "record/import", "disputes", "game", "entries", fmt.Sprint("entries/", hit)} {
		for _, link := range links.FindAllStringSubmatch(ann.see(page).Body, -1) {
			if path := html.UnescapeString(link[1]); !seen[path] {
				seen[path] = true
				ann.see(cmp.Or(ann.Send(path, nil).Header.Get("Location"), path))
			}
		}
	}
	if !seen["/g/con/audit/ledger/download"] || !seen["/g/con/print?character=joey"] {
		t.Errorf("the links to other sections are not among %v", seen)
	}
}

func TestDeskTellsOfARestore(t *testing.T) {
	t.Parallel()
	stick := t.TempDir()
	s := testkit.Start(t, func(c *server.Config) { c.BackupDir = stick })
	ann := clerk{pagetest.NewBrowser(t, s.URL, s.Admin.NewGame(testkit.SOPGame).GM.Token), t}
	const notice = "it is missing: ask the players"
	ann.see("", "!"+notice, "!There is no backup")

	key, err := backup.KeyOf(t.Context(), s.Running().Engine.Store)
	if err != nil {
		t.Fatal(err)
	}
	s.Stop()
	s.Config.Store.Dir, s.Config.BackupDir = t.TempDir(), ""
	if _, err := restore.Run(t.Context(), restore.Options{From: stick, RecoveryCode: key.Code, To: s.Config.Store.Dir, Clock: s.Now, Log: slog.New(slog.DiscardHandler)}); err != nil {
		t.Fatal(err)
	}
	s.Restart()
	ann.post("desk/seen", "what=restore&"+hiddenIn(ann.see("", notice, "There is no backup")).Encode())
	ann.see("", "!"+notice)
}
