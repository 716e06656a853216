package gm

import (
	"strings"

	"larpledger/api/commands/brawl"
	"larpledger/api/pages"
	"larpledger/projections/problem"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

// maxChoiceBytes is the most bytes in a choice that is kept. A round's own limits are lower, and are checked when it is played.
const maxChoiceBytes = 1000

// keepChoice stores one change on a board as it is made, so that whichever GM plays the round plays it as chosen.
func keepChoice(r *pages.Request) error {
	b, err := loadBrawl(r)
	if err != nil {
		return err
	}
	shown, err := pages.Read(r, func(v view.Viewer) (board, error) { return boardOf(v, b) })
	for name := range r.PostForm {
		if err != nil || !isShared(r.Fields, name) {
			continue
		}
		if len(r.Fields.Text(name)) > maxChoiceBytes {
			return problem.Invalid(name, "is too long")
		}
		err = reviseBrawl(r, func(b *brawl.Brawl) error {
			b.KeepTargets(shown.Lineup)
			applyChoice(b, r.Fields, name)
			return r.Fields.Err()
		})
	}
	if err != nil {
		return err
	}
	return r.Done("", "")
}

// isShared reports whether a field of the board is kept before its round is played. A real draw and a power card belong to the
// GM who plays the round. So does an empty label, since a field is also empty for a moment while one label replaces another.
func isShared(f *pages.Fields, name string) bool {
	switch _, part, _ := strings.Cut(name, "."); part {
	case "move", "attribute", "weapon", "trait", "target":
		return true
	case "as":
		return f.Bool(name)
	}
	return name == "numbers"
}

// applyChoice puts the value of one field of the board in the plan.
func applyChoice(b *brawl.Brawl, f *pages.Fields, name string) {
	id, part, _ := strings.Cut(name, ".")
	fighter, value := b.Fighter(id), f.Text(name)
	switch {
	case name == "numbers":
		b.Numbers = f.Number(name)
	case fighter == nil:
	case part == "move":
		fighter.Move.Name = value
	case part == "attribute":
		fighter.Move.Attribute = sop.Attribute(value)
	case part == "weapon":
		fighter.Move.Weapon = sop.Weapon(value)
	case part == "trait":
		fighter.Move.Trait = value
	case part == "target":
		fighter.Move.Target, fighter.Move.Holds = value, value == ""
	case part == "as":
		fighter.Move.As = &value
	}
}
