package decide

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// character returns the character that a field names. A character that the caller
// may not know of is refused exactly as a missing character is.
func (t *turn) character(field, id string) (*projections.Character, error) {
	if id == "" {
		return nil, problem.Missing(field, "give a character's id")
	}
	if c := t.gate.Character(id); c != nil {
		return c, nil
	}
	return nil, problem.NoMatch(field, "there is no character %.64q", id)
}

// characters checks each id in a list as character does, and returns the ids without repeats.
func (t *turn) characters(field string, ids []string) ([]string, error) {
	var known []string
	seen := make(map[string]bool, len(ids))
	for _, id := range ids {
		if _, err := t.character(field, id); err != nil {
			return nil, err
		}
		if !seen[id] {
			known, seen[id] = append(known, id), true
		}
	}
	return known, nil
}

// actingCharacter returns the character that the caller acts for. A player acts for their
// own character, and need not name it. A GM can act for any character.
func (t *turn) actingCharacter(field, id string) (*projections.Character, error) {
	if t.isPlayer() {
		if id = cmp.Or(id, t.By.ID); id != t.By.ID {
			return nil, errNotYours(t.By).In(field)
		}
	}
	return t.character(field, id)
}

func errNotYours(player events.Author) *problem.Problem {
	return problem.Forbidden("You can only do this as your own character, %s.", player.ID)
}

// characterInPath returns the character that a route's path names.
func (t *turn) characterInPath(id string) (*projections.Character, error) {
	if c := t.gate.Character(id); c != nil {
		return c, nil
	}
	return nil, problem.NotFound("There is no character %.64q.", id)
}

// viewer returns the sender's view of the game.
func (e Env) viewer() view.Viewer { return view.New(e.Game, e.By, view.Outside{}) }

// Cite says what an entry was, for a refusal that staff read. It adds the entry's number, which a program needs to name it.
func (e Env) Cite(entry events.Seq) text.Text { return Cite(e.viewer(), entry) }

// Cite is [Env.Cite] for any view of a game.
func Cite(v view.Viewer, entry events.Seq) text.Text {
	return text.Say("%s (no. %d)", v.Title(entry), entry)
}

// target returns the entry that the field target names.
func (t *turn) target(id events.Seq) (*projections.Entry, error) {
	const field = "target"
	switch _, e := t.Game.Event(id); {
	case id == 0:
		return nil, problem.Missing(field, "give an entry's id")
	case !t.gate.Sees(e):
		return nil, problem.NoMatch(field, "there is no entry %d", id)
	case e.ID != id:
		return nil, problem.NoMatch(field, "%d is an event inside entry %d", id, e.ID)
	default:
		return e, nil
	}
}
