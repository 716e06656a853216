package browsertest

import _ "embed"

//go:embed whole.js
var whole string

// Whole fails the test if, on a phone or a laptop, something inside what
// selector matches has a word split over two lines, is cut short, or could only
// be printed by slicing through it.
func (d *Device) Whole(name, selector string) {
	d.t.Helper()
	defer d.emulate(d.screen, "light")
	for _, s := range []screen{phone, laptop} {
		d.emulate(s, "light")
		d.WholeAsShown(name+" on a "+s.name, selector)
	}
}

// WholeAsShown is [Device.Whole] for the screen that d has now.
func (d *Device) WholeAsShown(name, selector string) {
	d.t.Helper()
	d.report(name, whole+"("+quote(selector)+")")
}

// Resize gives d another screen.
func (d *Device) Resize(width, height int64) {
	d.t.Helper()
	d.screen.width, d.screen.height = width, height
	d.emulate(d.screen, "light")
}
