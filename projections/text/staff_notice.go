package text

import (
	"cmp"
	"time"

	"larpledger/events"
	"larpledger/rules/sop"
)

// This file has the entries that only staff see, and what staff are told about their own work.

// Because ends a sentence, quoting its cause if there is one.
func Because(cause string) Text {
	if cause == "" {
		return "."
	}
	return ": " + lastWords(cause)
}

// StaffAdded tells of a new GM or auditor.
func StaffAdded(who Text, role events.Role) Text { return Say("%s joined as %s.", who, ARole(role)) }

// StaffDismissed tells of a GM or an auditor who was dismissed.
func StaffDismissed(by, who Text) Text { return Say("%s dismissed %s.", by, who) }

// Stray tells of an event that starts an entry only in a forged ledger.
func Stray(by Text, kind events.Type) Text { return Say("%s recorded %s.", by, kind) }

// ObstacleTerms says how an obstacle is tried: by a difficulty, or else by an attribute against its rating.
func ObstacleTerms(difficulty int, attribute sop.Named, rating, damage, tries int) Text {
	against := cmp.Or(If(difficulty != 0, "difficulty "+Number(difficulty)), Say("%s against rating %d", Attribute(attribute), rating))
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

// StaysDead warns that a killing blow outlasts a ruling on its contest.
func StaysDead(who Text, death events.Seq) Text {
	return Say("%s was declared dead at this contest, and stays so until ruling %d is revoked.", who, death)
}

// SettingsSaved tells a GM that the settings are saved, and when the next tick falls if one is scheduled.
func SettingsSaved(nextTick events.Time, zone *time.Location) Text {
	return Sentences("The settings are saved.", If(nextTick != 0, Say("The next daily healing is %s.", When(nextTick, zone))))
}

// Wait rounds a wait as people would say it.
func Wait(d events.Duration) Text {
	switch minutes := int((d + events.Minute/2) / events.Minute); {
	case d < events.Minute:
		return "under a minute"
	case minutes < 60:
		return Say("%d min", minutes)
	case minutes < 48*60:
		return Say("%d h %d min", minutes/60, minutes%60)
	default:
		return Say("%d days", (minutes+12*60)/(24*60))
	}
}

func (c Call) noteLeft() Text {
	return c.Caller + " left a note for the GMs" + If(c.Place != "", " at "+Quote(c.Place)) + If(c.Target != 0, Say(" about %s (entry %d)", c.About, c.Target))
}

func noteTaken(by Text) Text { return by + " is seeing to it." }

// FindingKept tells a reviewer what they have just recorded.
func FindingKept(targets []events.Seq, outcome events.Outcome) Text {
	return Tell(outcomes[outcome], With("name", Plain("You")), With("title", SomeEntries(targets))) + "."
}

// StaffOnly heads a history that was downloaded by staff.
const StaffOnly Text = "This is staff’s copy, with notes and names that the player may not know. Give them the player’s copy instead."
