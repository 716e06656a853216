package phones_test

import (
	"fmt"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"larpledger/api/server"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/browsertest"
)

// A wiretap notes what the script asks for, by game and player, from each game's first scan of a badge.
type wiretap struct {
	next   http.Handler
	cached atomic.Bool // a browser sent a waiting request through its cache, where it would hold up a reload of its page
	busy   sync.Map    // a mutex for each login
	mu     sync.Mutex
	seen   map[string]map[string][]string
}

var (
	playersCookie = regexp.MustCompile(`larp\.login\.(\w+)\.player\.(\w+)=`)
	numbers       = regexp.MustCompile(`\d+`)
)

func (w *wiretap) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	who := playersCookie.FindStringSubmatch(r.Header.Get("Cookie"))
	if who == nil || r.Header.Get("Larp-Script") == "" {
		w.next.ServeHTTP(out, r)
		return
	}
	if who[1] == "con" && r.Header.Get("Larp-Wait") != "" && r.Header.Get("Cache-Control") != "no-cache" {
		w.cached.Store(true)
	}
	stored, _ := w.busy.LoadOrStore(who[0], new(sync.Mutex))
	busy := stored.(*sync.Mutex)
	busy.Lock() // a phone ends its waiting request before it sends another, but the other may be the first to arrive
	defer busy.Unlock()
	w.next.ServeHTTP(out, r)
	// How often a phone starts to wait depends on its user's pace, so a waiting request counts only if it got a page.
	if r.Header.Get("Larp-Wait") == "" || out.Header().Get("Larp-Waited") != "" {
		w.note(who[1], who[2], r)
	}
}

func (w *wiretap) note(game, player string, r *http.Request) {
	words := []string{r.Method, numbers.ReplaceAllString(strings.TrimPrefix(r.URL.Path, "/g/"+game), "N")}
	for _, name := range slices.Sorted(maps.Keys(r.Header)) {
		if strings.HasPrefix(name, "Larp-") && r.Header.Get(name) != "" {
			words = append(words, name)
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.seen[game] == nil && words[1] == "/badge/N" {
		w.seen[game] = map[string][]string{}
	}
	if w.seen[game] != nil {
		w.seen[game][player] = append(w.seen[game][player], strings.Join(words, " "))
	}
}

func TestTheBenchmarksPhonesAreTheScripts(t *testing.T) {
	s := testkit.Start(t, func(c *server.Config) { c.AdminToken = "bench" })
	target, err := url.Parse(s.URL)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorLog = log.New(io.Discard, "", 0) // of each waiting request that a phone ends
	tap := &wiretap{next: proxy, seen: map[string]map[string][]string{}}
	front := httptest.NewServer(tap)
	t.Cleanup(front.Close)
	venue := browsertest.Open(t, front.URL)

	if out, err := exec.CommandContext(t.Context(), "go", "run", "larpledger/ops/bench", "-rehearse", front.Listener.Addr().String()).CombinedOutput(); err != nil {
		t.Fatalf("the benchmark's phones: %v\n%s", err, out)
	}

	game := s.Admin.As("bench").NewGame(testkit.SOPGame)
	actor, opponent := venue.Phone(), venue.Phone()
	actor.LogIn(game.Cast(`{"id": "c0", "name": "Joey", "attributes": {"strength": 5}}`).Token)
	opponent.LogIn(game.Cast(`{"id": "c1", "name": "Sal", "attributes": {"strength": 5}}`).Token)
	actor.Visit("/g/con/cast")
	actor.Tap("badge 2")
	actor.Tap("Knife")
	actor.See("Waiting for Sal")
	opponent.Tap("challenges you > Knife")
	for _, phone := range []*browsertest.Device{actor, opponent} {
		phone.Wait(`document.querySelector("#table-resolved")`)
	}
	game.GM.Post("/ticks", "{}").Want(http.StatusCreated)
	for _, phone := range []*browsertest.Device{actor, opponent} {
		phone.Wait(fmt.Sprintf(`document.querySelector("#page[data-seq='%d']")`, game.Head().Seq))
	}
	time.Sleep(time.Second) // for whatever they would fetch needlessly

	tap.mu.Lock()
	defer tap.mu.Unlock()
	if tap.cached.Load() {
		t.Error("a waiting request went through the browser's cache")
	}
	// One round trip: the form's answer has the result, and nothing more is fetched until the tick.
	wait := " Larp-As Larp-Lasting Larp-Script Larp-Seq Larp-Wait"
	if want := []string{"GET /" + wait, "POST /challenges/N/answer Larp-At Larp-Lasting Larp-Script", "GET /entries/N" + wait}; !slices.Equal(tap.seen["con"]["c1"], want) {
		t.Errorf("the opponent's phone asked for %q, want %q", tap.seen["con"]["c1"], want)
	}
	if diff := cmp.Diff(tap.seen["con"], tap.seen["rehearsal"]); diff != "" || len(tap.seen["con"]) != 2 {
		t.Errorf("what the script asks for (-) is not what ops/bench/phone.go does (+):\n%s\n%v", diff, tap.seen)
	}
}
