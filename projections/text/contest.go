package text

import (
	"cmp"
	"errors"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// A Contest is what a reader may know of one.
type Contest struct {
	Actor, Opponent Side
	Difficulty      int  // if it stands in for the opponent
	Referred        bool // a GM was asked for that
	Obstacle        Text // its name, if it does
	Stage           projections.Stage
	WaitingFor      rules.Side
	Prevailing      rules.Side // whose power card

	Rounds   []Round
	Coins    []flip.Face
	Flipper  rules.Side
	Source   events.Source
	Consent  events.Consent
	By       Text     // who sent it
	StandIns []Answer // the answers that staff gave in a player's place

	Played, Effective   *Outcome
	DecidedBy           rules.Ground
	Reason              string     // for a winner that a GM named
	Ruling              events.Seq // in force
	Backdated, Affected bool
}

// A Side is one party to a contest.
type Side struct {
	Label     Text   // its name, or the label that hides it
	As        string // that label, for a reader who knows the name too
	Action    string
	Attribute sop.Attribute
	Trait     string
	Weapon    sop.Weapon
	Damage    *int // if it wins
	Power     Text

	Value    int // of the attribute, where totals are shown
	Wounded  bool
	Bonus    int
	Obstacle bool // Value is its rating
	TieBreak *int
	Rating   int
	Default  bool // the rating is that of a Trait that it lacks
}

// An Answer is a reply that was given for one side.
type Answer struct {
	Side   rules.Side
	Answer events.Answer
	By     Text
}

var answerVerbs = map[events.Answer]Text{events.Accept: "accepted", events.Yield: "yielded", events.Decline: "declined", events.Withdraw: "withdrew"}

// What was done in one step of an entry.
const (
	Recorded   Text = "recorded it"
	Challenged Text = "sent the challenge"
	SentWhole  Text = "sent both sides"
	LetLapse   Text = "let it lapse"
)

// Answered tells of a step that answered a challenge.
func Answered(answer events.Answer) Text { return answerVerbs[answer] }

// A Round is one pair of cards.
type Round struct {
	Actor, Opponent Draw
	Needless        bool // an earlier round had decided it
}

// A Draw is one side's card, and its total unless that is hidden.
type Draw struct {
	Card  sop.Card
	Total *int
}

// An Outcome is who wins, and what the loser takes.
type Outcome struct {
	Winner           rules.Side
	Damage, Absorbed int
}

// Side returns one side.
func (c *Contest) Side(side rules.Side) *Side {
	if side == rules.Actor {
		return &c.Actor
	}
	return &c.Opponent
}

// Story tells the whole contest, as it was played.
func (c *Contest) Story() Text {
	opening := c.opening()
	for _, answer := range c.StandIns {
		opening = Sentences(opening, Say("%s %s for %s.", cmp.Or(answer.By, "A GM"), answerVerbs[answer.Answer], c.Side(answer.Side).Label))
	}
	switch c.Stage {
	case projections.Pending:
		return Sentences(opening, "It waits for "+c.awaited()+".")
	case projections.Lapsed:
		return Sentences(opening, "Nobody answered, and it lapsed.")
	case projections.Resolved:
		return Sentences(opening, c.powers(), c.cards(), c.coins(), c.typedIn(), c.result())
	}
	return Sentences(opening, c.Verdict()+".")
}

func (c *Contest) opening() Text {
	switch actor := c.Actor.introduction(); {
	case c.Obstacle != "":
		tried := Say("%s tried %s%s.", actor, c.Obstacle, when(c.Difficulty != 0, ", of difficulty "+number(c.Difficulty)))
		return Sentences(tried, when(c.Consent == events.ConsentGM, cmp.Or(c.By, "A GM")+" entered it for them."))
	case c.Referred:
		return Sentences(actor+" asked a GM to rate an action.", when(c.Difficulty != 0, "It was given difficulty "+number(c.Difficulty)+"."))
	case c.Difficulty != 0:
		return Say("%s tried against difficulty %d.", actor, c.Difficulty)
	default:
		return actor + " challenged " + c.Opponent.introduction() + "."
	}
}

func (c *Contest) awaited() Text {
	if c.Referred {
		return "a GM"
	}
	return c.Side(c.WaitingFor).Label
}

// introduction gives a name, and in brackets what it declared.
func (s *Side) introduction() Text {
	var agreed Text
	if s.Damage != nil && *s.Damage != s.Weapon.Damage() {
		agreed = "agreed damage " + number(*s.Damage)
	}
	declared := Join(", ",
		when(s.As != "", "as "+Quote(s.As)), when(s.Action != "", Quote(s.Action)),
		cmp.Or(Name(s.Trait), Plain(AttributeName(s.Attribute))), Plain(WeaponName(s.Weapon)), agreed, s.Power)
	return s.Label + when(declared != "", " ("+declared+")")
}

func (c *Contest) powers() Text {
	if c.Prevailing != "" && c.Obstacle == "" {
		return c.Side(c.Prevailing).Label + "’s card prevails."
	}
	return when(c.Actor.Power != "" && c.Opponent.Power != "", "Neither card prevails.")
}

func (c *Contest) cards() (told Text) {
	for i, round := range c.Rounds {
		again := when(i > 0, "Tied, so they drew again.")
		if round.Needless {
			again = "They drew again, though the rules did not call for it."
		}
		told = Sentences(told, again, c.Actor.drew(round.Actor), c.Opponent.drew(round.Opponent))
	}
	return told
}

func (s *Side) drew(d Draw) Text {
	card := s.Label + " drew " + Plain(CardName(d.Card)) + " (" + number(d.Card.Value()) + ")"
	if d.Total == nil {
		return card + "."
	}
	return card + " + " + cmp.Or(s.basis(), "no attribute") + " " + number(s.Value) + s.modifiers() + " = " + number(*d.Total) + "."
}

// basis names what a side adds to its card.
func (s *Side) basis() Text {
	return cmp.Or(when(s.Obstacle, "rating"), Plain(AttributeName(s.Attribute)))
}

func (s *Side) modifiers() Text {
	return when(s.Wounded, " − 1 wounded") + when(s.Bonus > 0, " + "+number(s.Bonus)+" power card") + when(s.Bonus < 0, " − "+number(-s.Bonus)+" power card")
}

func (c *Contest) coins() Text {
	rated := Sentences(c.Actor.rated(), c.Opponent.rated())
	if len(c.Coins) == 0 {
		return rated
	}
	faces := make([]Text, len(c.Coins))
	for i, face := range c.Coins {
		faces[i] = faceName(face)
	}
	return Sentences(rated, Say("%s needed %s and flipped %s.", c.Side(c.Flipper).Label, c.need(), Join(", ", faces...)))
}

func (c *Contest) need() Text {
	if c.Actor.Rating < c.Difficulty {
		return "all heads"
	}
	return "one head"
}

func (s *Side) rated() Text {
	if s.Rating == 0 {
		return ""
	}
	return Say("%s is rated %d%s.", s.Label, s.Rating, when(s.Default, " by default"))
}

func (c *Contest) typedIn() Text {
	if c.Source != events.FromTable || len(c.Rounds)+len(c.Coins) == 0 {
		return ""
	}
	return Say("The draw was made at the table%s.", when(c.By != "", ", and typed in by "+c.By))
}

// grounds follow "wins".
var grounds = map[rules.Ground]Text{
	rules.ByHelpless:   " against an unconscious opponent",
	rules.ByYield:      " as the opponent yields",
	rules.ByPower:      " by the power card",
	rules.ByEndurance:  " the tie on Endurance",
	rules.ByOutmatched: " with no coin, the ratings being 3 or more apart",
	rules.ByGM:         " by a GM’s word",
}

func (c *Contest) result() Text {
	told := c.win(c.Played.Winner) + grounds[c.DecidedBy]
	switch winner, loser := c.Side(c.Played.Winner), c.Side(c.Played.Winner.Other()); {
	case c.DecidedBy == rules.ByEndurance && winner.TieBreak != nil && loser.TieBreak != nil:
		told += Say(", %d to %d", *winner.TieBreak, *loser.TieBreak)
	case c.DecidedBy == rules.ByGM:
		told += " (" + Quote(c.Reason) + ")"
	}
	return Join(": ", told, c.hit(c.Played)) + "."
}

func (c *Contest) win(winner rules.Side) Text {
	switch {
	case c.Difficulty == 0 && c.Obstacle == "":
		return c.Side(winner).Label + " wins"
	case winner == rules.Actor:
		return c.Actor.Label + " succeeds"
	}
	return c.Actor.Label + " fails"
}

// hit is empty where no damage is done.
func (c *Contest) hit(o *Outcome) Text {
	taken := c.Side(o.Winner.Other()).Label + " takes " + number(o.Damage-o.Absorbed) + " damage"
	return when(o.Damage != 0, taken+when(o.Absorbed != 0, Say(" (%d − %d absorbed)", o.Damage, o.Absorbed)))
}

// InDoubt is all that a player is told of an affected contest: the cause may lie in the other's sheet.
const InDoubt Text = "A correction to the past has put this result in doubt. It stands unless a GM rules on it."

// Rejudged tells staff why a contest is affected, from what the rules now make of it.
func (c *Contest) Rejudged(outcome rules.Outcome, err error) Text {
	const lead = "On the corrected sheets "
	switch {
	case err != nil && !errors.Is(err, rules.ErrUndecided):
		return Say(lead+"this contest would have been refused: %v.", err)
	case c.Flipper != "":
		return lead + "this contest would have been played in another row of the coin table."
	case err != nil:
		return lead + "the cards that were drawn would not have decided it."
	}
	return lead + c.wouldHaveWon(outcome)
}

// ByRules tells what the rules would have made of a slip whose winner a GM named.
func (c *Contest) ByRules(outcome rules.Outcome, err error) Text {
	switch {
	case errors.Is(err, rules.ErrUndecided):
		return Say("The rules give no winner: the slip has %v.", err)
	case err != nil:
		return Say("The rules would have refused it: %v.", err)
	}
	return "By the rules " + c.wouldHaveWon(outcome)
}

func (c *Contest) wouldHaveWon(o rules.Outcome) Text {
	return Say("%s would have won%s.", c.Side(o.Winner).Label, grounds[o.DecidedBy])
}
