package review

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"larpledger/events"
	"larpledger/events/durable"
	"larpledger/projections/proof"
)

// maxChecks is how many checks of one ledger are kept.
const maxChecks = 100

// A Check is one comparison of a ledger with what players kept.
type Check struct {
	At      events.Time    `json:"at,omitzero"`
	By      string         `json:"by,omitzero"` // in a running game, the id of the login that made it
	Remarks []proof.Remark `json:"remarks"`
}

// Grade returns the worst grade of c's remarks.
func (c Check) Grade() proof.Grade {
	grade := proof.Passed
	for _, remark := range c.Remarks {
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

// With returns the checks with one more, unless that only repeats a result. Past the limit it drops
// the oldest of the best checks, so that a failure cannot be pushed out by checks that pass.
func (all Checks) With(check Check) Checks {
	if slices.ContainsFunc(all, func(c Check) bool { return slices.Equal(c.Remarks, check.Remarks) }) {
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

// checksPath returns where the checks of a ledger are kept. A later export under the same name has a file of its own.
func checksPath(dir, stem string, head events.Receipt) string {
	return filepath.Join(dir, fmt.Sprintf("%s.%x.checks.json", stem, head.Hash[:4]))
}

// readChecks reads a file of checks. If the file cannot be read, a check says so: it may have held a failure.
func readChecks(path string) (saved Checks) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && json.Unmarshal(content, &saved) == nil {
		return saved
	}
	return Checks{{Remarks: []proof.Remark{{Grade: proof.Unsettled, Text: "The results of earlier checks could not be read. Make those checks again."}}}}
}

// Checks returns the checks that were made of this ledger file.
func (s *Session) Checks() Checks {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.allChecks()
}

// allChecks returns the checks that are beside the ledger, and those that could not be saved. The caller must hold mu.
func (s *Session) allChecks() (all Checks) {
	if s.folder.dir != "" {
		all = readChecks(checksPath(s.folder.dir, s.folder.stem, s.Head()))
	}
	for _, check := range s.unsavedChecks {
		all = all.With(check)
	}
	return all
}

// AddCheck keeps a check for the report, and reports whether it is on disk. If not, it lasts only as long as s does.
func (s *Session) AddCheck(remarks []proof.Remark) (saved bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unsavedChecks = s.unsavedChecks.With(Check{At: events.At(s.clock()), Remarks: remarks})
	content, err := json.Marshal(s.allChecks(), jsontext.WithIndent("  "))
	if err != nil || s.cannotSave != nil || durable.Save(context.Background(), checksPath(s.folder.dir, s.folder.stem, s.Head()), 0o644, durable.Bytes(content)) != nil {
		return false
	}
	s.unsavedChecks = nil
	return true
}
