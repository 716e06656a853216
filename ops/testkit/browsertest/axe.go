package browsertest

import _ "embed"

// axeCore is version 4.14.1, unchanged. Its licence is beside it.
//
//go:embed third_party/axe-core/axe.min.js
var axeCore string

// Audit fails the test for each fault that axe-core finds in the page by WCAG 2.2 AA, in the light theme and the dark.
// The screen is made as tall as the page, because axe-core finds a link too small if a sticky bar happens to cover half of it.
func (d *Device) Audit(name string) {
	d.t.Helper()
	defer d.emulate(d.screen, "light")
	for _, theme := range []string{"light", "dark"} {
		d.emulate(d.asTallAsPage(d.screen), theme)
		d.audit(name+", "+theme, "[]")
	}
}

// layoutRules depend on what covers the page just then, such as a passing notice. So only [Device.Audit] applies them, to a page at rest.
const layoutRules = `["color-contrast", "target-size"]`

func (d *Device) audit(name, leftOut string) {
	d.t.Helper()
	if Eval[bool](d, "!window.axe") {
		Eval[bool](d, axeCore+";true")
	}
	d.report(name, "probe.audit("+leftOut+")")
}
