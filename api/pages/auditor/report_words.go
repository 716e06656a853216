package auditor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/concern"
	"larpledger/projections/proof"
	"larpledger/projections/report"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// The functions here return words that are ready to be shown: whatever someone typed is isolated in them.

func (r auditReport) purpose(game view.Game) string {
	return fmt.Sprintf("How the GMs ran a live-action role-playing game with %s and %s.",
		counted(r.Summary.Characters, "character"), counted(len(r.Summary.Contests), "contest")) +
		pages.If(game.ClosedAt == 0, " The game is not closed, so this is the story so far.") + " For staff only: it names secret characters."
}

// ledgerCheck says how the ledger came out by itself.
func (r auditReport) ledgerCheck() string {
	if f := r.Verdict.Finding; f != nil {
		return fmt.Sprintf("It has a fault on line %d: %s.", r.Verdict.LineOf(f.Seq), text.Isolate(f.Text))
	}
	return "Each of its lines fits the line before, and follows the rules." +
		pages.If(r.Verdict.LostDraws > 0, fmt.Sprintf(" A restore lost a seed, so %s can never be checked.", counted(r.Verdict.LostDraws, "draw")))
}

// evidenceCheck gives the worst result of any comparison with what players kept. Of equal results it gives the latest check's.
func (r auditReport) evidenceCheck() string {
	var remarks []proof.Remark
	for _, check := range slices.Backward(r.Checks) {
		remarks = append(remarks, check.Counting()...)
	}
	if len(remarks) == 0 {
		return "No " + pages.If(len(r.Checks) > 0, "other ") + "history or receipt has been checked, so a ledger that was rewritten within the rules would pass too."
	}
	worst := slices.MinFunc(remarks, func(a, b proof.Remark) int { return proof.WorstFirst(a.Grade, b.Grade) })
	return pages.If(len(remarks) > 1, fmt.Sprintf("The worst of %d results: ", len(remarks))) + r.remark(worst)
}

// matchFor returns the sentence that follows a failed receipt, if another receipt passed for the same line or a later one. Otherwise it returns "".
func (r auditReport) matchFor(failed proof.Remark) string {
	if !failed.IsFailedReceipt() {
		return ""
	}
	when := "a later check"
	for _, check := range slices.Backward(r.Checks) {
		own := slices.Contains(check.Counting(), failed)
		for _, passed := range check.Remarks {
			if passed.Grade == proof.Passed && passed.Receipt >= failed.Receipt {
				return fmt.Sprintf(" In %s, a receipt for %s line passed.", pages.Either(own, "the same check", when), pages.Either(passed.Receipt == failed.Receipt, "the same", "a later"))
			}
		}
		if own {
			when = "an earlier check"
		}
	}
	return ""
}

// matchInBrief is [auditReport.matchFor] if only one result failed, and "" otherwise.
func (r auditReport) matchInBrief() string {
	if failures := r.Checks.Failures(); len(failures) == 1 {
		return r.matchFor(failures[0])
	}
	return ""
}

// setAsideInBrief counts the receipts that were set aside and says by whom, or returns "".
func (r auditReport) setAsideInBrief() string {
	var receipts int
	var by []string
	for _, check := range r.Checks {
		for _, aside := range check.SetAside {
			if receipts++; !slices.Contains(by, aside.By) {
				by = append(by, aside.By)
			}
		}
	}
	names := commaList(by, func(id string) string { return text.Isolate(r.staffName(id)) })
	return pages.If(receipts > 0, fmt.Sprintf("Set aside as mistyped, and not counted above: %s that did not match (by %s).", counted(receipts, "receipt"), names))
}

func (r auditReport) remark(remark proof.Remark) string {
	return pages.If(remark.Character != "", text.Isolate(r.characterName(remark.Character))+": ") + text.Isolate(remark.Text)
}

var sampleVerdicts = map[report.Verdict]string{report.TooFew: "too few to tell", report.AsExpected: "as chance would give", report.Unusual: "unusual"}

// drawsCheck says how the cards and coins compare with chance.
func (r auditReport) drawsCheck() string {
	each := make([]string, len(r.Samples))
	for i, sample := range r.Samples {
		each[i] = fmt.Sprintf("%s: %s.", sample.Name, sampleVerdicts[sample.Finding])
	}
	return strings.Join(each, " ")
}

// standingOf says how far a concern has been reviewed.
func standingOf(c concern.Case) string {
	switch {
	case c.Outcome == "":
		return "Not reviewed yet."
	case !c.Reviewed():
		return verdictWords[c.Outcome] + ", but it has entries that nobody has reviewed."
	}
	return verdictWords[c.Outcome] + "."
}

var verdictWords = map[events.Outcome]string{events.Endorsed: "Endorsed", events.Questioned: "Questioned", events.Improper: "Found improper", "": "Not judged"}

// subject says what some entries were.
func (r auditReport) subject(first events.Seq, count int) string {
	if count == 1 {
		return text.Capital(r.titles[first]).Isolated()
	}
	return fmt.Sprintf("%d entries, the first being %s", count, r.titles[first].Isolated())
}

// subjectOf says what a group's acts were.
func (r auditReport) subjectOf(g report.Group) string {
	for _, c := range r.Cases {
		if len(g.Acts) > 1 && slices.ContainsFunc(c.Findings, func(f view.Finding) bool { return f.ID == g.Lead.ID }) {
			return fmt.Sprintf("%d entries, on the concern that %s", len(g.Acts), c.Title().Isolated())
		}
	}
	return r.subject(g.Acts[0].Entry.ID, len(g.Acts))
}

// authorsOf names the staff who had a hand in a group's acts. It returns "" if there are none.
func authorsOf(g report.Group) string {
	var authors []view.Author
	for _, reviewed := range g.Acts {
		if reviewed.Act == nil {
			continue
		}
		for _, author := range reviewed.Act.Authors {
			if !slices.Contains(authors, author) {
				authors = append(authors, author)
			}
		}
	}
	return commaList(authors, func(a view.Author) string { return text.Isolate(a.Name) })
}

// verdictOn gives a group's verdict, and whose acts they are.
func verdictOn(g report.Group) string {
	authors := authorsOf(g)
	return verdictWords[g.Outcome()] + pages.If(authors != "", " ("+authors+")")
}

func reviewerOf(f view.Finding) string {
	if f.Reviewer == "" && f.By != nil {
		return text.Isolate(f.By.Name)
	}
	return text.Isolate(f.Reviewer)
}

// saying ends a sentence with a finding's words, if it has any.
func saying(f view.Finding) string { return text.Because(f.Words).Isolated() }

var reviewerDid = map[events.Outcome]string{
	events.Endorsed: "endorsed %s", events.Questioned: "questioned %s", events.Improper: "found %s improper",
	events.Reply: "replied about %s", events.DealtWith: "marked %s as dealt with",
}

// tell says what one of a group's findings was: who made it, on which of the acts, and in what words.
func (r auditReport) tell(g report.Group, note report.Note) string {
	about := fmt.Sprint(len(note.On), " of them")
	switch {
	case hearsAppeal(g, note):
		about = "what the GM did"
	case len(g.Acts) == 1:
		about = "it"
	case len(note.On) == len(g.Acts):
		about = "them"
	case len(note.On) == 1:
		about = fmt.Sprintf("%s (no. %d)", r.titles[note.On[0]].Isolated(), note.On[0])
	}
	did := reviewerOf(note.Finding) + pages.If(hearsAppeal(g, note), " heard the appeal, and") + " " + fmt.Sprintf(reviewerDid[note.Outcome], about)
	if note.Elsewhere {
		return did + fmt.Sprintf(". That finding is on %d entries, and is given with the others.", len(note.Subjects))
	}
	return did + saying(note.Finding)
}

func hearsAppeal(g report.Group, note report.Note) bool {
	judges := note.Outcome != events.Reply && note.Outcome != events.DealtWith
	return judges && len(g.Acts) == 1 && slices.ContainsFunc(g.Acts[0].Appeals, func(appeal view.Dispute) bool {
		return slices.Contains(note.Targets, appeal.ID) && (*note.Counts || note.Superseded())
	})
}

const stillStands = "It still stands."

// aftermath says what has become of an act since it was done. It returns "" for an entry that is no act.
func aftermath(reviewed view.ReviewedAct) string {
	switch {
	case reviewed.Act == nil:
		return ""
	case !reviewed.Act.Stands:
		return "It has since been undone."
	case reviewed.Outcome == events.Improper && !reviewed.NeedsRemedy():
		return "It has been dealt with."
	}
	return stillStands
}

// unansweredIn says which of a group's acts wait for their GM's reply, or returns "".
func unansweredIn(g report.Group) string {
	switch n := g.Count(view.ReviewedAct.Unanswered); n {
	case 0:
		return ""
	case len(g.Acts):
		return "The GM has not replied."
	default:
		return fmt.Sprintf("The GM has not replied about %d of them.", n)
	}
}

var complaintAnswers = map[events.Outcome]string{
	events.Endorsed: "found nothing wrong", events.Questioned: "found that what was done needs explaining",
	events.Improper: "found that what was done was improper", events.Reply: "replied",
}

// complaintsInBrief counts the answers to complaints, those of GMs apart. It returns "" if there are none.
func (r auditReport) complaintsInBrief() string {
	var sentences []string
	for _, byGM := range []bool{false, true} {
		var answers, faults int
		for _, answer := range r.Complaints {
			if answer.ByGM != byGM {
				continue
			}
			if answers++; answer.Outcome == events.Improper || answer.Outcome == events.Questioned {
				faults++
			}
		}
		if answers > 0 {
			who := pages.Either(byGM, "GMs or the admin, who are not independent,", "Independent reviewers")
			sentences = append(sentences, fmt.Sprintf("%s answered %s, and found fault in %d.", who, counted(answers, "complaint"), faults))
		}
	}
	return strings.Join(sentences, " ")
}

// ownStrikesInBrief names those who struck the words of findings on their own acts, or returns "".
func (r auditReport) ownStrikesInBrief() string {
	var names []string
	struck := map[string]int{} // by name
	for _, f := range r.Struck {
		for _, striker := range f.Strikers {
			if !striker.HadAHand {
				continue
			}
			if struck[striker.Name]++; struck[striker.Name] == 1 {
				names = append(names, striker.Name)
			}
		}
	}
	each := commaList(names, func(name string) string {
		return fmt.Sprintf("%s (%s)", text.Isolate(name), counted(struck[name], "finding"))
	})
	return pages.If(each != "", "Words were struck by someone who had a hand in what was judged: "+each+".")
}

// sourceOf says how a finding came to be under its reviewer's name.
func sourceOf(f view.Finding) string {
	switch {
	case f.Reviewer != "":
		return "from a file"
	case f.By.Role == events.Admin:
		return "sent by the admin"
	}
	return "under their login"
}

func whyOpen(d view.Dispute) string {
	switch {
	case d.Unheard():
		return "appeal not heard"
	case d.IsAppeal():
		return "appeal heard, but not ruled on"
	}
	return "open dispute"
}

// mostTilted names the characters who have the highest counts, with those counts. It returns "" if all the counts are 0.
func mostTilted(all []report.Tilt, count func(report.Tilt) int) string {
	const most = 8
	tilted := slices.DeleteFunc(slices.Clone(all), func(t report.Tilt) bool { return count(t) == 0 })
	slices.SortFunc(tilted, func(a, b report.Tilt) int { return cmp.Or(count(b)-count(a), cmp.Compare(a.Character, b.Character)) })
	named, others := firstOf(tilted, most)
	return commaList(named, func(t report.Tilt) string { return fmt.Sprintf("%s (%d)", text.Isolate(t.Name), count(t)) }) +
		pages.If(others > 0, ", and "+counted(others, "other"))
}

// firstOf returns the first items of a list, and how many it left out.
func firstOf[T any](items []T, most int) (first []T, others int) {
	return items[:min(most, len(items))], max(len(items)-most, 0)
}
