package view

import (
	"cmp"
	"maps"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/rules"
	"larpledger/rules/plain"
)

// A CastGroup is the characters who share a group's name, such as a family or the city watch.
type CastGroup struct {
	Name    string
	Members []GroupMember // by badge
}

// A GroupMember is one character of a [CastGroup].
type GroupMember struct {
	Name  string
	Badge int
	Dead  bool
}

// CastGroups returns the game's groups by name, without the roles that are cut or ejected. Names
// that differ only in their case, accents or spacing are one group. A player gets none.
func (v Viewer) CastGroups() []CastGroup {
	if !v.gate.Staff() {
		return nil
	}
	byKey, byName := map[string]*CastGroup{}, map[string]*CastGroup{} // a name is slow to fold, and most are repeated
	groupNamed := func(name string) *CastGroup {
		group := byName[name]
		if group == nil {
			key := plain.Fold(name)
			group = cmp.Or(byKey[key], &CastGroup{Name: name})
			byKey[key], byName[name] = group, group
		}
		return group
	}
	for _, c := range v.game.Characters() {
		for _, name := range v.r.Groups(c) {
			if status := v.r.Status(c); name != projections.Struck && status != rules.Ejected && !v.r.Retired(c) {
				group, profile := groupNamed(name), v.r.Profile(c)
				group.Members = append(group.Members, GroupMember{profile.Name, profile.Badge, status == rules.Dead})
			}
		}
	}
	var all []CastGroup
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		slices.SortFunc(byKey[key].Members, func(a, b GroupMember) int { return a.Badge - b.Badge })
		all = append(all, *byKey[key])
	}
	return all
}

// groupsOf returns the names of c's groups. A player gets none, and nor does a history, which is checked against the public copy.
func (v Viewer) groupsOf(c *projections.Character) []string {
	if !v.gate.Staff() || v.inHistory {
		return nil
	}
	return slices.Clone(v.r.Groups(c))
}

func (n noticeFacts) grouped(d *events.CharacterGrouped) text.Text {
	return text.CharacterGrouped(n.by, n.name(d.Character), d.Groups)
}
