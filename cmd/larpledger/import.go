package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"larpledger/events"
	"larpledger/projections/problem"
)

type importCommand struct {
	Roster importRosterCommand `cmd:"" help:"Send a roster from a spreadsheet to a running server."`
	Slips  importSlipsCommand  `cmd:"" help:"Send paper slips from a spreadsheet to a running server."`
}

type (
	importRosterCommand struct {
		upload
		ReplacePlayers bool `help:"Take real names even for characters that were recast, or whose player was erased."`
	}
	importSlipsCommand struct{ upload }
)

func (c *importRosterCommand) Run(ctx context.Context) error {
	query := url.Values{}
	if c.ReplacePlayers {
		query.Set("replace_players", "true")
	}
	return c.send(ctx, "/imports/roster", query)
}

func (c *importSlipsCommand) Run(ctx context.Context) error {
	return c.send(ctx, "/imports/slips", url.Values{})
}

// upload is the flags and arguments of both imports.
type upload struct {
	client
	File    string   `arg:"" help:"A CSV, TSV or .xlsx file."`
	Charset string   `placeholder:"NAME" help:"The encoding of a text file that is not in UTF-8, such as windows-1252 or Shift_JIS."`
	Column  []string `placeholder:"HEADING:FIELD" sep:"none" help:"What a column holds, such as Rolle:Name. FIELD is a heading of the empty file, or - to pass the column over. Can be repeated."`
	DryRun  bool     `help:"Show what would change, and store nothing."`
}

// describeFault writes an error or a warning, after its place in a file.
func describeFault(file string, fault problem.Fault) string {
	place := file
	if fault.Row != 0 {
		place += fmt.Sprint(", row ", fault.Row)
	}
	if fault.Column != "" {
		place += ", column " + fault.Column
	}
	return place + ": " + fault.Message
}

// imported holds the parts of an import's answer that the command prints.
type imported struct {
	Created   int             `json:"created"`
	Updated   int             `json:"updated"`
	Unchanged int             `json:"unchanged"`
	Warnings  []problem.Fault `json:"warnings"`
	LeftOut   []string        `json:"left_out"`
	Columns   []struct {
		Heading string `json:"heading"`
		Field   string `json:"field"`
	} `json:"columns"`
	Affected []events.Seq `json:"affected"`
	Changes  []struct {
		Text string `json:"text"`
	} `json:"changes"`
	Slips []struct {
		Slip int    `json:"slip"`
		When string `json:"when"`
		Text string `json:"text"`
	} `json:"slips"`
	Characters []struct {
		Sheet importedSheet `json:"sheet"`
	} `json:"characters"`
	Overruled []struct {
		Slip    int    `json:"slip"`
		ByRules string `json:"by_rules"`
	} `json:"overruled"`
	Receipt *events.Receipt `json:"receipt"`
}

type importedSheet struct {
	Name   string `json:"name"`
	Badge  int    `json:"badge"`
	Player string `json:"player"`
	Powers []struct {
		Name string `json:"name"`
	} `json:"powers"`
}

func (s importedSheet) String() string {
	line := fmt.Sprintf("Badge %d: %s", s.Badge, s.Name)
	if s.Player != "" {
		line += ", played by " + s.Player
	}
	parts := []string{line}
	for _, card := range s.Powers {
		parts = append(parts, card.Name)
	}
	return strings.Join(parts, "; holds ")
}

func (u *upload) send(ctx context.Context, route string, query url.Values) error {
	file, err := os.Open(u.File)
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || info.IsDir() {
		return cmp.Or(err, fmt.Errorf("%s is a folder: name a CSV, TSV or .xlsx file", u.File))
	}
	query.Set("dry_run", strconv.FormatBool(u.DryRun))
	query["column"] = u.Column
	if u.Charset != "" {
		query.Set("charset", u.Charset)
	}
	answer, err := u.call(ctx, http.MethodPost, route+"?"+query.Encode(), file)
	if refused, ok := errors.AsType[*problem.Problem](err); ok && len(refused.Errors) > 0 {
		for _, fault := range refused.Errors {
			fmt.Fprintln(os.Stderr, describeFault(u.File, fault))
		}
		return errors.New("nothing was imported")
	}
	if err != nil {
		return err
	}
	defer answer.Close()
	var result imported
	if err := json.UnmarshalRead(answer, &result); err != nil {
		return fmt.Errorf("the answer was cut off; importing again is safe: %w", err)
	}
	for _, warning := range result.Warnings {
		fmt.Fprintln(os.Stderr, "warning:", describeFault(u.File, warning))
	}
	_, err = fmt.Print(result.String())
	return err
}

func (r *imported) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%d created, %d updated, %d unchanged.\n", r.Created, r.Updated, r.Unchanged)
	for _, change := range r.Changes {
		fmt.Fprintln(&b, change.Text)
	}
	for _, slip := range r.Overruled {
		fmt.Fprintf(&b, "The winner of slip %d stands as played. %s\n", slip.Slip, slip.ByRules)
	}
	for _, contest := range r.Affected {
		fmt.Fprintf(&b, "The result of contest %d is in doubt, and waits for a ruling.\n", contest)
	}
	if len(r.LeftOut) > 0 {
		fmt.Fprintf(&b, "Not in the file, and left as they are: %s.\n", strings.Join(r.LeftOut, ", "))
	}
	if r.Receipt == nil {
		for _, column := range r.Columns {
			if column.Field != "-" {
				fmt.Fprintf(&b, "The column %q is read as %s.\n", column.Heading, column.Field)
			}
		}
		for _, slip := range r.Slips {
			fmt.Fprintf(&b, "Slip %d, %s: %s\n", slip.Slip, slip.When, slip.Text)
		}
		for _, character := range r.Characters {
			fmt.Fprintln(&b, character.Sheet)
		}
		return b.String() + "This was a dry run: nothing was stored.\n"
	}
	return b.String() + "Receipt " + r.Receipt.String() + "\n"
}
