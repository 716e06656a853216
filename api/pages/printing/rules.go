package printing

import (
	"fmt"
	"slices"

	"larpledger/api/pages"
	"larpledger/projections/text"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

var rulesPage = pages.NewPage[summary](kit, "rules")

// A summary holds the tables of the rules. They are asked of the rulebooks, so
// that the paper cannot disagree with the server.
type summary struct {
	Cards, Weapons, Healing []pair
	Coins                   []coinRow
	DefaultRating           int
}

type pair struct{ Case, Value string }

type coinRow struct {
	Lead           string
	Coins          int
	ActorFlips     bool
	Wins, Outcomes int // of the actor, among all the ways that the coins can fall
}

func showRules(r *pages.Request) error {
	s := summary{Healing: healingTable(), Coins: coinTable(), DefaultRating: flip.DefaultRating}
	value := func(card sop.Card) string { return fmt.Sprint(card.Value()) }
	s.Cards = []pair{{"Ace", value("A")}, {"2 to 10", "as printed"}, {"Jack, queen, king", value("K")}, {"Joker", value(sop.Joker)}}
	for _, weapon := range []sop.Weapon{sop.Fists, sop.Other, sop.Sword, sop.Firearm} {
		s.Weapons = append(s.Weapons, pair{text.WeaponName(weapon), fmt.Sprint(weapon.Damage())})
	}
	return rulesPage.Render(r, s)
}

func healingTable() []pair {
	var table []pair
	for low, high := 0, 0; high <= sop.MaxAttribute; high++ {
		halves := sop.HalfPointsADay(low)
		if high < sop.MaxAttribute && sop.HalfPointsADay(high+1) == halves {
			continue
		}
		row := pair{fmt.Sprintf("%d–%d", low, high), fmt.Sprint(halves / 2)}
		switch high {
		case low:
			row.Case = fmt.Sprint(low)
		case sop.MaxAttribute:
			row.Case = fmt.Sprintf("%d+", low)
		}
		if halves == 1 {
			row.Value = "½"
		}
		table, low = append(table, row), high+1
	}
	return table
}

func coinTable() []coinRow {
	var table []coinRow
	for i, lead := range []string{"3 or more above", "2 above", "1 above", "level", "1 below", "2 below", "3 or more below"} {
		contest := flip.Contest{
			Actor:    flip.Contestant{Rating: flip.MinRating + max(3-i, 0), Status: rules.Playing},
			Opponent: flip.Contestant{Rating: flip.MinRating + max(i-3, 0), Status: rules.Playing},
		}
		row := coinRow{Lead: lead, Coins: contest.Coins(), ActorFlips: contest.Flipper() == rules.Actor, Outcomes: 1 << contest.Coins()}
		for fall := range row.Outcomes {
			coins := slices.Repeat([]flip.Face{flip.Tails}, row.Coins)
			for coin := range coins {
				if fall>>coin&1 == 1 {
					coins[coin] = flip.Heads
				}
			}
			if outcome, err := contest.Judge(coins); err == nil && outcome.Winner == rules.Actor {
				row.Wins++
			}
		}
		table = append(table, row)
	}
	return table
}
