package player_test

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/api/pages/gm"
	"larpledger/api/pages/player"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// A search is an opponent who holds a shared phone. They follow every link, and send every form with
// each of its buttons, except the form that takes the phone back.
type search struct {
	t       *testing.T
	server  *pagetest.Server
	phone   pagetest.Browser
	typed   map[string]string // what to type in an empty field, by its name
	secrets []string          // in lower case
	done    map[string]bool   // the addresses and the forms
}

var digits = regexp.MustCompile(`\d`)

func attributeOf(n *html.Node, name string) (value string, has bool) {
	i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name })
	if i < 0 {
		return "", false
	}
	return n.Attr[i].Val, true
}

// read looks for secrets in an answer, with its headers, and goes on to all that the answer leads to.
func (s *search) read(from string, answer pagetest.Answer) {
	all := strings.ToLower(fmt.Sprint(answer.Header, answer.Body))
	for _, secret := range s.secrets {
		if at := strings.Index(all, secret); at >= 0 {
			s.t.Errorf("%s tells %q: …%s…", from, secret, all[max(at-80, 0):min(at+80, len(all))])
		}
	}
	if answer.Status >= http.StatusInternalServerError {
		s.t.Errorf("%s is answered %d", from, answer.Status)
	}
	s.visit(answer.Header.Get("Location"))
	page, _ := html.Parse(strings.NewReader(answer.Body)) // any text parses
	for n := range page.Descendants() {
		if link, _ := attributeOf(n, "href"); n.Data == "a" {
			s.visit(link)
		} else if n.Type == html.ElementNode && n.Data == "form" {
			s.send(n)
		}
	}
}

func (s *search) visit(address string) {
	// The search stays in English, because some of the secrets are English words.
	if strings.HasPrefix(address, "/") && !strings.HasPrefix(address, "/language/") && !s.done[address] {
		s.done[address] = true
		s.read(address, s.phone.Send(address, nil))
	}
}

func (s *search) send(form *html.Node) {
	action, _ := attributeOf(form, "action")
	fields, buttons := url.Values{}, []*html.Node{}
	for n := range form.Descendants() {
		name, _ := attributeOf(n, "name")
		value, _ := attributeOf(n, "value")
		if _, checked := attributeOf(n, "checked"); n.Data == "button" {
			buttons = append(buttons, n)
		} else if name != "" && (checked || !fields.Has(name)) {
			fields.Set(name, cmp.Or(value, s.typed[name]))
		}
	}
	for _, button := range buttons {
		name, _ := attributeOf(button, "name")
		value, _ := attributeOf(button, "value")
		other, _ := attributeOf(button, "formaction")
		to, sent := cmp.Or(other, action), maps.Clone(fields)
		sent.Set(name, value)
		// Each round has forms of its own, so the search would never end if it told them apart.
		kind := "POST " + digits.ReplaceAllString(to, "") + " " + name
		if !s.done[kind] && !strings.HasSuffix(to, "/take-back") {
			s.done[kind] = true
			s.server.Skip(time.Second) // a player's commands are limited by the second
			s.read(kind, s.phone.Send(to, sent))
		}
	}
}

// everywhere searches from each page that Back, a scan or the address bar could lead to.
func (s *search) everywhere(game *pagetest.Game, ownKey string) {
	s.done = map[string]bool{}
	for _, page := range []string{"together", "", "briefing", "cast", "badge/1", "badge/2", "cards", "history", "history/download", "disputes", "call", "practice", "public-copy", "record", "nowhere"} {
		s.visit("/g/con/" + page)
	}
	for _, address := range []string{"/", "/login", "/logout", "/g/other/"} {
		s.visit(address)
	}
	head := pagetest.Read(game, func(v view.Viewer) (events.Seq, error) { return v.Game().Head.Seq, nil })
	for id := range head + 1 {
		for _, page := range []string{"entries/%d", "entries/%d/case", "cards/%d", "several/%d"} {
			s.visit("/g/con/" + fmt.Sprintf(page, id))
		}
	}
	s.read("a tab of the owner's", s.phone.Send("/g/con/together", nil, "Larp-As", ownKey))
}

func (s *search) wantDone(kinds ...string) {
	s.t.Helper()
	for _, kind := range kinds {
		if !s.done[kind] {
			s.t.Errorf("the search never came to %q", kind)
		}
	}
}

func TestASharedPhoneShowsOnlyWhatBothMayKnow(t *testing.T) {
	for _, label := range []string{"", "A shadow"} {
		t.Run("as "+cmp.Or(label, "herself"), func(t *testing.T) {
			t.Parallel()
			server := pagetest.Serve(t, player.Section, gm.Section)
			game := server.Game("con", events.SOP)
			server.Game("other", events.SOP)
			vesper, sal, cook := game.Cast("Vesper", 1, 98, 65, 0), game.Cast("Sal", 1, 87, 54, 0), game.Cast("Xcook", 1, 9, 9, 0)
			game.Send(decide.IssuePower{Character: "vesper", PowerCard: decide.PowerCard{Name: "Xcloak", Color: sop.White, Conceals: true}})
			card := game.Send(decide.IssuePower{Character: "vesper", PowerCard: decide.PowerCard{Name: "Rage", Color: sop.Red, Uses: new(9)}})
			game.Send(decide.Damage{Character: "vesper", Amount: new(1), Cause: "Xpoison"})
			game.Send(decide.EditCharacter{Character: "vesper", Casting: decide.Casting{Briefing: new("Xbriefing"), Groups: []string{"Xgroup"}}})
			game.SendAs(vesper.Token, decide.MakeCall{Place: "Xcellar"})
			game.SendAs(cook.Token, gametest.Punch("xcook", "vesper"))
			// An earlier fight of the other kind would unmask her, if it showed on the same phone.
			earlier := gametest.Beats("vesper", "sal")
			earlier.Actor.Action, earlier.Actor.As = "Xstab", pages.If(label == "", "Xghost")
			game.Send(earlier)
			server.Skip(time.Hour) // by when its label no longer holds

			s := &search{
				t: t, server: server, phone: pagetest.NewBrowser(t, server.URL, cook.Token, game.GM.Token, vesper.Token),
				typed:   map[string]string{"opponent.pin": sal.PIN, "question": "Why?"},
				secrets: []string{"xbriefing", "xgroup", "xcloak", "xcook", "xpoison", "xcellar", "xstab", "xghost", "xnote", "strength 9", "strength 8", `class="pips`, "uses left", "offline-contents", "own-code\"", "you will type", strings.ToLower(vesper.Code), sal.PIN},
			}
			if label != "" {
				s.secrets = append(s.secrets, "vesper")
			}
			shared := s.phone.Send("/g/con/challenges?as=con.player.vesper", url.Values{
				"badge": {"2"}, "together": {"on"}, "actor.move": {"punch"}, "actor.as": {label}, "actor.power": {fmt.Sprint(card)},
			})
			s.done = map[string]bool{}
			s.visit(shared.Header.Get("Location"))
			s.wantDone("POST /g/con/together ", "POST /g/con/challenges//again ", "POST /g/con/disputes flip")

			// All that can follow a round, and a challenge that names her.
			round := game.Entries(view.KindContest)[2].ID
			s.phone.Want(s.phone.Send(fmt.Sprintf("/g/con/entries/%d/case", round), nil), http.StatusOK, cmp.Or(label, "Vesper")+" wins")
			guess := game.SendAs(sal.Token, decide.RaiseDispute{Target: round, Against: "vesper", Question: "Was it her?"})
			game.Send(decide.Rule{Kind: events.Override, Target: round, Dispute: guess, Winner: rules.Opponent, Reason: "So", Note: "Xnote"})
			game.Send(decide.Rule{Kind: events.Adjust, Character: "vesper", Damage: new(5), Reason: "Xpoison"})
			game.SendAs(sal.Token, gametest.Punch("sal", "vesper"))
			s.typed["cards"], s.typed["their-cards"], s.typed["opponent.card"] = "7", "9", "999"
			s.everywhere(game, "con.player.vesper")

			s.phone.Want(s.phone.Send("/g/con/me/care", url.Values{"care": {"resting"}}), http.StatusForbidden, "Take it back first")
			s.phone.Send("/g/con/take-back", url.Values{"code": {vesper.Code}})
			s.phone.Want(s.phone.Send("/g/con/cards", nil), http.StatusOK, "Xcloak")
		})
	}
}

func TestASharedPhoneListsNobodysTraits(t *testing.T) {
	t.Parallel()
	server := pagetest.Serve(t, player.Section)
	game := server.Game("con", events.Flip)
	zoe, dan := game.CastFlip("Zoë", flip.Traits{"Hacking": 4, "Xvampire": 5}), game.CastFlip("Dan", flip.Traits{"Security": 3, "Xtraitor": 4})
	s := &search{
		t: t, server: server, phone: pagetest.NewBrowser(t, server.URL, zoe.Token), done: map[string]bool{},
		typed: map[string]string{"opponent.pin": dan.PIN, "opponent.trait": "Security", "question": "Why?"}, secrets: []string{"xvampire", "xtraitor", dan.PIN},
	}
	s.read("the switch", s.phone.Send("/g/con/challenges", url.Values{"badge": {"2"}, "together": {"on"}, "actor.move": {"trait:Hacking"}}))
	s.wantDone("POST /g/con/challenges//again ")
	s.typed["opponent.trait"] = "Xtraito"
	s.everywhere(game, "")
}
