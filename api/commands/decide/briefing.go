package decide

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/rules/plain"
)

// The limits on a character's briefing, in characters of text, and on the number of its groups.
const (
	maxBriefing = 20_000
	maxGroups   = 20
)

// setBriefingAndGroups records a casting's briefing and its groups, each as an entry of its own, unless the character has them already.
func (t *turn) setBriefingAndGroups(character string, c Casting) error {
	var briefing string
	var groups []string
	if known := t.Game.Character(character); known != nil {
		briefing, _ = t.Game.Now().Briefing(known)
		groups = t.Game.Now().Groups(known)
	}
	return cmp.Or(t.setGroups(character, c.Groups, groups), t.setBriefing(character, c.Briefing, briefing))
}

func (t *turn) setBriefing(character string, sent *string, present string) error {
	if sent == nil {
		return nil
	}
	words := *sent
	if err := checkLength("briefing", words, maxBriefing); err != nil {
		return err
	}
	if plain.Blank(words) {
		words = ""
	}
	if words != present {
		t.begin(t.Now, &events.CharacterBriefed{Character: character, Text: words})
	}
	return nil
}

func (t *turn) setGroups(character string, sent, present []string) error {
	if sent == nil {
		return nil
	}
	groups, err := checkGroups(sent)
	if err == nil && !slices.Equal(groups, withoutStruck(present)) {
		t.begin(t.Now, &events.CharacterGrouped{Character: character, Groups: groups})
	}
	return err
}

// checkGroups returns the names trimmed, and each once. A form or a roster may send back the mark of a struck name, which is left out.
func checkGroups(names []string) (groups []string, err error) {
	for _, name := range withoutStruck(names) {
		if err := needName("groups", &name); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(groups, func(other string) bool { return plain.Fold(other) == plain.Fold(name) }) {
			continue
		}
		if groups = append(groups, name); len(groups) > maxGroups {
			return nil, problem.Invalid("groups", "are too many: a character can be in %d", maxGroups)
		}
	}
	return groups, nil
}

func withoutStruck(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == projections.Struck })
}

// briefingAndGroupsOf returns the entries that give a character's briefing and groups to its copy. id is the character's id in the copy.
func briefingAndGroupsOf(now projections.Reading, c *projections.Character, id string) (entries piece) {
	if groups := withoutStruck(now.Groups(c)); len(groups) > 0 {
		entries = append(entries, []events.Data{&events.CharacterGrouped{Character: id, Groups: groups}})
	}
	if words, _ := now.Briefing(c); words != "" && words != projections.Struck {
		entries = append(entries, []events.Data{&events.CharacterBriefed{Character: id, Text: words}})
	}
	return entries
}
