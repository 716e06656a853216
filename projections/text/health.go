package text

import "larpledger/rules/sop"

// Damage tells of damage outside a contest.
func Damage(who Text, amount int, cause string) Text {
	return Citing(Count(amount, "{name} took {count} damage", "{name} took {count} damage", With("name", who)), cause)
}

// A Healing is what a reader may know of healing.
type Healing struct {
	Patient  Text
	Healer   Text // empty if the patient healed themselves, or a GM gave the healing with no power card
	Card     Text // empty if there was none
	Amount   int  // the most that it could heal
	Regained *int // how much it did heal; nil if the reader may not know the patient's health
	Dead     bool
	Cause    string
}

// Story tells the healing.
func (h Healing) Story() Text {
	switch patient := With("name", h.Patient); {
	case h.Dead:
		return Sentences(h.tried(), Tell("Nothing was healed: {name} is dead.", patient))
	case h.Regained == nil:
		return h.healed(Tell("an amount of healing|up to {amount}", With("amount", h.Amount)))
	case *h.Regained == h.Amount:
		return h.healed(Number(h.Amount))
	case *h.Regained == 0:
		return Sentences(h.tried(), Tell("Nothing was healed: {name} was not hurt.", patient))
	}
	return Sentences(h.healed(Number(*h.Regained)), Tell("That was all the damage there was."))
}

func (h Healing) healed(amount Text) Text {
	// TRANSLATORS: {amount} is a figure, or such as "up to 3".
	if h.Healer == "" {
		return h.sentence(Tell("{name} was healed by {amount}", With("name", h.Patient), With("amount", amount)))
	}
	return h.sentence(Tell("{healer} healed {name} by {amount}", With("healer", h.Healer), With("name", h.Patient), With("amount", amount)))
}

func (h Healing) tried() Text {
	if h.Healer == "" {
		return h.sentence(Tell("Healing was tried on {name}", With("name", h.Patient)))
	}
	return h.sentence(Tell("{healer} tried to heal {name}", With("healer", h.Healer), With("name", h.Patient)))
}

func (h Healing) sentence(healing Text) Text {
	if h.Card != "" {
		// TRANSLATORS: {healing} is a whole clause, such as "Mira healed Joey by 2". "{healing} ({card})" will do.
		healing = Tell("{healing} with {card}", With("healing", healing), With("card", h.Card))
	}
	return Citing(healing, h.Cause)
}

var cares = map[sop.Care]Message{sop.NoCare: "{name} is up and about.", sop.Resting: "{name} is resting.", sop.Hospital: "{name} is in hospital."}

// Care tells how a character is looked after from now on.
func Care(who Text, care sop.Care) Text { return Tell(cares[care], With("name", who)) }
