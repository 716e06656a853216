package gm

import (
	"encoding/base64"
	"net/http"
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/imports"
	"larpledger/api/commands/spreadsheet"
	"larpledger/api/download"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// The kinds of file.
const (
	rosterFile = "roster"
	slipsFile  = "slips"
)

// An upload is a file that a GM has chosen. Each page about the file sends it back in [uploadFields].
// So what is imported is what was previewed, and no server keeps a file of real names meanwhile.
type upload struct {
	Kind, Name string
	Content    []byte // as it was chosen, before any conversion
	Charset    string // the encoding that the GM picked, if they were asked
	Rows       imports.RowChoices
}

// readUpload returns the file that was just chosen, or the one that a page sent back.
func readUpload(r *pages.Request) (u upload, err error) {
	u = upload{Kind: r.Param("kind"), Name: r.Fields.Text("file_name"), Charset: r.Fields.Text("charset"), Rows: readRowChoices(r)}
	if !r.Fields.Has("content") {
		u.Content, u.Name, err = r.Uploaded("file")
		return u, err
	}
	if u.Content, err = base64.RawURLEncoding.DecodeString(r.Fields.Text("content")); err != nil {
		return u, problem.New(http.StatusBadRequest, "unreadable", "The file did not arrive whole. Choose it again.")
	}
	return u, nil
}

type importPreview struct {
	imports.Imported
	Report      spreadsheet.Report
	Effects     effects
	Lacking     []view.Sheet // the first of the game's characters that the file leaves out
	Unconfirmed bool         // the GM asked to import, but with choices that no preview had shown
}

func showImport(r *pages.Request) error { return r.Render(importPage(r)) }

func errNoSuchKind() error {
	return problem.NotFound("A file must be a roster or a list of fight slips.")
}

// importOf reads the file outside the game's lock, because a large one takes a while.
func importOf(r *pages.Request, u upload) (imports.Spreadsheet, error) {
	file, err := imports.FromCharset(u.Content, u.Charset)
	if err != nil {
		return nil, err
	}
	columns, err := readColumnChoices(r, u.Kind)
	if err != nil {
		return nil, err
	}
	var now events.Time
	phase, err := pages.Read(r, func(v view.Viewer) (projections.Phase, error) {
		now = v.Now
		return v.Phase(), nil
	})
	switch {
	case err != nil:
		return nil, err
	case u.Kind == rosterFile:
		return imports.NewRoster(file, phase, r.Fields.Bool("replace_players"), columns...).FromPage(u.Rows), nil
	case u.Kind == slipsFile:
		return imports.NewSlips(file, phase, now, columns...), nil
	}
	return nil, errNoSuchKind()
}

// importedBy returns the function that reads what an import did.
func importedBy(command imports.Import) func(view.Viewer, engine.Done) (imports.Imported, error) {
	return func(v view.Viewer, done engine.Done) (imports.Imported, error) {
		return imports.ImportedBy(v, command, done.First)
	}
}

func previewImport(r *pages.Request) error { return showImportPreview(r, false) }

func showImportPreview(r *pages.Request, unconfirmed bool) error {
	u, err := readUpload(r)
	if err != nil {
		return err
	}
	command, err := importOf(r, u)
	if err != nil {
		return err
	}
	p, err := pages.Preview(r, command, func(v view.Viewer, done engine.Done) (p importPreview, err error) {
		if p.Imported, err = importedBy(command)(v, done); err != nil {
			return p, err
		}
		if p.Lacking, err = lackingSheets(v, p.Imported); err != nil {
			return p, err
		}
		p.Effects.Affected, err = casesOf(v, p.Affected)
		return p, err
	})
	if p.Report, p.Unconfirmed = command.Report(), unconfirmed; err == nil {
		return r.Render(uploadPage(r, u, p))
	}
	switch refusal := problem.From(err); {
	case refusal.Code == imports.UnknownEncoding:
		return r.Render(encodingPage(r, u))
	case len(refusal.Errors) > 0 && p.Report.Asks:
		return r.Render(columnsPage(r, u, p.Report))
	case len(refusal.Errors) > 0:
		return r.Render(refusedUploadPage(r, u, p.Report, refusal.Errors))
	}
	return err
}

// lackingSheets returns the characters that a roster lacks: all if they are offered for renaming, or else as many as are listed.
func lackingSheets(v view.Viewer, imported imports.Imported) (sheets []view.Sheet, err error) {
	ids := imported.LeftOut
	if !imported.OffersRenames() {
		ids = ids[:min(len(ids), mostListed)]
	}
	for _, id := range ids {
		sheet, err := v.Sheet(id)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}

// headerFaults returns why a file's columns are asked about, without the advice that is for the command and the route.
func headerFaults(report spreadsheet.Report) (faults []problem.Fault) {
	for _, remark := range report.Errors[:min(len(report.Errors), imports.MaxErrors)] {
		faults = append(faults, problem.Fault(remark))
	}
	return faults
}

// showEncodings offers the encodings again, to a GM who has picked the wrong one.
func showEncodings(r *pages.Request) error {
	u, err := readUpload(r)
	if err != nil {
		return err
	}
	return r.Render(encodingPage(r, u))
}

// confirmImport imports only what a preview has shown.
func confirmImport(r *pages.Request) error {
	if hasNewChoices(r) {
		return showImportPreview(r, true)
	}
	u, err := readUpload(r)
	if err != nil {
		return err
	}
	command, err := importOf(r, u)
	if err != nil {
		return err
	}
	imported, err := pages.Send(r, command, importedBy(command))
	if err != nil {
		return err
	}
	if err := rememberColumns(r, u.Kind, choicesIn(command.Report().Columns)); err != nil {
		r.Site.Log.Warn("an import's columns could not be remembered", "error", err)
	}
	notice := text.Say("Imported: %d new, %d changed, %d unchanged.", imported.Created, imported.Updated, imported.Unchanged)
	if ending := loginsToEnd(r, imported); len(ending) > 0 {
		if _, err := r.Step("logins").Send(decide.EndLogins{Characters: ending}); err != nil {
			return err
		}
		notice = text.Sentences(notice, text.Say("Logins ended: %d. Print their new login slips.", len(ending)))
	}
	next := r.URL("entries")
	if u.Kind == rosterFile {
		next = r.URL(pages.Either(r.Game.Started, "cast", "setup"))
	}
	return r.Done(next, notice)
}

// loginsToEnd returns the characters whose boxes are ticked, and whose players the import did change.
func loginsToEnd(r *pages.Request, imported imports.Imported) (ids []string) {
	for _, row := range imported.Characters {
		if row.NewPlayer && slices.Contains(r.Fields.List(endLoginField), row.Sheet.ID) {
			ids = append(ids, row.Sheet.ID)
		}
	}
	return ids
}

func downloadTemplate(r *pages.Request) error {
	switch r.Param("kind") {
	case rosterFile:
		return downloadCSV(r, "roster-template", spreadsheet.WriteRoster(r.Game.Ruleset, r.Game.House, nil))
	case slipsFile:
		return downloadCSV(r, "slips-template", spreadsheet.SlipsTemplate(r.Game.Ruleset, r.Game.House))
	}
	return errNoSuchKind()
}

func downloadRoster(r *pages.Request) error {
	file, err := pages.Report(r, download.RosterFile)
	if err != nil {
		return err
	}
	return downloadCSV(r, "roster", file)
}

func downloadCSV(r *pages.Request, name string, file []byte) error {
	return r.Download(download.Name(r.Game.ID, "-"+name+".csv"), download.CSV, file)
}
