package events

// CharacterBriefed replaces a character's briefing, which only its player and staff read. It is not part of the
// [Profile], so that a long text is not stored again with each edit. An empty Text removes the briefing.
type CharacterBriefed struct {
	Character string `json:"character"`
	Text      string `json:"text"`
}

// CharacterGrouped replaces the names of the groups that a character is in, which only staff read.
type CharacterGrouped struct {
	Character string   `json:"character"`
	Groups    []string `json:"groups"`
}
