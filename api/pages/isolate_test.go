package pages_test

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/auditor"
	"larpledger/api/pages/gm"
	"larpledger/api/pages/player"
	"larpledger/api/pages/printing"
	"larpledger/api/venue"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/rules/sop"
)

var (
	link      = regexp.MustCompile(`<a [^>]*href="(/g/con/[^"?#]*)"[^>]*>`)
	tag       = regexp.MustCompile(`(?s)<textarea.*?</textarea>|<[^>]*>`)
	sentBack  = regexp.MustCompile(`(?s)<textarea.*?</textarea>|\s(value|href|action|name|id)="[^"]*"`)
	isolate   = regexp.MustCompile("\u2068[^\u2066-\u2069\u202e\n]*\u2069")
	reorderer = regexp.MustCompile(`.{0,40}[\p{Arabic}\p{Hebrew}\x{2066}-\x{2069}\x{202e}].{0,40}`)
	twoNames  = regexp.MustCompile(`\p{Arabic}.*\p{Hebrew}|\p{Hebrew}.*\p{Arabic}`)
)

// wantIsolated fails for typed words that are bare, or that share an isolate with another's.
func wantIsolated(t *testing.T, where, page string) {
	t.Helper()
	page = html.UnescapeString(page)
	shown := tag.ReplaceAllString(page, "\n")
	for _, bare := range reorderer.FindAllString(isolate.ReplaceAllString(shown, "…"), 3) {
		t.Errorf("%s leaves typed words bare: %q", where, bare)
	}
	for _, run := range isolate.FindAllString(shown, -1) {
		if twoNames.MatchString(run) {
			t.Errorf("%s isolates a whole sentence, and not its names: %q", where, run)
		}
	}
	for _, value := range sentBack.FindAllString(page, -1) {
		if strings.Contains(value, "\u2068") {
			t.Errorf("%s has changed what a form sends: %q", where, value)
		}
	}
}

func TestEveryPageIsolatesWhatWasTyped(t *testing.T) {
	here := venue.Here{Public: "http://192.168.8.20:8080", Own: func() []string { return nil }}
	server := pagetest.Serve(t, player.Section, gm.Section, auditor.Section, printing.Section(here))
	game := server.Game("con", events.SOP)
	layla, david := game.Cast("ليلى", 1, 2, 2, 0), game.Cast("דוד\u2069\u202e", 1, 2, 2, 0)
	ruth := game.Login(decide.AddStaff{Name: "רות", Role: events.GM})
	fight := gametest.Beats(layla.Character, david.Character)
	fight.Actor.Action = "أضربك!"
	contest := game.SendAs(ruth.Token, fight)
	for _, command := range []decide.Command{
		decide.IssuePower{Character: layla.Character, PowerCard: decide.PowerCard{Name: "ضباب", Color: sop.Red, Text: "لا\nأحد"}},
		decide.EditCharacter{Character: david.Character, Casting: decide.Casting{Notes: new("סוד"), Player: new("משה")}},
		decide.Damage{Character: david.Character, Amount: new(1), Cause: "מלכודת"},
		decide.RaiseDispute{Character: layla.Character, Against: david.Character, Target: contest, Question: "لماذا؟", Flip: true},
		decide.Rule{Kind: events.Uphold, Target: contest, Reason: "כך", Note: "פתק"},
		decide.Tick{},
	} {
		game.SendAs(ruth.Token, command)
	}
	game.SendAs(david.Token, gametest.Punch(david.Character, layla.Character))

	for _, token := range []string{layla.Token, ruth.Token} {
		browser := pagetest.NewBrowser(t, server.URL, token)
		queue, seen, named := []string{"/g/con/"}, map[string]bool{"/g/con/": true}, 0
		for ; len(queue) > 0; queue = queue[1:] {
			page := browser.Send(queue[0], nil)
			wantIsolated(t, queue[0], page.Body)
			named += strings.Count(page.Body, "\u2068דוד\u2069")
			for _, m := range link.FindAllStringSubmatch(page.Body, -1) {
				if !seen[m[1]] && !strings.Contains(m[0], " download") {
					queue, seen[m[1]] = append(queue, m[1]), true
				}
			}
		}
		if len(seen) < 10 || named == 0 {
			t.Errorf("%d pages were reached, which name David %d times", len(seen), named)
		}
	}

	desk := pagetest.NewBrowser(t, server.URL, ruth.Token)
	notice := desk.Send("/g/con/game/pause", url.Values{}, "Larp-Script", "1")
	desk.Want(notice, http.StatusOK, "\u2068רות\u2069 paused the game")
}
