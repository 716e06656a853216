package gm

import (
	"encoding/base64"
	"net/http"
	"slices"

	"larpledger/api/commands/imports"
	"larpledger/api/commands/spreadsheet"
	"larpledger/api/download"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// The kinds of file.
const (
	rosterFile = "roster"
	slipsFile  = "slips"
)

var (
	importPage = pages.NewPage[struct{}](kit, "import")
	uploadPage = pages.NewPage[upload](kit, "upload")
)

// An upload is the preview of a file.
type upload struct {
	Kind, Name string
	// Content comes back with the confirmation, in base 64. So what is imported is
	// what was previewed, and no server keeps a file of real names meanwhile.
	Content string

	Refusal *problem.Problem // in place of all that follows
	imports.Imported
	Effects effects
}

// KeptOut returns the rows whose real names go in only if the GM says so.
func (u upload) KeptOut() []imports.CharacterRow {
	return keep(slices.Clone(u.Characters), func(c imports.CharacterRow) bool { return c.PlayerKeptOut })
}

func showImport(r *pages.Request) error { return importPage.Render(r, struct{}{}) }

func errNoSuchKind() error { return problem.NotFound("A file is a roster, or slips.") }

// importOf reads the file outside the game's lock, because a large one takes a while.
func importOf(r *pages.Request, file []byte, replacePlayers bool) (imports.Import, error) {
	build, err := pages.Read(r, func(v view.Viewer) (func() imports.Import, error) {
		switch phase, now := v.Phase(), v.Now; r.Param("kind") {
		case rosterFile:
			return func() imports.Import { return imports.NewRoster(file, phase, replacePlayers) }, nil
		case slipsFile:
			return func() imports.Import { return imports.NewSlips(file, phase, now) }, nil
		}
		return nil, errNoSuchKind()
	})
	if err != nil {
		return nil, err
	}
	return build(), nil
}

func summary(command imports.Import) func(view.Viewer, engine.Done) (imports.Imported, error) {
	return func(v view.Viewer, done engine.Done) (imports.Imported, error) {
		return imports.ImportedBy(v, command, done.First)
	}
}

func previewImport(r *pages.Request) error {
	file, name, err := r.Uploaded("file")
	if err != nil {
		return err
	}
	command, err := importOf(r, file, false)
	if err != nil {
		return err
	}
	u, err := pages.Preview(r, command, func(v view.Viewer, done engine.Done) (u upload, err error) {
		if u.Imported, err = summary(command)(v, done); err != nil {
			return u, err
		}
		u.Effects.Affected, err = casesOf(v, u.Affected)
		return u, err
	})
	// A fresh page clears the field: a browser will not send a file that has been mended since it was chosen.
	if err == nil {
		u.Content = base64.RawURLEncoding.EncodeToString(file)
	} else if u.Refusal = problem.From(err); len(u.Refusal.Errors) == 0 {
		return err
	}
	u.Kind, u.Name = r.Param("kind"), name
	return uploadPage.Render(r, u)
}

func confirmImport(r *pages.Request) error {
	file, err := base64.RawURLEncoding.DecodeString(r.Fields.Text("content"))
	if err != nil {
		return problem.New(http.StatusBadRequest, "unreadable", "The file did not arrive whole. Choose it again.")
	}
	command, err := importOf(r, file, r.Fields.Bool("replace_players"))
	if err != nil {
		return err
	}
	imported, err := pages.Send(r, command, summary(command))
	if err != nil {
		return err
	}
	next := r.URL("entries")
	if r.Param("kind") == rosterFile {
		next = r.URL("cast")
	}
	return r.Done(next, text.Say("Imported: %d new, %d changed, %d unchanged.", imported.Created, imported.Updated, imported.Unchanged))
}

func downloadTemplate(r *pages.Request) error {
	switch r.Param("kind") {
	case rosterFile:
		return downloadCSV(r, "roster-template", spreadsheet.WriteRoster(r.Game.Ruleset, nil))
	case slipsFile:
		return downloadCSV(r, "slips-template", spreadsheet.SlipsTemplate(r.Game.Ruleset))
	}
	return errNoSuchKind()
}

func downloadRoster(r *pages.Request) error {
	file, err := pages.Read(r, download.RosterFile)
	if err != nil {
		return err
	}
	return downloadCSV(r, "roster", file)
}

func downloadCSV(r *pages.Request, name string, file []byte) error {
	return r.Download(download.Name(r.Game.ID, "-"+name+".csv"), download.CSV, file)
}
