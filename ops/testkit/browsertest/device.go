package browsertest

import (
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/security"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A Device is a phone or a laptop with one [Tab] of Chromium open, and all else that Chromium lets a test do.
type Device struct {
	*Tab
	devtools devtools
	screen   screen
}

func (v *Venue) device(s screen) *Device {
	v.t.Helper()
	wifi := newWifi(v.t, v.server, host)
	wifi.serve(v.t, wifi)
	tab, closeTab := chromedp.NewContext(v.browser, chromedp.WithNewBrowserContext())
	d := &Device{&Tab{t: v.t, remote: devtools{tab}, wifi: wifi}, devtools{tab}, s}
	messages, watched := chromedp.Console(tab), make(chan struct{})
	go func() {
		defer close(watched)
		for m, err := range messages {
			// Refusals and lost requests are logged as errors, and are the tests' own doing.
			if err == nil && m.Source != "network" && (m.IsException() || m.Type == chromedp.ConsoleError) {
				v.t.Errorf("the browser's console says %s (%s:%d)", m, m.URL, m.Line+1)
			}
		}
	}()
	v.t.Cleanup(func() {
		closeTab()
		<-watched
	})
	call(d, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: oldSafari + probe})
	// Far from any game's zone, so that a time shown in the device's own stands out.
	call(d, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Kathmandu"})
	d.emulate(s, "light")
	return d
}

// trusting makes d a device whose user has passed the warning about the server's certificate.
func (d *Device) trusting() *Device {
	d.t.Helper()
	call(d, security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true})
	return d
}

// PassWarning waits for Chromium's own warning about the certificate, and taps past it.
func (d *Device) PassWarning() {
	d.t.Helper()
	d.Wait(`document.getElementById("proceed-link") && document.readyState === "complete"`)
	d.Tap("Advanced")
	// The page goes at once, so nothing is left to tell whether a tap landed.
	d.load(func() error {
		_, err := d.remote.evaluate(`String(document.getElementById("proceed-link").click())`)
		return err
	}, false)
}

func run[T any](d *Device, action chromedp.Action[T]) T {
	d.t.Helper()
	result, err := try(d.devtools, action)
	d.must(err)
	return result
}

func call[P, R any](d *Device, command cdp.Command[P, R], params P) R {
	d.t.Helper()
	return run(d, asAction(command, params))
}

// Eval returns the value of a JavaScript expression in d's page.
func Eval[T any](d *Device, expression string) T {
	d.t.Helper()
	return run(d, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// doubleTap is the time between the halves of a double tap or key press.
const doubleTap = 250 * time.Millisecond

// DoubleTap is [Tab.Tap], and then a tap on whatever is in that spot 250 ms later.
// Where the next page is loaded whole, whether it is there by then is a race.
func (d *Device) DoubleTap(words string) {
	d.t.Helper()
	at, first := d.tap(words)
	time.Sleep(time.Until(first.Add(doubleTap)))
	d.must(d.remote.click(at, first.Add(doubleTap)))
}

// Reach starts a thumb towards what words name, as [Tab.Tap] finds it. The function that it
// returns taps whatever is in that spot by then, delay after the game next changes on the page.
func (d *Device) Reach(words string) (land func(delay time.Duration)) {
	d.t.Helper()
	at := await[point](d.Tab, "something to reach for called "+quote(words), "probe.reach("+quote(words)+")")
	return func(delay time.Duration) {
		d.t.Helper()
		made := time.UnixMilli(await[int64](d.Tab, "the page to change", "probe.changedAt()")).Add(delay)
		time.Sleep(time.Until(made))
		d.must(d.remote.click(at, made))
	}
}

// Press types keys into whatever has the focus; package kb names the special ones.
func (d *Device) Press(keys string) {
	d.t.Helper()
	d.Wait("probe.takesKeys()")
	for _, key := range keys { // each with its own patience
		run(d, chromedp.KeyEvent(string(key)))
	}
}

// DoublePress presses a key, and again 250 ms later.
func (d *Device) DoublePress(key rune) {
	d.t.Helper()
	d.Wait("probe.takesKeys()")
	first := time.Now()
	for _, made := range []time.Time{first, first.Add(doubleTap)} {
		time.Sleep(time.Until(made))
		for _, event := range kb.Encode(key) {
			event.Timestamp = timestamp(made)
			call(d, input.DispatchKeyEvent, *event)
		}
	}
}

// Upload picks a file in the file field of the form whose id ends in form.
func (d *Device) Upload(form, path string) {
	d.t.Helper()
	run(d, chromedp.SetUploadFiles(chromedp.CSS("form[id$="+quote(form)+"] input[type=file]"), []string{path}))
}

// Stored returns all that the pages keep in d's localStorage and sessionStorage.
func (d *Device) Stored() string {
	d.t.Helper()
	return Eval[string](d, "[localStorage, sessionStorage].flatMap(Object.entries).flat().join(' ')")
}

// Back presses the browser's Back button.
func (d *Device) Back() {
	d.t.Helper()
	Eval[bool](d, "history.back(), true")
}

// Lock hides the page, as locking a phone does.
func (d *Device) Lock() {
	d.t.Helper()
	d.setWindow(browser.WindowStateMinimized)
	d.Wait("document.hidden")
}

// Unlock shows the page again.
func (d *Device) Unlock() {
	d.t.Helper()
	d.setWindow(browser.WindowStateNormal)
	d.Wait("!document.hidden")
}

func (d *Device) setWindow(state browser.WindowState) {
	d.t.Helper()
	window := call(d, browser.GetWindowForTarget, browser.GetWindowForTargetParams{})
	call(d, browser.SetWindowBounds, browser.SetWindowBoundsParams{WindowID: window.WindowID, Bounds: &browser.Bounds{WindowState: state}})
}
