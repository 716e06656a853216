package auditor

import (
	"context"
	"io"

	"larpledger/api/download"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/events/store"
	"larpledger/projections/view"
)

// A ledger is a game's lines exactly as stored: a caller's game on a server, or a file.
type ledger interface {
	Export(ctx context.Context, w io.Writer) error
	Lines(ctx context.Context, seqs []events.Seq) ([]store.Line, error)
}

// A ledgerSource finds the ledger that a request is about.
type ledgerSource func(*pages.Request) ledger

// ledgerEnding is not .jsonl, because over plain HTTP Chrome blocks every kind of file but a few, such as .txt, .json and .csv.
const ledgerEnding = ".jsonl.txt"

func attachLedger(r *pages.Request, public bool) io.Writer {
	ending := ledgerEnding
	if public {
		ending = "-public" + ending
	}
	return r.Attach(fileName(r, ending), "text/plain; charset=utf-8")
}

func (a *auditing) downloadLedger(r *pages.Request) error {
	return a.source(r).Export(r.Context(), attachLedger(r, a.signer() != ""))
}

func downloadPublicCopy(r *pages.Request) error {
	// Check first that the game is published: once the download has begun, a refusal cannot be shown.
	if _, err := pages.Read(r, func(v view.Viewer) (view.Ledger, error) { return v.Published() }); err != nil {
		return err
	}
	return r.Login.Caller.ExportPublic(r.Context(), attachLedger(r, true))
}

// signer returns the fingerprint of the key that signed the file under review, if that is a public copy.
func (a *auditing) signer() string {
	if a.session == nil || !a.session.PublicCopy() {
		return ""
	}
	return a.session.Signer.Fingerprint()
}

type lineList struct {
	view.Page[store.Line]
	Characters []view.Sheet
}

func (a *auditing) showLines(r *pages.Request) error {
	p := a.pageOf(r, noClocks)
	var lines lineList
	seqs, err := read(p, func(p page, v view.Viewer) (view.Page[events.Seq], error) {
		lines.Characters = v.Roles()
		filter := view.EventFilter{Character: p.Fields.Text("character"), Type: events.Type(p.Fields.Text("type")), Entry: p.Fields.Seq("entry")}
		return v.Seqs(filter, view.Paging{Limit: pageLength, After: p.Fields.Seq("after")})
	})
	if err != nil {
		return err
	}
	if lines.Items, err = a.source(r).Lines(r.Context(), seqs.Items); err != nil {
		return err
	}
	lines.Next = seqs.Next
	return r.Render(p.ledgerPage(lines))
}

// fileName names a download. The name says if the ledger failed verification, since the file will be read without the site's alarm.
func fileName(r *pages.Request, ending string) string {
	if r.Site.Alarm != "" {
		ending = "-FAILED-VERIFICATION" + ending
	}
	return download.Name(r.Game.ID, ending)
}
