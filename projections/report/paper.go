package report

import "larpledger/projections/view"

// FreeSlips returns the first of count slip numbers in a row, from the number
// from or later, of which the ledger has none.
func FreeSlips(v view.Viewer, from, count int) (int, error) {
	l, err := v.Ledger()
	if err != nil {
		return 0, err
	}
	for n := from; n < from+count; n++ {
		if l.Fold.Slip(n) != nil {
			from = n + 1
		}
	}
	return from, nil
}
