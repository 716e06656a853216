package auditor

import (
	"maps"
	"slices"
	"sync"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
)

const (
	draftLife  = 7 * 24 * time.Hour // from its last change
	mostDrafts = 100                // unanswered, for one login
)

// A draft is a complaint that is being looked into. Nothing of it is in the ledger until it is answered.
type draft struct {
	Number int

	Character string // whose player complained
	Complaint string
	Staff     string // whom it is against, or ""
	About     string // who was favoured or wronged, or ""

	Entries []events.Seq // in rising order; replaced, and never changed in place
	Outcome events.Outcome
	Text    string
	Private bool // the answer is not sent to the player's phone

	letter  string // the address of the letter, once the complaint is answered
	changed time.Time
}

// begun reports whether d says who complained, and of what.
func (d draft) begun() bool { return d.Character != "" && d.Complaint != "" }

func (d draft) has(id events.Seq) bool {
	_, found := slices.BinarySearch(d.Entries, id)
	return found
}

// answer returns the finding that answers d.
func (d draft) answer() decide.RecordFinding {
	return decide.RecordFinding{Targets: d.Entries, Outcome: d.Outcome, Text: d.Text, Shared: !d.Private, Complaint: d.Complaint, Character: d.Character}
}

// take changes d by the fields that a form has, and leaves the rest. Of the entries in the field
// listed, it keeps only those that are ticked in entry. The fields add and remove are buttons.
func (d *draft) take(f *pages.Fields) error {
	for name, field := range map[string]*string{
		"character": &d.Character, "complaint": &d.Complaint, "staff": &d.Staff, "about": &d.About, "text": &d.Text, "outcome": (*string)(&d.Outcome),
	} {
		if f.Has(name) {
			*field = f.Text(name)
		}
	}
	if f.Has("send") {
		d.Private = f.Text("send") == "no"
	}
	chosen := map[events.Seq]bool{}
	set := func(ids []events.Seq, to bool) {
		for _, id := range ids {
			chosen[id] = to
		}
	}
	set(d.Entries, true)
	set(f.Seqs("listed"), false)
	set(f.Seqs("entry"), true)
	set(f.Seqs("add"), true)
	set(f.Seqs("remove"), false)
	maps.DeleteFunc(chosen, func(_ events.Seq, ticked bool) bool { return !ticked })
	if len(chosen) > projections.MaxTargets {
		return problem.Conflict("too_many", "One answer can name %d entries, and that would make %d. Nothing was ticked.", projections.MaxTargets, len(chosen))
	}
	d.Entries = slices.Sorted(maps.Keys(chosen))
	return f.Err()
}

// drafts holds the complaints that are being looked into, in memory.
type drafts struct {
	mu   sync.Mutex // guards held
	held map[draftKey]draft
}

// A draftKey names a draft. Each browser has its own, since a committee may share one login.
type draftKey struct {
	drafter
	browser string
	number  int
}

type drafter struct {
	game  gameKey
	login string
}

func draftKeyOf(r *pages.Request, number int) draftKey {
	return draftKey{drafter{keyOf(r.Game), r.Login.ID}, claimantOf(r).browser, number}
}

// get returns a draft, which is empty if nothing was kept under its key.
func (s *drafts) get(key draftKey) draft {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.held[key]
	d.Number = key.number
	return d
}

// open returns the unanswered drafts of a key's browser, by number, and the number for its next draft.
func (s *drafts) open(of draftKey) (open []draft, next int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for key, d := range s.held {
		if of.number = key.number; key == of {
			if next = max(next, key.number); d.letter == "" {
				open = append(open, d)
			}
		}
	}
	slices.SortFunc(open, func(a, b draft) int { return a.Number - b.Number })
	return open, next + 1
}

// change keeps what edit makes of a draft, unless edit fails. It leaves an answered draft as it is.
func (s *drafts) change(key draftKey, now time.Time, edit func(*draft) error) (draft, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	unanswered := 0
	for other, d := range s.held {
		if now.Sub(d.changed) > draftLife {
			delete(s.held, other)
		} else if other.drafter == key.drafter && other != key && d.letter == "" {
			unanswered++
		}
	}
	d := s.held[key]
	switch {
	case d.letter != "":
		return d, nil
	case unanswered >= mostDrafts:
		return d, problem.Conflict("too_many", "You have %d complaints in hand. Answer or discard one first.", mostDrafts)
	}
	if err := edit(&d); err != nil {
		return d, err
	}
	if d.Number, d.changed = key.number, now; s.held == nil {
		s.held = map[draftKey]draft{}
	}
	s.held[key] = d
	return d, nil
}

func (s *drafts) discard(key draftKey) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.held, key)
}
