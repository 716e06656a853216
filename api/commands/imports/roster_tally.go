package imports

import (
	"cmp"
	"slices"

	"larpledger/api/commands/spreadsheet"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
	"larpledger/rules/plain"
	"larpledger/rules/sop"
)

// Tally implements [Import].
func (c Roster) Tally(l view.Ledger, entries []*projections.Entry) Tally {
	game := l.Fold
	// Now that the file is imported, each row matches the character that it became.
	m := match(game, c.roster.Characters, &remarks{report: &c.roster.Report})
	r := &remarks{report: &c.roster.Report}
	outcomes := m.outcomes(entries, r)
	var tally Tally
	for character, outcome := range outcomes {
		if outcome == Created {
			tally.Created++
		}
		if points := game.Now().State(character).Health.Max.Points(); game.Phase().Rules().Attributes && !game.Phase().OpenBuilds && game.Now().Profile(character).Human && points != sop.HumanBudget {
			r.add(m.rows[character], rosterColumn("attributes"), "the attributes of %s add up to %d, and a human has %d points", label(game, character), points, sop.HumanBudget)
		}
	}
	for _, row := range c.roster.Characters {
		character := m.characters[row.Row]
		if character == nil {
			continue // the request is a repeat, and the cast has changed since the first
		}
		read := CharacterRow{Row: row.Row, Outcome: cmp.Or(outcomes[character], Unchanged), Sheet: l.SheetOf(character)}
		if read.PlayerKeptOut = c.omitsPlayer(game, l.Reading, character, row, read.Sheet.Player); read.PlayerKeptOut {
			r.add(row.Row, spreadsheet.Player, "this real name is left out, because %s was recast or had one erased, and this may be the old one: if it is the new one, tick the box in the preview, or send replace_players=true", label(game, character))
		}
		if cut := read.Sheet.IsRetired(); cut && !row.Cut {
			r.add(row.Row, spreadsheet.Name, "the role of %s is cut, and stays so: put it back on its own page", label(game, character))
		} else if !cut && row.Cut {
			r.add(row.Row, spreadsheet.Cut, "the role of %s is in the game, and stays so: cut it on its own page", label(game, character))
		}
		warnOfCards(r, l, character, row)
		tally.Characters = append(tally.Characters, read)
	}
	tally.Updated, tally.Unchanged, tally.Warnings = len(outcomes)-tally.Created, c.roster.Rows-len(outcomes), r.warnings()
	return tally
}

// outcomes says which characters a roster's entries made or changed, and warns of what may not have been meant.
func (m *matching) outcomes(entries []*projections.Entry, r *remarks) map[*projections.Character]Outcome {
	outcomes, alike := map[*projections.Character]Outcome{}, newNameIndex(m.game, plain.Spelling)
	for spelling, characters := range alike {
		alike[spelling] = m.unmatched(characters)
	}
	for _, e := range entries {
		character := e.Parties[0]
		outcomes[character] = cmp.Or(outcomes[character], Updated)
		switch row := m.rows[character]; d := e.Data.(type) {
		case *events.CharacterCreated:
			outcomes[character] = Created
			if others := alike[plain.Spelling(d.Name)]; len(others) > 0 {
				r.add(row, spreadsheet.Name, "this is a new character beside %s: to change that one instead, write its id, %s", label(m.game, others[0]), others[0].ID)
			}
		case *events.CharacterEdited:
			old := m.game.Now().Before(e.ID).Profile(character)
			if old.Name != d.Name {
				r.add(row, spreadsheet.Name, "this row renames %q, who had badge %d, to %q", old.Name, old.Badge, d.Name)
			}
			if playerChose(character, old.Attributes) && *old.Attributes != *d.Attributes {
				r.add(row, rosterColumn("attributes"), "this row replaces the points that the player of %s shared out: to keep them, leave the attributes' columns out of the file", label(m.game, character))
			}
		case *events.PowerWithdrawn:
			r.add(row, spreadsheet.Powers, "the card %q is withdrawn, because this cell does not have it as it was", character.Power(d.Power).Name)
		}
	}
	return outcomes
}

// playerChose reports whether c's player ever built the character with exactly these attributes.
func playerChose(c *projections.Character, attributes *events.Attributes) bool {
	return attributes != nil && slices.ContainsFunc(c.Entries(), func(e *projections.Entry) bool {
		built, is := e.Data.(*events.CharacterBuilt)
		return is && *built.Attributes == *attributes
	})
}
