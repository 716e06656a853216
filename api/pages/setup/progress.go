package setup

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/api/venue"
	"larpledger/projections/view"
)

// namesShown is how many of the characters who lack a slip are named.
const namesShown = 8

// progress is how each step stands. All of it is found out anew for each page, so a tick can go again.
type progress struct {
	Backup     engine.Backup
	BackupNote string // what is wrong with it, or unwise

	Address string
	Reached bool
	Wifi    venue.Wifi

	Cast  int
	Slips slipCount
}

// Left returns the steps that are not done.
func (p progress) Left() (steps []string) {
	add := func(done bool, step string) {
		if !done {
			steps = append(steps, step)
		}
	}
	add(p.Backup.Kept(), "keep a backup")
	add(p.Reached, "try a phone")
	add(p.Cast > 0, "cast the characters")
	add(p.Slips.Done(), "print the slips")
	return steps
}

// A slipCount sorts the characters who need a login slip. The unlisted do not: GMs play them from the desk.
type slipCount struct {
	Printed int
	Shown   []string     // ids: a GM has had their slips on screen, but not said that they are printed
	Lacking []view.Sheet // with none, or one that is out of date

	OtherAddress, OtherWifi, OtherLogin bool // why some are out of date
}

// Done reports whether everyone has a slip that is true.
func (c slipCount) Done() bool { return c.Printed > 0 && len(c.Shown)+len(c.Lacking) == 0 }

// Few returns those who lack a slip, if they are few enough to be printed one by one.
func (c slipCount) Few() []view.Sheet {
	if c.Printed+len(c.Shown) == 0 || len(c.Lacking) > namesShown {
		return nil
	}
	return c.Lacking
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
	kept, game := r.Site.Engine.Store, r.Game.ID
	printed, addressErr := venue.Recall(ctx, kept, game)
	wifi, wifiErr := venue.RecallWifi(ctx, kept, game)
	slips, slipsErr := venue.RecallSlips(ctx, kept, game)
	upkeep, upkeepErr := r.Site.Engine.Upkeep(r.Login.Caller)
	if err := cmp.Or(addressErr, wifiErr, slipsErr, upkeepErr); err != nil {
		return progress{}, err
	}
	p := progress{Backup: r.Site.Engine.Backup(), Address: g.here.Suggest(printed, r.Request), Wifi: wifi}
	if i := slices.IndexFunc(upkeep.Warnings, func(w engine.Warning) bool { return strings.HasPrefix(w.Code, "backup_") }); i >= 0 {
		p.BackupNote = upkeep.Warnings[i].Detail
	}
	if loss := g.here.Lost(printed); loss != nil {
		p.Address = loss.Now // which may be none
	}
	p.Reached = r.Site.Visits.Reached(p.Address)
	err := r.View(func(v view.Viewer) error {
		for _, s := range v.Cast() {
			if !s.Unlisted {
				p.Cast++
				p.Slips.add(s, slips[s.ID], venue.StampOf(v, s, p.Address, wifi))
			}
		}
		return nil
	})
	return p, err
}
