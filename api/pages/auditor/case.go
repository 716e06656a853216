package auditor

import (
	"cmp"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

func (a *auditing) caseRoutes(staff pages.Router) {
	staff.GET("/g/:game/audit/queue", show(a, noClocks, gatherQueue, page.queuePage))
	staff.GET("/g/:game/audit/entries/:id", show(a, asKnown, gatherCase, page.casePage))
}

// mostPatterns limits the characters whose patterns a case shows, since a tick helps everyone.
const mostPatterns = 4

// A caseFile has a whole case, or only what one player may see of it.
type caseFile struct {
	pages.CaseFile
	Parties []view.Sheet // all of them, even in a player's copy, so they are never printed
	Reader  string       // the name of the character whose player the copy is for, or ""

	Struck      []struckWords
	StruckShown bool

	Patterns []pattern
	Reviewer string // of a ledger file
	Next     link   // the queue's next case, or "" outside the queue
}

func (c caseFile) inQueue() bool { return c.Next != "" }

func (c caseFile) audience() string {
	if c.Reader == "" {
		return "In full, for staff only."
	}
	return "For the player of " + text.Isolate(c.Reader) + ": only what they may see."
}

// struckWords are what was struck from one entry of a case. Words is empty until an auditor asks.
type struckWords struct {
	ID    events.Seq
	Words []string
}

// A pattern is how often an act's GM has helped, or has harmed, one character.
type pattern struct {
	Character, Name string
	Tilt            view.Tilt
	Count           int
}

func gatherCase(p page, v view.Viewer) (caseFile, error) {
	id, reader := p.ParamSeq("id"), p.Fields.Text("for")
	if holder, err := v.EntryWith(id); err == nil {
		id = holder.ID
	}
	full, err := wholeCase(p, v, id)
	if err == nil && reader == "" && p.Fields.Bool("struck") {
		err = full.showStruck(v)
	}
	if err != nil || reader == "" {
		return full, err
	}
	theirs, err := v.CaseFile(id, reader)
	sheet, missing := v.Sheet(reader)
	return caseFile{CaseFile: pages.CaseFileOf(p.Request, theirs), Parties: full.Parties, Reader: sheet.Name}, cmp.Or(err, missing)
}

func wholeCase(p page, v view.Viewer, id events.Seq) (caseFile, error) {
	v.Reviewer = p.reviewer()
	full, err := v.CaseFile(id, "")
	part := pages.CaseFileOf(p.Request, full)
	file := caseFile{CaseFile: part, Parties: part.Before, Reviewer: v.Reviewer}
	for _, wording := range v.WordingsOf(part.CaseFile) {
		if wording.Struck {
			file.Struck = append(file.Struck, struckWords{ID: wording.ID})
		}
	}
	if err != nil || full.Act == nil || len(full.Act.Helped)+len(full.Act.Harmed) > mostPatterns {
		return file, err
	}
	addPatterns := func(tilt view.Tilt, characters []string) {
		for _, c := range characters {
			alike, _ := v.ActIDs(view.RulingFilter{By: full.Act.By.ID, ByExactID: true, Character: c, Tilt: tilt}) // the act names c, so it exists
			file.Patterns = append(file.Patterns, pattern{c, v.NameOf(c), tilt, len(alike)})
		}
	}
	addPatterns(view.Helped, full.Act.Helped)
	addPatterns(view.Harmed, full.Act.Harmed)
	return file, nil
}

func (c *caseFile) showStruck(v view.Viewer) (err error) {
	c.StruckShown = true
	for i := 0; i < len(c.Struck) && err == nil; i++ {
		c.Struck[i].Words, err = v.StruckWords(c.Struck[i].ID)
	}
	return err
}
