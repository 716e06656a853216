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
func (r Reading) Findings(e *Entry) []*Entry {
	return slices.DeleteFunc(r.FindingsWithDisputes(e), func(finding *Entry) bool { return finding.Finding().Target != e.ID })
}

// FindingsWithDisputes returns the findings on e and on the disputes about e, by id, in a new slice.
func (r Reading) FindingsWithDisputes(e *Entry) []*Entry {
	return slices.Clone(r.known(r.game.findingsOn[e.ID]))
}

// disputed returns the entry that e disputes, or nil.
func (g *Game) disputed(e *Entry) *Entry {
	if d, ok := e.Data.(*events.DisputeRaised); ok && d.Target < e.ID {
		return g.Entry(d.Target)
	}
	return nil
}

// AboutOneAct reports whether two entries are the same, or one disputes the other, or both dispute the same entry.
func (g *Game) AboutOneAct(a, b events.Seq) bool {
	act := func(id events.Seq) *Entry {
		e := g.Entry(id)
		if e == nil {
			return nil
		}
		return cmp.Or(g.disputed(e), e)
	}
	return act(a) == act(b)
}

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

// HadAHandIn is like [Reading.Authored], but a dispute also has the authors of the entry that it disputes.
func (r Reading) HadAHandIn(e *Entry, staff events.Author, reviewer string) bool {
	disputed := r.game.disputed(e)
	return r.Authored(e, staff, reviewer) || disputed != nil && r.Authored(disputed, staff, reviewer)
}

// Reviewer returns the name of whoever made a finding.
func (r Reading) Reviewer(finding *Entry) string {
	if m := r.game.Member(finding.By.ID); m != nil {
		return cmp.Or(finding.Finding().Reviewer, m.Name)
	}
	return cmp.Or(finding.Finding().Reviewer, finding.By.ID)
}

// SameReviewer reports whether two findings are one reviewer's. A member of
// staff who also writes a findings file under their own name is one reviewer.
func (r Reading) SameReviewer(a, b *Entry) bool {
	if a.Finding().Reviewer == "" && b.Finding().Reviewer == "" {
		return a.By.ID == b.By.ID
	}
	name := func(e *Entry) string { return cmp.Or(r.game.Unstruck(&e.Finding().Reviewer), r.Reviewer(e)) }
	return SameName(name(a), name(b))
}

// ByWhenMade orders findings by when they were made. Of two that were made at the same moment, the
// reviewers' names decide before the ids do, since the ids depend on which file was imported first.
func ByWhenMade(a, b *Entry) int {
	first, second := a.Finding(), b.Finding()
	return cmp.Or(cmp.Compare(madeBy(a), madeBy(b)), cmp.Compare(first.MadeAt, second.MadeAt), cmp.Compare(first.Reviewer, second.Reviewer), byID(a, b))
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
	if disputed := g.disputed(target); disputed != nil {
		put(g, g.findingsOn, disputed.ID, append(g.findingsOn[disputed.ID], e))
	}
	if d.Shared {
		e.Parties, e.Everyone = target.Parties, target.Everyone
	}
}
