package text

import (
	"cmp"

	"larpledger/events"
)

// A Finding is what a reader may know of a finding.
type Finding struct {
	Reviewer, Importer Text
	About              Text // what it is on
	Outcome            events.Outcome
	Words              string
	OnAppeal           bool
	OwnAct             bool   // the appeal is against the reviewer's own act
	Complaint          string // what was alleged, if the finding answers a complaint
	Complainant        Text
}

var outcomes = map[events.Outcome]string{
	events.Endorsed:   "endorsed %s",
	events.Questioned: "questioned %s",
	events.Improper:   "found %s improper",
	events.Reply:      "replied about %s",
	events.DealtWith:  "marked %s as dealt with",
}

// appealOutcomes words a finding on an appeal, whose outcome judges the act that was appealed against.
var appealOutcomes = map[events.Outcome]string{
	events.Endorsed:   "heard %s, and endorsed what the GM did",
	events.Questioned: "heard %s, and questioned what the GM did",
	events.Improper:   "heard %s, and found what the GM did improper",
	events.Reply:      "replied about %s",
}

var complaintOutcomes = map[events.Outcome]Text{
	events.Endorsed:   "found nothing wrong",
	events.Questioned: "found that what was done needs explaining",
	events.Improper:   "found that what was done was improper",
	events.Reply:      "replied",
}

// Story tells the finding.
func (f Finding) Story() Text {
	var alleged Text
	did := Say(outcomes[f.Outcome], f.About)
	switch {
	case f.Complaint != "":
		alleged, did = cmp.Or(f.Complainant, "A player")+" complained"+Because(f.Complaint), complaintOutcomes[f.Outcome]
	case f.OnAppeal && f.OwnAct && f.Outcome != events.Reply:
		did = Say("commented on %s, but cannot hear it, having had a hand in the act", f.About)
	case f.OnAppeal:
		did = Say(appealOutcomes[f.Outcome], f.About)
	}
	return Sentences(
		alleged,
		cmp.Or(f.Reviewer, "A reviewer")+" "+did+Because(f.Words),
		If(f.Importer != "", "It was imported by "+f.Importer+"."))
}

// SomeEntries names entries by their number, or one entry by its id.
func SomeEntries(ids []events.Seq) Text {
	if len(ids) == 1 {
		return Say("entry %d", ids[0])
	}
	return Say("%d entries", len(ids))
}

// FindingKept tells a reviewer what they have just recorded.
func FindingKept(targets []events.Seq, outcome events.Outcome) Text {
	return "You " + Say(outcomes[outcome], SomeEntries(targets)) + "."
}
