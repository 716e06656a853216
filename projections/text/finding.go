package text

import (
	"cmp"

	"larpledger/events"
)

// A Finding is what a reader may know of a finding.
type Finding struct {
	Reviewer, Importer Text
	Target             events.Seq
	Outcome            events.Outcome
	Words              string
	OnAppeal           bool
}

var outcomes = map[events.Outcome]string{
	events.Endorsed:   "endorsed entry %d",
	events.Questioned: "questioned entry %d",
	events.Improper:   "found entry %d improper",
	events.Reply:      "replied about entry %d",
}

// appealOutcomes words a finding on an appeal, whose outcome judges the act that was appealed against.
var appealOutcomes = map[events.Outcome]string{
	events.Endorsed:   "heard appeal %d, and endorsed what the GM did",
	events.Questioned: "heard appeal %d, and questioned what the GM did",
	events.Improper:   "heard appeal %d, and found what the GM did improper",
	events.Reply:      "replied about appeal %d",
}

// Story tells the finding.
func (f Finding) Story() Text {
	did := outcomes[f.Outcome]
	if f.OnAppeal {
		did = appealOutcomes[f.Outcome]
	}
	return Sentences(
		cmp.Or(f.Reviewer, "A reviewer")+" "+Say(did, f.Target)+Because(f.Words),
		If(f.Importer != "", "It was imported by "+f.Importer+"."))
}

// FindingKept tells a reviewer what they have just recorded.
func FindingKept(target events.Seq, outcome events.Outcome) Text {
	return "You " + Say(outcomes[outcome], target) + "."
}
