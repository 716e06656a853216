package server_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"larpledger/ops/testkit"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
)

// A request is one row of [BenchmarkGrowth]. With a body it is a POST.
type request struct{ role, path, body string }

// door says whether r goes to the API or to the pages.
func (r request) door() string {
	if strings.HasPrefix(r.path, "/") {
		return "api"
	}
	return "page"
}

// prepare returns the work of answering r.
func (c *convention) prepare(b *testing.B, r request) work {
	b.Helper()
	c.turn++
	sent := c.build(b, r)
	return func() int {
		answer := c.serve(sent)
		if answer.Code != http.StatusOK && answer.Code != http.StatusCreated {
			b.Fatalf("%s answered %d: %.500q", sent.URL, answer.Code, answer.Body)
		}
		return answer.Body.Len()
	}
}

// serve hands a request straight to the server's handler.
func (c *convention) serve(sent *http.Request) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	c.server.Running().Handler.ServeHTTP(answer, sent)
	return answer
}

// build returns r as it comes from the laptop. A form is sent as the pages' script sends it, so its answer has the next page.
func (c *convention) build(b *testing.B, r request) *http.Request {
	b.Helper()
	actor, opponent := c.pair()
	token := map[string]testkit.Client{"player": c.players[0], "actor": c.players[actor], "opponent": c.players[opponent], "gm": c.GM, "auditor": c.auditor}[r.role].Token
	method, root, header := http.MethodGet, "/g/con/", http.Header{"Accept-Encoding": {"gzip"}}
	if r.body != "" {
		method = http.MethodPost
	}
	if r.door() == "api" {
		root = "/api/v1/games/con"
		header.Set("Authorization", "Bearer "+token)
	} else {
		header.Set("Cookie", pagetest.Cookie(b, c.server.URL, token))
	}
	if r.door() == "page" && r.body != "" {
		header.Set("Content-Type", "application/x-www-form-urlencoded")
		header.Set("Larp-Script", "1")
		header.Set("Larp-At", root)
	}
	sent := httptest.NewRequest(method, c.server.URL+root+c.fill(b, r.path), strings.NewReader(c.fill(b, r.body)))
	sent.Header, sent.RemoteAddr = header, "127.0.0.1:1"
	return sent
}

// fill replaces each $name in text.
func (c *convention) fill(b *testing.B, text string) string {
	b.Helper()
	return os.Expand(text, func(name string) string { return c.blank(b, name) })
}

// The first characters are the brawl's fighters.
const fighters = 10

// pair returns this turn's two characters. They change, so that no player meets a limit.
func (c *convention) pair() (actor, opponent int) {
	actor = fighters + 2*c.turn%(usualCast-fighters)
	return actor, actor + 1
}

// blank returns what $name stands for in a request. It first makes any entry that the request needs.
func (c *convention) blank(b *testing.B, name string) string {
	b.Helper()
	actor, opponent := c.pair()
	switch name {
	case "TURN":
		return strconv.Itoa(c.turn)
	case "ACTOR":
		return fmt.Sprint("c", actor)
	case "OPPONENT":
		return fmt.Sprint("c", opponent)
	case "OPPONENT_BADGE":
		return strconv.Itoa(opponent + 1)
	case "JUST_NOW":
		return c.server.Now().Add(-5 * time.Minute).Format(time.RFC3339)
	case "HOURS_AGO":
		return c.server.Now().Add(-3 * time.Hour).Format(time.RFC3339)
	case "FIGHT": // the first that the player began
		return fmt.Sprint(c.fights[slices.IndexFunc(c.fights, func(f fight) bool { return f.actor == 0 })].id)
	case "NOTE":
		return fmt.Sprint(c.GM.Post("/calls", `{"text": "A note"}`).ID())
	case "GMS_CONTEST":
		return fmt.Sprint(c.fight(actor, opponent, true).id)
	case "LATE_FIGHT":
		return fmt.Sprint(c.players[actor].Do(http.MethodPost, "/contests", c.fill(b, lateFight)).ID())
	case "CONTESTS": // with no weapons, so that nobody falls
		return list(fighters, ",", func(i int) string {
			return fmt.Sprintf(`{"actor": {"character": "c%d", "attribute": "strength"}, "opponent": {"character": "c%d", "attribute": "strength"}}`, i, i^1)
		})
	case "ORDERS":
		return list(fighters, "&", func(i int) string {
			return fmt.Sprintf("c%d.attribute=strength&c%[1]d.weapon=none&c%[1]d.target=c%d", i, i^1)
		})
	case "BOARD":
		if c.board == "" {
			start := c.build(b, request{"gm", "record/brawl", "A.to=1+3+5+7+9&B.to=2+4+6+8+10"})
			start.Header.Del("Larp-Script") // so that the answer is a redirect
			c.board = strings.TrimPrefix(c.serve(start).Header().Get("Location"), "/g/con/")
		}
		return c.board
	case "ROSTER": // gives 100 characters a new briefing and new groups
		return "Id,Name,Groups,Briefing\n" + list(100, "\n", func(i int) string {
			return fmt.Sprintf("c%d,Character %[1]d,Crew %d; Watch %d,%s", i, i%12, c.turn, strings.Repeat(fmt.Sprintf("You owe %d crowns. ", c.turn), 100))
		})
	case "ROSTER_IN_FORM":
		return base64.RawURLEncoding.EncodeToString([]byte(c.blank(b, "ROSTER")))
	case "RULINGS":
		rulings := testkit.Items[view.Header](c.GM.Get("/rulings?limit=200"))
		return list(len(rulings), ",", func(i int) string { return fmt.Sprint(rulings[i].ID) })
	case "RULINGS_IN_FORM":
		return strings.ReplaceAll(c.blank(b, "RULINGS"), ",", "+")
	}
	b.Fatalf("there is no blank $%s", name)
	return ""
}

func list(length int, separator string, item func(int) string) string {
	items := make([]string, length)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, separator)
}
