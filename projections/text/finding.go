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

// TRANSLATORS: {title} is a noun phrase, such as "Ben’s ruling on Joey’s fight with Sal". It is never declined, so put it in brackets or after a colon if you need to.
var outcomes = map[events.Outcome]Message{
	events.Endorsed:   "{name} endorsed {title}",
	events.Questioned: "{name} questioned {title}",
	events.Improper:   "{name} found {title} improper",
	events.Reply:      "{name} replied about {title}",
	events.DealtWith:  "{name} marked {title} as dealt with",
}

// appealOutcomes words a finding on an appeal, whose outcome judges the act that was appealed against.
//
// TRANSLATORS: {title} names an appeal, such as "Sal’s appeal against Ben’s ruling".
var appealOutcomes = map[events.Outcome]Message{
	events.Endorsed:   "{name} heard {title}, and endorsed what the GM did",
	events.Questioned: "{name} heard {title}, and questioned what the GM did",
	events.Improper:   "{name} heard {title}, and found what the GM did improper",
}

var complaintOutcomes = map[events.Outcome]Message{
	events.Endorsed:   "{name} found nothing wrong",
	events.Questioned: "{name} found that what was done needs explaining",
	events.Improper:   "{name} found that what was done was improper",
	events.Reply:      "{name} replied",
}

// Story tells the finding.
func (f Finding) Story() Text {
	var alleged Text
	did := outcomes[f.Outcome]
	switch {
	case f.Complaint != "":
		complainant := cmp.Or(f.Complainant, Tell("in place of a name|A player"))
		alleged, did = Citing(Tell("{name} complained", With("name", complainant)), f.Complaint), cmp.Or(complaintOutcomes[f.Outcome], did)
	case f.OnAppeal && f.OwnAct && f.Outcome != events.Reply:
		did = "{name} commented on {title}, but cannot hear it, having had a hand in the act"
	case f.OnAppeal:
		did = cmp.Or(appealOutcomes[f.Outcome], did)
	}
	return Sentences(
		alleged,
		Citing(Tell(did, With("name", cmp.Or(f.Reviewer, Tell("in place of a name|A reviewer"))), With("title", f.About)), f.Words),
		If(f.Importer != "", Tell("a reviewer’s finding|It was imported by {name}.", With("name", f.Importer))))
}

// SomeEntries names entries by their number, or one entry by its id.
func SomeEntries(ids []events.Seq) Text {
	if len(ids) == 1 {
		return Tell("title|entry {number}", With("number", ids[0]))
	}
	return Count(len(ids), "title|{count} entry", "{count} entries")
}
