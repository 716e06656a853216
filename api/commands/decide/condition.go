package decide

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
)

// maxConditions is how many conditions one character can be under at once.
const maxConditions = 50

// SetCondition puts a character, or several, under a condition.
type SetCondition struct {
	Character  string           `json:"character,omitzero"`
	Characters []string         `json:"characters,omitzero" doc:"In place of character: a condition for each."`
	Name       string           `json:"name,omitzero" required:"true"`
	Text       string           `json:"text,omitzero" doc:"For its holder to read."`
	OccurredAt events.Time      `json:"occurred_at,omitzero" doc:"When it began, from the game's start up to now. Its past doses are recorded at once."`
	Lasts      *events.Duration `json:"lasts,omitzero" doc:"If left out, it lasts until a GM ends it or the game closes."`
	Helpless   bool             `json:"helpless,omitzero" doc:"Its holder cannot act, and loses without a draw."`
	Modifier   *int             `json:"modifier,omitzero" doc:"Added in each of the holder's contests: -20 to 20 to the total in SOP, or -4 to 4 to the rating in Flip."`
	Damage     *int             `json:"damage,omitzero" minimum:"1" maximum:"1000" doc:"SOP: the damage of each dose. Send every and lasts with it."`
	Every      *events.Duration `json:"every,omitzero" doc:"SOP: the time between doses, 1s or more. There can be 100 doses at most."`
}

// Terms implements [Command].
func (SetCondition) Terms() Terms { return entryTerms("condition", sendersOf[*events.ConditionSet]()) }

func (c SetCondition) decide(t *turn) error {
	if err := cmp.Or(needName("name", &c.Name), checkText("text", c.Text), c.checkEffects(t)); err != nil {
		return err
	}
	forOne := func(character string, _ Paper) Command { return conditionForOne{c, character} }
	var err error
	if c.Characters != nil {
		err = t.forEach(c.Characters, c.Character, Paper{}, forOne)
	} else {
		err = t.step(forOne(c.Character, Paper{}))
	}
	if err != nil {
		return err
	}
	for _, set := range t.Events {
		if condition := t.Game.Condition(set.Seq); condition != nil {
			t.recordDoses(t.Game.DosesDueOf(condition, t.Now))
		}
	}
	return nil
}

func (c SetCondition) checkEffects(t *turn) error {
	if err := cmp.Or(
		t.onlyIf(t.ruleset.Health, sent{"damage", c.Damage != nil}, sent{"every", c.Every != nil}),
		checkRange("modifier", c.Modifier, -t.ruleset.MaxModifier, t.ruleset.MaxModifier),
		checkRange("damage", c.Damage, 1, maxAmount),
	); err != nil {
		return err
	}
	switch {
	case c.Lasts != nil && *c.Lasts <= 0:
		return problem.Invalid("lasts", "must be longer than no time: leave it out for a condition that lasts until it is ended")
	case c.Damage == nil && c.Every == nil:
		return nil
	case c.Damage == nil:
		return problem.Missing("damage", "say how much each dose deals")
	case c.Every == nil:
		return problem.Missing("every", "say how long it is from one dose to the next")
	case c.Lasts == nil:
		return problem.Missing("lasts", "a condition that deals damage must run out")
	case *c.Every < events.Second:
		return problem.Invalid("every", "must be a second or more")
	case *c.Every > *c.Lasts:
		return problem.Invalid("every", "is longer than the condition lasts, so no dose would fall due")
	case *c.Lasts / *c.Every > projections.MaxDoses:
		return problem.Invalid("every", "would make %d doses, and there can be %d at most", int(*c.Lasts / *c.Every), projections.MaxDoses)
	}
	return nil
}

// conditionForOne is one character's part of a [SetCondition].
type conditionForOne struct {
	SetCondition
	holder string
}

func (c conditionForOne) decide(t *turn) error {
	holder, err := t.character("character", c.holder)
	if err != nil {
		return err
	}
	at, err := t.playAt(c.OccurredAt)
	if err != nil {
		return err
	}
	if len(t.Game.Now().Conditions(holder, t.Now)) >= maxConditions {
		return problem.Conflict("limit_reached", "%s is under %d conditions, which is the most. End one first.", text.Name(t.Game.Now().Profile(holder).Name), maxConditions)
	}
	t.begin(at, &events.ConditionSet{
		Character: holder.ID, Name: c.Name, Text: c.Text, Lasts: valueOf(c.Lasts),
		Helpless: c.Helpless, Modifier: valueOf(c.Modifier), Damage: valueOf(c.Damage), Every: valueOf(c.Every),
	})
	return nil
}

// EndCondition ends a condition now.
type EndCondition struct {
	Condition events.Seq `json:"condition"`
	ConditionEnding
}

// A ConditionEnding is the body of an [EndCondition].
type ConditionEnding struct {
	Together bool `json:"together,omitzero" doc:"End it for every character that it was given to at once, and who is still under it."`
}

// Terms implements [Command].
func (EndCondition) Terms() Terms {
	return Terms{Kind: "end_condition", Roles: sendersOf[*events.ConditionEnded](), Previewable: true}
}

func (c EndCondition) decide(t *turn) error {
	condition := t.Game.Condition(c.Condition)
	if condition == nil {
		return problem.NotFound("There is no condition %d.", c.Condition)
	}
	given := []*projections.Entry{condition.Entry}
	if batch := t.Game.Batch(condition.Entry); c.Together && batch != nil {
		given = batch
	}
	for _, e := range given {
		if each := t.Game.Condition(e.ID); t.Game.Now().Holds(each, t.Now) {
			t.begin(t.Now, &events.ConditionEnded{Character: each.Character, Condition: e.ID})
		}
	}
	if len(t.Events) == 0 {
		return problem.Conflict("already_ended", "That condition is over already.")
	}
	return nil
}

// EndCondition says whether a condition can be ended now.
func (o Options) EndCondition(id events.Seq) Offer { return o.try(EndCondition{Condition: id}) }
