package pages_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
)

var keptPart = regexp.MustCompile(`(?s)<!--kept (\S+?)-->(.*?)<!--/kept-->`)

// A keeper fetches pages as the script does.
type keeper struct {
	pagetest.Browser
	parts map[string]string
}

// fetch returns what was sent, and the page that it makes.
func (k *keeper) fetch(path string) (sent, whole string) {
	had, names := k.parts, ""
	for name := range had {
		names += name + " "
	}
	sent, k.parts = k.Send(path, nil, "Larp-Script", "1", "Larp-Kept", names).Body, map[string]string{}
	return sent, keptPart.ReplaceAllStringFunc(sent, func(marked string) string {
		match := keptPart.FindStringSubmatch(marked)
		k.parts[match[1]] = had[match[1]] + match[2]
		return k.parts[match[1]]
	})
}

func TestThePartsThatAPhoneHasAreNotSentAgain(t *testing.T) {
	server, game := start(t)
	b := pagetest.NewBrowser(t, server.URL, game.Cast("Joey", 0, 3, 2, 0).Token)
	phone := keeper{Browser: b}
	clock := regexp.MustCompile(`data-time="[^"]*"`)
	wantWhole := func(path string) (sent string) {
		t.Helper()
		sent, whole := phone.fetch(path)
		if _, plain := (&keeper{Browser: b}).fetch(path); clock.ReplaceAllString(whole, "") != clock.ReplaceAllString(plain, "") {
			t.Errorf("the script makes %s\n%s\nbut a new tab gets\n%s", path, whole, plain)
		}
		return sent
	}
	first, second := wantWhole("/g/con/"), wantWhole("/g/con/")
	if len(second) > len(first)/4 || strings.Contains(second, "Strength") {
		t.Errorf("after %d bytes, an unchanged page was sent as %s", len(first), second)
	}
	b.Want(b.Send("/g/con/me/damage", url.Values{"amount": {"1"}}), http.StatusSeeOther, "")
	if hurt := wantWhole("/g/con/"); !strings.Contains(hurt, "Health 4 of 5") || strings.Contains(hurt, "QR code of your badge") {
		t.Errorf("want the new sheet, and not the old badge, in %s", hurt)
	}
	wantWhole("/g/con/history")
}

func TestAReusedPartialCannotShowOneLoginToAnother(t *testing.T) {
	t.Parallel()
	kit := pages.NewKit(fstest.MapFS{"templates/home.html": {Data: []byte(
		`{{define "title"}}{{end}}{{define "main"}}{{reuse "careless" 0}}{{end}}{{define "careless"}}[{{login.Name}}|{{login.Role}}]{{end}}`,
	)}}, nil)
	show := pages.NewPage[int](kit, "home").Show(func(*pages.Request, view.Viewer) (int, error) { return 0, nil })
	server := pagetest.Serve(t, pages.Section{Kit: kit, Routes: func(site *pages.Site) { site.For(events.GM, events.Player)("GET /g/{game}/{$}", show) }})
	game := server.Game("con", events.SOP)
	for token, want := range map[string]string{game.GM.Token: "[|gm]", game.Cast("Joey", 0, 3, 2, 0).Token: "[|player]"} {
		b := pagetest.NewBrowser(t, server.URL, token)
		b.Want(b.Send("/g/con/", nil), http.StatusOK, want)
	}
}
