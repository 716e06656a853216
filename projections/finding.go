package projections

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"larpledger/events"
)

// Finding returns e's data if e is a finding, or nil.
func (e *Entry) Finding() *events.FindingRecorded {
	finding, _ := e.Data.(*events.FindingRecorded)
	return finding
}

// Findings returns every finding, by id.
func (g *Game) Findings() []*Entry { return g.findings }

// Findings returns the findings on e, by id.
func (r Reading) Findings(e *Entry) []*Entry { return r.known(r.game.findingsOn[e.ID]) }

// Authors returns the staff who sent any step of e, each once and in order. An entry that has any
// author is an act. When the admin acts under a GM's id, the two count as one author.
func (r Reading) Authors(e *Entry) (authors []events.Author) {
	add := func(by events.Author) {
		same := func(other events.Author) bool { return other.ID == by.ID }
		if by.Moderates() && !slices.ContainsFunc(authors, same) {
			authors = append(authors, by)
		}
	}
	if !e.kind.NoAct {
		add(e.By)
	}
	if e.IsContest() {
		for _, reply := range r.Contest(e).Replies {
			add(reply.By)
		}
	}
	return authors
}

// Reviewable reports whether e can have findings: it is an act, or a dispute.
func (r Reading) Reviewable(e *Entry) bool { return e.IsDispute() || len(r.Authors(e)) > 0 }

// Authored reports whether a person is among e's authors. The person is given as a member
// of staff, as the reviewer's name in a findings file, or as both.
func (r Reading) Authored(e *Entry, staff events.Author, reviewer string) bool {
	if reviewer == Struck { // in a public copy an author's name may read [Struck] too, and must not match
		reviewer = ""
	}
	return slices.ContainsFunc(r.Authors(e), func(author events.Author) bool {
		if m := r.game.Member(author.ID); m != nil && SameName(reviewer, m.Name) {
			return true
		}
		return author.ID == staff.ID || SameName(reviewer, author.ID)
	})
}

// Reviewer returns the name of whoever made a finding.
func (r Reading) Reviewer(finding *Entry) string {
	if m := r.game.Member(finding.By.ID); m != nil {
		return cmp.Or(finding.Finding().Reviewer, m.Name)
	}
	return cmp.Or(finding.Finding().Reviewer, finding.By.ID)
}

// Counts reports whether a finding is its reviewer's latest judgement of its target. A member of
// staff who also writes a findings file under their own name is one reviewer.
func (r Reading) Counts(finding *Entry) bool {
	d := finding.Finding()
	name := func(e *Entry) string { return cmp.Or(r.game.Unstruck(&e.Finding().Reviewer), r.Reviewer(e)) }
	supersedes := func(other *Entry) bool {
		o := other.Finding()
		sameReviewer := SameName(name(other), name(finding))
		if o.Reviewer == "" && d.Reviewer == "" {
			sameReviewer = other.By.ID == finding.By.ID
		}
		later := cmp.Or(cmp.Compare(madeBy(other), madeBy(finding)), cmp.Compare(o.MadeAt, d.MadeAt), byID(other, finding)) > 0
		return o.Outcome != events.Reply && sameReviewer && later
	}
	return d.Outcome != events.Reply && !slices.ContainsFunc(r.known(r.game.findingsOn[d.Target]), supersedes)
}

// madeBy returns when a finding was made, but no later than when it was recorded. Otherwise a
// file could claim a future time, and so outrank every later finding.
func madeBy(finding *Entry) events.Time {
	return min(cmp.Or(finding.Finding().MadeAt, finding.RecordedAt), finding.RecordedAt)
}

// SameName reports whether two reviewers' names are the same, ignoring letter case, spacing and Unicode
// form. Audits of stored ledgers depend on this rule, so it must never change.
func SameName(a, b string) bool {
	key := func(name string) string { return strings.Join(strings.Fields(norm.NFKC.String(name)), " ") }
	return a != "" && strings.EqualFold(key(a), key(b))
}

// addFinding indexes a finding. A shared finding concerns the same characters as its target.
func (g *Game) addFinding(e *Entry, d *events.FindingRecorded) {
	target := g.Entry(d.Target)
	if target == nil || target == e {
		return
	}
	push(g, &g.findings, e)
	put(g, g.findingsOn, target.ID, append(g.findingsOn[target.ID], e))
	if d.Shared {
		e.Parties, e.Everyone = target.Parties, target.Everyone
	}
}
