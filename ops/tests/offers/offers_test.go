package offers

import (
	"bytes"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"larpledger/ops/testkit"
	"larpledger/projections"
)

const home = "/g/con/"

// sharedPhone is the reader whose phone is shared with Sal.
const sharedPhone = "shared phone"

// readers give the tokens of each browser whose pages are crawled.
var readers = map[string]func(*scene) []string{
	"player":    func(s *scene) []string { return []string{s.joey.Token} },
	sharedPhone: func(s *scene) []string { return []string{s.joey.Token} },
	"GM":        func(s *scene) []string { return []string{testkit.AdminToken, s.GM.Token} },
}

// notCommands are the forms that decide never sees.
var notCommands = []string{home + "me/seen", home + "take-back", home + "print/address", home + "print/printed", home + "setup/wifi", home + "audit/verify"}

// findingsImport is sent like the rest, but is never taken: only `larpledger review` makes its file.
const findingsImport = home + "audit/findings/import"

func TestNoPageOffersWhatWouldBeRefused(t *testing.T) {
	for _, rules := range projections.Rulesets() {
		for _, state := range states {
			for reader, tokens := range readers {
				if state.needsHealth && !rules.Health || testing.Short() && reader == "GM" {
					continue
				}
				t.Run(rules.Name+"/"+state.name+"/"+reader, func(t *testing.T) {
					t.Parallel()
					c := &crawler{t: t, build: func() *scene { return newScene(t, rules, state) }, tokens: tokens, shared: reader == sharedPhone}
					sent := c.sendAll()
					if t.Logf("%d offers were sent", sent); sent == 0 && state.name == "open" {
						t.Error("the crawl found nothing to send")
					}
				})
			}
		}
	}
}

// A crawler is one browser in a scene, which it builds afresh when an offer has used it up.
type crawler struct {
	t      *testing.T
	build  func() *scene
	tokens func(*scene) []string
	shared bool

	*scene
	client *http.Client

	// By a form's action. Some choices contradict each other, but every form must be taken in some way.
	taken   map[string]bool
	unsound map[string]string
}

func (c *crawler) reset() {
	if c.scene != nil {
		c.server.Stop()
	}
	jar, _ := cookiejar.New(nil)
	c.scene, c.client = c.build(), &http.Client{Jar: jar}
	for _, token := range c.tokens(c.scene) {
		c.send(offer{action: "/login", fields: url.Values{"token": {token}}})
	}
	if c.shared {
		c.send(offer{action: home + "challenges", fields: url.Values{"badge": {"2"}, "actor.move": {"own"}, "together": {"on"}}})
	}
}

// A find is an offer, and the address of the first page that had it.
type find struct{ address, offer string }

// sendAll sends every offer in the scene's own state, and returns how many there were.
func (c *crawler) sendAll() int {
	c.reset()
	c.taken, c.unsound = map[string]bool{}, map[string]string{}
	standing, waiting := c.standing(), c.crawl()
	count := len(waiting)
	for fresh := true; len(waiting) > 0; fresh = true {
		var later []find
		for i, f := range waiting {
			offers := offersOn(c.get(f.address).page, f.address, c.fill)
			at := slices.IndexFunc(offers, func(o offer) bool { return o.String() == f.offer })
			if at < 0 && fresh {
				c.t.Fatalf("%s no longer offers %s, in a scene built the same", f.address, f.offer)
			} else if at < 0 {
				later = append(later, f)
				continue
			}
			c.follow(f.address, offers[at])
			if fresh = false; c.standing() != standing {
				later = append(later, waiting[i+1:]...)
				break
			}
		}
		if waiting = later; len(waiting) > 0 {
			c.reset()
		}
	}
	for action, refusal := range c.unsound {
		if !c.taken[action] && action != findingsImport {
			c.t.Errorf("%s was never taken, so give its fields sound values in scene.fill: %s", action, refusal)
		}
	}
	return count
}

// crawl visits every page that links lead to, and returns their offers.
func (c *crawler) crawl() (finds []find) {
	queue, seen := []string{home}, map[string]bool{}
	visit := func(from *url.URL, link string) {
		to, err := from.Parse(link)
		if err != nil || !strings.HasPrefix(to.Path, home) {
			return
		}
		// A list is the same page whatever it is filtered by, but a form is not.
		kind := to.Path + "?" + to.RawQuery
		if strings.HasPrefix(to.Path, home+"audit") {
			kind = to.Path
		}
		if !seen[kind] {
			queue, seen[kind] = append(queue, to.RequestURI()), true
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		a := c.get(queue[0])
		if refusal := problemOn(a.page); refusal != "" && !a.faultsAField() {
			c.t.Errorf("a link to %s is offered, and answered %d: %s", queue[0], a.status, refusal)
		}
		for link := range elements(a.page, "a") {
			if offered(link) && !has(link, "download") {
				visit(a.url, valueOf(link, "href"))
			}
		}
		for _, o := range offersOn(a.page, queue[0], c.fill) {
			switch {
			case o.get:
				visit(a.url, o.action+"?"+o.fields.Encode())
			case strings.HasPrefix(o.action, home) && !slices.Contains(notCommands, o.action) && !seen[o.String()]:
				finds, seen[o.String()] = append(finds, find{queue[0], o.String()}), true
			}
		}
	}
	return finds
}

// follow sends an offer and, if that leads to a preview, confirms it.
func (c *crawler) follow(address string, o offer) {
	c.server.Advance(100 * time.Millisecond) // a player's commands are limited by the second
	a := c.send(o)
	switch refusal := problemOn(a.page); {
	case refusal == "":
		c.taken[o.action] = true
	case a.faultsAField():
		c.unsound[o.action] = refusal
	default:
		c.t.Errorf("%s offers %s\nand that is answered %d: %s", address, o, a.status, refusal)
	}
	for _, next := range offersOn(a.page, a.url.RequestURI(), c.fill) {
		if strings.HasSuffix(next.action, "/confirm") && next.action != o.action {
			c.follow(a.url.RequestURI(), next)
			return
		}
	}
}

type answer struct {
	status int
	url    *url.URL
	page   *html.Node
}

// faultsAField tells a refusal of what was typed from one for the state of things.
func (a answer) faultsAField() bool {
	return a.status == http.StatusUnprocessableEntity || a.status == http.StatusNotFound
}

func (c *crawler) get(address string) answer { return c.do(http.MethodGet, address, "", nil) }

func (c *crawler) send(o offer) answer {
	fields := url.Values{}
	for name, values := range o.fields {
		for _, value := range values {
			if name != "token" && name != "content" {
				value = c.typeOut(value, o.fields.Get("badge"))
			}
			fields.Add(name, value)
		}
	}
	if !o.multipart {
		return c.do(http.MethodPost, o.action, "application/x-www-form-urlencoded", strings.NewReader(fields.Encode()))
	}
	var body bytes.Buffer
	form := multipart.NewWriter(&body) // which cannot fail to write to a buffer
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if name == "file" {
			file, _ := form.CreateFormFile(name, "file.csv")
			_, _ = io.WriteString(file, fields.Get(name))
		} else {
			_ = form.WriteField(name, fields.Get(name))
		}
	}
	_ = form.Close()
	return c.do(http.MethodPost, o.action, form.FormDataContentType(), &body)
}

func (c *crawler) do(method, address, contentType string, body io.Reader) answer {
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.server.URL+address, body)
	if err != nil {
		c.t.Fatal(err)
	}
	request.Header.Set("Content-Type", contentType)
	response, err := c.client.Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer response.Body.Close()
	page, err := html.Parse(response.Body)
	if err != nil {
		c.t.Fatal(err)
	}
	return answer{response.StatusCode, response.Request.URL, page}
}
