package text

import (
	"cmp"

	"larpledger/rules/sop"
)

// ObstacleTerms says how an obstacle is tried: by a difficulty, or else by an attribute against its rating.
func ObstacleTerms(difficulty int, attribute sop.Attribute, rating, damage, tries int) Text {
	against := cmp.Or(If(difficulty != 0, "difficulty "+Number(difficulty)), Say("%s against rating %d", AttributeName(attribute), rating))
	return Join(", ", against, If(damage != 0, Number(damage)+" damage to a loser"), Tries(tries)+" each")
}

// Tries counts tries at an obstacle.
func Tries(n int) Text { return cmp.Or(If(n == 1, "1 try"), Number(n)+" tries") }

// ObstacleCreated tells that a GM made an obstacle.
func ObstacleCreated(by, name, terms Text) Text {
	return Say("%s made the obstacle %s: %s.", by, name, terms)
}

// ObstacleWithdrawn tells that a GM took an obstacle out of play.
func ObstacleWithdrawn(by, name Text) Text {
	return Say("%s took the obstacle %s out of play.", by, name)
}

// Difficulty writes a difficulty as a figure, or as "?" while a GM has yet to give it.
func Difficulty(n int) Text { return cmp.Or(If(n == 0, "?"), Number(n)) }
