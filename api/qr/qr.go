// Package qr draws QR codes, for pages and for terminals.
package qr

import (
	"fmt"
	"strconv"
	"strings"

	goqr "github.com/piglig/go-qr"
)

// quietZone is how many light modules the standard wants around a code.
const quietZone = 4

// How much damage a code must survive. A lower level makes a smaller code.
const (
	ForScreen = goqr.Low
	ForPaper  = goqr.Medium
)

// A Shade is the colour of a module, which is one of the small squares of a code.
type Shade bool

// The shades.
const (
	Light Shade = false
	Dark  Shade = true
)

// A Code is a square of modules, with its quiet zone.
type Code struct{ symbol *goqr.QrCode }

// New returns the code of a text.
func New(text string, level goqr.Ecc) (Code, error) {
	symbol, err := goqr.EncodeText(text, level)
	if err != nil {
		return Code{}, fmt.Errorf("making a QR code: %w", err)
	}
	return Code{symbol}, nil
}

// Size returns how many modules make a side.
func (c Code) Size() int { return c.symbol.Size() + 2*quietZone }

// at returns the shade of a module. It is Light anywhere outside the symbol.
func (c Code) at(x, y int) Shade { return Shade(c.symbol.Module(x-quietZone, y-quietZone)) }

// Path returns the dark modules as an SVG path to be stroked: a line, one unit thick, for each run in a row.
// Each line starts relative to the one before, which keeps the path short and easy to compress.
// A festival's badges have millions of runs, for which package fmt is too slow.
func (c Code) Path() string {
	size := c.Size()
	path := append(make([]byte, 0, 2*size*size), "M0 .5"...)
	penX, penY := 0, 0
	for y := range size {
		for x := 0; x < size; x++ {
			start := x
			for c.at(x, y) == Dark {
				x++
			}
			if x > start {
				path = strconv.AppendInt(append(path, 'm'), int64(start-penX), 10)
				path = strconv.AppendInt(append(path, ' '), int64(y-penY), 10)
				path = strconv.AppendInt(append(path, 'h'), int64(x-start), 10)
				penX, penY = x, y
			}
		}
	}
	return string(path)
}

// Blocks returns the modules of one shade as lines of text, two rows to a line.
func (c Code) Blocks(ink Shade) string {
	var text strings.Builder
	for y := 0; y < c.Size(); y += 2 {
		for x := range c.Size() {
			switch upper, lower := c.at(x, y) == ink, c.at(x, y+1) == ink; {
			case upper && lower:
				text.WriteRune('█')
			case upper:
				text.WriteRune('▀')
			case lower:
				text.WriteRune('▄')
			default:
				text.WriteByte(' ')
			}
		}
		text.WriteByte('\n')
	}
	return text.String()
}
