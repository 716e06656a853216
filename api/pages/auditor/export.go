package auditor

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"

	"larpledger/api/pages"
	"larpledger/api/review"
	"larpledger/events"
	"larpledger/events/store"
	"larpledger/projections/audit"
	"larpledger/projections/proof"
)

// Review returns the audit of a ledger file, with no store and no login. A file
// that fails verification is shown as far as its chain is whole, under the site's alarm.
func Review(session *review.Session, log *slog.Logger) (*pages.Site, error) {
	return ReviewWithin("", session, log)
}

// ReviewWithin is [Review] for an audit that is served below a path of another site, which must have [Section]. It may add more sections.
func ReviewWithin(path string, session *review.Session, log *slog.Logger, more ...pages.Section) (*pages.Site, error) {
	report, err := audit.Verify(bytes.NewReader(session.Ledger), nil)
	if err != nil {
		return nil, err
	}
	own := section(func(*pages.Request) ledger { return ledgerFile{session} }, session)
	site := pages.NewReview(path, session, log, append([]pages.Section{own}, more...)...)
	site.Grade = proof.GradeOfLedger(report)
	if f := report.Finding; f != nil {
		site.Alarm = fmt.Sprintf("This ledger FAILS verification at line %d of its file: %s. Do not rely on what it shows.", report.LineOf(f.Seq), f.Text)
		if session.Broken {
			site.Alarm += fmt.Sprintf(" Nothing after line %d could be read.", report.LineOf(session.Head().Seq))
		}
	}
	return site, nil
}

// A ledgerFile is a [ledger] that was read from a file. It is kept in memory, so that the pages show the very bytes that were verified.
type ledgerFile struct{ session *review.Session }

func (f ledgerFile) Export(_ context.Context, w io.Writer) error {
	_, err := w.Write(f.session.Ledger)
	return err
}

func (f ledgerFile) Lines(_ context.Context, seqs []events.Seq) ([]store.Line, error) {
	var lines []store.Line
	var seq events.Seq
	if f.session.PublicCopy() {
		seq-- // for its header
	}
	for text := range bytes.Lines(bytes.TrimPrefix(f.session.Ledger, []byte("\uFEFF"))) {
		if len(lines) == len(seqs) {
			break
		}
		if seq++; seq == seqs[len(lines)] {
			lines = append(lines, store.Line{Seq: seq, Type: f.session.TypeOf(seq), Text: bytes.TrimRight(text, "\r\n")})
		}
	}
	return lines, nil
}
