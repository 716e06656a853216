package auditor

import (
	"crypto/sha256"
	"fmt"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

// addressOf names a finding in an address. A finding in a reviewer's file cannot go by its id, which changes as other files come and go.
func addressOf(f view.Finding) string {
	if !f.InFile {
		return fmt.Sprint(f.ID)
	}
	sum := sha256.Sum256(fmt.Append(nil, f.MadeAt, f.Reviewer, f.Character, f.Outcome, f.Targets))
	return fmt.Sprintf("filed-%x", sum[:8])
}

func toLetter(r *pages.Request, f view.Finding) link {
	return link(r.URL("audit", "findings", addressOf(f), "letter"))
}

// toFinding leads to what a finding is about: the case file of its one act, or else a page that lists its entries.
func (p page) toFinding(f view.Finding) link {
	if f.Target != 0 {
		return p.toCase(f.Target)
	}
	return link(p.URL("audit", "findings", addressOf(f), "entries"))
}

func findingInPath(p page, v view.Viewer) (view.Finding, error) {
	if id := p.ParamSeq("finding"); id != 0 {
		return v.Finding(id)
	}
	for _, f := range v.Findings(view.FindingFilter{}, view.Paging{Limit: view.NoLimit}).Items {
		if addressOf(f) == p.Param("finding") {
			return f, nil
		}
	}
	return view.Finding{}, problem.NotFound("There is no such finding. Its reviewer’s file may have been taken away.")
}

// A findingInFull is a finding with all its entries.
type findingInFull struct {
	view.Finding
	Entries []view.Entry
}

func gatherFinding(p page, v view.Viewer) (findingInFull, error) {
	f, err := findingInPath(p, v)
	return findingInFull{f, v.EntriesWithIDs(f.Targets)}, err
}

func gatherLetter(p page, v view.Viewer) (view.Letter, error) {
	answer, err := findingInPath(p, v)
	if err != nil {
		return view.Letter{}, err
	}
	return v.Letter(answer.ID)
}

// conclusion says what an outcome means, to the player who complained.
func (p page) conclusion(outcome events.Outcome) string {
	switch outcome {
	case events.Endorsed:
		return p.Say("We found nothing wrong.")
	case events.Questioned:
		return p.Say("We found that what was done needs explaining.")
	case events.Improper:
		return p.Say("We found that what was done was improper.")
	}
	return p.Say("This is a reply, and not a verdict.")
}
