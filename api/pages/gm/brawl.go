package gm

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"larpledger/api/commands/brawl"
	"larpledger/api/pages"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

func brawlRoutes(route pages.Router) {
	route.GET("/g/:game/record/brawl", showBrawls)
	route.POST("/g/:game/record/brawl", startBrawl)
	route.GET("/g/:game/record/brawl/:id", showBoard)
	route.POST("/g/:game/record/brawl/:id/round", playRound)
	route.POST("/g/:game/record/brawl/:id/keep", keepChoice)
	route.POST("/g/:game/record/brawl/:id/join", joinBrawl)
	route.POST("/g/:game/record/brawl/:id/leave", leaveBrawl)
	route.POST("/g/:game/record/brawl/:id/end", endBrawl)
}

func boardURL(r *pages.Request, id string) string { return r.URL("record", "brawl", id) }

// sideField names the field that lists who joins a side.
func sideField(side brawl.Side) string { return string(side) + ".to" }

// readRecruits returns the characters that are typed for each side.
func readRecruits(f form) (recruits []brawl.Fighter) {
	l, err := f.v.Ledger()
	if err != nil {
		f.Fail(err)
		return nil
	}
	for _, side := range brawl.Sides {
		for _, recruit := range brawl.Recruits(l.Fold, side, f.characters(sideField(side))) {
			if slices.ContainsFunc(recruits, func(other brawl.Fighter) bool { return other.Character == recruit.Character && other.Side != side }) {
				f.Fail(problem.Invalid(sideField(side), "has %s, who is on the other side too", text.Name(f.v.NameOf(recruit.Character))))
			}
			recruits = append(recruits, recruit)
		}
	}
	return recruits
}

func startBrawl(r *pages.Request) error {
	recruits, err := read(r, func(f form) []brawl.Fighter {
		for _, side := range brawl.Sides {
			if !f.Bool(sideField(side)) {
				f.Fail(problem.Missing(sideField(side), "type or scan at least one badge"))
			}
		}
		return readRecruits(f)
	})
	// The id comes from the form's key, so a form that is sent again starts no second brawl.
	key := sha256.Sum256([]byte(cmp.Or(r.Key(), rand.Text())))
	started := brawl.Brawl{ID: hex.EncodeToString(key[:6])}
	if err := cmp.Or(err, started.Join(recruits)); err != nil {
		return err
	}
	if err := reviseBrawls(r, func(open []brawl.Brawl) ([]brawl.Brawl, error) {
		switch {
		case indexOfBrawl(open, started.ID) >= 0:
			return open, nil
		case len(open) >= maxBrawls:
			return nil, problem.Conflict("limit_reached", "A game can have only %d brawls open. End one first.", len(open))
		}
		return append(open, started), nil
	}); err != nil {
		return err
	}
	return r.Done(boardURL(r, started.ID), "")
}

func joinBrawl(r *pages.Request) error {
	recruits, err := read(r, readRecruits)
	if err == nil && len(recruits) == 0 {
		err = problem.Missing(sideField(brawl.A), "type or scan a badge for one of the sides")
	}
	if err == nil {
		err = reviseBrawl(r, func(b *brawl.Brawl) error { return b.Join(recruits) })
	}
	if err != nil {
		return err
	}
	return r.Done("", "They have joined.")
}

func leaveBrawl(r *pages.Request) error {
	if err := reviseBrawl(r, func(b *brawl.Brawl) error {
		b.Leave(r.Fields.List("character"))
		return nil
	}); err != nil {
		return err
	}
	return r.Done("", "")
}

func endBrawl(r *pages.Request) error {
	if err := reviseBrawls(r, func(open []brawl.Brawl) ([]brawl.Brawl, error) {
		return keep(open, func(b brawl.Brawl) bool { return b.ID != r.Param("id") }), nil
	}); err != nil {
		return err
	}
	return r.Done(r.URL(), "The brawl is over.")
}

// readOrders reads only the form, and not the game, so a form that is sent again makes the same command.
func readOrders(r *pages.Request) brawl.Orders {
	f := r.Fields
	orders := brawl.Orders{Moves: map[string]brawl.Move{}, Draws: map[string]brawl.Draw{}, Numbers: f.Number("numbers"), After: f.Seq("after"), Nonce: f.Nonce()}
	for _, name := range slices.Sorted(maps.Keys(r.PostForm)) {
		id, found := strings.CutSuffix(name, ".target")
		if !found {
			continue
		}
		orders.Moves[id] = brawl.Move{
			Name: f.Text(id + ".move"), Attribute: sop.Attribute(f.Text(id + ".attribute")), Weapon: sop.Weapon(f.Text(id + ".weapon")), Trait: f.Text(id + ".trait"),
			Target: f.Text(name), Holds: !f.Bool(name), Power: f.Seq(id + ".power"), As: readLabel(f, id),
		}
		if draw := (brawl.Draw{Cards: f.Cards(id+".cards", id+".their-cards"), Coins: f.Coins(id + ".coins")}); draw.Cards != nil || draw.Coins != nil {
			orders.Draws[id] = draw
		}
	}
	return orders
}

// shownLabelField follows a fighter's id, in the name of the field that has the label which the board showed.
const shownLabelField = ".shown.as"

// readLabel returns nil for a label that was empty all along. So a board that is out of date does not unmask someone whom another GM has just hidden.
func readLabel(f *pages.Fields, id string) *string {
	if f.Bool(id+".as") || f.Has(id+".as") && f.Bool(id+shownLabelField) {
		return new(f.Text(id + ".as"))
	}
	return nil
}

func playRound(r *pages.Request) error {
	orders := readOrders(r)
	b, err := loadBrawl(r)
	if err = cmp.Or(err, r.Fields.Err()); err == nil {
		err = keepOrders(r, b, orders)
	}
	if err == nil {
		_, err = r.Send(b.Round(orders))
	}
	switch {
	case errors.Is(err, brawl.ErrOutdated): // no event has told this page of the change, so it must be fetched again
		return r.Done(pages.WithQuery(boardURL(r, b.ID), "outdated", "yes"), "")
	case err != nil:
		return err
	}
	return r.Done(boardURL(r, r.Param("id")), "")
}

// keepOrders stores the orders before their round is played, so that every board which hears of the round shows them.
// It leaves out orders that will be refused, and orders whose round was played already.
func keepOrders(r *pages.Request, b brawl.Brawl, orders brawl.Orders) error {
	fit, err := pages.Read(r, func(v view.Viewer) (bool, error) {
		l, err := v.Ledger()
		return err == nil && b.Check(orders, l.Fold, v.Now) == nil, err
	})
	ordered := b
	if ordered.Follow(orders); !fit || reflect.DeepEqual(ordered, b) {
		return err
	}
	return reviseBrawl(r, func(b *brawl.Brawl) error {
		b.Follow(orders)
		return nil
	})
}
