package gm

import (
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/view"
)

func conditionRoutes(route pages.Router) {
	route.GET("/g/:game/record/condition", pages.Show(gatherConditions, conditionsPage))
	route.POST("/g/:game/conditions/:id/end", sendAndStay(func(f form) decide.Command { return decide.EndCondition{Condition: f.r.ParamSeq("id")} }))
	route.POST("/g/:game/conditions/:id/end-all", sendAndSay("It has ended for all of them.", func(f form) decide.Command {
		return decide.EndCondition{Condition: f.r.ParamSeq("id"), ConditionEnding: decide.ConditionEnding{Together: true}}
	}))
}

// conditionLists are the conditions that are in force, and those that have just run out.
type conditionLists struct {
	InForce view.Sample[sharedCondition]
	RunOut  view.Sample[view.HeldCondition]
}

// A sharedCondition is a condition as it was given to one or more characters at once. It has those who are still under it.
type sharedCondition []view.HeldCondition

func asGiven(v view.Viewer, inForce []view.HeldCondition) (all []sharedCondition) {
	place := map[events.Seq]int{}
	for _, c := range inForce {
		if i, found := place[c.ID]; found {
			all[i] = append(all[i], c)
			continue
		}
		for _, id := range v.Batch(c.ID) {
			place[id] = len(all)
		}
		all = append(all, sharedCondition{c})
	}
	return all
}

func (s sharedCondition) holders() (sheets []view.Sheet) {
	for _, c := range s {
		sheets = append(sheets, c.Holder)
	}
	return sheets
}

func conditionsOnDesk(v view.Viewer) conditionLists {
	inForce, runOut := v.Conditions()
	return conditionLists{queueOf(asGiven(v, inForce)), queueOf(runOut)}
}

type conditionsForm struct {
	severalForm
	InForce []sharedCondition
}

func gatherConditions(r *pages.Request, v view.Viewer) (conditionsForm, error) {
	inForce, _ := v.Conditions()
	return conditionsForm{severalFormOf(r, v), asGiven(v, inForce)}, nil
}

func readCondition(f form) decide.Command {
	return decide.SetCondition{
		Characters: f.chosenCharacters(), Name: f.Text("name"), Text: f.Text("text"), OccurredAt: f.occurredAt(),
		Lasts: f.Length("lasts"), Helpless: f.Bool("helpless"), Modifier: f.Number("modifier"), Damage: f.Number("damage"), Every: f.Length("every"),
	}
}

// withoutDoses returns a command's entries without the past doses that a back-dated condition brings.
func withoutDoses(entries []view.Entry) []view.Entry {
	return slices.DeleteFunc(entries, func(e view.Entry) bool { return e.By.Role == events.Server })
}
