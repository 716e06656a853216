package text

// CharacterRetired tells who cut a role.
func CharacterRetired(by, who Text) Text { return Say("%s cut the role of %s.", by, who) }

// CharacterReinstated tells who put a role back.
func CharacterReinstated(by, who Text) Text { return Say("%s put the role of %s back.", by, who) }

// CharacterBuilt tells of a player who shared out their points, with the [Changes].
func CharacterBuilt(who, changes Text) Text {
	return Join(": ", Say("The player of %s shared out their points", who), changes) + "."
}
