package phones_test

import (
	"fmt"
	"net/http"
	"testing"

	"larpledger/api/server"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/madeup"
	"larpledger/projections/text"
)

// An abroad is a game in another language, with Joey's phone at the narrowest size that is still in use.
type abroad struct {
	testkit.Game
	language  text.Catalogue
	venue     *browsertest.Venue
	phone     *browsertest.Device
	joey, sal testkit.Client
}

func goAbroad(t *testing.T, languages *text.Languages, code string) *abroad {
	t.Helper()
	s := testkit.Start(t, func(c *server.Config) { c.Languages = languages })
	a := &abroad{venue: browsertest.Open(t, s.URL), Game: s.Admin.NewGame(testkit.SOPGame)}
	a.language, _ = languages.Find(code)
	a.GM.Post("/settings", `{"language": %q}`, code).Want(http.StatusCreated)
	a.joey, a.sal, a.phone = a.Cast(testkit.Joey), a.Cast(testkit.Sal), a.venue.Phone()
	a.phone.Resize(320, 640)
	a.phone.Visit("/login")
	a.phone.Tap("English")
	a.phone.Tap(a.language.Name())
	a.phone.Wait(fmt.Sprintf("document.documentElement.lang === %q", code))
	return a
}

func TestNothingIsCutInALanguageOfLongWords(t *testing.T) {
	for _, code := range []string{"de", "pl", madeup.Code} {
		t.Run(code, func(t *testing.T) {
			languages := new(text.OurLanguages())
			if code == madeup.Code {
				languages = madeup.Languages(t, 40)
			}
			a := goAbroad(t, languages, code)
			d := a.phone
			look := func(name, selector string) {
				t.Helper()
				d.Check(code + "-" + name)
				d.WholeAsShown(code+"-"+name, selector)
			}
			visit := func(name, path string) {
				t.Helper()
				d.Visit("/g/con/" + path)
				look(name, "main, .nav")
			}
			look("login", "main")
			a.GM.Post("/damage", `{"character": "joey", "amount": 4}`).Want(http.StatusCreated)
			a.GM.Post("/conditions", `{"character": "joey", "name": "Gift", "modifier": -1, "damage": 1, "every": "1h", "lasts": "150m"}`).Want(http.StatusCreated)
			d.LogIn(a.joey.Token)
			visit("sheet", "")
			challenge := a.sal.Post("/contests", `{"actor": {"move": "Sword"}, "opponent": {"character": "joey"}}`).Want(http.StatusCreated).ID()
			visit("challenged", "")
			a.joey.Post(fmt.Sprintf("/contests/%d/answer", challenge), `{"answer": "decline"}`).Want(http.StatusCreated)
			const fight = `{"actor": {"character": "joey", "move": "Gun"}, "opponent": {"character": "sal", "move": "Punch"}, "cards": [["KH", "2S"]]}`
			visit("fight", fmt.Sprint("entries/", a.GM.Post("/contests", fight).Want(http.StatusCreated).ID()))
			visit("history", "history")
			visit("late-fight", "late-fights")

			d = a.venue.Laptop()
			d.LogIn(a.GM.Token)
			d.Visit("/g/con/print/logins")
			d.Fill("Address", "192.168.8.20:8080")
			d.Tap("Use this address")
			d.Tap("Show the slips")
			d.See(a.joey.Code)
			d.WholeAsShown(code+"-slips on paper", ".paper")
			d.Print(code+"-slips", 1)
			d.Resize(320, 1400)
			look("slips", ".paper")
			d.Visit("/g/con/print/sheets")
			look("printed-sheets", ".paper")

			d.Resize(1280, 1400)
			for _, page := range []string{"sheets", "badges", "poster", "rules"} {
				d.Visit("/g/con/print/" + page)
				look("paper-"+page, ".paper")
				d.Print(code+"-"+page, 1)
			}
			d.Visit("/g/con/print")
			d.Fill("Pages of blank fight slips", "1")
			d.Tap("Fight slips")
			d.See("1001 to 1004")
			look("paper-fight-slips", ".paper")
			d.Print(code+"-fight-slips", 1)
		})
	}
}

func TestTheScriptSpeaksThePagesLanguage(t *testing.T) {
	a := goAbroad(t, madeup.Languages(t, 40), madeup.Code)
	d, say := a.phone, func(message text.Message) string { return a.language.Say(message).String() }
	d.LogIn(a.joey.Token)
	d.Wifi(browsertest.Offline)
	d.See(say("No connection."))
	d.Tap(say("Rest"))
	d.See(a.language.Say("“{form}” is not confirmed yet.", text.With("form", say("Rest"))).String())
	d.Tap(say("I was hurt outside a contest"))
	d.Tap(say("Take the damage"))
	d.See(a.language.Count(2, "{count} form is not confirmed yet.", "{count} forms are not confirmed yet.").String())
	d.Check("notices")
	d.WholeAsShown("notices", "#tray")
	d.Tap(say("My sheet"))
	d.Check("offline")
	d.WholeAsShown("offline", "#offline")
}

func TestALanguageChosenBeforeTheWarningIsKeptWithTheLogin(t *testing.T) {
	languages := madeup.Languages(t, 40)
	language, _ := languages.Find(madeup.Code)
	s := testkit.Start(t, testkit.SelfMade, func(c *server.Config) { c.Languages = languages })
	phone := browsertest.Open(t, "https://"+s.Afar()).NewPhone()
	phone.Resize(320, 640)
	phone.Scan("/login#" + s.Admin.NewGame(testkit.SOPGame).Cast(testkit.Joey).Token)
	phone.Tap("English")
	phone.Check("door-languages")
	phone.Tap(language.Name())
	phone.See(language.Wording("Your phone will warn you"))
	phone.Check("door")
	phone.WholeAsShown("door", "#own-guide")
	phone.Tap(language.Wording("Go on to the warning"))
	phone.PassWarning()
	phone.See("Joey", language.Wording("Their badge"))
	phone.Tap("Joey")
	phone.Check("menu-languages")
	phone.Tap("English")
	phone.See("Their badge")
}
