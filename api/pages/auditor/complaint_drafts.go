package auditor

import (
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/api/review"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
)

// mostDrafts is how many unanswered complaints one login can have.
const mostDrafts = 100

// A draft is a complaint that is being looked into. Nothing of it is in the ledger until it is answered.
type draft struct {
	draftKey

	Character string `json:"character,omitzero"` // whose player complained
	Complaint string `json:"complaint,omitzero"`
	Staff     string `json:"staff,omitzero"` // whom it is against, or ""
	About     string `json:"about,omitzero"` // who was favoured or wronged, or ""

	Entries []events.Seq   `json:"entries,omitzero"` // in rising order
	Outcome events.Outcome `json:"outcome,omitzero"`
	Text    string         `json:"text,omitzero"`
	Private bool           `json:"private,omitzero"` // the answer is not sent to the player's phone

	Letter string `json:"letter,omitzero"` // the address of the letter, once the complaint is answered
}

// A draftKey names a draft. Each browser has its own drafts, since a committee may share one login.
type draftKey struct {
	Login   string `json:"login"`
	Browser string `json:"browser"`
	Number  int    `json:"number"`
}

func draftKeyOf(r *pages.Request, number int) draftKey {
	return draftKey{r.Login.ID, claimantOf(r).browser, number}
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

// take changes d by the fields that a form has, and leaves the rest. The field "listed" names the entries that the page
// showed, and "entry" those of them that are ticked. "add" and "remove" are the buttons that tick or untick many at once.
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

// drafts are all the complaints of one audit, in the order in which they were begun.
type drafts []draft

func parseDrafts(note []byte) (all drafts, err error) {
	if note != nil && json.Unmarshal(note, &all) != nil {
		return nil, problem.Conflict("damaged", "The file of unanswered complaints is damaged. Delete the file beside the ledger whose name ends in %s.json, and record them again.", review.ComplaintsNote)
	}
	return all, nil
}

// index returns where a draft is, or -1.
func (all drafts) index(key draftKey) int {
	return slices.IndexFunc(all, func(d draft) bool { return d.draftKey == key })
}

// get returns a draft, which is empty if nothing was kept under its key.
func (all drafts) get(key draftKey) draft {
	if i := all.index(key); i >= 0 {
		return all[i]
	}
	return draft{draftKey: key}
}

// open returns the unanswered drafts of a key's browser, and the number for its next draft.
func (all drafts) open(of draftKey) (open []draft, next int) {
	for _, d := range all {
		if d.Login == of.Login && d.Browser == of.Browser {
			if next = max(next, d.Number); d.Letter == "" {
				open = append(open, d)
			}
		}
	}
	return open, next + 1
}

// with returns the drafts with d in place of the draft that has its key.
func (all drafts) with(d draft) (drafts, error) {
	if i := all.index(d.draftKey); i >= 0 {
		return slices.Replace(all, i, i+1, d), nil
	}
	unanswered := slices.DeleteFunc(slices.Clone(all), func(other draft) bool { return other.Login != d.Login || other.Letter != "" })
	if len(unanswered) >= mostDrafts {
		return nil, problem.Conflict("too_many", "You have %d unanswered complaints. Answer or discard one first.", mostDrafts)
	}
	return append(all, d), nil
}

// draftsOf returns the complaints of r's audit. It must not be called inside a read.
func (a *auditing) draftsOf(r *pages.Request) (drafts, error) {
	note, err := a.notebookOf(r).Note(r.Context(), review.ComplaintsNote)
	if err != nil {
		return nil, err
	}
	return parseDrafts(note)
}

func (a *auditing) changeDrafts(r *pages.Request, change func(drafts) (drafts, error)) error {
	return a.notebookOf(r).ReviseNote(r.Context(), review.ComplaintsNote, func(old []byte) ([]byte, error) {
		all, err := parseDrafts(old)
		if err == nil {
			all, err = change(all)
		}
		if err != nil {
			return nil, err
		}
		return json.Marshal(all)
	})
}

// changeDraft keeps what edit makes of the draft in r's path, unless edit fails. It leaves an answered draft as it is.
func (a *auditing) changeDraft(r *pages.Request, edit func(*draft) error) (d draft, err error) {
	key := keyInPath(r)
	err = a.changeDrafts(r, func(all drafts) (drafts, error) {
		if d = all.get(key); d.Letter != "" {
			return all, nil
		}
		if err := edit(&d); err != nil {
			return nil, err
		}
		return all.with(d)
	})
	return d, err
}
