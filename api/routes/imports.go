package routes

import (
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/imports"
	"larpledger/api/commands/spreadsheet"
	"larpledger/api/download"
	"larpledger/api/engine"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

const spreadsheetBody = "A CSV, TSV or .xlsx file, whatever its Content-Type."

// importing is the parameters of an import, which first reads the game and then sends a command.
type importing interface {
	readParams
	commandParams
}

// ToImport is the parameters of every import of a spreadsheet.
type ToImport struct {
	ToGame
	Charset string   `query:"charset" doc:"The IANA name of a text file's encoding, such as windows-1250. Without it the file must be in UTF-8, or in UTF-16 with a byte-order mark."`
	Columns []string `query:"column,explode" doc:"HEADING:FIELD, such as Rolle:Name, any number of times. FIELD is a heading of the empty file, or - to pass the column over."`
}

type toRoster struct {
	ToImport
	ReplacePlayers bool `query:"replace_players" doc:"Take real names even for characters that were recast, or whose player was erased."`
}

func (r *router) imports() {
	const tag = "Files"
	importFile(r, route{tag, "import-roster", "/imports/roster", "Import or preview a roster", "Rows match characters by id, else by badge, else by name."}, spreadsheetBody,
		func(in toRoster, file []byte, phase projections.Phase, _ events.Time) (imports.Roster, error) {
			file, err := imports.FromCharset(file, in.Charset)
			return imports.NewRoster(file, phase, in.ReplacePlayers, spreadsheet.ParseChoices(in.Columns)...), err
		})
	importFile(r, route{tag, "import-slips", "/imports/slips", "Import or preview paper slips", "The slips are recorded in order of time. A slip that the ledger has already is not stored again."}, spreadsheetBody,
		func(in ToImport, file []byte, phase projections.Phase, now events.Time) (imports.Slips, error) {
			file, err := imports.FromCharset(file, in.Charset)
			return imports.NewSlips(file, phase, now, spreadsheet.ParseChoices(in.Columns)...), err
		})

	r.csv(route{tag, "get-roster", "/roster", "Download the roster", "The file has the players' real names. Importing it again changes nothing."}, "roster", download.RosterFile)
	r.csv(route{tag, "get-roster-template", "/imports/roster/template", "Download an empty roster", ""}, "roster-template",
		func(v view.Viewer) ([]byte, error) {
			return spreadsheet.WriteRoster(v.Phase().Ruleset, v.House(), nil), nil
		})
	r.csv(route{tag, "get-slips-template", "/imports/slips/template", "Download an empty file of slips", ""}, "slips-template",
		func(v view.Viewer) ([]byte, error) {
			return spreadsheet.SlipsTemplate(v.Phase().Ruleset, v.House()), nil
		})
}

// importFile adds a POST whose body is a file. build makes its command.
func importFile[I importing, C imports.Import](r *router, at route, body string, build func(I, []byte, projections.Phase, events.Time) (C, error)) {
	var blank C
	op := r.operation(http.MethodPost, at)
	op.RequestBody = &huma.RequestBody{
		Description: body, Required: true,
		Content: map[string]*huma.MediaType{"application/octet-stream": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}},
	}
	answers[imports.Imported](r, &op, http.StatusCreated)
	answers[imports.Imported](r, &op, http.StatusOK)
	handle(r, op, blank.Terms().Roles, func(c *apiRequest, in *I) error {
		done, err := r.uploads.Admit(c.Response(), c.Request(), c.token)
		if err != nil {
			return err
		}
		defer done()
		file, err := c.body(spreadsheet.MaxFileSize)
		if p, ok := errors.AsType[*problem.Problem](err); ok && p.Status == http.StatusRequestEntityTooLarge {
			return problem.TooLarge("Nothing was imported, because %v.", spreadsheet.ErrFileSize)
		} else if err != nil {
			return err
		}
		var now events.Time
		phase, err := readView(c, *in, func(v view.Viewer) (projections.Phase, error) {
			now = v.Now
			return v.Phase(), nil
		})
		if err != nil {
			return err
		}
		command, err := build(*in, file, phase, now)
		if err != nil {
			return err
		}
		return send(c, (*in).request(command), func(v view.Viewer, done engine.Done) (imports.Imported, error) {
			return imports.ImportedBy(v, command, done.First)
		})
	})
}

// csv adds a GET with which staff download a file.
func (r *router) csv(at route, name string, write func(view.Viewer) ([]byte, error)) {
	op := r.operation(http.MethodGet, at)
	answersText(&op, "text/csv")
	handle(r, op, decide.Staff, func(c *apiRequest, in *InGame) error {
		return sendReport(c, in, write, func(file []byte) error { return c.answerCSV(name, file) })
	})
}
