package report

import "larpledger/projections/view"

// FreeSlips finds count consecutive slip numbers that the ledger has not used,
// starting at from or later. It returns the first of them.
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
