package player_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

func (s scene) sheet(id string) view.Sheet {
	s.t.Helper()
	return pagetest.Read(s.Game, func(v view.Viewer) (view.Sheet, error) { return v.Sheet(id) })
}

func (s scene) issue(character string, card decide.PowerCard) events.Seq {
	s.t.Helper()
	return s.Send(decide.IssuePower{Character: character, PowerCard: card})
}

func TestLoginsShareOneInbox(t *testing.T) {
	s := newScene(t, events.SOP)
	guard, cook, joey := s.Cast("Guard", 1, 2, 2, 0), s.Cast("Cook", 0, 2, 2, 1), s.Cast("Joey", 0, 3, 2, 0)
	phone := s.phone()

	phone.Visit("/login#" + guard.Token + "X")
	phone.See("That login is not valid")
	if address := phone.Address(); address != "/login" {
		t.Errorf("the address bar keeps %s", address)
	}

	// A badge logs nobody in, but the scan is not wasted.
	phone.Visit("/g/con/badge/3")
	phone.See("Take your seat")
	phone.Look("login")
	phone.Fill("Login code", "1-AAA-AAA")
	phone.Press(kb.Enter)
	phone.See("That code is not right")
	phone.Fill("Login code", strings.ToLower(guard.Code))
	phone.Press(kb.Enter)
	phone.See("Guard’s opponent Joey")

	phone.LogIn(cook.Token)
	if kept := browsertest.Eval[string](phone, "location.href + document.cookie + JSON.stringify(localStorage)"); strings.Contains(kept, cook.Token) {
		t.Errorf("a script can still read the token: %s", kept)
	}
	phone.Fill("Their badge", "3")
	phone.Press(kb.Enter) // must not punch

	s.SendAs(joey.Token, decide.Contest{
		Actor: decide.Side{Attribute: sop.Strength, Weapon: sop.Fists}, Opponent: &decide.Opponent{Side: decide.Side{Character: "guard"}},
	})
	phone.See("Joey challenges Guard")
	phone.Tap("Playing as")
	phone.Look("switch")
	phone.Press(kb.Escape)
	phone.Tap("challenges Guard > Knife")
	s.seeResult(1, phone)
	phone.See("Playing as Guard")

	phone.Tap("Playing as")
	phone.Tap("Cook")
	phone.Wait(`document.querySelector("h1").innerText === "Cook"`)
	phone.Reload()
	phone.See("Playing as Cook")

	phone.Tap("Playing as")
	phone.Tap("Log out")
	phone.See("To come back")
	phone.Look("logout")
	phone.Tap("Log out Cook")
	phone.See("Playing as Guard")
	phone.Visit("/g/con/entries/999")
	phone.See("There is no entry 999")
	phone.Look("missing")
}

func TestPowerCards(t *testing.T) {
	s := newScene(t, events.SOP)
	vesper, sal := s.phone(s.Cast("Vesper", 1, 1, 1, 2)), s.phone(s.Cast("Sal", 2, 1, 2, 0))
	vesper.Tap("Cards")
	vesper.See("You hold none")
	vesper.Look("no-cards")
	s.issue("vesper", decide.PowerCard{Name: "Cloak of Night", Color: sop.Red, Text: "You cannot be seen.\nOthers must act as if you were not there.", Wins: true, Conceals: true})
	s.issue("vesper", decide.PowerCard{Name: "Healing Hands", Color: sop.White, Text: "Lay on hands for a minute.", Heals: 1})
	vesper.See("Healing Hands", "red card", "white card")
	vesper.Look("cards")

	vesper.Visit("/g/con/badge/2")
	vesper.Tap("With a power card")
	vesper.Tap("Cloak of Night")
	vesper.Fill("Act as", "Someone unseen")
	vesper.Tap("Something else")
	vesper.Fill("What you do", "I throw a vase")
	vesper.Fill("Damage", "2")
	vesper.Look("own-move")
	vesper.Tap("Send")
	vesper.See("Waiting for Sal")
	sal.See("Someone unseen challenges you", "I throw a vase", "Cloak of Night", "2 damage")
	sal.Tap("challenges you > Sword")
	sal.See("Someone unseen wins", "The power card decides it", "wounded")
	sal.Look("unseen")
	contest := s.contest(1)
	for _, page := range []string{"", "history", "history/download", fmt.Sprint("entries/", contest.ID), fmt.Sprint("entries/", contest.ID, "/case")} {
		if body := fetch(sal, page); !strings.Contains(body, "Someone unseen") || strings.Contains(strings.ToLower(body), "vesper") {
			t.Errorf("the page %q lacks the label, or tells who is behind it", page)
		}
	}

	vesper.Visit("/g/con/badge/2")
	vesper.Tap("Heal them with")
	vesper.Tap("Heal them by 1")
	sal.See("Vesper healed Sal by 1")
	if damage := s.sheet("sal").Damage; damage != 1 {
		t.Errorf("Sal has %d damage, want 1", damage)
	}

	vesper.Tap("Cards")
	vesper.Tap("You cannot be seen")
	vesper.Fill("Badges of those", "2, 9")
	vesper.Tap("I used this card")
	vesper.See("Nobody wears badge 9")
	vesper.Look("card")
	vesper.Fill("Badges of those", "2")
	vesper.Tap("I used this card")
	sal.See("Vesper showed the red card “Cloak of Night” to Sal")

	sal.Tap("History")
	sal.See("The download is signed")
	sal.Look("history")
	var record view.Record
	if err := json.Unmarshal([]byte(fetch(sal, "history/download")), &record); err != nil || *record.History[0].Receipt != *contest.Receipt {
		t.Errorf("the download lacks the contest's receipt: %v", err)
	}
}

func TestAClosedGameOffersAReceiptAndNoPlay(t *testing.T) {
	s := newScene(t, events.SOP)
	sal, joey := s.phone(s.Cast("Sal", 1, 2, 2, 0)), s.phone(s.Cast("Joey", 0, 3, 2, 0))
	sal.Visit("/g/con/badge/2")
	sal.Tap("Dodge")
	joey.Tap("challenges you > Dodge")
	entry := fmt.Sprint("entries/", s.seeResult(1, sal, joey).ID)
	offers := map[string][]string{
		"":        {"Punch", `value="resting"`, "I was hurt"},
		"badge/2": {"Punch", "On one phone"},
		entry:     {"Another round", "A different action", "flip a coin"},
	}
	wantOffers := func(want bool) {
		t.Helper()
		for page, labels := range offers {
			body := fetch(sal, page)
			for _, label := range labels {
				if got := strings.Contains(body, label); got != want {
					t.Errorf("the page %q offers %q: %t, want %t", page, label, got, want)
				}
			}
		}
	}
	wantOffers(true)
	s.SendAs(pagetest.AdminToken, decide.Close{})
	wantOffers(false)

	sal.Visit("/g/con/")
	sal.See("The game is over", "Download your history")
	sal.Look("closed")
	head := pagetest.Read(s.Game, func(v view.Viewer) (events.Receipt, error) { return v.Game().Head, nil })
	if file := fetch(sal, "history/download"); !strings.HasPrefix(file, "{\n  \"receipt\": \""+head.String()) {
		t.Errorf("the download does not start with the receipt %s: %.120s", head, file)
	}
}

func fetch(phone *browsertest.Device, page string) string {
	return browsertest.Eval[string](phone, `fetch("/g/con/`+page+`").then((answer) => answer.text())`)
}

func TestMarkupIsShownAsTyped(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)></script>"'&amp;{{.}}`
	name := markup + strings.Repeat("W", 60)
	s := newScene(t, events.SOP)
	s.Send(decide.ChangeSettings{Settings: decide.Settings{Name: &name}})
	login, other := s.Cast(name, 1, 40, 40, 0), s.Cast(name, 1, 1, 1, 0)
	s.Login(decide.CreateCharacter{Casting: decide.Casting{Name: new("The Butler"), Unlisted: new(true)}})
	card := s.issue(login.Character, decide.PowerCard{Name: name, Color: sop.Red, Text: name, Heals: 1})
	side := decide.Side{Character: login.Character, Action: name, Attribute: sop.Psyche, Power: card}
	contest := s.Send(decide.Contest{Actor: side, Opponent: &decide.Opponent{Side: decide.Side{Character: other.Character, Attribute: sop.Psyche}}})
	dispute := s.SendAs(login.Token, decide.RaiseDispute{Question: name, Target: contest, Flip: true})
	ruling := s.Send(decide.Rule{Kind: events.Uphold, Target: contest, Dispute: dispute, Reason: name})
	s.SendAs(other.Token, decide.Contest{
		Actor: decide.Side{Action: name, Attribute: sop.Psyche}, Opponent: &decide.Opponent{Side: decide.Side{Character: login.Character}},
	})

	phone := s.phone(login)
	for i, page := range []string{
		"", "cards", fmt.Sprint("cards/", card), "cast", "badge/2", "history", "history?rulings=yes", "disputes",
		fmt.Sprint("entries/", contest), fmt.Sprint("entries/", contest, "/case"), fmt.Sprint("entries/", dispute), fmt.Sprint("entries/", ruling),
		"together",
	} {
		if page == "together" {
			post(phone, fmt.Sprintf("challenges/%d/share", contest))
		}
		phone.Visit("/g/con/" + page)
		phone.Look(fmt.Sprint("markup-", i))
		own := browsertest.Eval[string](phone, `[...document.querySelectorAll("main > :not(#inbox)")].map((part) => part.textContent).join()`)
		if !strings.Contains(own, name) || browsertest.Eval[bool](phone, `document.querySelector("img") !== null`) {
			t.Errorf("the page %q does not show the name as typed", page)
		}
		if strings.Contains(own, "Butler") {
			t.Errorf("the page %q shows an unlisted character", page)
		}
	}
}
