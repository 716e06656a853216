package server_test

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"

	"larpledger/ops/testkit/pagetest"
)

// BenchmarkBrawl times a board of ten fighters in a game of ten times the usual size.
func BenchmarkBrawl(b *testing.B) {
	const fighters = 10
	game := playConvention(b, 10)
	cookie := pagetest.Cookie(b, game.server.URL, game.GM.Token)
	send := func(path string, form url.Values, status int) http.Header {
		return game.ask(b, path, form, http.Header{"Cookie": {cookie}, "Accept-Encoding": {"gzip"}}, status).Header()
	}
	for i := range fighters {
		game.GM.Post("/healing", `{"character": "c%d", "amount": 15}`, i).Want(http.StatusCreated)
	}
	board := send("/g/con/record/brawl", url.Values{"A.to": {"1 3 5 7 9"}, "B.to": {"2 4 6 8 10"}}, http.StatusSeeOther).Get("Location")
	orders := url.Values{"after": {"999999999"}}
	for i := range fighters {
		id := fmt.Sprint("c", i)
		orders.Set(id+".attribute", "strength")
		orders.Set(id+".weapon", "none") // so that nobody falls
		orders.Set(id+".target", fmt.Sprint("c", i^1))
	}
	play := func() { send(board+"/round", orders, http.StatusSeeOther) }
	for range 10 {
		play()
	}

	for _, step := range []struct {
		name string
		do   func()
	}{
		{"board", func() { send(board, nil, http.StatusOK) }},
		{"desk", func() { send("/g/con/", nil, http.StatusOK) }},
		{"round", play},
	} {
		b.Run(step.name, func(b *testing.B) {
			for b.Loop() {
				step.do()
			}
		})
	}
}
