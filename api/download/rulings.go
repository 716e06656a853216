package download

import (
	"strconv"
	"strings"
	"time"

	"larpledger/api/commands/spreadsheet"
	"larpledger/events"
	"larpledger/projections/view"
)

var rulingColumns = []string{
	"id", "recorded", "by", "by_id", "kind", "target", "characters", "reason", "note", "stands", "revoked_by", "superseded_by",
	"supersedes", "dispute", "changes", "affected", "text", "recorded_at", "occurred_at",
	"kinds", "authors", "discretionary", "helped", "harmed", "reviewed", "outcome", "findings",
}

// RulingsCSV returns the whole override log for a spreadsheet, with its times in the game's zone.
// The file is in pieces, because growing one large slice would copy it while play waits.
func RulingsCSV(v view.Viewer, f view.RulingFilter) ([][]byte, error) {
	f.WithFavour = true
	file := [][]byte{spreadsheet.CSV(rulingColumns)}
	// A ruling's view takes many times the memory of its row of CSV, so only one page of views is held at a time.
	const pageSize = 1000
	for paging := (view.Paging{Limit: pageSize}); ; {
		page, err := v.Rulings(f, paging)
		if err != nil {
			return nil, err
		}
		rows := make([][]string, len(page.Items))
		for i, r := range page.Items {
			rows[i], paging.After = rulingRow(v, r), r.ID
		}
		if file = append(file, spreadsheet.CSV(rows...)); page.Next == nil {
			return file, nil
		}
	}
}

func rulingRow(v view.Viewer, r view.Ruling) []string {
	exactly := func(t events.Time) string { return t.UTC().In(v.Zone()).Format(time.RFC3339) }
	var by view.Author
	if r.By != nil {
		by = *r.By
	}
	return []string{
		idCell(r.ID), v.When(r.RecordedAt).String(), by.Name, by.ID, string(r.Kind), idCell(r.Target), listCell(r.Characters, v.NameOf), r.Reason, r.Note,
		strconv.FormatBool(r.Stands), idCell(r.RevokedBy), idCell(r.SupersededBy), idCell(r.Supersedes), idCell(r.Dispute),
		listCell(r.Changes, changeCell), listCell(r.Affected, idCell), r.Text.String(), exactly(r.RecordedAt), exactly(r.OccurredAt),
		listCell(r.Kinds, func(a view.Act) string { return string(a) }), listCell(r.Authors, func(a view.Author) string { return a.Name }),
		strconv.FormatBool(r.Discretionary), listCell(r.Helped, v.NameOf), listCell(r.Harmed, v.NameOf),
		strconv.FormatBool(r.Reviewed), string(r.Outcome), listCell(r.Findings, idCell),
	}
}

func idCell(id events.Seq) string {
	if id == 0 {
		return ""
	}
	return strconv.FormatInt(int64(id), 10)
}

// listCell joins items with |. Some spreadsheets split at a semicolon, and a user's text could then start a cell and run as a formula.
func listCell[T any](items []T, cell func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = cell(item)
	}
	return strings.Join(texts, " | ")
}

func changeCell(c view.Change) string { return c.Summary().String() }
