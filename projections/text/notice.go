package text

import "larpledger/events"

// GameCreated tells who made the game. start is a time, as [When] writes it.
func GameCreated(by Text, start string) Text { return Say("%s made the game, to start %s.", by, start) }

// UndatedGameCreated tells who made a game that waits for a GM to start it.
func UndatedGameCreated(by Text) Text { return by + " made the game." }

// SettingsChanged tells who changed the settings.
func SettingsChanged(by Text) Text { return by + " changed the game’s settings." }

// GamePaused tells who paused the game.
func GamePaused(by Text) Text { return by + " paused the game." }

var missedTicks = map[events.TickChoice]Text{
	events.RecordTicks: ", and recorded the missed ticks",
	events.SkipTicks:   ", and skipped the missed ticks",
}

// GameResumed tells who resumed the game, and what became of any ticks that it had missed.
func GameResumed(by Text, ticks events.TickChoice) Text {
	return Say("%s resumed the game%s.", by, missedTicks[ticks])
}

// GameClosed tells who closed the game.
func GameClosed(by Text) Text { return by + " closed the game, and its seed was revealed." }

// GameReopened tells who reopened the game.
func GameReopened(by Text) Text { return by + " reopened the game, with a fresh seed." }

// GamePublished tells who published the game.
func GamePublished(by Text) Text {
	return by + " published the game, so every player can fetch its public copy."
}

// GameRestored tells of a restore.
const GameRestored Text = "The ledger was restored from a copy. If anything was recorded after that copy was made, it is missing."

// StaffAdded tells of a new GM or auditor.
func StaffAdded(who Text, role events.Role) Text { return Say("%s joined as %s.", who, ARole(role)) }

// StaffDismissed tells of a GM or an auditor who was dismissed.
func StaffDismissed(by, who Text) Text { return Say("%s dismissed %s.", by, who) }

// LoginIssued tells whose login was replaced.
func LoginIssued(by, who Text) Text { return Say("%s issued a new login for %s.", by, who) }

// LoginsShown tells whose logins a GM saw.
func LoginsShown(by Text, whose []Text) Text {
	return Say("%s was shown the login of %s.", by, list(whose))
}

// CharacterCreated tells of a new character.
func CharacterCreated(by, who Text) Text { return Say("%s cast %s.", by, who) }

// CharacterEdited tells of a change to a character, with any [Changes] that the reader may know.
func CharacterEdited(by, who, changes Text) Text {
	return Join(": ", Say("%s edited %s", by, who), changes) + "."
}

// Stray tells of an event that starts an entry only in a forged ledger.
func Stray(by Text, kind events.Type) Text { return Say("%s recorded %s.", by, kind) }
