package imports

import (
	"larpledger/api/commands/spreadsheet"
	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules"
)

// An Outcome is what became of a row.
type Outcome string

// The outcomes.
const (
	Created   Outcome = "created"
	Updated   Outcome = "updated"
	Unchanged Outcome = "unchanged"
)

// A Column is a column of a file, as it was read.
type Column struct {
	Heading string             `json:"heading" doc:"Cut short if it is long. A heading that is there twice has its column's letters added."`
	Field   spreadsheet.Column `json:"field" doc:"A heading of the empty file, or - for a column that is passed over."`
}

func columnsOf(report spreadsheet.Report) (columns []Column) {
	for _, c := range report.Columns {
		columns = append(columns, Column{c.Heading, c.Field})
	}
	return columns
}

// A CharacterRow is a row of a roster, as it was read.
type CharacterRow struct {
	Row           int        `json:"row"`
	Outcome       Outcome    `json:"outcome" enum:"created,updated,unchanged"`
	Sheet         view.Sheet `json:"sheet" doc:"As the import leaves it."`
	PlayerKeptOut bool       `json:"player_kept_out,omitzero" doc:"The row's real name is left out: see replace_players."`
	NewPlayer     bool       `json:"new_player,omitzero" doc:"The row replaces or erases a real name, and the old player's login still works."`
	MayBe         string     `json:"may_be,omitzero" doc:"For a new character: a character in left_out whose name is almost the same."`
	Briefing      string     `json:"-"` // as the import leaves it
	HasID         bool       `json:"-"` // the file gives the row's id
	MayBeHeading  bool       `json:"-"` // the row is new, and says so little that it could be a heading
}

// A HeadingRow is a row of a roster that has only a name, and is passed over as a heading.
type HeadingRow struct {
	Row  int
	Text string
}

// A SlipRow is a row of slips, as it was read.
type SlipRow struct {
	Row        int         `json:"row"`
	Outcome    Outcome     `json:"outcome" enum:"created,unchanged"`
	Slip       int         `json:"slip"`
	Entry      events.Seq  `json:"entry"`
	When       string      `json:"when" doc:"occurred_at for people, in the game's time zone."`
	OccurredAt events.Time `json:"occurred_at"`
	Text       text.Text   `json:"text" doc:"What happened, as played."`
	Winner     rules.Side  `json:"winner,omitzero" enum:"actor,opponent" doc:"Who won a contest, as it was played."`
	WinnerName string      `json:"winner_name,omitzero"`
}
