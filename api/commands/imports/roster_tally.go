package imports

import (
	"cmp"
	"slices"

	"larpledger/api/commands/spreadsheet"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
)

// Tally implements [Import].
func (c Roster) Tally(l view.Ledger, entries []*projections.Entry) Imported {
	game := l.Fold
	// Now that the file is imported, each row matches the character that it became.
	rows, report := c.chosenRows(), c.Report()
	m := match(game, rows, &remarks{report: &report})
	report.Warnings = slices.DeleteFunc(slices.Clone(report.Warnings), func(w spreadsheet.Remark) bool { return m.headings[w.Row] })
	r := &remarks{report: &report}
	outcomes := m.outcomes(entries, r)
	tally := Imported{Columns: columnsOf(report), LeftOut: m.leftOut(l.Reading)}
	newPlayers := withNewPlayers(game, entries)
	for character, outcome := range outcomes {
		if outcome == Created {
			tally.Created++
		}
		if s := l.SheetOf(character); !game.Phase().OpenBuilds && s.Health != nil && s.Human && s.ForRules().Max.Points() != s.Budget {
			r.add(m.rows[character], anyAttribute, "the attributes of %s add up to %d, and a human has %d points", label(game, character), s.ForRules().Max.Points(), s.Budget)
		}
	}
	for i, row := range rows {
		if m.headings[row.Row] {
			tally.Headings = append(tally.Headings, HeadingRow{row.Row, row.Name})
			r.add(row.Row, spreadsheet.Name, "the row says only %q, and was passed over as a heading: if it is a character, say so in the preview, or give it a badge or an id", row.Name)
		}
		character := m.characters[row.Row]
		if character == nil {
			continue // a heading; or the request is a repeat, and the cast has changed since the first
		}
		read := CharacterRow{Row: row.Row, Outcome: cmp.Or(outcomes[character], Unchanged), Sheet: l.SheetOf(character), HasID: c.roster.Characters[i].ID != ""}
		read.Briefing = l.Briefing(character.ID).Text
		read.MayBeHeading = read.Outcome == Created && c.roster.Doubtful[row.Row]
		if read.NewPlayer = newPlayers[character] && !read.Sheet.IsRetired(); read.NewPlayer {
			r.add(row.Row, spreadsheet.Player, "the player of %s changes, and the old player's login still works: if they have left the role, end it in the preview, or recast the role", label(game, character))
		}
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
	suggestRenames(&tally, game, r)
	tally.Updated, tally.Unchanged, tally.Warnings = len(outcomes)-tally.Created, report.Rows-len(outcomes)-len(m.headings), r.warnings()
	return tally
}

// outcomes says which characters a roster's entries made or changed, and warns of what may not have been meant.
func (m *matching) outcomes(entries []*projections.Entry, r *remarks) map[*projections.Character]Outcome {
	outcomes := map[*projections.Character]Outcome{}
	for _, e := range entries {
		character := charactersIn(m.game, e)[0]
		outcomes[character] = cmp.Or(outcomes[character], Updated)
		switch row := m.rows[character]; d := e.Data.(type) {
		case *events.CharacterCreated:
			outcomes[character] = Created
		case *events.CharacterEdited:
			old := m.game.Now().Before(e.ID).Profile(character)
			if old.Name != d.Name {
				r.add(row, spreadsheet.Name, "this row renames %q, who had badge %d, to %q", old.Name, old.Badge, d.Name)
			}
			if playerChose(character, old.Attributes) && *old.Attributes != *d.Attributes {
				r.add(row, anyAttribute, "this row replaces the points that the player of %s shared out: to keep them, leave the attributes' columns out of the file", label(m.game, character))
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
