package text

import (
	"cmp"

	"larpledger/events"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// Damage tells of damage outside a contest.
func Damage(who Text, amount int, cause string) Text {
	return Say("%s took %d damage%s", who, amount, Because(cause))
}

// Healing tells of healing that a GM gave with no power card.
func Healing(who Text, amount int, cause string) Text {
	return Say("%s was healed by %d%s", who, amount, Because(cause))
}

// HealingByCard tells of healing by a power card.
func HealingByCard(healer, who Text, amount int, card Text, cause string) Text {
	return Say("%s healed %s by %d with %s%s", healer, who, amount, card, Because(cause))
}

// HealingOfTheDead tells of healing that did nothing. healer and card are empty if a GM gave it with no power card.
func HealingOfTheDead(healer, who, card Text, cause string) Text {
	tried := Say("Healing was tried on %s%s", who, Because(cause))
	if healer != "" {
		tried = Say("%s tried to heal %s with %s%s", healer, who, card, Because(cause))
	}
	return Sentences(tried, Say("Nothing was healed: %s is dead.", who))
}

var cares = map[sop.Care]Text{sop.NoCare: " is up and about.", sop.Resting: " is resting.", sop.Hospital: " is in hospital."}

// Care tells how a character is looked after from now on.
func Care(who Text, care sop.Care) Text { return who + cares[care] }

// PowerIssued tells that a character was given a card, by a GM or by the card's holder.
func PowerIssued(by, who, card Text) Text { return Say("%s gave %s %s.", by, who, card) }

// SomeoneElse stands for a character whom the reader may not learn of.
const SomeoneElse Text = "someone else"

// PowerMoved tells that a GM moved a card between two characters.
func PowerMoved(by, from, to, card Text) Text {
	return Say("%s moved %s from %s to %s.", by, card, from, to)
}

// PowerWithdrawn tells that a GM took a card back.
func PowerWithdrawn(by, who, card Text) Text { return Say("%s took %s back from %s.", by, card, who) }

// PowerUsed tells of a card that was used outside a contest.
func PowerUsed(who, card Text, shownTo []Text) Text {
	if len(shownTo) > 0 {
		return Say("%s showed %s to %s.", who, card, list(shownTo))
	}
	return Say("%s used %s.", who, card)
}

// A Dispute is what a reader may know of a dispute.
type Dispute struct {
	Raiser, Against Text
	Target          events.Seq
	Question        string
	Coin            flip.Face
	RealCoin        bool
	Answer          *Ruling // nil while it is open
}

// Story tells the dispute.
func (d Dispute) Story() Text {
	raised := Say("%s raised a dispute%s%s: %s",
		d.Raiser, If(d.Against != "", " with "+d.Against), If(d.Target != 0, Say(" about entry %d", d.Target)), lastWords(d.Question))
	if d.Answer == nil {
		return Sentences(raised, d.coin("goes", "for now"))
	}
	return Sentences(raised, d.coin("went", "until a GM ruled"), Say("Ruling %d (%s) answers it: %s", d.Answer.ID, d.Answer.By, lastWords(d.Answer.Reason)))
}

func (d Dispute) coin(goes, until Text) Text {
	if d.Coin == "" {
		return ""
	}
	favoured := cmp.Or(d.Against, "the other side")
	if d.Coin == flip.Heads {
		favoured = d.Raiser
	}
	coin := Text("The coin")
	if d.RealCoin {
		coin = "A real coin"
	}
	return Say("%s fell %s, so it %s the way of %s %s.", coin, FaceName(d.Coin), goes, favoured, until)
}
