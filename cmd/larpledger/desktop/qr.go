package desktop

import (
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"larpledger/api/qr"
)

// A theme may redefine the first sixteen colours, so this black and white are from the fixed part of the palette.
const (
	blackOnWhite = "\x1b[38;5;16m\x1b[48;5;231m"
	plainColors  = "\x1b[0m"
)

// QR draws a QR code as text to be written to out. On a terminal it sets the colours to black on white,
// because the background may be dark and some cameras cannot read a reversed code.
// In a log, or with NO_COLOR, it sets no colours and assumes a dark background.
func QR(out io.Writer, text string) (string, error) { return drawQR(text, takesColors(out)) }

func drawQR(text string, colored bool) (string, error) {
	code, err := qr.New(text, qr.ForScreen)
	if err != nil {
		return "", err
	}
	if !colored {
		return code.Blocks(qr.Light), nil
	}
	var drawn strings.Builder
	for line := range strings.Lines(code.Blocks(qr.Dark)) {
		drawn.WriteString(blackOnWhite + strings.TrimSuffix(line, "\n") + plainColors + "\n")
	}
	return drawn.String(), nil
}

func takesColors(out io.Writer) bool {
	file, isFile := out.(*os.File)
	return isFile && os.Getenv("NO_COLOR") == "" && term.IsTerminal(int(file.Fd())) && enableColors(file)
}
