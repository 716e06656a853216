package text

import "larpledger/events"

// PlayEjected tells an ejected player why they cannot play.
var PlayEjected = Tell("You have been ejected from the game, and can only read. A GM can enter a dispute for you.")

// GameCreated tells who made the game, and when it is to start.
func GameCreated(by, start Text) Text {
	return Tell("{name} made the game, to start {time}.", With("name", by), With("time", start))
}

// UndatedGameCreated tells who made a game that waits for a GM to start it.
func UndatedGameCreated(by Text) Text { return Tell("{name} made the game.", With("name", by)) }

// SettingsChanged tells who changed the settings.
func SettingsChanged(by Text) Text {
	return Tell("{name} changed the game’s settings.", With("name", by))
}

// GamePaused tells who paused the game.
func GamePaused(by Text) Text { return Tell("{name} paused the game.", With("name", by)) }

// GameResumed tells who resumed the game, and what became of any ticks that it had missed.
func GameResumed(by Text, ticks events.TickChoice) Text {
	switch ticks {
	case events.RecordTicks:
		return Tell("{name} resumed the game, and recorded the missed daily healing.", With("name", by))
	case events.SkipTicks:
		return Tell("{name} resumed the game, and skipped the missed daily healing.", With("name", by))
	}
	return Tell("{name} resumed the game.", With("name", by))
}

// GameClosed tells who closed the game.
func GameClosed(by Text) Text {
	// TRANSLATORS: The seed is the secret number from which every card was drawn.
	return Tell("{name} closed the game, and its seed was revealed.", With("name", by))
}

// GameReopened tells who reopened the game.
func GameReopened(by Text) Text {
	return Tell("{name} reopened the game, with a fresh seed.", With("name", by))
}

// GamePublished tells who published the game.
func GamePublished(by Text) Text {
	return Tell("{name} published the game, so every player can fetch its public copy.", With("name", by))
}

// GameRestored tells of a restore.
var GameRestored = Tell("The ledger was restored from a copy. If anything was recorded after that copy was made, it is missing.")

// LoginIssued tells whose login was replaced.
func LoginIssued(by, who Text) Text {
	return Tell("{name} issued a new login for {character}.", With("name", by), With("character", who))
}

// LoginsShown tells whose logins a GM saw.
func LoginsShown(by Text, whose []Text) Text {
	return Tell("{name} was shown the login of {names}.", With("name", by), With("names", List(whose)))
}

// PINCrossedOff tells that a player gave up one of their PINs.
func PINCrossedOff(who Text) Text {
	return Tell("{name} crossed off a PIN that someone may have seen.", With("name", who))
}

// Confirmed tells that a player vouched for some entries.
func Confirmed(who Text, entries int) Text {
	return Count(entries, "{name} confirmed that an entry is right.", "{name} confirmed that {count} entries are right.", With("name", who))
}

// CharacterCreated tells of a new character.
func CharacterCreated(by, who Text) Text {
	// TRANSLATORS: A GM added the character to the game.
	return Tell("{name} cast {character}.", With("name", by), With("character", who))
}

// CharacterEdited tells of a change to a character, with any [Changes] that the reader may know.
func CharacterEdited(by, who, changes Text) Text {
	return Explained(Tell("{name} edited {character}", With("name", by), With("character", who)), changes) + "."
}

// CharacterBuilt tells of a player who shared out their points, with the [Changes].
func CharacterBuilt(who, changes Text) Text {
	return Explained(Tell("The player of {name} shared out their points", With("name", who)), changes) + "."
}

// CharacterRetired tells who cut a role.
func CharacterRetired(by, who Text) Text {
	return Tell("{name} cut the role of {character}.", With("name", by), With("character", who))
}

// CharacterReinstated tells who put a role back.
func CharacterReinstated(by, who Text) Text {
	return Tell("{name} put the role of {character} back.", With("name", by), With("character", who))
}
