package text

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/rules"
)

// The captions of a contest that a page lays out with its cards or coins.

// Verdict says in a few words how a contest stands, after any ruling.
func (c *Contest) Verdict() Text {
	switch {
	case c.Stage == projections.Pending:
		return "Waiting for " + c.awaited()
	case c.Stage == projections.Declined && c.Referred:
		return "A GM declined to rate it"
	case c.Stage == projections.Declined:
		return c.Opponent.Label + " declined"
	case c.Stage == projections.Withdrawn:
		return c.Actor.Label + " withdrew"
	case c.Stage == projections.Lapsed:
		return "Nobody answered"
	case c.Effective == nil:
		return "It never happened"
	}
	return c.win(c.Effective.Winner)
}

var groundCaptions = map[rules.Ground]Text{
	rules.ByHelpless:   "The opponent was unconscious.",
	rules.ByYield:      "The opponent yielded.",
	rules.ByPower:      "The power card decides it.",
	rules.ByEndurance:  "A tie, broken by Endurance.",
	rules.ByOutmatched: "Outmatched: no coin is needed.",
}

// Detail says why the verdict is so, and what the loser takes.
func (c *Contest) Detail() Text {
	why := groundCaptions[c.DecidedBy]
	switch {
	case c.Ruling != 0:
		why = Say("By ruling %d.", c.Ruling)
	case c.DecidedBy == rules.ByGM:
		why = "By a GM’s word" + because(c.Reason)
	case c.Stage != projections.Pending && c.Stage != projections.Resolved:
		why = "The challenge is over, and did nothing."
	}
	if c.Effective == nil || c.Effective.Damage == 0 {
		return why
	}
	return Sentences(why, c.hit(c.Effective)+".")
}

// Tags lists what is out of the ordinary about a contest.
func (c *Contest) Tags() (tags []Text) {
	tag := func(words Text, applies bool) {
		if applies {
			tags = append(tags, words)
		}
	}
	tag("real cards", c.Source == events.FromTable && len(c.Rounds) > 0)
	tag("real coins", c.Source == events.FromTable && len(c.Coins) > 0)
	tag("one phone, with a PIN", c.Consent == events.ConsentPIN)
	tag("entered by a GM", c.Consent == events.ConsentGM && len(c.StandIns) == 0 && !c.Referred)
	tag("answered by a GM", len(c.StandIns) > 0)
	tag("back-dated", c.Backdated)
	tag("affected", c.Affected)
	return tags
}

// Sum gives a side's total with a card, or its rating, and how that is made up.
// Both are empty before the draw.
func (s *Side) Sum(d Draw) (total, sum Text) {
	switch {
	case d.Total != nil:
		return number(*d.Total), Say("%d + %s %d%s", d.Card.Value(), s.basis(), s.Value, s.modifiers())
	case d.Card != "":
		return "?", Say("%d + %s (secret)", d.Card.Value(), s.basis())
	case s.Rating > 0:
		return number(s.Rating), cmp.Or(Name(s.Trait), "No Trait") + when(s.Default, ", by default")
	}
	return "", ""
}

// Declared says what a side brings to a contest, such as "Warfare, sword, 2 damage".
// It is empty for a side that has not chosen.
func (s *Side) Declared() Text {
	if s.Attribute == "" || s.Damage == nil {
		return Name(s.Trait)
	}
	return Join(", ", Plain(AttributeName(s.Attribute)), s.Arms())
}

// Arms is the part of that which a [Side.Sum] lacks, such as "sword, 2 damage".
func (s *Side) Arms() Text {
	if s.Damage == nil {
		return ""
	}
	return Join(", ", Plain(WeaponName(s.Weapon)), cmp.Or(when(*s.Damage != 0, number(*s.Damage)+"\u00a0damage"), "no damage"))
}

// Needed says who flipped the coins, and how they had to fall.
func (c *Contest) Needed() Text {
	if len(c.Coins) == 0 {
		return ""
	}
	return Say("%s flipped, and needed %s.", c.Side(c.Flipper).Label, c.need())
}
