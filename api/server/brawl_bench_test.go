package server_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"larpledger/ops/testkit/pagetest"
)

// BenchmarkBrawl times a board of ten fighters in a game of ten times the usual size.
func BenchmarkBrawl(b *testing.B) {
	const fighters = 10
	game := playConvention(b, 10)
	server := game.server
	cookie := pagetest.Cookie(b, server.URL, game.GM.Token)
	send := func(method, path string, form url.Values, status int) http.Header {
		request, answer := httptest.NewRequest(method, "https://venue.test"+path, strings.NewReader(form.Encode())), httptest.NewRecorder()
		request.Header = http.Header{"Cookie": {cookie}, "Content-Type": {"application/x-www-form-urlencoded"}, "Accept-Encoding": {"gzip"}}
		if server.Running().Handler.ServeHTTP(answer, request); answer.Code != status {
			b.Fatalf("%s answered %d", path, answer.Code)
		}
		return answer.Header()
	}
	for i := range fighters {
		game.GM.Post("/healing", `{"character": "c%d", "amount": 15}`, i).Want(http.StatusCreated)
	}
	board := send(http.MethodPost, "/g/con/record/brawl", url.Values{"A.to": {"1 3 5 7 9"}, "B.to": {"2 4 6 8 10"}}, http.StatusSeeOther).Get("Location")
	orders := url.Values{"after": {"999999999"}}
	for i := range fighters {
		id := fmt.Sprint("c", i)
		orders.Set(id+".attribute", "strength")
		orders.Set(id+".weapon", "none") // so that nobody falls
		orders.Set(id+".target", fmt.Sprint("c", i^1))
	}
	play := func() { send(http.MethodPost, board+"/round", orders, http.StatusSeeOther) }
	for range 10 {
		play()
	}

	for _, step := range []struct {
		name string
		do   func()
	}{
		{"board", func() { send(http.MethodGet, board, nil, http.StatusOK) }},
		{"desk", func() { send(http.MethodGet, "/g/con/", nil, http.StatusOK) }},
		{"round", play},
	} {
		b.Run(step.name, func(b *testing.B) {
			for b.Loop() {
				step.do()
			}
		})
	}
}
