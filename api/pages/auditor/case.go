package auditor

import (
	"cmp"
	"slices"

	"github.com/a-h/templ"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/concern"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

func (a *auditing) caseRoutes(staff pages.Router) {
	staff.GET("/g/:game/audit/queue", show(a, noClocks, gatherQueue, page.queuePage))
	staff.GET("/g/:game/audit/entries/:id", show(a, asKnown, gatherAnyCase, page.anyCasePage))
	staff.GET("/g/:game/audit/entries/:id/act", show(a, asKnown, gatherWholeAct, page.jointCasePage))
	staff.GET("/g/:game/audit/concern", show(a, asKnown, gatherConcern, page.jointCasePage))
}

// mostPatterns limits the characters whose patterns a case shows, since a tick helps everyone.
const mostPatterns = 4

// A caseFile has a whole case, or only what one player may see of it.
type caseFile struct {
	pages.CaseFile
	Parties []view.Sheet // for the links to each player's copy. Hidden parties are here too, so these are never printed
	Reader  string       // the name of the character whose player the copy is for, or ""

	Struck      []struckWords
	StruckShown bool

	InLargerAct bool // the entry is one of a round, or of several days
	Patterns    []pattern
	Titles      map[events.Seq]text.Text // of its disputes
	Reviewer    string                   // of a ledger file
	Next        link                     // the queue's next case, or "" outside the queue
}

// judging returns what the case's form for a finding is about.
func (c caseFile) judging() judging {
	return judging{Targets: []events.Seq{c.Subject.ID}, Appeal: c.Subject.Appealed != 0, Reviewer: c.Reviewer, Next: c.Next}
}

// readableStruck reports whether the reader may ask for any of the struck words.
func (c caseFile) readableStruck() bool {
	return slices.ContainsFunc(c.Struck, func(s struckWords) bool { return s.Readable })
}

func (c caseFile) audience() string {
	if c.Reader == "" {
		return "In full, for staff only."
	}
	return "For the player of " + text.Isolate(c.Reader) + ": only what they may see."
}

// struckWords are what was struck from one entry of a case. Words is empty until the reader asks.
type struckWords struct {
	ID       events.Seq
	Title    text.Text
	Readable bool
	Words    []string
}

// A pattern is how often an act's GM has helped, or has harmed, one character.
type pattern struct {
	Character, Name string
	Tilt            view.Tilt
	Count           int
}

// anyCase is the case of one entry. If that entry is a finding on several others, Joint is their case instead.
type anyCase struct {
	caseFile
	Joint *jointCase
}

func gatherAnyCase(p page, v view.Viewer) (anyCase, error) {
	id := p.ParamSeq("id")
	if holder, err := v.EntryWith(id); err == nil {
		id = holder.ID
	}
	l, err := p.asReviewer(v)
	if err != nil {
		return anyCase{}, err
	}
	if joint := p.jointFindingCase(l, id, ""); joint != nil {
		joint.noteConcern(id, concern.Cases(l))
		return anyCase{Joint: joint}, nil
	}
	file, err := gatherCase(p, l.Viewer, id)
	file.InLargerAct = l.WholeAct(file.Entry.ID) != nil
	return anyCase{caseFile: file}, err
}

func (p page) anyCasePage(c anyCase) templ.Component {
	if c.Joint != nil {
		return p.jointCasePage(*c.Joint)
	}
	return p.casePage(c.caseFile)
}

// copyFor returns the id of the character whose player's copy of a case is asked for, or "" for the whole case.
func (p page) copyFor() string { return p.Fields.Text("for") }

func gatherCase(p page, v view.Viewer, id events.Seq) (caseFile, error) {
	reader := p.copyFor()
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
	full, err := v.CaseFile(id, "")
	part := pages.CaseFileOf(p.Request, full)
	file := caseFile{CaseFile: part, Parties: part.Before, Reviewer: v.Reviewer, Titles: map[events.Seq]text.Text{}}
	for _, dispute := range file.Disputes {
		file.Titles[dispute.ID] = v.Title(dispute.ID)
	}
	for _, wording := range v.WordingsOf(part.CaseFile) {
		if wording.Struck {
			file.Struck = append(file.Struck, struckWords{ID: wording.ID, Title: v.Title(wording.ID), Readable: wording.Readable})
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

// showStruck fills in the words that the reader may read, and refuses a reader who may read none.
func (c *caseFile) showStruck(v view.Viewer) (err error) {
	c.StruckShown = true
	for i := 0; i < len(c.Struck) && err == nil; i++ {
		if c.Struck[i].Readable || !c.readableStruck() {
			c.Struck[i].Words, err = v.StruckWords(c.Struck[i].ID)
		}
	}
	return err
}
