package view_test

import (
	"io"
	"testing"

	"github.com/go-json-experiment/json"

	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/text"
)

// BenchmarkContestAnswer makes the view of one contest, and writes it as JSON.
func BenchmarkContestAnswer(b *testing.B) {
	g := gametest.Open(b, events.SOP, "Joey", "Sal")
	fight := gametest.Beats("joey", "sal")
	fight.Actor.Action = "I punch you"
	id, v := g.Must(gametest.Ann, fight), g.View(gametest.Player("sal"))
	german, _ := text.OurLanguages().Find("de")
	for _, language := range []text.Catalogue{{}, german} {
		b.Run(language.Code(), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := json.MarshalWrite(io.Discard, must(v.Contest(id)), language.JSON()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
