package browsertest

import (
	"os"
	"path/filepath"
	"regexp"

	"github.com/chromedp/chromedp"
)

var (
	papers  = map[string]chromedp.PaperSize{"a4": chromedp.PaperA4, "letter": chromedp.PaperLetter}
	pdfPage = regexp.MustCompile(`/Type /Page\b`)
)

// Print fails the test unless the page takes that many sheets, of A4 and of
// Letter alike. The PDF files go by name, beside the screenshots.
func (d *Device) Print(name string, sheets int) {
	d.t.Helper()
	for paper, size := range papers {
		pdf := run(d, chromedp.PrintToPDF(chromedp.PDFPaper(size)))
		if got := len(pdfPage.FindAll(pdf, -1)); got != sheets {
			d.t.Errorf("%s takes %d sheets of %s, want %d", name, got, paper, sheets)
		}
		if folder := os.Getenv("BROWSERTEST_SHOTS"); folder != "" {
			d.save(filepath.Join(folder, name+"-"+paper+".pdf"), pdf)
		}
	}
}
