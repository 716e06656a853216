package printing

import (
	"fmt"
	"strconv"

	"larpledger/api/pages"
	"larpledger/events/secrets"
	"larpledger/projections/problem"
	"larpledger/projections/report"
	"larpledger/projections/view"
)

const (
	slipsAPage    = 4
	mostSlipPages = 250 // as many slips as one import takes

	// firstSlip leaves the small numbers to slips that are numbered by hand.
	firstSlip = 1001
	// A copy of a store may not know what was last printed, so each restore moves the numbers on.
	slipsARestore = 10_000
)

// showSlips prints blank fight slips, with numbers that no other printout will get.
func showSlips(r *pages.Request) error {
	sheets := r.Fields.Int("pages")
	if sheets < 1 || sheets > mostSlipPages {
		r.Fields.Fail(problem.Invalid("pages", "must be from 1 to %d", mostSlipPages))
	}
	if err := r.Fields.Err(); err != nil {
		return err
	}
	count := sheets * slipsAPage
	first, err := reserveSlips(r, count)
	if err != nil {
		return err
	}
	return r.Render(slipsPage(r, first, count))
}

// reserveSlips returns the first of count numbers that were never printed or used.
func reserveSlips(r *pages.Request, count int) (first int, err error) {
	var refusal error
	err = r.Site.Engine.Store.Revise(r.Context(), secrets.NextSlipKey(r.Game.ID), func(kept []byte) ([]byte, error) {
		next := firstSlip + slipsARestore*len(r.Game.Restores)
		if kept != nil {
			unprinted, err := strconv.Atoi(string(kept))
			if err != nil {
				return nil, fmt.Errorf("reading the next slip's number: %w", err)
			}
			next = max(next, unprinted)
		}
		first, refusal = pages.Read(r, func(v view.Viewer) (int, error) { return report.FreeSlips(v, next, count) })
		return strconv.AppendInt(nil, int64(first+count), 10), refusal
	})
	if refusal != nil {
		return 0, refusal
	}
	return first, problem.OfStore(err)
}
