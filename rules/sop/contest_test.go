package sop_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"larpledger/rules"
	"larpledger/rules/sop"
)

func fighter(strength, endurance, damage int) sop.Fighter {
	return sop.Fighter{Health: body(strength, endurance, damage), Status: rules.Playing, Attribute: sop.Strength}
}

func showing(color sop.Color, wins bool) sop.Fighter {
	f := fighter(2, 2, 0)
	f.Power = sop.Power{Color: color, Wins: wins}
	return f
}

func judge(c sop.Contest, cards string) string {
	var rounds []sop.Round
	for pair := range strings.FieldsSeq(cards) {
		actor, opponent, _ := strings.Cut(pair, "/")
		rounds = append(rounds, sop.Round{Actor: sop.Card(actor), Opponent: sop.Card(opponent)})
	}
	outcome, err := c.Judge(slices.Values(rounds))
	if err != nil {
		return err.Error()
	}
	return string(outcome.Winner) + " by " + string(outcome.DecidedBy)
}

func TestFirstLineThatAppliesDecides(t *testing.T) {
	fit, down, dead, ejected := fighter(2, 2, 0), fighter(2, 2, 4), fighter(2, 2, 4), fighter(2, 2, 0)
	dead.Status, ejected.Status = rules.Dead, rules.Ejected
	for _, c := range []struct {
		name        string
		contest     sop.Contest
		cards, want string
	}{
		{"unconscious actor", sop.Contest{Actor: down, Opponent: down}, "", rules.ErrUnconscious.Error()},
		{"ejected actor", sop.Contest{Actor: ejected, Opponent: fit}, "K/2", rules.ErrActorOut.Error()},
		{"dead opponent", sop.Contest{Actor: fit, Opponent: dead}, "", rules.ErrOpponentOut.Error()},
		{"helpless comes before yield", sop.Contest{Actor: fit, Opponent: down, Yielded: true}, "", "actor by helpless"},
		{"yield comes before power", sop.Contest{Actor: fit, Opponent: showing(sop.Red, true), Yielded: true}, "", "actor by yield"},
		{"the only card", sop.Contest{Actor: fit, Opponent: showing(sop.White, true)}, "K/2", "opponent by power"},
		{"red over white", sop.Contest{Actor: showing(sop.Red, true), Opponent: showing(sop.White, true)}, "2/K", "actor by power"},
		{"red that only blocks", sop.Contest{Actor: showing(sop.Red, false), Opponent: showing(sop.White, true)}, "K/2", "actor by total"},
		{"two of one colour", sop.Contest{Actor: showing(sop.Red, true), Opponent: showing(sop.Red, true)}, "2/K", "opponent by total"},
		{"face cards are equal", sop.Contest{Actor: fit, Opponent: fit}, "K/J", rules.ErrUndecided.Error()},
		{"a joker beats them", sop.Contest{Actor: fit, Opponent: fighter(3, 2, 0)}, "JOKER/K", "actor by total"},
		{"Endurance breaks a tie", sop.Contest{Actor: fit, Opponent: fighter(2, 3, 0)}, "5/5", "opponent by endurance"},
		{"another round", sop.Contest{Actor: fit, Opponent: fit}, "5/5 A/2", "opponent by total"},
		{"a wound costs one, and no more", sop.Contest{Actor: fighter(0, 5, 3), Opponent: fighter(0, 1, 0)}, "6/5", "actor by endurance"},
		{"current attributes", sop.Contest{Actor: fighter(3, 2, 3), Opponent: fit}, "5/5", "opponent by total"},
		{"maximum attributes", sop.Contest{Actor: fighter(3, 2, 3), Opponent: fit, UseMaximum: true}, "5/5", "actor by total"},
		{"maximum Endurance, still wounded", sop.Contest{Actor: fighter(3, 3, 5), Opponent: fit, UseMaximum: true}, "5/5", "actor by endurance"},
	} {
		if got := judge(c.contest, c.cards); got != c.want {
			t.Errorf("%s: %s, want %s", c.name, got, c.want)
		}
	}
}

func TestExactOdds(t *testing.T) {
	for lead, want := range [][3]int{{1304, 254, 1304}, {1558, 192, 1112}, {1750, 200, 912}, {1950, 168, 744}, {2118, 152, 592}, {2270, 136, 456}} {
		contest := sop.Contest{Actor: fighter(lead, 1, 0), Opponent: fighter(0, 1, 0)}
		var got [3]int
		for deal := range 54 * 53 {
			round := sop.Deal(func(n int) int { return map[int]int{54: deal / 53, 53: deal % 53}[n] })
			outcome, err := contest.Judge(slices.Values([]sop.Round{round}))
			switch {
			case !round.Possible():
				t.Fatalf("dealt %v", round)
			case errors.Is(err, rules.ErrUndecided):
				got[1]++
			case outcome.Winner == rules.Actor:
				got[0]++
			default:
				got[2]++
			}
		}
		if got != want {
			t.Errorf("lead %d: win, tie, lose = %v, want %v", lead, got, want)
		}
	}
}

func TestParseCard(t *testing.T) {
	for text, want := range map[string]sop.Card{
		"AS": "AS", "10d": "10D", "k♠": "KS", "Q♥\uFE0F": "QH", "joker": sop.Joker, "7": "7",
		"14": "", "1": "", "11H": "", "0": "", "S": "", "7X": "", "": "", "JOKERS": "",
	} {
		if got, err := sop.ParseCard(text); got != want || (err == nil) != (want != "") {
			t.Errorf("ParseCard(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestPossibleRounds(t *testing.T) {
	for round, want := range map[sop.Round]bool{
		{"7H", "7H"}: false, {"7H", "7S"}: true, {"7", "7"}: true, {"7", "7H"}: true, {sop.Joker, sop.Joker}: true, {"7H", "14"}: false,
	} {
		if round.Possible() != want {
			t.Errorf("%v possible = %t", round, !want)
		}
	}
}

func TestWeapons(t *testing.T) {
	for weapon, want := range map[sop.Weapon]int{"": 0, sop.Fists: 1, sop.Other: 1, sop.Sword: 2, sop.Firearm: 2} {
		if got := weapon.Damage(); got != want {
			t.Errorf("%q deals %d, want %d", weapon, got, want)
		}
	}
}
