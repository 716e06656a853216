package pages_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
)

var pageState = regexp.MustCompile(`data-as="([^"]*)" data-seq="(\d+)"`)

// waitOn sends the request with which the script waits for a page to change.
func waitOn(b pagetest.Browser, path, page string) <-chan pagetest.Answer {
	state, answered := pageState.FindStringSubmatch(page), make(chan pagetest.Answer, 1)
	go func() {
		defer close(answered)
		answered <- b.Send(path, nil, "Larp-As", state[1], "Larp-Seq", state[2], "Larp-Wait", "1")
	}()
	return answered
}

func TestAWaitingRequestIsAnsweredByItsOwnNewsOnly(t *testing.T) {
	server, game := start(t)
	joey := pagetest.NewBrowser(t, server.URL, game.Cast("Joey", 0, 3, 2, 0).Token)
	game.Cast("Sal", 2, 1, 2, 0)
	page := joey.Send("/g/con/", nil).Body

	// News that came before the request is not missed.
	game.Send(decide.Damage{Character: "joey", Amount: new(1), Cause: "a rake"})
	answer := <-waitOn(joey, "/g/con/", page)
	joey.Want(answer, http.StatusOK, "a rake")

	game.Send(decide.Damage{Character: "sal", Amount: new(1), Cause: "a secret"})
	for _, news := range []struct {
		command decide.Command
		shows   string
	}{
		{decide.Damage{Character: "joey", Amount: new(1), Cause: "a piano"}, "a piano"},
		{decide.Rule{Kind: events.Decree, Reason: "Mind the step"}, "Mind the step"},
	} {
		answered := waitOn(joey, "/g/con/", answer.Body)
		joey.Want(joey.Send("/g/con/history", nil), http.StatusOK, "") // time for a wrong answer to be made
		game.Send(news.command)
		answer = <-answered
		if joey.Want(answer, http.StatusOK, news.shows); strings.Contains(answer.Body, "a secret") {
			t.Error("Joey's page tells of Sal's wound")
		}
	}

	answered := waitOn(joey, "/g/con/", answer.Body)
	game.Login(decide.ReissueLogin{Character: "joey"})
	joey.Want(<-answered, http.StatusUnauthorized, "")
}

func TestAFormsAnswerCarriesTheNextPage(t *testing.T) {
	server, game := start(t)
	joey := pagetest.NewBrowser(t, server.URL, game.Cast("Joey", 0, 3, 2, 0).Token)
	game.Cast("Sal", 2, 1, 2, 0)
	carried := func(path, at string, form url.Values) string {
		t.Helper()
		var done struct {
			Page string `json:"page"`
		}
		answer := joey.Send(path, form, "Larp-Script", "1", "Larp-At", at)
		if err := json.Unmarshal([]byte(answer.Body), &done); err != nil {
			t.Fatalf("%s answered %s", path, answer.Body)
		}
		return done.Page
	}
	if page := carried("/g/con/me/damage", "/g/con/history", url.Values{"amount": {"1"}, "cause": {"a rake"}}); !strings.Contains(page, "a rake") {
		t.Errorf("a form that stays on its page got %s", page)
	}
	if page := carried("/g/con/challenges", "/g/con/", url.Values{"badge": {"2"}, "actor.move": {"knife"}}); !strings.Contains(page, "Waiting for") {
		t.Errorf("a form that leads on got %s", page)
	}
	// A form is done all the same if its phone names no page, one that it may not see, or something that is no page of the game.
	for _, at := range []string{"", "/g/con/desk", "/g/con/entries/999", "/g/con//history", "/g/con/%", "/login", "/g/con/../../healthz"} {
		if page := carried("/g/con/me/damage", at, url.Values{"amount": {"0"}}); page != "" {
			t.Errorf("from %q, the answer carries %s", at, page)
		}
	}
}
