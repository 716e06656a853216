package decide

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// checkRivalSettings refuses a change to a setting that someone else has given another value since c.After.
// The refusal quotes that value. A choice between two options is not checked, since two changes to it agree.
func (c ChangeSettings) checkRivalSettings(t *turn) error {
	if c.After == nil {
		return nil
	}
	mine, seen, now := c.Settings, t.Game.Now().AsOf(*c.After).Settings(), t.phase
	var first string
	var changes []text.Text
	note := func(clashes bool, field string, saved text.Text) {
		if clashes {
			first = cmp.Or(first, field)
			changes = append(changes, text.Say("Since you began, %s has been changed to: %s.", text.Field(field), saved))
		}
	}
	noteTime := func(sent bool, field string, mine, seen, saved events.Time) {
		words := text.Text("none")
		if saved != 0 && saved != events.NoStartDate {
			words = text.Time(saved, view.Zone(now.Timezone))
		}
		note(sent && saved != seen && saved != mine, field, words)
	}
	name, day := mine.Name, mine.Healing.DayLength
	note(name != nil && now.Name != seen.Name && now.Name != *name, "name", text.Quote(now.Name))
	language, _ := text.OurLanguages().Find(now.Language) // English, if none was ever set
	note(mine.Language != "" && mine.Language != now.Language && languageSetSince(t.Game, *c.After), "language", text.Plain(language.Name()))
	note(mine.Timezone != "" && now.Timezone != seen.Timezone && now.Timezone != mine.Timezone, "timezone", text.Plain(now.Timezone))
	noteTime(mine.StartsAt != 0, "starts_at", mine.StartsAt, seen.StartsAt, now.StartsAt)
	noteTime(mine.EndsAt.Sent, "ends_at", mine.EndsAt.At, seen.EndsAt, now.EndsAt)
	noteTime(mine.Healing.FirstTickAt != 0, "healing.first_tick_at", mine.Healing.FirstTickAt, seen.Healing.FirstTickAt, now.Healing.FirstTickAt)
	note(day != nil && now.Healing.DayLength != seen.Healing.DayLength && now.Healing.DayLength != *day, "healing.day_length", text.Length(now.Healing.DayLength))
	if first == "" {
		return nil
	}
	return problem.Conflict("overtaken", "Nothing was saved. %s Check the form, and save again if you still want your change.", text.Sentences(changes...)).In(first)
}

// languageSetSince reads the entries, because the fold keeps no earlier language.
func languageSetSince(game *projections.Game, seq events.Seq) bool {
	for id := seq + 1; id <= game.Chain().Head.Seq; id++ {
		if e := game.Entry(id); e != nil && events.Is[*events.LanguageSet](e.Data) {
			return true
		}
	}
	return false
}
