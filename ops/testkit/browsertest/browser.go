// Package browsertest drives the pages in a real Chromium, the way phones meet
// them at a venue: over HTTPS and HTTP/2, past the warning about a certificate that the server made.
//
//	venue := browsertest.Open(t, server.URL)
//	joey := venue.Phone()
//	joey.Visit("/login#" + token)
//	joey.Fill("Their badge", "2")
//	joey.Tap("Punch")
//	joey.See("Waiting for Sal")
//	joey.Look("waiting")
//
// Controls are found by the words that a user sees, and every step waits for
// its condition. A script error or a breach of the content security policy
// fails the test. Pages run without what Safari 15.0 lacks: see old_safari.js.
//
// Each of [Engines] opens a [Tab] too, over WebDriver, which can do less than a [Device].
//
// With BROWSERTEST_SHOTS set to a folder, [Device.Look] saves screenshots there.
package browsertest

import (
	"context"
	"net/url"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"larpledger/ops/testkit/programs"
)

const host = "venue.test"

// A Venue is a server, and the Chromium that visits it.
type Venue struct {
	t       *testing.T
	browser context.Context
	server  *url.URL
}

// Open returns a venue, until the end of the test, for the server at serverURL.
// Without Chromium it skips the test, or fails it under CI=true.
func Open(t *testing.T, serverURL string) *Venue {
	t.Helper()
	return chromium.open(t, serverURL)
}

func (s *sharedBrowser) open(t *testing.T, serverURL string) *Venue {
	t.Helper()
	if testing.Short() {
		t.Skip("a browser is too slow for -short")
	}
	server, err := url.Parse(serverURL)
	if err != nil {
		t.Fatal(err)
	}
	browser, err := s.borrow(findChromium(t))
	if err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	t.Cleanup(s.giveBack)
	return &Venue{t, browser, server}
}

// chromium is shared by the tests that run at one time: starting it costs more than most of them.
var chromium sharedBrowser

type sharedBrowser struct {
	flags []chromedp.ExecAllocatorOption // beside the usual ones

	mu        sync.Mutex
	borrowers int
	browser   context.Context
	quit      func()
}

func (s *sharedBrowser) borrow(path string) (context.Context, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.borrowers == 0 {
		allocator, stop := chromedp.NewExecAllocator(context.Background(), append(slices.Concat(chromedp.DefaultExecAllocatorOptions[:], s.flags),
			chromedp.ExecPath(path),
			chromedp.WSURLReadTimeout(patience),
			chromedp.DisableGPU,
			chromedp.Flag("host-resolver-rules", "MAP "+host+" 127.0.0.1, MAP * ~NOTFOUND"),
			chromedp.Flag("no-proxy-server", true),
			chromedp.Flag("disable-component-update", true),
			chromedp.Flag("disable-quic", true),
			chromedp.Flag("no-sandbox", os.Geteuid() == 0), // as root it will not start otherwise
		)...)
		browser, quit := chromedp.NewContext(allocator)
		s.browser, s.quit = browser, func() { quit(); stop() }
		if err := chromedp.Do(browser); err != nil {
			s.quit()
			return nil, err
		}
	}
	s.borrowers++
	return s.browser, nil
}

func (s *sharedBrowser) giveBack() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.borrowers--; s.borrowers == 0 {
		s.quit()
	}
}

func findChromium(t *testing.T) string {
	t.Helper()
	return programs.Find(t, "apt-get install chromium, or set CHROMIUM to its path", os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
}

// Phone returns a new device 360 px wide, with its own cookies, storage and wifi.
func (v *Venue) Phone() *Device {
	v.t.Helper()
	return v.device(phone).trusting()
}

// NewPhone is like [Venue.Phone], but its user has yet to pass the warning: see [Device.PassWarning].
func (v *Venue) NewPhone() *Device {
	v.t.Helper()
	return v.device(phone)
}

// Laptop is like [Venue.Phone], but 1280 px wide.
func (v *Venue) Laptop() *Device {
	v.t.Helper()
	return v.device(laptop).trusting()
}
