package auditor

import (
	"cmp"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/view"
)

// mostWeighed is how many of those whom an act helped or harmed get their tally: a tick touches everyone.
const mostWeighed = 4

// A caseFile is in full, or just what one player may see. Only Parties is staff's
// in either case, and it is never printed.
type caseFile struct {
	pages.CaseFile
	Parties []view.Sheet
	Reader  string // the name of the character that it is for

	Struck      []struckWords
	StruckShown bool

	Patterns []pattern
	Reviewer string // of a ledger file
	Next     string // where a finding goes on to
}

// struckWords are what was struck from one entry of a case. Words is empty until an auditor asks.
type struckWords struct {
	ID    events.Seq
	Words []string
}

// A pattern is how often an act's GM has tilted things the same way for one character.
type pattern struct {
	Character, Name string
	Tilt            view.Tilt
	Count           int
}

func (a *auditing) gatherCase(r *pages.Request, v view.Viewer) (caseFile, error) {
	id, reader := r.ParamSeq("id"), r.Fields.Text("for")
	if holder, err := v.EntryWith(id); err == nil {
		id = holder.ID
	}
	full, err := a.caseOf(r, v, id)
	if err == nil && reader == "" && r.Fields.Bool("struck") {
		err = full.showStruck(v)
	}
	if err != nil || reader == "" {
		return full, err
	}
	theirs, err := v.CaseFile(id, reader)
	sheet, missing := v.Sheet(reader)
	return caseFile{CaseFile: pages.CaseFileOf(r, theirs), Parties: full.Parties, Reader: sheet.Name}, cmp.Or(err, missing)
}

func (a *auditing) caseOf(r *pages.Request, v view.Viewer, id events.Seq) (caseFile, error) {
	v.Reviewer = a.reviewer(r)
	full, err := v.CaseFile(id, "")
	part := pages.CaseFileOf(r, full)
	file := caseFile{CaseFile: part, Parties: part.Before, Reviewer: v.Reviewer}
	for _, wording := range v.WordingsOf(part.CaseFile) {
		if wording.Struck {
			file.Struck = append(file.Struck, struckWords{ID: wording.ID})
		}
	}
	if err != nil || full.Act == nil || len(full.Act.Helped)+len(full.Act.Harmed) > mostWeighed {
		return file, err
	}
	weigh := func(tilt view.Tilt, characters []string) {
		for _, c := range characters {
			alike, _ := v.ActIDs(view.RulingFilter{By: full.Act.By.ID, ByIDAlone: true, Character: c, Tilt: tilt}) // the act names c, so it exists
			file.Patterns = append(file.Patterns, pattern{c, v.NameOf(c), tilt, len(alike)})
		}
	}
	weigh(view.Helped, full.Act.Helped)
	weigh(view.Harmed, full.Act.Harmed)
	return file, nil
}

func (c *caseFile) showStruck(v view.Viewer) (err error) {
	c.StruckShown = true
	for i := 0; i < len(c.Struck) && err == nil; i++ {
		c.Struck[i].Words, err = v.StruckWords(c.Struck[i].ID)
	}
	return err
}
