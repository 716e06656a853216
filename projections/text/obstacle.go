package text

import (
	"cmp"

	"larpledger/rules/sop"
)

// ObstacleTerms says how an obstacle is tried: by a difficulty, or else by an attribute against its rating.
func ObstacleTerms(difficulty int, attribute sop.Attribute, rating, damage, tries int) Text {
	against := cmp.Or(when(difficulty != 0, "difficulty "+number(difficulty)), Say("%s against rating %d", AttributeName(attribute), rating))
	return Join(", ", against, when(damage != 0, number(damage)+" damage to a loser"), Tries(tries)+" each")
}

// Tries counts tries at an obstacle.
func Tries(n int) Text { return cmp.Or(when(n == 1, "1 try"), number(n)+" tries") }

// ObstacleCreated tells that a GM made an obstacle.
func ObstacleCreated(by, name, terms Text) Text {
	return Say("%s made the obstacle %s: %s.", by, name, terms)
}

// ObstacleWithdrawn tells that a GM took one out of play.
func ObstacleWithdrawn(by, name Text) Text {
	return Say("%s took the obstacle %s out of play.", by, name)
}

// Difficulty gives one as a figure, which a GM may have yet to set.
func Difficulty(n int) Text { return cmp.Or(when(n == 0, "?"), number(n)) }
