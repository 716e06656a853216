package gm

import (
	"fmt"
	"slices"

	"github.com/a-h/templ"

	"larpledger/api/commands/brawl"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// A board is a brawl as it now stands.
type board struct {
	brawl.Brawl
	brawl.Lineup
	brawl.History
	Sheets  map[string]view.Sheet // of the fighters, by id
	Results []view.Entry          // the contests of the last round
}

func boardOf(v view.Viewer, b brawl.Brawl) (board, error) {
	l, err := v.Ledger()
	if err != nil {
		return board{}, err
	}
	out := board{Brawl: b, Lineup: b.Lineup(l.Fold, v.Now), History: b.History(l.Fold), Sheets: map[string]view.Sheet{}}
	for _, f := range b.Present() {
		if sheet, err := v.Sheet(f.Character); err == nil {
			out.Sheets[f.Character] = sheet
		}
	}
	return out, nil
}

func showBoard(r *pages.Request) error {
	b, err := loadBrawl(r)
	if err != nil {
		return err
	}
	if b.ID == "" {
		return r.Render(endedBrawlPage(r))
	}
	r.PlacesInbox = true
	return pages.Show(func(r *pages.Request, v view.Viewer) (board, error) {
		r.Game = v.Game() // its head must be the one that the board shows
		shown, err := boardOf(v, b)
		if err == nil && shown.Last != 0 {
			shown.Results, err = v.Together(shown.Last)
		}
		return shown, err
	}, boardPage)(r)
}

// present returns the sheets of one side's fighters, the fallen too.
func (b board) present(side brawl.Side) (sheets []view.Sheet) {
	for _, f := range b.Present() {
		if sheet, found := b.Sheets[f.Character]; found && f.Side == side {
			sheets = append(sheets, sheet)
		}
	}
	return sheets
}

// undone reports whether every contest of the last round is void.
func (b board) undone() bool {
	return !slices.ContainsFunc(b.Results, func(e view.Entry) bool { return !e.Void })
}

// score says how many contests of the last round each side won.
func (b board) score() string {
	wins := map[brawl.Side]int{}
	for _, e := range b.Results {
		if result := e.Contest.Effective; result != nil {
			if winner := b.Brawl.Fighter(e.Contest.Side(result.Winner).Character); winner != nil {
				wins[winner.Side]++
			}
		}
	}
	return fmt.Sprintf("A won %d, B won %d", wins[brawl.A], wins[brawl.B])
}

// undoLink leads to the preview of voiding the last round, and from there back to the board.
func (b board) undoLink(r *pages.Request) string {
	return pages.WithQuery(pages.WithQuery(r.Link("acts", "undo"), "target", b.Last), "brawl", b.ID)
}

// firstNames names the first few of some characters.
func firstNames(sheets []view.Sheet) text.Text {
	const mostNamed = 3
	var names []string
	for _, sheet := range sheets[:min(len(sheets), mostNamed)] {
		names = append(names, sheet.Name)
	}
	more := len(sheets) - len(names)
	return pages.Either(len(sheets) == 0, "nobody", pages.Names(names)) + text.If(more > 0, text.Say(" and %d more", more))
}

// moveFields are the lists from which a fighter's move and target are chosen.
func (b board) moveFields(r *pages.Request, f brawl.Fighter) (fields []templ.Component) {
	sheet := b.Sheets[f.Character]
	list := func(label, name, chosen string, choices []tile, words func(tile) string) {
		field := pages.Select(text.Isolate(sheet.Name)+"’s "+label, f.Character+"."+name).Value(chosen)
		for _, choice := range choices {
			field.Option(choice.value, words(choice))
		}
		fields = append(fields, field)
	}
	label := func(t tile) string { return t.label }
	if house := r.Game.House; house.OwnMoves() {
		moves := make([]tile, len(house.Moves))
		for i, m := range house.Moves {
			moves[i] = tile{value: m.Name, label: fmt.Sprint(text.Isolate(m.Name), " ", sop.Attributes(sheet.Current).Of(m.Attribute), pages.If(m.Damage > 0, fmt.Sprint(", deals ", m.Damage)))}
		}
		list("move", "move", f.Move.Name, moves, label)
	} else if r.Game.Has().Attributes {
		list("attribute", "attribute", string(f.Move.Attribute), attributeTiles(r, &sheet), func(t tile) string { return t.label + " " + t.note })
		list("weapon", "weapon", string(f.Move.Weapon), weaponTiles, label)
	} else {
		list("Trait", "trait", f.Move.Trait, traitTiles(sideForm{Who: lookup{Sheet: &sheet}}), func(t tile) string {
			rating, has := sheet.Traits[t.value]
			if !has {
				rating = flip.DefaultRating
			}
			return fmt.Sprint(t.label, " ", rating)
		})
	}
	targets := []tile{{label: "Only defends"}}
	for _, enemy := range b.On(f.Side.Other()) {
		targets = append(targets, tile{value: enemy.Character, label: fmt.Sprintf("→ %d %s", b.Sheets[enemy.Character].Badge, text.Isolate(b.Sheets[enemy.Character].Name))})
	}
	list("target", "target", f.Move.Target, targets, label)
	return fields
}

// labelField takes what a fighter's opponents read in place of the name.
func (b board) labelField(f brawl.Fighter) *pages.Field {
	return pages.Input(text.Isolate(b.Sheets[f.Character].Name)+" is seen as", f.Character+".as").Value(*f.Move.As).Placeholder("Own name")
}

// cardsOf returns the power cards that a fighter can show.
func (b board) cardsOf(f brawl.Fighter) []view.Power {
	health := b.Sheets[f.Character].Health
	if health == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(health.Powers), view.Power.UsedUp)
}

// cardField chooses the power card that a fighter shows. It is nil if they have none to show.
func (b board) cardField(f brawl.Fighter) *pages.Field {
	cards := b.cardsOf(f)
	if len(cards) == 0 {
		return nil
	}
	field := pages.Select(text.Isolate(b.Sheets[f.Character].Name)+" shows", f.Character+".power").Value(fmt.Sprint(f.Move.Power)).Option("", "No power card")
	for _, card := range cards {
		field.Option(fmt.Sprint(card.ID), fmt.Sprintf("%s (%s)", text.Isolate(card.Name), card.Color))
	}
	return field
}

// cardShown returns the name of the card that a fighter shows in every contest, or "".
func (b board) cardShown(f brawl.Fighter) string {
	for _, card := range b.cardsOf(f) {
		if card.ID == f.Move.Power {
			return card.Name
		}
	}
	return ""
}

// realDrawOf takes the real cards or coins of one fighter's attack.
func (b board) realDrawOf(r *pages.Request, f brawl.Fighter) pages.RealDraw {
	name := text.Isolate(b.Sheets[f.Character].Name)
	hands := []pages.Hand{{Label: name + "’s attack", Name: f.Character + ".coins"}}
	if r.Game.Has().Cards {
		hands = []pages.Hand{{Label: name + " attacks with", Name: f.Character + ".cards"}, {Label: name + "’s target draws", Name: f.Character + ".their-cards"}}
	}
	return pages.RealDraw{Hands: hands, Typed: true}
}

// drawnAtTable reports whether the last round was played with real cards or coins.
func (b board) drawnAtTable() bool {
	return slices.ContainsFunc(b.Results, func(e view.Entry) bool { return e.Contest.Source == events.FromTable })
}

// numbersField chooses the modifier for the larger side.
func (b board) numbersField() *pages.Field {
	offered := "None, as usual"
	if b.Offered > 0 {
		offered = fmt.Sprintf("+%d, as usual", b.Offered)
	}
	field := pages.Select(fmt.Sprint("Bonus for side ", b.Larger, ", which has more fighters"), "numbers").Value(pages.ValueOf(b.Numbers)).Option("", offered).Option("0", "No bonus")
	for n := 1; n <= brawl.MaxNumbers; n++ {
		field.Option(fmt.Sprint(n), fmt.Sprintf("+%d", n))
	}
	return field
}

func showBrawls(r *pages.Request) error {
	open, err := loadBrawls(r.Context(), r)
	if err != nil {
		return err
	}
	return pages.Show(func(_ *pages.Request, v view.Viewer) ([]board, error) { return boardsOf(v, open) }, brawlsPage)(r)
}

func boardsOf(v view.Viewer, open []brawl.Brawl) (boards []board, err error) {
	boards = make([]board, len(open))
	for i, b := range open {
		if boards[i], err = boardOf(v, b); err != nil {
			return nil, err
		}
	}
	return boards, nil
}

// damageTaken returns how much damage a contest's loser took, as it now counts.
func damageTaken(result *view.Effective) int {
	if result.Damage == nil {
		return 0
	}
	return *result.Damage - result.Absorbed
}
