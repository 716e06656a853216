package desktop

import (
	"image"
	"image/color"
	"image/draw"
	"strings"
	"testing"

	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"
)

// screen draws text as a terminal with those colours would.
func screen(text string, ink, paper color.Color) image.Image {
	const cell = 8
	picture := image.NewGray(image.Rect(0, 0, 60*cell, 60*cell))
	fill := func(r image.Rectangle, c color.Color) {
		draw.Draw(picture, r, image.NewUniform(c), image.Point{}, draw.Src)
	}
	fill(picture.Bounds(), paper)
	for row, line := range strings.Split(text, "\n") {
		ink, paper := ink, paper
		if rest, colored := strings.CutPrefix(line, blackOnWhite); colored {
			line, ink, paper = strings.TrimSuffix(rest, plainColors), color.Black, color.White
		}
		for x, glyph := range []rune(line) {
			for half, inked := range []string{"█▀", "█▄"} {
				area := image.Rect(0, 0, cell, cell).Add(image.Pt(x, 2*row+half).Mul(cell))
				if fill(area, paper); strings.ContainsRune(inked, glyph) {
					fill(area, ink)
				}
			}
		}
	}
	return picture
}

func TestTheQRCodeReadsOnLightAndOnDark(t *testing.T) {
	const address = "http://192.168.8.20:8080"
	for name, c := range map[string]struct {
		colored    bool
		ink, paper color.Color
	}{
		"light":            {true, color.Black, color.White},
		"dark":             {true, color.White, color.Black},
		"dark, no colours": {false, color.White, color.Black},
	} {
		text, err := drawQR(address, c.colored)
		if err != nil || strings.Contains(text, "\x1b") != c.colored {
			t.Fatalf("%s: got %q, %v", name, text, err)
		}
		bitmap, _ := gozxing.NewBinaryBitmapFromImage(screen(text, c.ink, c.paper))
		if read, err := qrcode.NewQRCodeReader().Decode(bitmap, nil); err != nil || read.GetText() != address {
			t.Errorf("%s: read %v, %v", name, read, err)
		}
	}
}
