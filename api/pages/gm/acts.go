package gm

import (
	"maps"
	"strconv"
	"strings"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// The readers of the forms in [actForms] that have no page of their own.

func readRuling(f form) decide.Command {
	return decide.Rule{
		Kind: events.RulingKind(f.Text("kind")), Reason: f.Text("reason"), Note: f.Text("note"),
		Target: f.Seq("target"), Supersedes: f.Seq("supersedes"), Dispute: f.Seq("dispute"), After: new(f.Seq("after")),
		Character: f.character("character"), Winner: rules.Side(f.Text("winner")), Status: rules.Status(f.Text("status")),
		Damage: f.Number("damage"), Amount: f.Number("amount"), Points: f.Number("points"),
		Attributes: f.attributes(), Traits: f.adjustedTraits(), To: f.characters("to"), OccurredAt: f.occurredAt(),
	}
}

// adjustedTraits returns the new Traits that were typed, and the Traits that were given another rating.
func (f form) adjustedTraits() flip.Traits {
	traits := flip.Traits{}
	maps.Copy(traits, f.traits())
	for _, choice := range f.List("rating") {
		digits, name, chosen := strings.Cut(choice, " ")
		if rating, err := strconv.Atoi(digits); chosen && err == nil {
			traits[name] = rating
		}
	}
	if len(traits) == 0 {
		return nil
	}
	return traits
}

func readTick(f form) decide.Command {
	return decide.Tick{Days: f.Number("days"), OccurredAt: f.occurredAt(), After: new(f.Seq("after"))}
}

func readDamage(f form) decide.Command {
	return decide.Damage{Character: f.character("character"), Amount: f.Number("amount"), Cause: f.Text("cause"), Paper: f.paper()}
}

func readHealing(f form) decide.Command {
	return decide.Heal{Character: f.character("character"), Amount: f.Number("amount"), Power: f.Seq("power"), Cause: f.Text("cause"), Paper: f.paper()}
}

func readCare(f form) decide.Command {
	return decide.SetCare{Character: f.character("character"), CareChange: decide.CareChange{Care: sop.Care(f.Text("care")), Paper: f.paper()}}
}
