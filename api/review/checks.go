package review

import (
	"slices"

	"github.com/go-json-experiment/json"

	"larpledger/events"
	"larpledger/projections/proof"
)

// maxChecks is how many checks of one ledger are kept.
const maxChecks = 100

// A Check is one comparison of a ledger with what players kept.
type Check struct {
	At       events.Time    `json:"at,omitzero"`
	By       string         `json:"by,omitzero"` // in a running game, the id of the login that made it
	Remarks  []proof.Remark `json:"remarks"`
	SetAside []SetAside     `json:"set_aside,omitempty"`
}

// A SetAside records that a reviewer took a failed receipt to be mistyped, so that the failure no longer counts.
type SetAside struct {
	Receipt events.Seq  `json:"receipt"`
	At      events.Time `json:"at"`
	By      string      `json:"by"` // the id of a login, or the name of a file's reviewer
}

// Aside returns who set one of c's remarks aside, if anyone did.
func (c Check) Aside(remark proof.Remark) (aside SetAside, found bool) {
	i := slices.IndexFunc(c.SetAside, func(a SetAside) bool { return remark.IsFailedReceipt() && a.Receipt == remark.Receipt })
	if i < 0 {
		return SetAside{}, false
	}
	return c.SetAside[i], true
}

// Counting returns c's remarks, without those that are set aside.
func (c Check) Counting() []proof.Remark {
	return slices.DeleteFunc(slices.Clone(c.Remarks), func(remark proof.Remark) bool {
		_, found := c.Aside(remark)
		return found
	})
}

// Grade returns the worst grade of the remarks that count.
func (c Check) Grade() proof.Grade {
	grade := proof.Passed
	for _, remark := range c.Counting() {
		grade = grade.With(remark.Grade)
	}
	return grade
}

// Checks are the checks of one ledger, oldest first.
type Checks []Check

// Grade returns the worst grade of the checks.
func (all Checks) Grade() proof.Grade {
	grade := proof.Passed
	for _, c := range all {
		grade = grade.With(c.Grade())
	}
	return grade
}

// Failures returns the remarks that count and that failed, oldest first.
func (all Checks) Failures() (failed []proof.Remark) {
	for _, c := range all {
		failed = append(failed, slices.DeleteFunc(c.Counting(), func(remark proof.Remark) bool { return remark.Grade != proof.Failed })...)
	}
	return failed
}

// SettingAside returns the checks with the failed receipts for one line set aside. A failed history
// cannot be set aside, because nobody types a history.
func (all Checks) SettingAside(aside SetAside) Checks {
	all = slices.Clone(all)
	for i, c := range all {
		if slices.ContainsFunc(c.Counting(), func(remark proof.Remark) bool { return remark.IsFailedReceipt() && remark.Receipt == aside.Receipt }) {
			all[i].SetAside = append(slices.Clip(c.SetAside), aside)
		}
	}
	return all
}

// With returns the checks with one more, unless the new check repeats the remarks of an earlier one. Past the limit it drops
// the oldest of the best checks, so that a failure cannot be pushed out by checks that pass.
func (all Checks) With(check Check) Checks {
	if slices.ContainsFunc(all, func(c Check) bool { return slices.Equal(c.Counting(), check.Remarks) }) {
		return all
	}
	if all = append(slices.Clone(all), check); len(all) <= maxChecks {
		return all
	}
	best := 0
	for i, c := range all {
		if all[best].Grade().Worse(c.Grade()) {
			best = i
		}
	}
	return slices.Delete(all, best, best+1)
}

// ParseChecks reads checks that were saved as JSON. saved is nil if there are none. If the checks cannot
// be read, it returns one check that says so, because they may have held a failure.
func ParseChecks(saved []byte, readErr error) (all Checks) {
	if readErr == nil && (saved == nil || json.Unmarshal(saved, &all) == nil) {
		return all
	}
	return Checks{{Remarks: []proof.Remark{{Grade: proof.Unsettled, Text: "The results of earlier checks could not be read. Make those checks again."}}}}
}
