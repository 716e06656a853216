package view

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/rules"
	"larpledger/rules/flip"
)

// ContestWords makes the sentences about a contest. It holds nothing but the
// view, so its sentences cannot say more than the caller may know.
type ContestWords struct{ *Contest }

// Words returns the sentences about c.
func (c *Contest) Words() ContestWords { return ContestWords{c} }

// SideWords makes the sentences about one side of a contest.
type SideWords struct {
	*Side
	who text.Text // the side's name, or the label that hides it
}

// Words returns the sentences about s.
func (s *Side) Words() SideWords { return SideWords{s, s.Called()} }

// Called is [Side.Label] for a sentence or a page. A label that the program chose is translated.
func (s Side) Called() text.Text {
	switch {
	case s.Character == "" && s.Name == text.TheDifficulty:
		return theDifficulty
	case s.Name == "":
		return text.Label(s.As)
	}
	return text.Name(s.Name)
}

// TRANSLATORS: In place of an opponent's name, when a character tries something against a difficulty.
var theDifficulty = text.Tell(text.TheDifficulty)

func (s SideWords) name() text.Argument { return text.With("name", s.who) }

func (c ContestWords) side(side rules.Side) SideWords {
	switch {
	case side == rules.Actor:
		return c.Actor.Words()
	case c.Opponent == nil:
		return SideWords{new(Side), theDifficulty}
	}
	return c.Opponent.Words()
}

func (c ContestWords) actor() SideWords    { return c.side(rules.Actor) }
func (c ContestWords) opponent() SideWords { return c.side(rules.Opponent) }

// Story tells the whole contest, as it was played.
func (c ContestWords) Story() text.Text {
	opening := text.Sentences(c.opening(), c.noted())
	for _, standIn := range c.StandIns {
		if !standIn.endsContest() { // the verdict tells of the answer that did
			opening = text.Sentences(opening, c.stoodIn(standIn)+".")
		}
	}
	switch {
	case c.State == projections.Pending && c.WaitingFor == projections.TheGMs:
		return text.Sentences(opening, text.Tell("a contest|It waits for a GM."))
	case c.State == projections.Pending:
		return text.Sentences(opening, text.Tell("a contest|It waits for {name}.", c.side(c.WaitingFor).name()))
	case c.State == projections.Lapsed && orZero(c.Late).Accepted:
		return text.Sentences(opening, text.Tell("a contest|It was accepted, but no GM settled it before the game closed."))
	case c.State == projections.Lapsed:
		return text.Sentences(opening, text.Tell("a contest|Nobody answered, and it lapsed."))
	case c.State == projections.Resolved:
		return text.Sentences(opening, c.powers(), c.cards(), c.coins(), c.typedIn(), c.result())
	}
	return text.Sentences(opening, c.hindrance(), c.Verdict()+".")
}

// endsContest reports whether the answer left its contest with no result.
func (s StandIn) endsContest() bool { return s.Answer == events.Decline || s.Answer == events.Withdraw }

// TRANSLATORS: A GM answered a challenge in the place of a player.
var standInClauses = map[events.Answer]text.Message{
	events.Accept:   "{gm} accepted for {name}",
	events.Yield:    "{gm} yielded for {name}",
	events.Decline:  "{gm} declined for {name}",
	events.Withdraw: "{gm} withdrew for {name}",
}

func (c ContestWords) stoodIn(s StandIn) text.Text {
	return text.Tell(standInClauses[s.Answer], text.With("gm", cmp.Or(s.By.Called(), text.AGM)), c.side(s.Side).name())
}

func (c ContestWords) hindrance() text.Text {
	switch c.Refused {
	case events.OpponentOut:
		return text.Tell("{name} was out of the game.", c.opponent().name())
	case events.OpponentCannotAgree:
		return text.Tell("{name} was helpless, and could not agree to that damage.", c.opponent().name())
	}
	return ""
}

func (c ContestWords) opening() text.Text {
	// TRANSLATORS: {actor} and {opponent} are each a name, with what that side declared in brackets after it.
	switch actor, difficulty := text.With("actor", c.actor().introduction()), text.With("difficulty", c.Difficulty); {
	case c.Obstacle != nil:
		obstacle := text.With("obstacle", c.Obstacle.Name)
		tried := text.Tell("{actor} tried {obstacle}.", actor, obstacle)
		if c.Difficulty != 0 {
			tried = text.Tell("{actor} tried {obstacle}, of difficulty {difficulty}.", actor, obstacle, difficulty)
		}
		// TRANSLATORS: A GM typed in the attempt, in the place of its player.
		entered := text.Tell("{gm} entered it for them.", text.With("gm", cmp.Or(c.By.Called(), text.AGM)))
		return text.Sentences(tried, text.If(c.Consent == events.ConsentGM, entered))
	case c.Unopposed:
		rated := text.Tell("an action|It was given difficulty {difficulty}.", difficulty)
		return text.Sentences(text.Tell("{actor} asked a GM to rate an action.", actor), text.If(c.Difficulty != 0, rated))
	case c.Difficulty != 0:
		return text.Tell("{actor} tried against difficulty {difficulty}.", actor, difficulty)
	case c.Late != nil:
		return text.Tell("{actor} noted a fight out of range with {opponent}.", actor, text.With("opponent", c.opponent().introduction()))
	default:
		return text.Tell("{actor} challenged {opponent}.", actor, text.With("opponent", c.opponent().introduction()))
	}
}

// introduction gives a side's name, and in brackets what the side declared.
func (s SideWords) introduction() text.Text {
	var label, action, agreed, power text.Text
	if s.Name != "" && s.As != "" {
		// TRANSLATORS: The label that the character hides behind.
		label = text.Tell("as {label}", text.With("label", text.QuotedLabel(s.As)))
	}
	if s.Action != "" {
		action = text.Action(s.Action)
	}
	if s.Move == "" && s.Damage != nil && *s.Damage != s.Weapon.Damage() {
		agreed = text.Tell("agreed damage {amount}", text.With("amount", *s.Damage))
	}
	if s.Power != nil {
		power = s.Power.words()
	}
	declared := text.Join(", ", label, action, cmp.Or(text.Trait(s.Trait), s.attribute()), s.weapon(), agreed, power, s.Given())
	if declared == "" {
		return s.who
	}
	return s.who + " (" + declared + ")"
}

func (s SideWords) attribute() text.Text { return text.Attribute(s.Named) }

// weapon names what a side fights with: one of the game's own moves, or else a weapon.
func (s SideWords) weapon() text.Text { return cmp.Or(text.Name(s.Move), text.WeaponName(s.Weapon)) }

func (c ContestWords) powers() text.Text {
	switch {
	case c.Prevailing != "" && c.Obstacle == nil:
		return text.Tell("power cards|{name}’s card prevails.", c.side(c.Prevailing).name())
	case c.Actor.Power != nil && c.opponent().Power != nil:
		return text.Tell("power cards|Neither card prevails.")
	}
	return ""
}

// Drawn tells the cards that were drawn, or the coins that were flipped.
func (c ContestWords) Drawn() text.Text { return text.Sentences(c.cards(), c.coins()) }

func (c ContestWords) cards() (told text.Text) {
	for i, round := range c.Rounds {
		var again text.Text
		if round.Needless {
			again = text.Tell("They drew again, though the rules did not call for it.")
		} else if i > 0 {
			again = text.Tell("Tied, so they drew again.")
		}
		told = text.Sentences(told, again, c.actor().drew(round.Actor), c.opponent().drew(round.Opponent))
	}
	return told
}

func (s SideWords) drew(d Draw) text.Text {
	var sum text.Text
	if d.Total != nil {
		sum = " + " + s.added() + " " + text.Number(orZero(s.Value)) + s.modifiers() + " = " + text.Number(*d.Total)
	}
	// TRANSLATORS: {card} may go on as a sum, such as "the 7 of hearts (7) + Strength 2 = 9". So keep it last.
	return text.Tell("{name} drew {card}.", s.name(), text.With("card", text.CardName(d.Card)+" ("+text.Number(d.Card.Value())+")"+sum))
}

// added names what a side adds to its card: an attribute, or an obstacle's rating.
func (s SideWords) added() text.Text {
	switch isObstacle := s.Character == "" && s.As == ""; {
	case isObstacle:
		return text.Tell("term of a sum|rating")
	case s.Attribute == "":
		return text.Tell("term of a sum|no attribute")
	}
	return s.attribute()
}

func (c ContestWords) coins() text.Text {
	rated := text.Sentences(c.actor().rated(), c.opponent().rated())
	if len(c.Coins) == 0 {
		return rated
	}
	flipper, faces := c.side(c.Flipper).name(), text.With("faces", facesOf(c.Coins))
	// TRANSLATORS: {faces} is such as "heads, tails, heads".
	if c.needsAllHeads() {
		return text.Sentences(rated, text.Tell("{name} needed all heads and flipped {faces}.", flipper, faces))
	}
	return text.Sentences(rated, text.Tell("{name} needed one head and flipped {faces}.", flipper, faces))
}

func facesOf(coins []flip.Face) text.Text {
	faces := make([]text.Text, len(coins))
	for i, face := range coins {
		faces[i] = text.FaceName(face)
	}
	return text.Join(", ", faces...)
}

func (c ContestWords) needsAllHeads() bool {
	return c.Difficulty != 0 && c.Actor.ModifiedRating() < c.Difficulty
}

func (s SideWords) rated() text.Text {
	if s.Default == nil {
		return ""
	}
	rating := text.Number(s.Rating)
	if *s.Default {
		// TRANSLATORS: The rating of a character who has no Trait that fits.
		rating = text.Tell("{rating} by default", text.With("rating", rating))
	}
	if modifiers := s.modifiers(); modifiers != "" {
		rating += modifiers + " = " + text.Number(s.ModifiedRating())
	}
	// TRANSLATORS: {rating} may go on as a sum, such as "2 + 1 modifier = 3". So keep it last.
	return text.Tell("{name} is rated {rating}.", s.name(), text.With("rating", rating))
}

func (c ContestWords) typedIn() text.Text {
	switch {
	case c.Source != events.FromTable || len(c.Rounds)+len(c.Coins) == 0:
		return ""
	case c.By == nil:
		// TRANSLATORS: With real cards or coins.
		return text.Tell("The draw was made at the table.")
	}
	return text.Tell("The draw was made at the table, and typed in by {name}.", text.With("name", c.By.Called()))
}

func (c ContestWords) result() text.Text {
	played := c.Played
	return text.Explained(c.howWon(), c.hit(&Effective{played.Winner, played.Damage, played.Absorbed})) + "."
}

// howWon says who won as it was played, and on what ground if that was not the draw.
func (c ContestWords) howWon() text.Text {
	winner, loser, result := c.side(c.Played.Winner), c.side(c.Played.Winner.Other()), c.wins(c.Played.Winner)
	// TRANSLATORS: Where there is a {result}, it is a whole clause: "Sal wins", "Sal succeeds" or "Sal fails".
	switch c.Played.DecidedBy {
	case rules.ByHelpless:
		return text.Tell("{name} wins against a helpless opponent", winner.name())
	case rules.ByYield:
		return text.Tell("{name} wins as the opponent yields", winner.name())
	case rules.ByPower:
		return text.Tell("{result} by the power card", text.With("result", result))
	case rules.ByOutmatched:
		return text.Tell("{result} with no coin, the ratings being 3 or more apart", text.With("result", result))
	case rules.ByGM:
		return text.Tell("{result} by a GM’s word ({reason})", text.With("result", result), text.With("reason", text.Reason(c.Reason)))
	case rules.ByEndurance:
		attribute := text.With("attribute", text.Attribute(c.TieBreaker))
		if winner.TieBreak == nil || loser.TieBreak == nil {
			return text.Tell("{name} wins the tie on {attribute}", winner.name(), attribute)
		}
		return text.Tell("{name} wins the tie on {attribute}, {higher} to {lower}",
			winner.name(), attribute, text.With("higher", *winner.TieBreak), text.With("lower", *loser.TieBreak))
	default:
		return result
	}
}

func (c ContestWords) wins(winner rules.Side) text.Text {
	switch {
	case c.Difficulty == 0 && c.Obstacle == nil:
		return text.Tell("{name} wins", c.side(winner).name())
	case winner == rules.Actor:
		return text.Tell("{name} succeeds", c.actor().name())
	}
	return text.Tell("{name} fails", c.actor().name())
}

// hit says what damage the loser takes. It is empty if there is no result, or no damage.
func (c ContestWords) hit(result *Effective) text.Text {
	if result == nil || orZero(result.Damage) == 0 {
		return ""
	}
	taken := text.Count(*result.Damage-result.Absorbed, "{name} takes {count} damage", "{name} takes {count} damage", c.side(result.Winner.Other()).name())
	if result.Absorbed == 0 {
		return taken
	}
	return taken + " (" + text.Number(*result.Damage) + text.Term(-result.Absorbed, text.Tell("term of a sum|absorbed")) + ")"
}
