package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/chromedp/chromedp"
)

// roundTrips measures how long a tap takes to show in a real browser, on a link that is slow and loses nothing.
func (b *bench) roundTrips() {
	const fights, target = 5, 1.3
	path, err := exec.LookPath("chromium")
	if err != nil {
		note("Round trips in Chromium", "not measured: %v", err)
		return
	}
	s := b.serve(b.folder())
	defer s.stop()
	g, proxy := s.newGame("slow", 2), startSlowProxy(s.address, false)
	defer proxy.Close()
	origin := "https://" + proxy.Addr().String()
	var tabs []tab
	for _, login := range g.logins() {
		t, quit := b.startChromium(path)
		defer quit()
		check(chromedp.Do(t.ctx, chromedp.Navigate(origin+"/login#"+login.Token)))
		time.Sleep(settling)
		tabs = append(tabs, t)
	}
	actor, opponent := tabs[0], tabs[1]
	var challenges, results []time.Duration
	for range fights {
		check(chromedp.Do(opponent.ctx, chromedp.Navigate(origin+g.home)))
		check(chromedp.Do(actor.ctx, chromedp.Navigate(origin+g.home+"badge/2")))
		challenges = append(challenges, actor.tapUntil("#challenge", "form[id^=turn-]", opponent))
		results = append(results, opponent.tapUntil("form[id^=turn-]", "#table-resolved", actor, opponent))
	}
	trips := func(times []time.Duration) float64 { return float64(percentile(times, 50)) / float64(2*oneWayDelay) }
	report("In Chromium on a slow link, from a tap until the challenge shows; until the result is on both phones", fmt.Sprint(target, " round trips"),
		max(trips(challenges), trips(results)) <= target, "%.2f; %.2f round trips", trips(challenges), trips(results))
}

// settling is longer than a page ignores the taps that follow a change.
const settling = 3 * time.Second

// A tab is the only page of a Chromium of its own.
type tab struct{ ctx context.Context }

func (b *bench) startChromium(path string) (t tab, quit func()) {
	allocator, stop := chromedp.NewExecAllocator(b.ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.IgnoreCertErrors, chromedp.WindowSize(360, 740),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // as root it will not start otherwise
	)...)
	ctx, closeTab := chromedp.NewContext(allocator)
	return tab{ctx}, func() { closeTab(); stop() }
}

// number returns the value of a script's expression, once it has one.
func (t tab) number(expression string) int64 {
	return must(chromedp.Run(t.ctx, chromedp.Evaluate[int64](expression, chromedp.EvalAwaitPromise)))
}

// tapUntil taps Knife in a form, and returns how long it took until each of the watchers had an element.
func (t tab) tapUntil(form, element string, watchers ...tab) (longest time.Duration) {
	time.Sleep(settling)
	for _, w := range watchers {
		w.number(fmt.Sprintf(`window.shown = new Promise((resolve) => {
			new MutationObserver(() => document.querySelector(%q) && resolve(Date.now())).observe(document.body, { childList: true, subtree: true });
		}), 0`, element))
	}
	tapped := t.number(fmt.Sprintf(`((now) => (document.querySelector(%q).click(), now))(Date.now())`, form+" [value=knife]"))
	for _, w := range watchers {
		longest = max(longest, time.Duration(w.number("window.shown")-tapped)*time.Millisecond)
	}
	return longest
}
