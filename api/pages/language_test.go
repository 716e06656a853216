package pages_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/ops/testkit/pagetest"
)

var pageLanguage = regexp.MustCompile(`<html lang="(\w+)"`)

func wantLanguage(t *testing.T, who string, page pagetest.Answer, want string) {
	t.Helper()
	if got := pageLanguage.FindStringSubmatch(page.Body); got == nil || got[1] != want || page.Header.Get("Content-Language") != want {
		t.Errorf("%s gets %q with the header %q, want %s", who, got, page.Header.Get("Content-Language"), want)
	}
	if vary := page.Header.Values("Vary"); !strings.Contains(strings.Join(vary, ", "), "Accept-Language") {
		t.Errorf("%s gets a page that varies by %q", who, vary)
	}
}

func TestAPlayerReadsTheirChoiceOrTheirBrowsersLanguageOrTheGames(t *testing.T) {
	server, game := start(t)
	joey := pagetest.NewBrowser(t, server.URL, game.Cast("Joey", 0, 3, 2, 0).Token)
	wantLanguage(t, "a player of an English game", joey.Send("/g/con/", nil), "en")
	game.Send(decide.ChangeSettings{Settings: decide.Settings{Language: "pl"}})
	for asked, want := range map[string]string{
		"": "pl", "*": "pl", "ja": "pl", "nl-NL,nl;q=0.9": "pl", "sv": "pl", "cs": "pl", "hi": "pl", ";;q=x": "pl",
		"de-AT": "de", "es-419": "es", "en-GB,de;q=0.9": "en", "nl,fr;q=0.5,it;q=0.7": "it", "de;q=0": "pl",
	} {
		for _, path := range []string{"/g/con/", "/g/con/entries/999", "/logout"} {
			wantLanguage(t, "a browser that asks for "+asked, joey.Send(path, nil, "Accept-Language", asked), want)
		}
	}

	joey.Send("/language/fr", nil)
	joey.Send("/language/tlh", nil)
	wantLanguage(t, "a player who chose French", joey.Send("/g/con/", nil, "Accept-Language", "de"), "fr")
	joey.Send("/logout", url.Values{})
	wantLanguage(t, "that player, logged out", joey.Send("/g/con/", nil, "Accept-Language", "de"), "fr")

	ann := pagetest.NewBrowser(t, server.URL, game.GM.Token)
	ann.Send("/language/fr", nil)
	wantLanguage(t, "a GM", ann.Send("/g/con/", nil, "Accept-Language", "de"), "en")
}

func TestChoosingALanguageLeadsBackAndNeverOffTheServer(t *testing.T) {
	server, _ := start(t)
	b := pagetest.NewBrowser(t, server.URL)
	b.Want(b.Send("/login", nil), http.StatusOK, `<a href="/language/de" lang="de">Deutsch</a>`)
	for from, want := range map[string]string{
		server.URL + "/g/con/?badge=2": "/g/con/?badge=2", "": "/", "%": "/", "https://other.test//other.test/x": "/other.test/x",
	} {
		if got := b.Send("/language/de", nil, "Referer", from).Header.Get("Location"); got != want {
			t.Errorf("from %q it leads to %q, want %q", from, got, want)
		}
	}
}

func TestTheScriptsWordsAreAnAsset(t *testing.T) {
	server, _ := start(t)
	b, words := pagetest.NewBrowser(t, server.URL), regexp.MustCompile(`/assets/\w+/words-\w+\.js`)
	if address := words.FindString(b.Send("/login", nil).Body); address != "" {
		t.Errorf("an English page loads %s", address)
	}
	script := b.Send(words.FindString(b.Send("/login", nil, "Accept-Language", "de").Body), nil)
	b.Want(script, http.StatusOK, `"No connection.":`)
	if kept := script.Header.Get("Cache-Control"); !strings.Contains(kept, "immutable") {
		t.Errorf("the words are kept as %q", kept)
	}
}
