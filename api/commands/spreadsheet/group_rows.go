package spreadsheet

import "slices"

// This file finds the rows of a roster that may be headings for groups, and not characters.

// possibleHeadings returns the numbers of the rows that have only a name and zeros, and of those among them that are likely to be
// headings. If such rows outnumber those that are filled in, the roster is only unfinished, and none is a heading.
func (t *table) possibleHeadings() (doubtful, likely map[int]bool) {
	doubtful, likely = map[int]bool{}, map[int]bool{}
	filled, end := 0, 0 // end is where the rows that are filled in end
	for i, r := range t.body {
		if t.hasOnlyName(r, isZero) {
			doubtful[r.number] = true
		}
		if !t.hasOnlyName(r, t.isFilledDown) && slices.ContainsFunc(t.ownCells(r), t.describesCharacter) {
			filled, end = filled+1, i+1
		}
	}
	for _, r := range t.body[:end] {
		if t.hasOnlyName(r, t.isFilledDown) {
			likely[r.number] = true
		}
	}
	if len(likely) > filled {
		return nil, nil
	}
	if len(t.body)-end > filled {
		return likely, likely
	}
	// The last rows may be roles that are not written yet. They are set apart only in a
	// file that has groups, or if several of them follow an empty row, as a waiting list does.
	apart := len(likely) > 0
	for i := end; i < len(t.body); i++ {
		above, r := t.body[i-1], t.body[i]
		apart = apart || r.number > above.number+1 && len(above.continued) == 0 && i < len(t.body)-1
		if apart && t.hasOnlyName(r, t.isFilledDown) {
			likely[r.number] = true
		}
	}
	return doubtful, likely
}

// hasOnlyName reports whether r has a name, and no other cell but those to ignore.
func (t *table) hasOnlyName(r row, ignore func(cell) bool) bool {
	own := slices.DeleteFunc(t.ownCells(r), ignore)
	return len(own) == 1 && t.columns[own[0].index] == Name && len(r.continued) == 0
}

func (t *table) describesCharacter(c cell) bool {
	return !slices.Contains([]Column{"", Name, Badge, ID}, t.columns[c.index])
}

// isFilledDown reports whether c is a zero that says nothing of a character, as a formula leaves in every row.
func (t *table) isFilledDown(c cell) bool {
	return (t.columns[c.index] == "" || t.columns[c.index] == Unlisted) && isZero(c)
}

// isZero reports whether c is 0 or no, however it is written.
func isZero(c cell) bool {
	yes, err := parseYesNo(shorten(c.text, maxLineLength))
	return err == nil && !yes
}
