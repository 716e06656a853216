package spreadsheet

import (
	"larpledger/rules"
	"larpledger/rules/sop"
)

// The words that people write on slips.

var (
	parseCare = oneOf(newVocabulary(map[sop.Care]string{
		sop.NoCare:   "none nocare",
		sop.Resting:  "resting rest rests rested bedrest",
		sop.Hospital: "hospital inhospital hospitalised hospitalized",
	}), "a kind of care: write none, resting or hospital")

	parseWeapon = oneOf(newVocabulary(map[sop.Weapon]string{
		"":          "none no noweapon nothing",
		sop.Fists:   "fists fist punch kick hands barehands unarmed barehanded handtohand",
		sop.Other:   "other knife knives dagger club cudgel baton bat baseballbat staff stick cane crowbar",
		sop.Sword:   "sword swords sabre saber rapier katana cutlass scimitar longsword shortsword broadsword",
		sop.Firearm: "firearm firearms gun guns pistol handgun revolver rifle shotgun musket",
	}), "a known weapon: write fists, other (a knife, a club), sword or firearm, or leave it empty and give that side's damage")

	winners = newVocabulary(map[rules.Side]string{
		rules.Actor:    "actor attacker success",
		rules.Opponent: "opponent opp defender failure fail difficulty",
	})
)

// WinningSide returns the side that a word such as "actor" names, or "".
func WinningSide(word string) rules.Side { return winners[keyword(word)] }
