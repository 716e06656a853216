package launch

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"

	"larpledger/api/routes"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
)

// ReplayOptions are the flags of "larpledger replay".
type ReplayOptions struct {
	AsOf *events.Seq
	At   events.Time
	JSON bool

	KnownAt events.Time // in place of AsOf
}

// Replay writes every character of a ledger file, as staff see them.
func Replay(w io.Writer, ledger io.Reader, options ReplayOptions) error {
	game, err := projections.Replay(ledger)
	if err != nil {
		return err
	}
	v, err := view.New(game, events.Author{Role: events.Auditor}, view.Outside{}).Read(view.Clocks{AsOf: options.AsOf, KnownAt: options.KnownAt, At: options.At})
	if err != nil {
		return err
	}
	sheets := v.Sheets("", view.Paging{Limit: view.NoLimit})
	if options.JSON {
		return routes.WriteJSON(w, sheets)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Badge\tName\tSheet")
	for _, sheet := range sheets.Items {
		fmt.Fprintf(table, "%d\t%s\t%s\n", sheet.Badge, printable(sheet.Name), printable(sheet.Summary().String()))
	}
	return table.Flush()
}

// printable keeps a forged name from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
