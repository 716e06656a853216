package setup

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"larpledger/api/pages"
	"larpledger/api/venue"
	"larpledger/projections/view"
)

// mostNamed is how many missing slips the page offers to print one by one.
const mostNamed = 8

// progress is how each step stands. All of it is found out anew for each page, so a step that was done can come undone.
type progress struct {
	Backup        view.Backup
	BackupWarning string // what is wrong or unwise about the backup

	Address      string
	AddressSaved bool // a GM has chosen the address to print
	Reached      bool // by a phone that has passed its browser's warning
	Warns        bool // phones warn of the server's certificate
	PlainPlayers bool
	Wifi         venue.Wifi

	Cast  int
	Slips slipCount
}

// stepsLeft returns the steps that are not done.
func (p progress) stepsLeft() (steps []string) {
	add := func(done bool, step string) {
		if !done {
			steps = append(steps, step)
		}
	}
	add(p.Backup.Kept(), "keep a backup")
	add(p.Reached, "try a phone")
	add(p.Cast > 0, "cast the characters")
	add(p.Slips.done(), "print the login slips")
	return steps
}

// A slipCount sorts the characters who need a login slip. Unlisted characters need none: GMs play them from the desk.
type slipCount struct {
	Printed int
	Shown   []string     // ids: a GM has had their slips on screen, but not said that they are printed
	Lacking []view.Sheet // with none, or one that is out of date

	OtherAddress, OtherWifi, OtherLogin bool // why some are out of date
}

// done reports whether everyone has a slip that is up to date.
func (c slipCount) done() bool { return c.Printed > 0 && len(c.Shown)+len(c.Lacking) == 0 }

// fewLacking reports whether some slips were made, and few enough are missing to be printed one by one.
func (c slipCount) fewLacking() bool {
	return c.Printed+len(c.Shown) > 0 && len(c.Lacking) > 0 && len(c.Lacking) <= mostNamed
}

func (c *slipCount) add(s view.Sheet, slip venue.Slip, now venue.Stamp) {
	switch now {
	case slip.Printed:
		c.Printed++
	case slip.Shown:
		c.Shown = append(c.Shown, s.ID)
	default:
		c.Lacking = append(c.Lacking, s)
		if old := slip.Printed; old != (venue.Stamp{}) {
			c.OtherAddress = c.OtherAddress || old.Address != now.Address
			c.OtherWifi = c.OtherWifi || old.Wifi != now.Wifi
			c.OtherLogin = c.OtherLogin || old.Login != now.Login
		}
	}
}

func (g guide) progress(ctx context.Context, r *pages.Request) (progress, error) {
	store, game := r.Site.Engine.Store, r.Game.ID
	printed, addressErr := venue.RecallAddress(ctx, store, game)
	wifi, wifiErr := venue.RecallWifi(ctx, store, game)
	slips, slipsErr := venue.RecallSlips(ctx, store, game)
	upkeep, upkeepErr := r.Site.Engine.Upkeep(r.Login.Caller)
	plain, plainErr := g.here.PlainPlayers(ctx, store)
	if err := cmp.Or(plainErr, addressErr, wifiErr, slipsErr, upkeepErr); err != nil {
		return progress{}, err
	}
	p := progress{Backup: r.Site.Engine.Backup(), Address: g.here.Suggest(printed, r.Request), AddressSaved: printed.Address != "", Wifi: wifi}
	p.Warns, p.PlainPlayers = g.here.SelfMade, plain
	if i := slices.IndexFunc(upkeep.Warnings, func(w view.Warning) bool { return strings.HasPrefix(w.Code, "backup_") }); i >= 0 {
		p.BackupWarning = upkeep.Warnings[i].Detail
	}
	if loss := g.here.Lost(printed); loss != nil {
		p.Address = loss.Now // empty if the laptop is on no network
	}
	p.Reached = r.Site.Visits.Reached(p.Address)
	err := r.View(func(v view.Viewer) error {
		stampOf := venue.Stamper(v, p.Address, wifi)
		for _, s := range v.Listed() {
			p.Cast++
			p.Slips.add(s, slips[s.ID], stampOf(s))
		}
		return nil
	})
	return p, err
}
