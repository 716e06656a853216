package imports

import (
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/spreadsheet"
	"larpledger/projections"
	"larpledger/rules/plain"
)

// A matching says which character each row of a roster is.
type matching struct {
	decide.Reservations
	game       *projections.Game
	remarks    *remarks
	characters map[int]*projections.Character // by row; nil for a new one, and absent for a bad row or a heading
	rows       map[*projections.Character]int
	headings   map[int]bool // the rows that have only a name, and match no character
	namesakes  nameIndex    // the characters that no id or badge has matched
}

// match pairs rows with characters: first by id, then by badge, and then by name among the characters that are left.
func match(game *projections.Game, rows []spreadsheet.Character, r *remarks) *matching {
	m := &matching{
		Reservations: decide.Reservations{IDs: map[string]int{}, Badges: map[int]int{}, Rebadged: map[*projections.Character]bool{}},
		game:         game, remarks: r,
		characters: map[int]*projections.Character{}, rows: map[*projections.Character]int{},
		headings: map[int]bool{}, namesakes: newNameIndex(game, plain.Key),
	}
	var byBadge, byName, mayBeHeadings []spreadsheet.Character
	for _, row := range rows {
		switch {
		case !m.reserve(row):
		case row.ID != "":
			m.pair(row, game.Character(row.ID))
		case row.Badge != 0:
			byBadge = append(byBadge, row)
		case row.MayBeHeading:
			mayBeHeadings = append(mayBeHeadings, row)
		default:
			byName = append(byName, row)
		}
	}
	for _, row := range byBadge {
		m.matchBadge(row)
	}
	for key, namesakes := range m.namesakes {
		m.namesakes[key] = m.unmatched(namesakes)
	}
	named := map[string]int{}
	for _, row := range slices.Concat(byName, mayBeHeadings) {
		if key := plain.Key(row.Name); row.MayBeHeading && (len(m.namesakes[key]) == 0 || named[key] != 0) {
			m.headings[row.Row] = true
		} else if named[key] != 0 {
			r.add(row.Row, spreadsheet.Name, "row %d has this name too: give each a badge or an id to tell them apart, or remove one", named[key])
		} else {
			named[key] = row.Row
			m.matchName(row, m.namesakes[key])
		}
	}
	return m
}

// reserve reserves a row's id and badge. If an earlier row has either, it adds an error and returns false.
func (m *matching) reserve(row spreadsheet.Character) bool {
	switch {
	case row.ID != "" && m.IDs[row.ID] != 0:
		m.remarks.add(row.Row, spreadsheet.ID, "row %d has the id %.64q too: give each character its own, or remove one row", m.IDs[row.ID], row.ID)
	case row.Badge != 0 && m.Badges[row.Badge] != 0:
		m.remarks.add(row.Row, spreadsheet.Badge, "row %d has badge %d too: give each character its own, or remove one row", m.Badges[row.Badge], row.Badge)
	default:
		m.IDs[row.ID], m.Badges[row.Badge] = row.Row, row.Row
		return true
	}
	return false
}

func (m *matching) pair(row spreadsheet.Character, c *projections.Character) {
	if m.characters[row.Row] = c; c != nil {
		m.rows[c] = row.Row
		m.Rebadged[c] = row.Badge != 0 && row.Badge != m.game.Now().Profile(c).Badge
	}
}

func (m *matching) matchBadge(row spreadsheet.Character) {
	switch wearer, named := m.game.Badge(row.Badge), m.namesakes[plain.Key(row.Name)]; {
	case m.Rebadged[wearer]:
		m.pair(row, nil)
	case m.rows[wearer] != 0:
		m.remarks.add(row.Row, spreadsheet.Badge, "this badge is worn by %s, who is row %d: give this row another", label(m.game, wearer), m.rows[wearer])
	case wearer != nil && len(named) > 0 && !slices.Contains(named, wearer):
		m.remarks.add(row.Row, spreadsheet.Badge, "the row has the name of %s but the badge of %s, so a player could end up in another role: "+
			"to keep the present badges, delete this column; to change badges or names, start from the present roster, which has each character's Id", label(m.game, named[0]), label(m.game, wearer))
	default:
		m.pair(row, wearer)
	}
}

func (m *matching) matchName(row spreadsheet.Character, free []*projections.Character) {
	switch len(free) {
	case 0:
		m.pair(row, nil)
	case 1:
		m.pair(row, free[0])
	default:
		m.remarks.add(row.Row, spreadsheet.Name, "this could be %s or %s: write the badge or the id", label(m.game, free[0]), label(m.game, free[1]))
	}
}

// unmatched returns those of some characters that no row has matched. It stops at two, which shows that a name is ambiguous.
func (m *matching) unmatched(characters []*projections.Character) (free []*projections.Character) {
	for _, c := range characters {
		if m.rows[c] == 0 {
			if free = append(free, c); len(free) == 2 {
				break
			}
		}
	}
	return free
}
