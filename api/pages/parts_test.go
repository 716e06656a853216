package pages

import (
	"fmt"
	"image"
	"image/draw"
	"regexp"
	"strings"
	"testing"

	"github.com/a-h/templ"
	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"

	"larpledger/rules/sop"
)

func TestCardsHaveAsManySpotsAsTheyAreWorth(t *testing.T) {
	for _, card := range sop.Deck() {
		face, want := faceOf(card), card.Value()
		if court := want > 10; court != (face.Emblem != "") {
			t.Errorf("%s has the emblem %q", card, face.Emblem)
		} else if !court && len(face.Spots) != want {
			t.Errorf("%s has %d spots", card, len(face.Spots))
		}
	}
}

func TestQRCodeScans(t *testing.T) {
	const link, scale = "http://192.168.1.20:8080/g/con/badge/12", 4
	svg, err := templ.ToGoHTML(t.Context(), QROf(link, `"Sal"`))
	if err != nil || !strings.Contains(string(svg), `aria-label="&#34;Sal&#34;"`) {
		t.Fatalf("got %.120s, %v", svg, err)
	}
	picture := image.NewGray(image.Rect(0, 0, 60*scale, 60*scale))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	var x, y int
	for _, run := range regexp.MustCompile(`m-?\d+ \d+h\d+`).FindAllString(string(svg), -1) {
		var right, down, width int
		if _, err := fmt.Sscanf(run, "m%d %dh%d", &right, &down, &width); err != nil {
			t.Fatal(err)
		}
		x, y = x+right+width, y+down
		draw.Draw(picture, image.Rect((x-width)*scale, y*scale, x*scale, (y+1)*scale), image.Black, image.Point{}, draw.Src)
	}
	bitmap, err := gozxing.NewBinaryBitmapFromImage(picture)
	if err != nil {
		t.Fatal(err)
	}
	if read, err := qrcode.NewQRCodeReader().Decode(bitmap, nil); err != nil || read.GetText() != link {
		t.Errorf("it scans as %v, %v", read, err)
	}
}
