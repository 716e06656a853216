package printing_test

import (
	"fmt"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/rules/sop"
)

// Each kind fills its last sheet, so a piece that grew would spill onto another.
func TestEveryPageFitsBothPapers(t *testing.T) {
	r := newRoom(t, events.SOP)
	names := []string{"Joey", "Dr. J. O’Neil", "李", "Lady Wilhelmina Featherstonehaugh of the Outer Isles", strings.Repeat("Wm. ", 49) + "Long", "The Golem"}
	for i, name := range names {
		login := r.game.Cast(name, 1, 1+i*i/2, i, 1)
		r.game.Send(decide.Damage{Character: login.Character, Amount: new(i)})
	}
	for i := range 9 {
		r.game.Send(decide.IssuePower{Character: []string{"sal", "joey", "the-golem"}[i%3], PowerCard: decide.PowerCard{
			Name: fmt.Sprint("Sea fog ", i), Color: []sop.Color{sop.Red, sop.White}[i%2], Conceals: i == 0, Heals: i % 3,
			Text: strings.Repeat("Cross your arms: nobody can see who you are. ", 1+i*i/6), Uses: []*int{new(1), new(12), nil, nil}[i%4], Bonus: i % 2, Item: i < 3,
		}})
	}
	d := browsertest.Open(t, r.server.URL).Laptop()
	d.LogIn(r.game.GM.Token)
	d.Visit("/g/con/print/badges")
	d.Look("print-address")
	d.Fill("Address", "192.168.8.20:8080")
	d.Tap("Use this address")
	d.See(markup)
	d.Look("print-badges")
	d.Print("badges", 1)

	for _, job := range []struct {
		name   string
		taps   []string
		sign   string
		sheets int
	}{
		{"logins", []string{"Login slips", "Show the slips"}, r.cast[0].Code, 3},
		{"sheets", []string{"Character sheets"}, "Cross out a heart", 5},
		{"cards", []string{"Power cards"}, "Sea fog 8", 1},
		{"slips", []string{"Fight slips"}, "1001 to 1020", 5},
		{"rules", []string{"The rules"}, "How we play", 1},
		{"status", []string{"Status sheet"}, "Everyone, as of Fri 22:0", 1},
		{"poster", []string{"Poster"}, "Take your seat", 1},
	} {
		d.Tap("Printing")
		d.See("For the players")
		for _, tap := range job.taps {
			d.Tap(tap)
		}
		d.See(job.sign)
		d.Look("print-" + job.name)
		d.Print(job.name, job.sheets)
	}
	r.own.Store("http://10.0.0.7:8080")
	d.Tap("Printing")
	d.See("The address has changed")
	d.Look("print-menu")
}

func TestFlipFitsBothPapers(t *testing.T) {
	r := newRoom(t, events.Flip)
	d := browsertest.Open(t, r.server.URL).Laptop()
	d.LogIn(r.game.GM.Token)
	d.Visit("/g/con/print/rules")
	d.Print("flip-rules", 1)
	d.Tap("Printing")
	d.Fill("Pages of blank fight slips", "1")
	d.Tap("Fight slips")
	d.See("1001 to 1004")
	d.Print("flip-slips", 1)
}

func TestWordsStayWholeAndNothingIsCut(t *testing.T) {
	r := newRoom(t, events.SOP)
	r.game.Send(decide.ChangeSettings{Settings: decide.Settings{Name: new("The Long Dark Midwinter Masquerade at the Harbour of Lost Souls")}})
	for _, name := range []string{"The Harbourmaster", "Wilhelmina Featherstonehaugh", "WOMWOMMOW", "Достопримечательность", "ليلى بنت عبد الرحمن!", "דוד המלך"} {
		r.game.Cast(name, 1, 2, 2, 1)
	}
	for _, words := range []string{"Hide.", strings.Repeat("Nobody can see you. ", 12), strings.Repeat("A verse\n", 70), strings.Repeat("Nobody can see you. ", 200)} {
		r.game.Send(decide.IssuePower{Character: "wilhelmina-featherstonehaugh", PowerCard: decide.PowerCard{Name: "Incomprehensibility", Color: sop.Red, Text: words}})
	}
	d := browsertest.Open(t, r.server.URL).Laptop()
	d.LogIn(r.game.GM.Token)
	d.Visit("/g/con/print/badges")
	d.Fill("Address", "192.168.8.20:8080")
	d.Tap("Use this address")
	d.See("Scan to challenge")
	d.Print("whole-badges", 1)
	for _, page := range []string{"badges", "sheets", "cards", "status", "logins"} {
		if d.Visit("/g/con/print/" + page); page == "logins" {
			d.Tap("Show the slips")
			d.See("Scan with your Camera app")
		}
		d.Whole(page, ".paper")
	}
}

func TestNamesAndTitlesAreLargeEnoughToRead(t *testing.T) {
	r := newRoom(t, events.SOP).addressed()
	r.game.Cast("Featherstonehaugh-Cholmondeley", 1, 2, 2, 1)
	r.game.Cast("Lady Anne-Marie Montgomery-Fitzwilliam", 1, 2, 2, 1)
	for _, name := range []string{"The door", "The Great Sealed Sarcophagus of Amenhotep-Neferkheperure, Lord of the Two Lands", strings.Repeat("A lock ", 28)} {
		r.game.Send(decide.CreateObstacle{Name: name, Text: "Oak, with iron bands.", Attribute: sop.Strength, Rating: new(4)})
	}
	d := browsertest.Open(t, r.server.URL).Laptop()
	d.LogIn(r.game.GM.Token)
	for _, job := range []struct {
		page           string
		points, sheets int
	}{{"badges", 12, 1}, {"obstacles", 16, 1}} {
		d.Visit("/g/con/print/" + job.page)
		const smallest = `Math.round(Math.min(...[...document.querySelectorAll(".paper h2")].map((h) => parseFloat(getComputedStyle(h).fontSize) * 0.75)))`
		if got := browsertest.Eval[int](d, smallest); got < job.points {
			t.Errorf("the smallest name among the %s has %d pt, want %d", job.page, got, job.points)
		}
		d.Whole(job.page, ".paper")
		d.Print("large-"+job.page, job.sheets)
	}
}
