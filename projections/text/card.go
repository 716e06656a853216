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
		If(c.Uses != 0, Text(Capitalised(string(c.Supply())))+"."),
		If(c.Wins, "Wins where it prevails."),
		If(c.Bonus != 0, signed(c.Bonus)+" to its holder’s total when shown."),
		If(c.Absorbs != 0, Say("Absorbs %d of each hit in a contest.", c.Absorbs)),
		If(c.Heals != 0, Say("Heals %d.", c.Heals)),
		If(c.Conceals, "Conceals its holder."),
		If(c.Item, "Can be given away."),
	)
}

// Supply says how often the card can be used, or is "" if there is no limit.
func (c Card) Supply() Text {
	switch {
	case c.Uses == 0:
		return ""
	case c.UsesLeft != nil && *c.UsesLeft == 0:
		return "used up"
	case c.UsesLeft != nil && *c.UsesLeft < c.Uses:
		return Say("%d of %d uses left", *c.UsesLeft, c.Uses)
	case c.UsesLeft == nil && c.Uses > 1:
		return Say("%d uses in all", c.Uses)
	case c.UsesLeft == nil:
		return "1 use in all"
	case c.Uses == 1:
		return "1 use"
	}
	return Say("%d uses", c.Uses)
}

// Reminder gives the card's bonus and remaining uses, for a player who is choosing a card for a contest. It may be "".
func (c Card) Reminder() Text {
	if c.Bonus == 0 {
		return c.Supply()
	}
	return signed(c.Bonus) + If(c.Uses != 0, ", "+c.Supply())
}

func signed(n int) Text {
	if n < 0 {
		return "−" + Number(-n)
	}
	return "+" + Number(n)
}
