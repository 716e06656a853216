package offers

import (
	"bytes"
	"io"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/net/html"

	"larpledger/api/server"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/madeup"
	"larpledger/projections"
	"larpledger/projections/view"
)

// A linguist is a browser that asks for the made-up language, and reports any English in what it gets.
type linguist struct {
	t        *testing.T
	reported map[string]bool
	refusals int
	next     string // where the answer to the last form leads
}

func (l *linguist) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Accept-Language", madeup.Code)
	request.Header.Set("Larp-Script", "1")
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	var shown []string
	var parts struct {
		Next  string `json:"next"`  // of a form's answer
		Field string `json:"field"` // of the API's refusal
	}
	if strings.Contains(response.Header.Get("Content-Type"), "json") {
		_ = json.Unmarshal(body, &parts) // other answers have neither
		shown = sentencesIn(string(body))
	} else if page, err := html.Parse(bytes.NewReader(body)); err == nil && response.Header.Get("Location") == "" {
		shown = shownOn(page)
	}
	if l.next = parts.Next; response.StatusCode >= http.StatusBadRequest {
		l.refusals++
		for i, words := range shown {
			shown[i] = apiWords.ReplaceAllString(strings.TrimPrefix(words, parts.Field), "")
		}
	}
	l.check(request.Method+" "+request.URL.RequestURI(), shown)
	return response, nil
}

var digits = regexp.MustCompile(`\d+`)

func (l *linguist) check(where string, shown []string) {
	for _, words := range shown {
		if kind := digits.ReplaceAllString(words, "0"); hasEnglish(words) && !l.reported[kind] {
			l.reported[kind] = true
			l.t.Errorf("%s has English in %q", where, words)
		}
	}
}

// polyglot returns a crawler of a game in the made-up language, whose browser is a linguist.
func polyglot(t *testing.T, rules projections.Ruleset, state state, reader string) (*crawler, *linguist) {
	t.Helper()
	languages := madeup.Languages(t, 0)
	build := func() *scene { return newScene(t, rules, state, func(c *server.Config) { c.Languages = languages }) }
	c, l := &crawler{t: t, build: build, tokens: readers[reader], shared: reader == sharedPhone}, &linguist{t: t, reported: map[string]bool{}}
	c.reset()
	c.client.Transport = l
	return c, l
}

// everyOffer crawls the pages, and returns their offers.
func (c *crawler) everyOffer() (all []offer) {
	pages := map[string][]offer{}
	for _, f := range c.crawl() {
		if pages[f.address] == nil {
			pages[f.address] = offersOn(c.get(f.address).page, f.address, c.fill)
		}
		if i := slices.IndexFunc(pages[f.address], func(o offer) bool { return o.String() == f.offer }); i >= 0 {
			all = append(all, pages[f.address][i])
		}
	}
	return all
}

// spoiled returns an offer in many ways that may be refused: with each field left empty, and with nonsense in each.
func spoiled(o offer) (all []offer) {
	for _, name := range slices.Sorted(maps.Keys(o.fields)) {
		for _, value := range []string{"", "-7", "99999", strings.Repeat("?", 4001)} {
			bad := o
			bad.fields = maps.Clone(o.fields)
			bad.fields.Set(name, value)
			all = append(all, bad)
		}
	}
	return all
}

func (l *linguist) sendAll(c *crawler, offers []offer) {
	for _, o := range offers {
		c.server.Advance(100 * time.Millisecond) // a player's commands are limited by the second
		if c.send(o); l.next != "" {
			c.get(l.next)
		}
	}
}

func TestAPlayerMeetsNoEnglishInAnotherLanguage(t *testing.T) {
	for _, rules := range projections.Rulesets() {
		for _, reader := range []string{"player", sharedPhone} {
			for _, state := range append(slices.Clip(states), everything) {
				if state.needsHealth && !rules.Health || testing.Short() && state.name != everything.name {
					continue
				}
				t.Run(rules.Name+"/"+state.name+"/"+reader, func(t *testing.T) {
					t.Parallel()
					c, l := polyglot(t, rules, state, reader)
					offers := c.everyOffer()
					if state.name == "open" {
						for _, o := range slices.CompactFunc(slices.Clone(offers), func(a, b offer) bool { return a.action == b.action }) {
							l.sendAll(c, spoiled(o))
						}
					}
					if !testing.Short() {
						l.sendAll(c, offers)
					}
					l.sendAll(c, staleOffers)
					for _, path := range []string{"/login", "/logout", "/nothing", home + "entries/9999", home + "badge/99", home + "code/X", home + "print", home + "history/download"} {
						c.get(path)
					}
					if l.refusals == 0 {
						t.Error("nothing was refused")
					}
				})
			}
		}
	}
}

// staleOffers are forms that were filled in before the game or the character got into its present state.
var staleOffers = []offer{
	{action: home + "challenges", fields: url.Values{"badge": {"2"}, "actor.move": {"own"}}},
	{action: home + "me/damage", fields: url.Values{"amount": {"1"}}},
	{action: home + "me/care", fields: url.Values{"care": {"resting"}}},
	{action: home + "disputes", fields: url.Values{"question": {freshWords}}},
	{action: home + "calls", fields: url.Values{"place": {freshWords}}},
	{action: home + "take-back", fields: url.Values{"code": {"?"}}},
	{action: "/login", fields: url.Values{"code": {"?"}}},
	{action: "/login", fields: url.Values{"code": {"1-AAA-AAA"}}},
	{action: "/login", fields: url.Values{"token": {"?"}}},
}

func TestTheAPITellsAPlayerEverythingInTheirLanguage(t *testing.T) {
	for _, rules := range projections.Rulesets() {
		t.Run(rules.Name, func(t *testing.T) {
			t.Parallel()
			c, l := polyglot(t, rules, everything, "player")
			ask := func(method, path, body string) {
				request, err := http.NewRequestWithContext(t.Context(), method, c.joey.URL+path, strings.NewReader(body))
				if err != nil {
					t.Fatal(err)
				}
				request.Header.Set("Authorization", "Bearer "+c.joey.Token)
				response, err := l.RoundTrip(request)
				if err != nil {
					t.Fatal(err)
				}
				response.Body.Close()
			}
			unseen := view.Kinds()
			for _, e := range testkit.Items[view.Entry](c.joey.Get("/entries?limit=1000")) {
				unseen = slices.DeleteFunc(unseen, func(kind view.Kind) bool { return kind == e.Kind })
				ask(http.MethodGet, "/entries/"+strconv.Itoa(int(e.ID))+"/case", "")
			}
			if rules.Health && !slices.Equal(unseen, []view.Kind{view.KindObstacle}) { // only staff see an obstacle being made
				t.Errorf("Joey has seen no %v", unseen)
			}
			for path := range strings.FieldsSeq(`/characters /characters/joey/outlook /characters/joey/history?limit=1000 /characters/joey/record /characters/sal/history
				/contests /contests/1 /disputes /rulings /findings /calls /story?character=joey /review /fairness`) {
				ask(http.MethodGet, path, "")
			}
			for _, path := range []string{"/contests", "/damage", "/healing", "/power-uses", "/disputes", "/calls", "/confirmations", "/pins/cross-off"} {
				ask(http.MethodPost, path, "{}")
				ask(http.MethodPost, path, "[]")
			}
			must(c.Admin.Post("/close", ""))
			must(c.Admin.Post("/publish", ""))
			ask(http.MethodGet, "/fairness", "")
			c.get(home + "fairness")
		})
	}
}

func TestWhatIsPrintedForPlayersIsInTheGamesLanguageAndStaffsPagesAreNot(t *testing.T) {
	for _, rules := range projections.Rulesets() {
		t.Run(rules.Name, func(t *testing.T) {
			t.Parallel()
			c, l := polyglot(t, rules, everything, "GM")
			c.client.Transport = asking(madeup.Code)
			must(c.GM.Post("/settings", `{"language": %q}`, madeup.Code))
			c.send(offer{action: home + "print/address", fields: url.Values{"address": {"192.168.8.20:8080"}}})
			c.send(offer{action: home + "setup/wifi", fields: url.Values{"wifi_name": {"Words"}, "wifi_password": {"Words Words"}}})
			printouts := []answer{c.send(offer{action: home + "print/logins"}), c.send(offer{action: home + "print/slips", fields: url.Values{"pages": {"1"}}})}
			for name := range strings.FieldsSeq("badges sheets obstacles poster rules") {
				printouts = append(printouts, c.get(home+"print/"+name))
			}
			if rules.Powers {
				printouts = append(printouts, c.get(home+"print/cards"))
			}
			for _, printout := range printouts {
				papers := slices.Collect(elements(printout.page, "article"))
				for _, paper := range papers {
					l.check(printout.url.Path, slices.DeleteFunc(shownOn(paper), func(words string) bool { return words == "Just this card" }))
				}
				if papers == nil {
					t.Errorf("%s has no paper", printout.url.Path)
				}
			}
			for path := range strings.FieldsSeq("entries characters/joey print print/status audit nothing") {
				page := c.get(home + path).page
				for _, words := range shownOn(page) {
					if madeup.IsIn(words) {
						t.Errorf("%s has %q", path, words)
					}
				}
			}
		})
	}
}

// asking is a browser that asks for a language.
type asking string

func (language asking) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Accept-Language", string(language))
	return http.DefaultTransport.RoundTrip(request)
}

func TestLanguageIsNoPartOfARepeatedCommand(t *testing.T) {
	c, _ := polyglot(t, projections.Rulesets()[0], states[0], "player")
	const body = `{"question": "Words"}`
	first := must(c.joey.WithKey("once").Post("/disputes", body))
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, c.joey.URL+"/disputes", strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+c.joey.Token)
	request.Header.Set("Idempotency-Key", "once")
	response, err := asking(madeup.Code).RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var again view.Dispute
	if err := json.UnmarshalRead(response.Body, &again); err != nil || again.ID != first.ID() || !madeup.IsIn(again.Text.String()) || madeup.IsIn(first.Body) {
		t.Errorf("the first answer is %s, and the second is %+v: %v", first.Body, again, err)
	}
}
