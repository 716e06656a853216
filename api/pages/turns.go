package pages

import (
	"runtime"
	"sync"
)

// refreshing has a token for each page that is being made because the game changed.
var refreshing = make(chan struct{}, runtime.GOMAXPROCS(0))

// InTurn returns a handler whose refreshes are made a few at a time, in the order that they were asked for.
// After a tick every phone refreshes at once, and a tap would wait behind them all. The turn ends before
// the page is sent, so a slow phone holds nobody up. show must wait for nothing but the game's lock.
func InTurn(show Handler) Handler {
	return func(r *Request) error {
		if r.Header.Get("Larp-Seq") != "" {
			refreshing <- struct{}{}
			endLoginsTurn := r.endTurn
			r.endTurn = sync.OnceFunc(func() {
				<-refreshing
				endLoginsTurn()
			})
			defer r.endTurn()
		}
		return show(r)
	}
}
