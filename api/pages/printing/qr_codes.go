package printing

import (
	"fmt"
	"html/template"
	"runtime"

	"golang.org/x/sync/errgroup"

	"larpledger/api/pages"
)

// QRs returns the QR code of each badge.
func (b badges) QRs() ([]template.HTML, error) {
	return drawAll(b.Badges, "QR code to challenge badge %d")
}

// QRs returns the QR code of each slip.
func (l logins) QRs() ([]template.HTML, error) {
	return drawAll(l.Slips, "QR code to log in as badge %d")
}

// A scannable is a piece of paper with a QR code.
type scannable interface {
	qr(label string) (template.HTML, error)
}

// qr takes a label with a place for the badge's number.
func (w wearer) qr(label string) (template.HTML, error) {
	return pages.LegacyQR(w.Link, fmt.Sprintf(label, w.Badge))
}

// drawAll uses every core, since the codes are most of the work of printing a large cast.
func drawAll[T scannable](pieces []T, label string) ([]template.HTML, error) {
	codes, cores := make([]template.HTML, len(pieces)), runtime.GOMAXPROCS(0)
	var drawing errgroup.Group
	for first := range cores {
		drawing.Go(func() (err error) {
			for i := first; i < len(pieces) && err == nil; i += cores {
				codes[i], err = pieces[i].qr(label)
			}
			return err
		})
	}
	return codes, drawing.Wait()
}
