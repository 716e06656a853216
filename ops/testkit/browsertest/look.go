package browsertest

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

type screen struct {
	name          string
	width, height int64
	scale         float64
}

var (
	phone  = screen{"phone", 360, 740, 1}
	laptop = screen{"laptop", 1280, 800, 1}
)

func (d *Device) emulate(s screen, theme string) {
	d.t.Helper()
	call(d, emulation.SetScrollbarsHidden, emulation.SetScrollbarsHiddenParams{Hidden: true})
	run(d, chromedp.EmulateViewport(s.width, s.height, chromedp.EmulateScale(s.scale)))
	call(d, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: theme},
		{Name: "prefers-reduced-motion", Value: "reduce"},
	}})
}

// Look fails the test if the page scrolls sideways at 360 px, has a control with
// no name or an icon that does not exist, repeats an id, lacks its one h1, or has a fault that axe-core finds.
// name is for its screenshots.
func (d *Device) Look(name string) {
	d.t.Helper()
	defer d.emulate(d.screen, "light")
	d.emulate(phone, "light")
	d.report(name, "probe.faults()")
	d.audit(name, layoutRules)

	folder := os.Getenv("BROWSERTEST_SHOTS")
	if folder == "" {
		return
	}
	for _, s := range []screen{phone, laptop} {
		for _, theme := range []string{"light", "dark"} {
			d.emulate(s, theme)
			d.shoot(filepath.Join(folder, fmt.Sprintf("%s-%s-%s.png", name, s.name, theme)), s, theme)
		}
	}
}

// Check fails the test for the faults that [Device.Look] finds, but in this tab's own window.
// With BROWSERTEST_SHOTS set it saves a screenshot by name.
func (d *Tab) Check(name string) {
	d.t.Helper()
	await[bool](d, "the icons to be drawn", `[...document.querySelectorAll("use")].every((use) => !newer.checkVisibility.call(use.ownerSVGElement) || use.getBBox().width + use.getBBox().height > 0)`)
	d.read(`String(window.faults = null, probe.faults().then((found) => window.faults = found))`)
	for _, fault := range await[[]string](d, "the page's faults", "window.faults") {
		d.t.Errorf("%s: %s", name, fault)
	}
	if folder := os.Getenv("BROWSERTEST_SHOTS"); folder != "" {
		shot, err := d.remote.screenshot()
		d.must(err)
		d.save(filepath.Join(folder, name+".png"), shot)
	}
}

func (d *Device) report(name, faults string) {
	d.t.Helper()
	for _, fault := range Eval[[]string](d, faults) {
		d.t.Errorf("%s: %s", name, fault)
	}
}

// asTallAsPage returns s with the page's height, so that fixed and sticky bars cover nothing.
func (d *Device) asTallAsPage(s screen) screen {
	d.t.Helper()
	s.height = Eval[int64](d, "document.fonts.ready.then(() => document.documentElement.scrollHeight)")
	return s
}

func (d *Device) shoot(path string, s screen, theme string) {
	d.t.Helper()
	s.height = min(d.asTallAsPage(s).height, 4000)
	if s.width == phone.width {
		s.scale = 2 // as sharp as a real one
	}
	d.emulate(s, theme)
	d.save(path, run(d, chromedp.CaptureScreenshot()))
}

func (d *Tab) save(path string, content []byte) {
	d.t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		d.t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o644); err != nil {
		d.t.Fatal(err)
	}
}
