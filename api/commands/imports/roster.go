package imports

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/spreadsheet"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/rules/flip"
	"larpledger/rules/plain"
	"larpledger/rules/sop"
)

// Roster imports a roster: it creates the new characters, and updates those
// that exist. A field that has no column in the file is left as it is.
type Roster struct {
	upload
	// ReplacePlayers takes a real name even for a character whose earlier one was erased.
	ReplacePlayers bool                 `json:"replace_players,omitzero"`
	Columns        []spreadsheet.Choice `json:"columns,omitzero"`
	Rows           RowChoices           `json:"rows,omitzero"`
	roster         *spreadsheet.Roster
	house          sop.House // that the file was read by
	opaqueIDs      bool
}

// RowChoices say who some rows of a roster are, by the row's number: the id of a character, [NewCharacter] or [Heading].
type RowChoices map[int]string

// The choices for a row that could be a heading. No id is spelt like them.
const (
	NewCharacter = "+"
	Heading      = "#"
)

// maxEvents is more than fit in one command. It stops an import that is sure to be refused from holding up the game.
const maxEvents = 30_000

// NewRoster reads a roster by the rules of a game. Its faults are reported when the command is decided.
func NewRoster(file []byte, phase projections.Phase, replacePlayers bool, columns ...spreadsheet.Choice) Roster {
	roster, err := spreadsheet.ReadRoster(file, phase.Ruleset, phase.House(), columns...)
	c := Roster{upload: newUpload(file, err), ReplacePlayers: replacePlayers, Columns: columns, house: phase.House(), roster: cmp.Or(roster, new(spreadsheet.Roster))}
	c.Composite = c.steps
	return c
}

// FromPage returns the import as a page makes it: with the GM's choices of who the rows are, and with new ids that spell no name.
func (c Roster) FromPage(rows RowChoices) Roster {
	c.Rows, c.opaqueIDs = rows, true
	c.Composite = c.steps
	return c
}

// Report implements [Spreadsheet].
func (c Roster) Report() spreadsheet.Report { return c.roster.Report }

// chosenRows returns the file's rows, with the GM's choices in them.
func (c Roster) chosenRows() []spreadsheet.Character {
	rows := slices.Clone(c.roster.Characters)
	for i := range rows {
		if choice, made := c.Rows[rows[i].Row]; made {
			if rows[i].MayBeHeading = choice == Heading; choice != NewCharacter && choice != Heading {
				rows[i].ID = choice
			}
		}
	}
	return rows
}

// Terms implements [decide.Command].
func (Roster) Terms() decide.Terms { return fileTerms("import_roster", decide.CreateCharacter{}) }

func (c Roster) steps(t decide.Steps) error {
	if err := c.check(); err != nil {
		return err
	}
	r := &remarks{report: &c.roster.Report}
	rows := c.chosenRows()
	m := match(t.Game, rows, r)
	t.Reserve(m.Reservations)
	for _, row := range rows {
		character, matched := m.characters[row.Row]
		if !matched || r.tooMany() {
			continue
		}
		if t.Game.Chain().Head.Seq-t.Next > maxEvents {
			return problem.TooLarge("Nothing was imported, because the file makes more than %d changes. Split it in parts.", maxEvents)
		}
		var err error
		isNew := character == nil
		if isNew {
			character, err = c.createFromRow(t, row)
		} else {
			if c.omitsPlayer(t.Game, t.Game.Now(), character, row, t.Secrets.Player(character.ID)) {
				row.Player = nil
			}
			row = withoutStruck(row, t.Game, character)
			err = updateFromRow(t, character, row)
		}
		columnOf := c.column
		if err == nil && row.Powers != nil {
			err, columnOf = setPowers(t, character, *row.Powers), func(string) spreadsheet.Column { return spreadsheet.Powers }
		}
		if err == nil && isNew && row.Cut { // last, since a role that is cut takes no cards
			err = t.Step(decide.EditCharacter{Character: character.ID, Casting: decide.Casting{Retired: &row.Cut}})
		}
		if err := r.addRefusal(row.Row, err, columnOf); err != nil {
			return err
		}
	}
	return r.refusal()
}

// anyAttribute stands for the column in a remark on all of a row's attributes.
const anyAttribute spreadsheet.Column = "Attributes"

// column returns the column that a field of a [decide.Casting] comes from.
func (c Roster) column(field string) spreadsheet.Column {
	if id, is := strings.CutPrefix(field, "attributes."); is {
		return spreadsheet.AttributeColumn(c.house, sop.Attribute(id))
	}
	return rosterColumn(field)
}

// rosterColumn returns the column that is called as a command's field is.
func rosterColumn(field string) spreadsheet.Column {
	field, _, _ = strings.Cut(cmp.Or(field, "name"), ".")
	return spreadsheet.Column(strings.ToUpper(field[:1]) + field[1:])
}

func casting(row spreadsheet.Character) decide.Casting {
	c := decide.Casting{Name: &row.Name, Human: row.Human, Unlisted: row.Unlisted, Player: row.Player, Notes: row.Notes, Briefing: row.Briefing}
	if row.Badge != 0 {
		c.Badge = &row.Badge
	}
	if row.Attributes != (events.SomeAttributes{}) {
		c.Attributes = &row.Attributes
	}
	if row.Groups != nil {
		c.Groups = append([]string{}, *row.Groups...)
	}
	if row.Traits != nil {
		c.Traits = flip.Traits{}
		maps.Copy(c.Traits, *row.Traits)
	}
	return c
}

func (c Roster) createFromRow(t decide.Steps, row spreadsheet.Character) (*projections.Character, error) {
	if err := t.Step(decide.CreateCharacter{ID: row.ID, OpaqueID: c.opaqueIDs, Casting: casting(row)}); err != nil {
		return nil, err
	}
	all := t.Game.Characters()
	return all[len(all)-1], nil
}

func updateFromRow(t decide.Steps, c *projections.Character, row spreadsheet.Character) error {
	profile, state := t.Game.Now().Profile(c), t.Game.Now().State(c)
	edit := decide.EditCharacter{Character: c.ID, Casting: casting(row)}
	edit.Name, edit.Notes = unlessSame(edit.Name, profile.Name), unlessSame(edit.Notes, profile.Notes)
	edit.Briefing, edit.Groups = changedBriefing(edit.Briefing, t.Game, c), changedGroups(edit.Groups, t.Game, c)
	if profile.HasPlayer && edit.Player != nil && *edit.Player != "" {
		edit.Player = unlessSame(edit.Player, t.Secrets.Player(c.ID))
	}
	adjust := decide.Rule{
		Kind: events.Adjust, Character: c.ID, Reason: fmt.Sprintf("Changed in the roster, row %d", row.Row),
		Attributes: changedAttributes(edit.Attributes, state.Health.Max), Traits: changedTraits(edit.Traits, state.Traits),
	}
	changed := adjust.Attributes != nil || len(adjust.Traits) > 0
	if t.Started() || !changed {
		edit.Attributes, edit.Traits = nil, nil
	}
	if err := t.Step(edit); err != nil || !t.Started() || !changed {
		return err
	}
	return t.Step(adjust)
}

// withoutStruck replaces a row's name and notes with the present ones, if they are words that were struck from its character.
func withoutStruck(row spreadsheet.Character, game *projections.Game, c *projections.Character) spreadsheet.Character {
	struck := game.StruckOf(c)
	profile := game.Now().Profile(c)
	if row.Name = unlessStruck(row.Name, struck, profile.Name); row.Notes != nil {
		row.Notes = new(unlessStruck(*row.Notes, struck, profile.Notes))
	}
	return row
}

// unlessStruck returns shown if a cell holds words that were struck, and otherwise the cell.
func unlessStruck(cell string, struck []string, shown string) string {
	if isStruck(cell, struck) {
		return shown
	}
	return cell
}

func isStruck(cell string, struck []string) bool {
	return slices.ContainsFunc(struck, func(words string) bool { return spreadsheet.SameText(cell, words) })
}

// unlessSame returns nil if the text that was sent is the text that the game has.
func unlessSame(sent *string, kept string) *string {
	if sent != nil && spreadsheet.SameText(*sent, kept) {
		return nil
	}
	return sent
}

// changedAttributes returns the attributes in sent that differ from the present ones, or nil if none does.
func changedAttributes(sent *events.SomeAttributes, present sop.Attributes) *events.SomeAttributes {
	if sent == nil {
		return nil
	}
	changes := maps.Collect(sent.All())
	if maps.DeleteFunc(changes, func(id sop.Attribute, value int) bool { return value == present.Of(id) }); len(changes) == 0 {
		return nil
	}
	return events.SomeAttributesOf(maps.All(changes))
}

// changedTraits returns the changes that turn the present Traits into those sent. A rating of 0 removes a Trait.
func changedTraits(sent, present flip.Traits) flip.Traits {
	if sent == nil {
		return nil
	}
	changes, known := flip.Traits{}, map[string]string{}
	for name := range present {
		changes[name], known[plain.Key(name)] = 0, name
	}
	for name, rating := range sent {
		if _, exact := present[name]; !exact {
			name = cmp.Or(known[plain.Key(name)], name)
		}
		if changes[name] = rating; present[name] == rating {
			delete(changes, name)
		}
	}
	return changes
}
