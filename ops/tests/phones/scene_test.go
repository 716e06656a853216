// Package phones_test checks, in a browser, that what people tap and type on bad
// wifi reaches the ledger once, and that no secret stays on their devices.
package phones_test

import (
	"slices"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages/gm"
	"larpledger/api/pages/player"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
)

// A scene is a game in which Joey wears badge 1 and Sal badge 2. Both can take many hits.
type scene struct {
	*pagetest.Game
	t         *testing.T
	venue     *browsertest.Venue
	joey, sal engine.Login
}

func newScene(t *testing.T) scene {
	t.Helper()
	t.Parallel()
	server := pagetest.Serve(t, gm.Section, player.Section)
	s := scene{venue: browsertest.Open(t, server.URL), Game: server.Game("con", events.SOP), t: t}
	s.joey, s.sal = s.Cast("Joey", 20, 20, 20, 0), s.Cast("Sal", 20, 20, 20, 0)
	return s
}

func (s scene) phone(login engine.Login) *browsertest.Device {
	s.t.Helper()
	phone := s.venue.Phone()
	phone.LogIn(login.Token)
	return phone
}

// desk is Ann's laptop, at a path in the game.
func (s scene) desk(path string) *browsertest.Device {
	s.t.Helper()
	desk := s.venue.Laptop()
	desk.LogIn(s.GM.Token)
	desk.Visit("/g/con/" + path)
	return desk
}

func (s scene) giveCard(character string) events.Seq {
	s.t.Helper()
	return s.Send(decide.IssuePower{Character: character, PowerCard: decide.PowerCard{Name: "Second sight", Color: "white"}})
}

func (s scene) sheet(id string) view.Sheet {
	s.t.Helper()
	return pagetest.Read(s.Game, func(v view.Viewer) (view.Sheet, error) { return v.Sheet(id) })
}

func (s scene) game() view.Game {
	s.t.Helper()
	return pagetest.Read(s.Game, func(v view.Viewer) (view.Game, error) { return v.Game(), nil })
}

// since returns the entries after seq.
func (s scene) since(seq events.Seq) []view.Entry {
	s.t.Helper()
	all := pagetest.Read(s.Game, func(v view.Viewer) (view.Page[view.Entry], error) {
		return v.Entries(view.EntryFilter{}, view.Paging{Limit: view.NoLimit})
	})
	return slices.DeleteFunc(all.Items, func(e view.Entry) bool { return e.ID <= seq })
}

// reconnect mends d's wifi, and waits until all that it has sent is answered.
func reconnect(d *browsertest.Device) {
	d.Wifi(browsertest.Online)
	d.Wait("!outbox.waiting().length")
}
