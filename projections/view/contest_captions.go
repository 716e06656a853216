package view

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/rules"
)

// This file has the short captions that a page puts beside a contest's cards or coins.

// Verdict says in a few words how a contest stands, after any ruling.
func (c ContestWords) Verdict() text.Text {
	switch {
	case c.State == projections.Pending && c.WaitingFor == projections.TheGMs:
		return text.Tell("Waiting for a GM")
	case c.State == projections.Pending:
		return text.Tell("Waiting for {name}", c.side(c.WaitingFor).name())
	case c.Refused != "":
		return text.Tell("There was no contest")
	case c.EndedByGM:
		return text.Tell("a contest|A GM called it off")
	case c.ReplacedBy != 0:
		return text.Tell("a contest|Another round took its place")
	case len(c.StandIns) > 0 && c.StandIns[len(c.StandIns)-1].endsContest():
		return c.stoodIn(c.StandIns[len(c.StandIns)-1])
	case c.State == projections.Declined && c.Unopposed:
		return text.Tell("an action|A GM declined to rate it")
	case c.State == projections.Declined:
		return text.Tell("a contest|{name} declined", c.opponent().name())
	case c.State == projections.Withdrawn:
		return text.Tell("a contest|{name} withdrew", c.actor().name())
	case c.State == projections.Lapsed && orZero(c.Late).Accepted:
		return text.Tell("a contest|No GM settled it")
	case c.State == projections.Lapsed:
		return text.Tell("Nobody answered")
	case c.Effective == nil:
		return text.Tell("a contest|It never happened")
	}
	return c.wins(c.Effective.Winner)
}

var groundCaptions = map[rules.Ground]text.Message{
	rules.ByHelpless:   "The opponent was helpless.",
	rules.ByYield:      "The opponent yielded.",
	rules.ByPower:      "The power card decides it.",
	rules.ByOutmatched: "Outmatched: no coin is needed.",
}

// Detail gives the reason for the verdict, and the damage that the loser takes.
func (c ContestWords) Detail() text.Text {
	ground := orZero(c.Played).DecidedBy
	why := text.Tell(groundCaptions[ground])
	switch {
	case c.Ruling != nil:
		why = text.Tell("By ruling {number}.", text.With("number", *c.Ruling))
	case ground == rules.ByGM:
		why = text.Citing(text.Tell("By a GM’s word"), c.Reason)
	case ground == rules.ByEndurance:
		why = text.Tell("A tie, broken by {attribute}.", text.With("attribute", text.Attribute(c.TieBreaker)))
	case c.State != projections.Pending && c.State != projections.Resolved:
		why = text.Tell("The challenge is over, and did nothing.")
	case c.State == projections.Pending:
		why = c.noted()
	}
	hit := c.hit(c.Effective)
	detail := text.Sentences(why, text.If(hit != "", hit+"."))
	if c.KnockedOut {
		return text.Sentences(detail, text.Tell("That knocked {name} out.", c.side(c.Effective.Winner.Other()).name()))
	}
	return detail
}

// Tags lists what is out of the ordinary about a contest.
func (c ContestWords) Tags() (tags []text.Text) {
	tag := func(words text.Message, applies bool) {
		if applies {
			tags = append(tags, text.Tell(words))
		}
	}
	tag("tag on a contest|real cards", c.Source == events.FromTable && len(c.Rounds) > 0)
	tag("tag on a contest|real coins", c.Source == events.FromTable && len(c.Coins) > 0)
	tag("tag on a contest|one phone, with a PIN", c.Consent == events.ConsentPIN)
	tag("tag on a contest|entered by a GM", c.Consent == events.ConsentGM && len(c.StandIns) == 0 && !c.Unopposed && c.Late == nil)
	tag("tag on a contest|in a brawl", c.Round != 0)
	tag("tag on a contest|answered by a GM", len(c.StandIns) > 0 && !c.EndedByGM)
	tag("tag on a contest|fought out of range", c.Late != nil)
	tag("tag on a contest|back-dated", c.Backdated && c.Late == nil)
	// TRANSLATORS: A correction to the past has put its result in doubt.
	tag("result in doubt", c.Affected)
	return tags
}

// Needed says who flipped the coins, how the coins had to fall, and why there are several.
func (c ContestWords) Needed() text.Text {
	if len(c.Coins) == 0 {
		return ""
	}
	needed := text.Tell("{name} flipped, and needed one head.", c.side(c.Flipper).name())
	if c.needsAllHeads() {
		needed = text.Tell("{name} flipped, and needed all heads.", c.side(c.Flipper).name())
	}
	lead := c.Actor.ModifiedRating() - cmp.Or(c.Difficulty, c.opponent().ModifiedRating())
	if gap := max(lead, -lead); gap > 0 && len(c.Coins) == gap+1 {
		return text.Sentences(needed, text.Count(len(c.Coins),
			"The ratings are {gap} apart, so there is {count} coin: one, and one more for each point.",
			"The ratings are {gap} apart, so there are {count} coins: one, and one more for each point.", text.With("gap", gap)))
	}
	return needed
}

// Sum gives a side's total with a card, or its rating in Flip, and the arithmetic
// behind that figure. Both are empty before the draw.
func (s SideWords) Sum(d Draw) (total, sum text.Text) {
	switch {
	case d.Total != nil:
		return text.Number(*d.Total), text.Number(d.Card.Value()) + " + " + s.added() + " " + text.Number(orZero(s.Value)) + s.modifiers()
	case d.Card != "":
		secret := text.Tell("term of a sum|{attribute} (secret)", text.With("attribute", s.added()))
		return "?", text.Number(d.Card.Value()) + " + " + secret + text.Term(s.Modifier, modifierTerm)
	case s.Default != nil:
		trait, modifiers := text.Trait(cmp.Or(s.Trait, text.NoTrait)), s.modifiers()
		if *s.Default {
			// TRANSLATORS: The character lacks the Trait, and so has the default rating.
			trait = text.Tell("{trait}, by default", text.With("trait", trait))
		}
		return text.Number(s.ModifiedRating()), trait + text.If(modifiers != "", " "+text.Number(s.Rating)+modifiers)
	}
	return "", ""
}

// Declared says what a side brings to a contest, such as "Strength, fists, 1 damage", with any modifier that a GM gave.
// It is empty for a side that has not chosen.
func (s SideWords) Declared() text.Text {
	if s.Attribute == "" || s.Damage == nil {
		return text.Join(", ", text.Trait(s.Trait), s.Given())
	}
	return text.Join(", ", s.attribute(), s.Arms(), s.Given())
}

// Arms gives a side's weapon and damage alone, such as "sword, 2 damage".
func (s SideWords) Arms() text.Text {
	switch {
	case s.Damage == nil:
		return ""
	case *s.Damage == 0:
		return text.Join(", ", s.weapon(), text.Tell("no damage"))
	}
	return text.Join(", ", s.weapon(), text.Count(*s.Damage, "{count}\u00a0damage", "{count}\u00a0damage"))
}
