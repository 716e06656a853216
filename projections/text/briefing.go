package text

// CharacterBriefed tells of a new briefing, and never quotes it.
func CharacterBriefed(by, who Text) Text {
	return Tell("{gm} wrote a briefing for {character}.", With("gm", by), With("character", who))
}

// BriefingRemoved tells of a briefing that was replaced by none.
func BriefingRemoved(by, who Text) Text {
	return Tell("{gm} removed the briefing of {character}.", With("gm", by), With("character", who))
}

// CharacterGrouped tells staff which groups a character is now in.
func CharacterGrouped(by, who Text, groups []string) Text {
	return Say("%s set the groups of %s: %s.", by, who, GroupNames(groups))
}

// GroupNames lists a character's groups, for staff.
func GroupNames(groups []string) Text {
	if len(groups) == 0 {
		return Say("none")
	}
	names := make([]Text, len(groups))
	for i, group := range groups {
		names[i] = Name(group)
	}
	return Join(", ", names...)
}
