package text

import (
	"cmp"

	"larpledger/events"
)

// A Finding is what a reader may know of a finding.
type Finding struct {
	Reviewer, Importer Text
	Targets            []events.Seq
	Outcome            events.Outcome
	Words              string
	OnAppeal           bool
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
	events.Endorsed:   "heard appeal %d, and endorsed what the GM did",
	events.Questioned: "heard appeal %d, and questioned what the GM did",
	events.Improper:   "heard appeal %d, and found what the GM did improper",
	events.Reply:      "replied about appeal %d",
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
	did := judged(f.Targets, f.Outcome)
	switch {
	case f.Complaint != "":
		alleged, did = cmp.Or(f.Complainant, "A player")+" complained"+Because(f.Complaint), complaintOutcomes[f.Outcome]
	case f.OnAppeal:
		did = Say(appealOutcomes[f.Outcome], f.Targets[0])
	}
	return Sentences(
		alleged,
		cmp.Or(f.Reviewer, "A reviewer")+" "+did+Because(f.Words),
		If(f.Importer != "", "It was imported by "+f.Importer+"."))
}

func judged(targets []events.Seq, outcome events.Outcome) Text {
	if len(targets) == 1 {
		return Say(outcomes[outcome], Say("entry %d", targets[0]))
	}
	return Say(outcomes[outcome], Say("%d entries", len(targets)))
}

// FindingKept tells a reviewer what they have just recorded.
func FindingKept(targets []events.Seq, outcome events.Outcome) Text {
	return "You " + judged(targets, outcome) + "."
}
