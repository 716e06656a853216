package gm

import (
	"encoding/base64"
	"net/http"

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

// An upload is a file that a GM has chosen. Each page about the file sends it back in [uploadFields].
// So what is imported is what was previewed, and no server keeps a file of real names meanwhile.
type upload struct {
	Kind, Name string
	Content    []byte // as it was chosen, before any conversion
	Charset    string // the encoding that the GM picked, if they were asked
}

// readUpload returns the file that was just chosen, or the one that a page sent back.
func readUpload(r *pages.Request) (u upload, err error) {
	u = upload{Kind: r.Param("kind"), Name: r.Fields.Text("file_name"), Charset: r.Fields.Text("charset")}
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
	Effects effects
}

func showImport(r *pages.Request) error { return r.Render(importPage(r)) }

func errNoSuchKind() error { return problem.NotFound("A file is a roster, or slips.") }

// importOf reads the file outside the game's lock, because a large one takes a while.
func importOf(r *pages.Request, u upload) (imports.Import, error) {
	file, err := imports.FromCharset(u.Content, u.Charset)
	if err != nil {
		return nil, err
	}
	build, err := pages.Read(r, func(v view.Viewer) (func() imports.Import, error) {
		switch phase, now := v.Phase(), v.Now; u.Kind {
		case rosterFile:
			return func() imports.Import { return imports.NewRoster(file, phase, r.Fields.Bool("replace_players")) }, nil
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
	u, err := readUpload(r)
	if err != nil {
		return err
	}
	command, err := importOf(r, u)
	if err != nil {
		return err
	}
	p, err := pages.Preview(r, command, func(v view.Viewer, done engine.Done) (p importPreview, err error) {
		if p.Imported, err = summary(command)(v, done); err != nil {
			return p, err
		}
		p.Effects.Affected, err = casesOf(v, p.Affected)
		return p, err
	})
	if err == nil {
		return r.Render(uploadPage(r, u, p))
	}
	switch refusal := problem.From(err); {
	case refusal.Code == imports.UnknownEncoding:
		return r.Render(encodingPage(r, u))
	case len(refusal.Errors) > 0:
		return r.Render(refusedUploadPage(r, u, refusal.Errors))
	}
	return err
}

// showEncodings offers the encodings again, to a GM who has picked the wrong one.
func showEncodings(r *pages.Request) error {
	u, err := readUpload(r)
	if err != nil {
		return err
	}
	return r.Render(encodingPage(r, u))
}

func confirmImport(r *pages.Request) error {
	u, err := readUpload(r)
	if err != nil {
		return err
	}
	command, err := importOf(r, u)
	if err != nil {
		return err
	}
	imported, err := pages.Send(r, command, summary(command))
	if err != nil {
		return err
	}
	next := r.URL("entries")
	if u.Kind == rosterFile {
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
	file, err := pages.Report(r, download.RosterFile)
	if err != nil {
		return err
	}
	return downloadCSV(r, "roster", file)
}

func downloadCSV(r *pages.Request, name string, file []byte) error {
	return r.Download(download.Name(r.Game.ID, "-"+name+".csv"), download.CSV, file)
}
