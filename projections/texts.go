package projections

import "larpledger/events"

// These functions list the free texts of each type of event. The table in kinds.go refers to them.

func ordinaryTexts(fields ...*string) []freeText {
	texts := make([]freeText, len(fields))
	for i, field := range fields {
		texts[i].words = field
	}
	return texts
}

func privateTexts(fields ...*string) []freeText {
	texts := ordinaryTexts(fields...)
	for i := range texts {
		texts[i].use = privateWords
	}
	return texts
}

func settingsTexts(s *events.Settings) []freeText { return []freeText{{words: &s.Name, use: gameName}} }

func profileTexts(character string, p *events.Profile) []freeText {
	return []freeText{{&p.Name, characterName, character}, {words: &p.Notes, use: staffNote}}
}

func groupTexts(d *events.CharacterGrouped) []freeText {
	texts := make([]freeText, len(d.Groups))
	for i := range d.Groups {
		texts[i] = freeText{words: &d.Groups[i], use: privateWords}
	}
	return texts
}

func sideTexts(s *events.Side) []freeText {
	if s == nil {
		return nil
	}
	return append(ordinaryTexts(&s.Action, &s.As), freeText{words: &s.Move, use: houseWord}, freeText{&s.Trait, traitName, s.Character})
}

func resolutionTexts(d *events.ContestResolved) []freeText { return ordinaryTexts(&d.Reason) }

func rulingTexts(d *events.RulingIssued) []freeText {
	return append(ordinaryTexts(&d.Reason), freeText{words: &d.Note, use: staffNote})
}

func findingTexts(f *Finding) []freeText {
	reviewer := freeText{words: &f.Reviewer, use: reviewerName}
	switch {
	case f.Answers != nil:
		return []freeText{reviewer, {words: &f.Answers.Complaint, use: privateWords}, {words: &f.Text, use: privateWords}}
	case f.Shared:
		return []freeText{reviewer, {words: &f.Text}}
	}
	return []freeText{reviewer, {words: &f.Text, use: privateWords}}
}

func callTexts(d *events.CallMade) []freeText { return privateTexts(&d.Place, &d.Text) }

func conditionTexts(d *events.ConditionSet) []freeText { return privateTexts(&d.Name, &d.Text) }

func modifierTexts(d *events.ContestModified) []freeText {
	if d == nil {
		return nil
	}
	return ordinaryTexts(&d.Actor.Why, &d.Opponent.Why)
}

func houseTexts(d *events.HouseRulesSet) (texts []freeText) {
	for _, names := range [][]events.AttributeName{d.ExtraAttributes, d.Labels} {
		for i := range names {
			texts = append(texts, freeText{words: &names[i].Name, use: houseWord})
		}
	}
	for i := range d.Moves {
		texts = append(texts, freeText{words: &d.Moves[i].Name, use: houseWord})
	}
	return texts
}

// TypedBytes returns the size of the free text in an event.
func TypedBytes(data events.Data) (size int) {
	for _, text := range KindOf(data).behaviour.textsOf(data) {
		size += len(*text.words)
	}
	return size
}

// A family is a group of entries that repeat the same words, such as the edits of one character.
const (
	gameFamily  = "game"
	houseFamily = "house rules" // each change of the rules repeats the names that it keeps
)

func characterFamily(id string) string { return "character " + id }

func staffFamily(id string) string { return "staff " + id }
