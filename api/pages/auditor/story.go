package auditor

import (
	"fmt"
	"maps"
	"slices"

	"larpledger/events"
	"larpledger/projections/view"
)

func gatherFight(p page, v view.Viewer) (view.Storyboard, error) {
	return v.FightStoryboard(p.ParamSeq("id"), p.Fields.Int("part"))
}

// A chosenStory is what happened to some characters between two times.
type chosenStory struct {
	view.Storyboard // zero until something is chosen
	Chosen, Others  []view.Sheet
}

func gatherStory(p page, v view.Viewer) (story chosenStory, err error) {
	filter := view.StoryFilter{From: p.Fields.Time("from"), To: endTime(p.Request, "to")}
	filter.Characters = slices.DeleteFunc(slices.Clone(p.Fields.List("character")), func(id string) bool { return id == "" })
	for _, sheet := range v.Roles() {
		if slices.Contains(filter.Characters, sheet.ID) {
			story.Chosen = append(story.Chosen, sheet)
		} else {
			story.Others = append(story.Others, sheet)
		}
	}
	if len(filter.Characters) > 0 || filter.From != 0 || filter.To != 0 {
		story.Storyboard, err = v.Storyboard(filter, p.Fields.Int("part"))
	}
	return story, err
}

// toStory returns the link to the story of a character, who may be "".
func (p page) toStory(character string) link { return p.to("story").with("character", character) }

// toFight returns the link to the story of a contest's fight.
func (p page) toFight(contest events.Seq) link {
	return p.to(fmt.Sprint("entries/", contest, "/story"))
}

// widened returns the link to a story of the same characters from the same start, where the reader can choose others.
func (p page) widened(story view.Storyboard) link {
	first := story.Scenes[0]
	query := maps.Clone(p.query)
	query.Del("part")
	query.Set("from", p.InputTime(first.Steps[0].OccurredAt))
	for _, lane := range first.Lanes {
		if lane.Character != "" {
			query.Add("character", lane.Character)
		}
	}
	return link(p.URL("audit", "story") + "?" + query.Encode())
}
