package text

import (
	"maps"
	"slices"

	"larpledger/events"
	"larpledger/rules/sop"
)

// A Ruling is what a reader may know of a ruling. Its target and effect are empty for a
// reader who sees the ruling only because it answers their dispute.
type Ruling struct {
	ID, Target, Dispute events.Seq
	By                  Text
	About               Text // the title of the target, unless the ruling is a strike or revokes one
	Kind                events.RulingKind
	Reason              string
	Effect              events.Effect
	House               sop.House // names the attributes in Effect
	Character           Text      // the name of the character in Effect
	To                  []Text    // whom a decree is for
	Recast              bool      // the ruling gives the character to a new player
	Wins, Hit           Text      // for an override of a contest: who now wins, and any damage that the loser takes
}

// TRANSLATORS: {title} is a noun phrase that is never declined, such as "Joey’s fight with Sal". {outcome} is a whole
// clause, such as "it never happened". "{name} voided entry {number} ({title}): {outcome}." will do.
var rulingSentences = map[events.RulingKind]Message{
	events.Override: "{name} overrode {title} (entry {number}), so {outcome}.",
	events.Void:     "{name} voided {title} (entry {number}), so {outcome}.",
	events.Uphold:   "{name} upheld {title} (entry {number}), so {outcome}.",
}

// Story tells the ruling.
func (r *Ruling) Story() Text {
	answers := If(r.Dispute != 0, Tell("This answers dispute {number}.", With("number", r.Dispute)))
	switch name := With("name", r.By); {
	case r.Kind != events.Decree:
		return Sentences(r.action(), r.reason(), answers)
	case len(r.To) > 0:
		return Sentences(Citing(Tell("{name} announced to {names}", name, With("names", List(r.To))), r.Reason), answers)
	default:
		return Sentences(Citing(Tell("{name} announced", name), r.Reason), answers)
	}
}

func (r *Ruling) reason() Text { return Citing(Tell("Reason"), r.Reason) }

// action keeps the number of the entry beside its title, since two fights can have one title.
func (r *Ruling) action() Text {
	switch name, title, number := With("name", r.By), With("title", r.About), With("number", r.Target); {
	case r.Target == 0 && r.Character == "":
		return Tell("{name} made a ruling.", name)
	case r.Recast:
		// TRANSLATORS: {changes} is a list, such as "now playing and damage is 0".
		return Tell("{name} recast {character}: a new player has the role, with a new login, and it is {changes}.",
			name, With("character", r.Character), With("changes", r.adjustment()))
	case r.Kind == events.Adjust:
		return Tell("{name} adjusted {character}: {changes}.", name, With("character", r.Character), With("changes", r.adjustment()))
	case r.Kind == events.Strike:
		return Tell("{name} struck the words of entry {number}.", name, number)
	case r.Kind == events.Revoke && r.About == "":
		return Tell("{name} revoked ruling {number}.", name, number)
	case r.Kind == events.Revoke:
		return Tell("{name} revoked {title} (entry {number}).", name, title, number)
	default:
		return Tell(rulingSentences[r.Kind], name, title, number, With("outcome", r.outcome()))
	}
}

// AsRuled tells what the ruling makes of its target.
func (r *Ruling) AsRuled() Text {
	// TRANSLATORS: {outcome} is a whole clause, such as "it never happened". Put it after a colon if you need to.
	return Sentences(Tell("By ruling {number} ({name}), {outcome}.", With("number", r.ID), With("name", r.By), With("outcome", r.outcome())), r.reason())
}

func (r *Ruling) outcome() Text {
	switch {
	case r.Kind == events.Void:
		return Tell("outcome of a ruling|it never happened")
	case r.Kind == events.Uphold && r.Character != "":
		return Tell("outcome of a ruling|it stands for {name}", With("name", r.Character))
	case r.Kind == events.Uphold:
		return Tell("outcome of a ruling|it stands as played")
	case r.Effect.Points != nil:
		return Tell("outcome of a ruling|{name} heals {amount}", With("name", r.Character), With("amount", *r.Effect.Points))
	case r.Effect.Amount != nil:
		return Tell("outcome of a ruling|the amount is {amount}", With("amount", *r.Effect.Amount))
	case r.Wins == "":
		return Tell("outcome of a ruling|it is changed")
	case r.Hit == "" && r.Effect.Damage != nil:
		// TRANSLATORS: {result} is a whole clause, such as "Sal wins".
		return Tell("outcome of a ruling|{result}, and does no damage", With("result", r.Wins))
	}
	return Explained(r.Wins, r.Hit)
}

func (r *Ruling) adjustment() Text {
	var parts []Text
	add := func(what Text, n *int) {
		if n != nil {
			parts = append(parts, Tell("a change to a sheet|{what} is {value}", With("what", what), With("value", *n)))
		}
	}
	effect := &r.Effect
	if effect.Status != "" {
		parts = append(parts, Tell("a change to a sheet|now {state}", With("state", Status(effect.Status))))
	}
	if a := effect.Attributes; a != nil {
		for id, value := range a.All() {
			add(Attribute(r.House.Attribute(id)), &value)
		}
	}
	add(Tell(damageLabel), effect.Damage)
	for _, trait := range slices.Sorted(maps.Keys(effect.Traits)) {
		if rating := effect.Traits[trait]; rating > 0 {
			add(Name(trait), &rating)
		} else {
			parts = append(parts, Tell("a change to a sheet|{trait} is lost", With("trait", trait)))
		}
	}
	return List(parts)
}
