package text

// A Card is a power card's effects under the rules. It leaves out the card's text, which the players act out.
type Card struct {
	Wins, Conceals, Item  bool
	Heals, Bonus, Absorbs int
	Uses                  int  // 0 for no limit
	UsesLeft              *int // if the reader may know
}

// Effects lists the card's effects in short sentences, or is "" if it has none.
func (c Card) Effects() Text {
	return Sentences(
		If(c.Uses != 0, Capital(c.Supply())+"."),
		If(c.Wins, Tell("a power card|Wins where it prevails.")),
		If(c.Bonus != 0, Tell("a power card|{bonus} to its holder’s total when shown.", With("bonus", Signed(c.Bonus)))),
		If(c.Absorbs != 0, Tell("a power card|Absorbs {damage} of each hit in a contest.", With("damage", c.Absorbs))),
		If(c.Heals != 0, Tell("a power card|Heals {damage}.", With("damage", c.Heals))),
		If(c.Conceals, Tell("a power card|Conceals its holder.")),
		If(c.Item, Tell("a power card|Can be given away.")),
	)
}

// Supply says how often the card can be used, or is "" if there is no limit.
func (c Card) Supply() Text {
	switch {
	case c.Uses == 0:
		return ""
	case c.UsesLeft == nil:
		return Count(c.Uses, "a power card|{count} use in all", "{count} uses in all")
	case *c.UsesLeft == 0:
		return Tell("a power card|used up")
	case *c.UsesLeft < c.Uses:
		return Count(c.Uses, "a power card|{left} of {count} use left", "{left} of {count} uses left", With("left", *c.UsesLeft))
	}
	return Count(c.Uses, "a power card|{count} use", "{count} uses")
}

// Reminder gives the card's bonus and remaining uses, for a player who is choosing a card for a contest. It may be "".
func (c Card) Reminder() Text { return Join(", ", If(c.Bonus != 0, Signed(c.Bonus)), c.Supply()) }

// PowerIssued tells that a character was given a card, by a GM or by the card's holder.
func PowerIssued(by, who, card Text) Text {
	return Tell("{name} gave {character} {card}.", With("name", by), With("character", who), With("card", card))
}

// PowerMoved tells that a GM moved a card between two characters.
func PowerMoved(by, from, to, card Text) Text {
	return Tell("{name} moved {card} from {giver} to {receiver}.", With("name", by), With("card", card), With("giver", from), With("receiver", to))
}

// PowerWithdrawn tells that a GM took a card back.
func PowerWithdrawn(by, who, card Text) Text {
	return Tell("{name} took {card} back from {character}.", With("name", by), With("card", card), With("character", who))
}

// PowerUsed tells of a card that was used outside a contest.
func PowerUsed(who, card Text, shownTo []Text) Text {
	if len(shownTo) > 0 {
		return Tell("{name} showed {card} to {names}.", With("name", who), With("card", card), With("names", List(shownTo)))
	}
	return Tell("{name} used {card}.", With("name", who), With("card", card))
}
