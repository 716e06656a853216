package concern

import (
	"fmt"
	"math"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

const reasonToLook text.Text = "This is a reason to look, not a verdict."

// tell gives a figure in plain words.
func (s series) tell(l view.Ledger, figure Figure) text.Text {
	staff, character := text.Name(l.AuthorOf(s.author(l)).Name), text.Name(l.NameOf(s.character.ID))
	either := func(favouring, harming text.Text) text.Text {
		if s.direction == For {
			return favouring
		}
		return harming
	}
	var counts text.Text
	atStake := text.If(s.highStake, " with something at stake")
	chosen := text.Text("move")
	if s.test == OwnWeapons || s.test == TheirWeapons {
		chosen = "weapon"
	}
	switch s.test {
	case TypedResults:
		counts = text.Say("%s %s %d of the %d contests%s whose cards, coins or winner %s typed in. The odds gave about %s.",
			character, either("won", "lost"), figure.Leaning, figure.Occasions, atStake, staff, about(figure.Expected))
	case TypedCards:
		counts = text.Say("%s had the %s card in %d of the %d draws%s that %s typed in. A deck would give about %s.",
			character, either("higher", "lower"), figure.Leaning, figure.Occasions, atStake, staff, about(figure.Expected))
	case ServerDraws:
		counts = text.Say("%s %s %d of the %d contests that %s entered and the server drew for. The odds gave about %s.",
			character, either("won", "lost"), figure.Leaning, figure.Occasions, staff, about(figure.Expected))
	case Voids:
		counts = text.Say("%s entered or voided %d contests of %s. In %d of them, either %s %s and the result stands, or %s and %s voided it. The odds gave about %s.",
			staff, figure.Occasions, character, figure.Leaning, character, either("won", "lost"), either("lost", "won"), staff, about(figure.Expected))
	case OwnWeapons, OwnMoves:
		counts = text.Say("In %d of %d fights, %s entered %s with a %s %s than is usual for that character. Going by all its fights, about %s would be expected.",
			figure.Leaning, figure.Occasions, staff, character, either("stronger", "weaker"), chosen, about(figure.Expected))
	case TheirWeapons, TheirMoves:
		counts = text.Say("In %d of %d fights, %s entered the opponent of %s with a %s %s than is usual for that opponent. Going by all their fights, about %s would be expected.",
			figure.Leaning, figure.Occasions, staff, character, either("weaker", "stronger"), chosen, about(figure.Expected))
	case Difficulties:
		counts = text.Say("In %d of %d actions, %s gave %s %s difficulty than is usual in this game. About %s would be expected.",
			figure.Leaning, figure.Occasions, staff, character, either("an easier", "a harder"), about(figure.Expected))
	case Judgement:
		counts = text.Say("%s %s someone %d times by %s, and %d of those times it was %s. For how much that character plays, about %s would be expected.",
			staff, either("helped", "harmed"), figure.Occasions, s.means(), figure.Leaning, character, about(figure.Expected))
	}
	bySize := !slices.Contains([]Test{TypedResults, ServerDraws, Voids}, s.test)
	return text.Sentences(counts, text.If(s.offSlips, "That leaves out the paper slips."),
		text.Say("By chance, a pattern this strong would happen %s.", rarity(figure.Chance)), text.If(bySize, "That figure also counts the size of each difference."))
}

// alsoCounted names the occasions that a reader would not expect among a figure's, if there are any.
func (s series) alsoCounted(occasions []occasion) text.Text {
	has := func(such func(*projections.Entry) bool) bool {
		return slices.ContainsFunc(occasions, func(o occasion) bool { return (s.test != Judgement || o.got > 0) && such(o.entries[0]) })
	}
	switch s.test {
	case TypedResults, TypedCards:
		return text.If(has((*projections.Entry).IsLateFight), "That includes the late fights that they accepted in a player’s place.")
	case Judgement:
		onRival := func(e *projections.Entry) bool {
			return !e.Concerns(s.character) && e.Data.Type() == new(events.ConditionSet).Type()
		}
		return text.If(has(onRival), "That includes the conditions that they set on that character’s opponents, which the counts of helped and harmed leave out.")
	}
	return ""
}

// aside tells how many of the leaning occasions were confirmed by those whom they cost, and how many entries the others come to.
func aside(confirmed, unconfirmed, entries int) text.Text {
	return text.Sentences(
		text.If(confirmed > 0, text.Say("The players who lost by it have confirmed %d of those.", confirmed)),
		text.If(entries > unconfirmed, text.Say("There are %d rounds to look at.", entries)))
}

func (of part) means() text.Text {
	switch {
	case of.conscious:
		return "healing them while they were conscious"
	case of.small:
		return text.Say("small acts of one kind (%s)", text.Plain(of.act.Label()))
	case of.act == "":
		return "an act of judgement"
	}
	return text.Say("one kind of act (%s)", text.Plain(of.act.Label()))
}

// about rounds an expected count. It gives no less than 1, since "about 0" would read as never.
func about(count float64) text.Text {
	return text.Number(max(int(math.Round(count)), 1))
}

// rarity words a chance, to one figure.
func rarity(chance float64) text.Text {
	const million = 1e6
	times := 1 / chance
	if times >= million {
		return "less than once in a million times"
	}
	unit := math.Pow(10, math.Floor(math.Log10(times)))
	rounded := int(math.Round(times/unit) * unit)
	if rounded >= million {
		return "about once in a million times"
	}
	if rounded >= 1000 {
		return text.Plain(fmt.Sprintf("about once in %d,000 times", rounded/1000))
	}
	return text.Say("about once in %d times", rounded)
}
