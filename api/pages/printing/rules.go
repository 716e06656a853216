package printing

import (
	"fmt"
	"slices"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// A column is one case in a table of the rules. The tables are worked out from
// the rulebooks' code, so that the paper cannot disagree with the server.
type column struct{ Heading, Value string }

func cardTable(r *pages.Request) []column {
	value := func(card sop.Card) string { return fmt.Sprint(card.Value()) }
	return []column{
		{r.Say("Ace"), value("A")}, {r.Say("2 to 10"), r.Say("as printed")},
		{r.Say("Jack, queen, king"), value("K")}, {r.Say("Joker"), value(sop.Joker)},
	}
}

func weaponTable(r *pages.Request) (table []column) {
	for _, weapon := range []sop.Weapon{sop.Fists, sop.Other, sop.Sword, sop.Firearm} {
		table = append(table, column{r.Tell(text.WeaponName(weapon)), fmt.Sprint(weapon.Damage())})
	}
	return table
}

func healingTable(r *pages.Request) (table []column) {
	rates := r.Game.House.Healing
	for i, rate := range rates {
		heading := fmt.Sprint(rate.Endurance)
		if i == len(rates)-1 {
			heading += "+"
		} else if high := rates[i+1].Endurance - 1; high > rate.Endurance {
			heading += fmt.Sprint("–", high)
		}
		halves := rates.HalfPointsADay(rate.Endurance)
		table = append(table, column{heading, pages.If(halves > 1, fmt.Sprint(halves/2)) + pages.If(halves%2 == 1, "½")})
	}
	return table
}

func attributeList(r *pages.Request) text.Text {
	var names []text.Text
	for _, id := range r.Game.House.IDs() {
		names = append(names, r.Attribute(id))
	}
	return text.Join(", ", names...)
}

func strength(r *pages.Request) text.Argument {
	return text.With("strength", r.Attribute(sop.Strength))
}

func endurance(r *pages.Request) text.Argument {
	return text.With("endurance", r.Attribute(sop.Endurance))
}

// A coinRow is a contest in Flip, for one lead of the actor's rating over the opponent's.
type coinRow struct {
	Lead          string
	Coins         int
	Flipper, Odds string
}

func coinTable(r *pages.Request) (table []coinRow) {
	for i, lead := range []text.Message{"3 or more above", "2 above", "1 above", "level", "1 below", "2 below", "3 or more below"} {
		contest := flip.Contest{
			Actor:    flip.Contestant{Rating: flip.MinRating + max(3-i, 0), Status: rules.Playing},
			Opponent: flip.Contestant{Rating: flip.MinRating + max(i-3, 0), Status: rules.Playing},
		}
		coins, wins := contest.Coins(), actorWins(contest)
		row := coinRow{r.Say(lead), coins, r.Say("opponent"), r.Say("{wins} in {ways}", text.With("wins", wins), text.With("ways", 1<<coins))}
		switch {
		case coins == 0 && wins > 0:
			row.Flipper, row.Odds = r.Say("nobody"), r.Say("always")
		case coins == 0:
			row.Flipper, row.Odds = r.Say("nobody"), r.Say("never")
		case contest.Flipper() == rules.Actor:
			row.Flipper = r.Say("actor")
		}
		table = append(table, row)
	}
	return table
}

// actorWins counts the ways that the coins can fall in which the actor wins.
func actorWins(contest flip.Contest) (wins int) {
	for fall := range 1 << contest.Coins() {
		coins := slices.Repeat([]flip.Face{flip.Tails}, contest.Coins())
		for coin := range coins {
			if fall>>coin&1 == 1 {
				coins[coin] = flip.Heads
			}
		}
		if outcome, err := contest.Judge(coins); err == nil && outcome.Winner == rules.Actor {
			wins++
		}
	}
	return wins
}

// timeArguments returns {utc} and {time}, for a message that has a <time> in it.
func timeArguments(r *pages.Request, t events.Time) []text.Argument {
	return []text.Argument{text.With("utc", t), text.With("time", r.When(t))}
}
