package projections

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"larpledger/events"
)

// MaxTargets is the most entries that one finding can be on.
const MaxTargets = 1000

// A Finding is any of the three types of finding. Its pointers lead into the event's own data.
type Finding struct {
	*events.Opinion
	Targets []events.Seq              // in rising order
	Target  events.Seq                // set only for a plain finding, which is on one act or dispute
	Answers *events.ComplaintAnswered // nil unless the finding answers a complaint
}

// FindingIn returns the finding that an event's data holds, or nil.
func FindingIn(data events.Data) *Finding {
	switch d := data.(type) {
	case *events.FindingRecorded:
		return &Finding{Opinion: &d.Opinion, Targets: []events.Seq{d.Target}, Target: d.Target}
	case *events.JointFindingRecorded:
		return &Finding{Opinion: &d.Opinion, Targets: d.Targets}
	case *events.ComplaintAnswered:
		return &Finding{Opinion: &d.Opinion, Targets: d.Targets, Answers: d}
	}
	return nil
}

// IsOn reports whether an entry is among f's targets.
func (f *Finding) IsOn(id events.Seq) bool {
	_, found := slices.BinarySearch(f.Targets, id)
	return found
}

// Judges reports whether f is meant to give its targets a verdict. A reply gives none, and nor does marking
// an act as dealt with, or the answer to a complaint.
func (f *Finding) Judges() bool {
	return f.Outcome != events.Reply && f.Outcome != events.DealtWith && f.Answers == nil
}

// Finding returns e's data if e is a finding, or nil.
func (e *Entry) Finding() *Finding { return e.finding }

// AnswersComplaint reports whether e is the answer to a complaint.
func (e *Entry) AnswersComplaint() bool { return e.finding != nil && e.finding.Answers != nil }

// Findings returns every finding, by id.
func (g *Game) Findings() []*Entry { return g.findings }

// TargetsOf returns the entries that a finding is on, in a new slice.
func (g *Game) TargetsOf(f *Finding) []*Entry {
	targets := make([]*Entry, 0, len(f.Targets))
	for _, id := range f.Targets {
		if target := g.Entry(id); target != nil && target.finding != f {
			targets = append(targets, target)
		}
	}
	return targets
}

// SharedThrough returns the targets whose players a shared finding reaches. It reaches nobody through another finding, which may be private.
func (g *Game) SharedThrough(f *Finding) []*Entry {
	return slices.DeleteFunc(g.TargetsOf(f), func(target *Entry) bool { return target.finding != nil })
}

// Findings returns the findings on e, by id, without the answers to complaints.
func (r Reading) Findings(e *Entry) []*Entry {
	return slices.DeleteFunc(r.FindingsNaming(e), (*Entry).AnswersComplaint)
}

// FindingsNaming returns the findings and the answers to complaints that have e as a target, by id.
func (r Reading) FindingsNaming(e *Entry) []*Entry {
	return slices.DeleteFunc(slices.Clone(r.known(r.game.findingsOn[e.ID])), func(finding *Entry) bool { return !finding.finding.IsOn(e.ID) })
}

// FindingsWithDisputes is like [Reading.Findings], but adds the findings on the disputes about e.
func (r Reading) FindingsWithDisputes(e *Entry) []*Entry {
	return slices.DeleteFunc(slices.Clone(r.known(r.game.findingsOn[e.ID])), (*Entry).AnswersComplaint)
}

// disputed returns the entry that e disputes, or nil.
func (g *Game) disputed(e *Entry) *Entry {
	if d, ok := e.Data.(*events.DisputeRaised); ok && d.Target < e.ID {
		return g.Entry(d.Target)
	}
	return nil
}

// Underlying returns the entry that a dispute is about. For any other entry it returns that entry, and for an unknown id nil.
func (g *Game) Underlying(id events.Seq) *Entry {
	e := g.Entry(id)
	if e == nil {
		return nil
	}
	return cmp.Or(g.disputed(e), e)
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

// Reviewable reports whether e can be the one target of a plain finding: it is an act, or a dispute.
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

// addFinding indexes a finding. If it is shared, it concerns the character who complained, or else the same characters as its targets.
func (g *Game) addFinding(e *Entry, f *Finding) {
	e.finding, e.anonymous = f, f.Answers != nil || slices.ContainsFunc(f.Targets, g.Anonymous)
	targets := g.TargetsOf(f)
	if len(targets) == 0 {
		return
	}
	push(g, &g.findings, e)
	for _, target := range targets {
		g.noteFinding(target, e)
		if disputed := g.disputed(target); disputed != nil {
			g.noteFinding(disputed, e)
		}
	}
	switch {
	case !f.Shared:
	case f.Answers != nil:
		e.Parties = g.charactersByID(f.Answers.Character)
	default:
		g.shareFinding(e)
	}
}

// noteFinding lists a new finding under an entry, unless it is listed there already.
func (g *Game) noteFinding(on, finding *Entry) {
	if listed := g.findingsOn[on.ID]; len(listed) == 0 || listed[len(listed)-1] != finding {
		putAtEnd(g, g.findingsOn, on.ID, finding)
	}
}

func (g *Game) shareFinding(e *Entry) {
	listed := map[*Character]bool{}
	for _, target := range g.SharedThrough(e.finding) {
		e.Everyone = e.Everyone || target.Everyone
		for _, c := range target.Parties {
			if !listed[c] {
				e.Parties, listed[c] = append(e.Parties, c), true
			}
		}
	}
}
