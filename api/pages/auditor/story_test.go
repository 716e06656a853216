package auditor_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages/auditor"
	"larpledger/api/pages/gm"
	"larpledger/api/pages/player"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/gametest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// A duel is five rounds between Joey and Sal, with a healing among them. Afterwards one round is turned round, and one is made void.
type duel struct {
	t      *testing.T
	server *pagetest.Server
	game   *pagetest.Game
	joey   engine.Login

	first, dispute events.Seq
}

func newDuel(t *testing.T) duel {
	t.Helper()
	t.Parallel()
	d := duel{t: t, server: pagetest.Serve(t, auditor.Section, gm.Section, player.Section)}
	g := d.server.Game("con", events.SOP)
	d.game, d.joey = g, g.Cast("Joey", 2, 3, 2, 0)
	g.Cast("Sal", 2, 4, 3, 0)
	d.first = d.hit("sal", "joey", sop.Sword)
	second := d.hit("joey", "sal", sop.Fists)
	g.Send(decide.Heal{Character: "joey", Amount: new(1), Cause: "A bandage"})
	third := d.hit("sal", "joey", sop.Fists)
	d.hit("sal", "joey", sop.Sword)
	d.hit("sal", "joey", sop.Sword)
	d.server.Skip(time.Hour)
	d.dispute = g.SendAs(d.joey.Token, decide.RaiseDispute{Target: third, Question: "I had the king."})
	g.Send(decide.Rule{Kind: events.Override, Target: third, Winner: rules.Opponent, Dispute: d.dispute, Reason: "The cards were swapped", Note: staffNote})
	g.Send(decide.Rule{Kind: events.Void, Target: second, Reason: "Typed twice"})
	return d
}

func (d duel) hit(winner, loser string, weapon sop.Weapon) events.Seq {
	d.server.Skip(time.Minute)
	contest := gametest.Beats(winner, loser)
	contest.Actor.Weapon = weapon
	return d.game.Send(contest)
}

// brawl plays a fight of ten, an hour after the duel.
func (d duel) brawl(rounds int) (last events.Seq) {
	var cast []string
	for _, name := range []string{"Corwin", "The Purser", "Nell", "Dame Philippa of the Eastern Marches", "Rex", "Ode", "Mira", "Golem", "Pike", "Vesper"} {
		cast = append(cast, d.game.Cast(name, 2, 8, 6, 0).Character)
	}
	for i := range rounds {
		last = d.hit(cast[i%10], cast[(i+1+i/10*3%9)%10], []sop.Weapon{sop.Sword, sop.Fists, sop.Sword}[i%3])
	}
	return last
}

func (d duel) as(token string) reader {
	return reader{pagetest.NewBrowser(d.t, d.server.URL, token), d.t}
}

// wantWords reads a page without the marks that isolate names.
func (r reader) wantWords(page string, texts ...string) {
	r.t.Helper()
	r.wantAll(page, strings.NewReplacer("\u2068", "", "\u2069", "").Replace(r.readAt(page)), texts...)
}

var duelInWords = []string{
	"Joey: health 3 of 5", "A bandage", "Joey is unconscious", "As played: Sal wins.", "As ruled: Joey wins.", "As ruled: It never happened.",
	"Joey disputed step 4", "Ann changed the result of step 4", "Ann ruled that step 2 never happened", "Ruling on step 2", `class="arrow undone"`, "!" + staffNote,
}

func TestStaffReadTheStoryOfAFight(t *testing.T) {
	d := newDuel(t)
	story := fmt.Sprintf("/g/con/audit/entries/%d/story", d.first)
	desk := d.as(d.game.GM.Token)
	desk.readAt(fmt.Sprint("/g/con/entries/", d.first), story)
	desk.read(fmt.Sprint("/entries/", d.first), story)
	desk.wantWords(story, append([]string{"Sal: health 6 of 7"}, duelInWords...)...)
	desk.wantWords(fmt.Sprint(story, "?as_of=", d.dispute), "Joey: health 3 of 5", "!As ruled")
	desk.Want(desk.Send("/g/con/audit/entries/1/story", nil), http.StatusNotFound, "There is no contest")

	caller, err := d.server.Engine.Enter(t.Context(), d.game.GM.Token, "con")
	if err != nil {
		t.Fatal(err)
	}
	var file strings.Builder
	if err := caller.Export(t.Context(), &file); err != nil {
		t.Fatal(err)
	}
	reader{pagetest.NewBrowser(t, serveFile(t, file.String())), t}.wantWords(story, duelInWords...)
}

func TestAPlayerReadsOnlyTheirOwnHealthInAStory(t *testing.T) {
	d := newDuel(t)
	entry := fmt.Sprint("/g/con/entries/", d.first)
	phone := d.as(d.joey.Token)
	phone.readAt(entry, entry+"/story")
	phone.wantWords(entry+"/story", append([]string{"!Sal: health", "!/7<"}, duelInWords...)...)

	stranger := d.as(d.game.Cast("Kim", 1, 1, 1, 1).Token)
	stranger.Want(stranger.Send(entry+"/story", nil), http.StatusNotFound, "There is no contest")
}

func TestASharedPhoneHasNoStory(t *testing.T) {
	d := newDuel(t)
	phone := d.as(d.game.Cast("Kim", 1, 1, 1, 1).Token)
	contest := d.hit("kim", "sal", sop.Fists)
	phone.readAt(fmt.Sprint("/g/con/entries/", contest, "/story"), "Time runs down")
	phone.Want(phone.Send("/g/con/challenges", url.Values{"badge": {"2"}, "together": {"on"}, "actor.move": {"punch"}}), http.StatusSeeOther, "")
	phone.readAt(fmt.Sprint("/g/con/entries/", contest, "/story"), "!Time runs down", "!Kim")
}

func TestTheStoryOfChosenCharactersAndHours(t *testing.T) {
	d := newDuel(t)
	d.brawl(61)
	desk := d.as(d.game.GM.Token)
	desk.read("/characters/joey", "/audit/story?character=joey")
	desk.read("/entries?character=sal&from=2026-10-30T22:00", "/audit/story?character=sal&amp;from=2026-10-30T22%3A00")
	desk.read("/story", "Whose story?")
	desk.wantWords("/g/con/audit/story?character=joey&character=rex&character=", "The story of Joey, Rex", "A bandage", "against Rex.", "!Corwin against The Purser")
	desk.wantWords("/g/con/audit/story?character=joey&to=2000-01-01T00:00", "Nothing happened")
	desk.wantWords("/g/con/audit/story?from=2000-01-01T00:00", "part 1 of 2", "A bandage", "part=2")
	desk.wantWords("/g/con/audit/story?from=2000-01-01T00:00&part=2", "part 2 of 2", "!A bandage", "!The story goes on")
	desk.Want(desk.Send("/g/con/audit/story?character=nobody", nil), http.StatusUnprocessableEntity, "no character")
}

func TestEntriesAreFoundByTheirWords(t *testing.T) {
	d := newDuel(t)
	desk := d.as(d.game.GM.Token)
	for _, list := range []string{"/g/con/entries", "/g/con/audit/entries"} {
		desk.readAt(list+"?q=BANDAGE+joey", "A bandage", "!Typed twice", `type="search"`)
		desk.readAt(list+"?q=bandage+twice", "No entr", "!A bandage")
	}
}

func (d duel) flipFight() (last events.Seq) {
	g := d.server.Game("noir", events.Flip)
	for _, name := range []string{"Vera", "Max", "Lou"} {
		g.CastFlip(name, flip.Traits{"Sly": 3})
	}
	for _, sides := range [][2]string{{"vera", "max"}, {"lou", "vera"}, {"vera", "max"}} {
		last = g.Send(decide.Contest{
			Actor: decide.Side{Character: sides[0]}, Opponent: &decide.Opponent{Side: decide.Side{Character: sides[1]}}, Winner: rules.Actor, Reason: "Agreed",
		})
	}
	return last
}

func TestAFlipStoryShowsWhoWon(t *testing.T) {
	d := newDuel(t)
	story := fmt.Sprint("/g/noir/audit/entries/", d.flipFight(), "/story")
	d.as(pagetest.AdminToken).wantWords(story, "Vera wins.", "Lou wins.", "#trophy", "!health", `!class="band"`)
}

func TestAStoryFitsAPhoneAndPrints(t *testing.T) {
	d := newDuel(t)
	venue := browsertest.Open(t, d.server.URL)
	brawl, noir := d.brawl(20), d.flipFight()

	phone := venue.Phone()
	phone.LogIn(d.joey.Token)
	phone.Visit(fmt.Sprint("/g/con/entries/", d.first))
	phone.Tap("The story of this fight")
	phone.See("Time runs down the page")
	phone.Look("story-player")

	laptop := venue.Laptop()
	laptop.LogIn(pagetest.AdminToken)
	laptop.Visit(fmt.Sprint("/g/con/audit/entries/", d.first, "/story"))
	laptop.Look("story-duel")
	laptop.Print("story-duel", 1)
	laptop.Tap("Choose other characters and hours")
	laptop.See("The story of Joey, Sal")
	laptop.Look("story-chosen")
	laptop.Visit(fmt.Sprint("/g/con/audit/entries/", brawl, "/story"))
	laptop.Look("story-brawl")
	laptop.Print("story-brawl", 2)
	laptop.Visit(fmt.Sprint("/g/noir/audit/entries/", noir, "/story"))
	laptop.Look("story-flip")

	laptop.Visit("/g/con/audit/entries")
	laptop.Fill("With the words", "bandage")
	laptop.Tap("Filter")
	laptop.SeeNo("Corwin wins")
	laptop.Look("story-search")
	if address := laptop.Address(); strings.Contains(address, "bandage") {
		t.Errorf("the history keeps the words of a search: %s", address)
	}
	laptop.Visit("/g/con/entries?q=bandage")
	laptop.Look("story-search-gm")
}

func TestALanesHeadingKeepsItsWordsWholeOnAPhone(t *testing.T) {
	t.Parallel()
	server := pagetest.Serve(t, auditor.Section)
	g := server.Game("con", events.SOP)
	purser := g.Cast("The Purser", 2, 2, 9, 0).Character
	var fight events.Seq
	for _, name := range []string{"Zoë d’Arc", "A Stowaway", "Mephistopheles"} {
		fight = g.Send(decide.Contest{
			Actor:    decide.Side{Character: purser, Attribute: sop.Psyche},
			Opponent: &decide.Opponent{Side: decide.Side{Character: g.Cast(name, 2, 2, 9, 0).Character, Attribute: sop.Psyche}},
			Cards:    [][]decide.CardText{{"KS", "2H"}},
		})
	}
	d := browsertest.Open(t, server.URL).Phone()
	d.LogIn(g.GM.Token)
	d.Visit(fmt.Sprintf("/g/con/audit/entries/%d/story", fight))
	d.Look("story-long-names")
	const lines = `[...document.querySelectorAll(".names > div > b")].map(b => Math.round(b.clientHeight / parseFloat(getComputedStyle(b).lineHeight)) - b.textContent.split(" ").length)`
	if extra := browsertest.Eval[[]int](d, lines); len(extra) != 4 || slices.Max(extra) > 0 {
		t.Errorf("the headings have %v more lines than words", extra)
	}
}
