package secrets

import (
	"cmp"
	"maps"
	"slices"

	"larpledger/events"
)

// A nameRecord is how a game's real names are stored. With nothing staged it is a plain JSON
// object of names by character, as the first release wrote it. That release cannot read a
// staged change, and its error message quotes the field's name, so the name says what to do.
type nameRecord struct {
	Staged []NameChange      `json:"these names need a newer larpledger,omitempty"`
	Names  map[string]string `json:",embed"`
}

// A NameChange is what one command does to the real names. The change counts only if
// the ledger has the command, so committing the command is what makes the change happen.
type NameChange struct {
	First   events.Seq        `json:"first"`   // the command's first event
	Receipt events.Receipt    `json:"receipt"` // for the command's last event
	Names   map[string]string `json:"names"`   // by character; "" erases a name
}

func (r *nameRecord) stage(change NameChange) {
	if i := slices.IndexFunc(r.Staged, func(c NameChange) bool { return c.Receipt == change.Receipt }); i >= 0 {
		maps.Copy(r.Staged[i].Names, change.Names)
	} else {
		r.Staged = append(r.Staged, change)
	}
}

// settle applies the staged changes whose commands are in the fold, and drops the changes whose
// seq another command has taken. It leaves the other changes staged, since their commands may yet be committed.
func (r *nameRecord) settle(fold Fold) (changed bool) {
	slices.SortFunc(r.Staged, func(a, b NameChange) int { return cmp.Compare(a.First, b.First) })
	for len(r.Staged) > 0 {
		change := r.Staged[0]
		stored, taken := fold.Command(change.First)
		if !taken {
			break
		}
		if stored.Receipt == change.Receipt {
			r.Names = renamed(r.Names, change.Names)
		}
		r.Staged, changed = r.Staged[1:], true
	}
	return changed
}

// renamed returns a copy of names, with some changes.
func renamed(names, changes map[string]string) map[string]string {
	after := make(map[string]string, len(names))
	maps.Copy(after, names)
	for character, name := range changes {
		if after[character] = name; name == "" {
			delete(after, character)
		}
	}
	return after
}

// differences returns the changes that turn one set of names into another set.
func differences(from, to map[string]string) map[string]string {
	changes := map[string]string{}
	for _, names := range []map[string]string{from, to} {
		for character := range names {
			if from[character] != to[character] {
				changes[character] = to[character]
			}
		}
	}
	return changes
}
