package routes

import (
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/projections/view"
)

func (r *router) conditions() {
	const tag = "Conditions"
	command(r, route{tag, "set-condition", "/conditions", "Put a character under a condition", "Only its holder and staff see it. Its id is the entry's."},
		asSent[decide.SetCondition], func(v view.Viewer, done engine.Done, c decide.SetCondition) (entryAndSheet, error) {
			isDose := func(e view.Entry) bool { return e.Kind != view.KindCondition }
			return answerForEach(v, slices.DeleteFunc(v.EntriesBetween(done.First, done.Entry), isDose), c.Characters != nil)
		})
	command(r, route{tag, "end-condition", "/conditions/{id}/end", "End a condition now", "A void of this entry brings the condition back."},
		func(in commandWithSeq, body decide.ConditionEnding) decide.EndCondition {
			return decide.EndCondition{Condition: in.ID, ConditionEnding: body}
		}, func(v view.Viewer, done engine.Done, c decide.EndCondition) (entryAndSheet, error) {
			return answerForEach(v, v.EntriesBetween(done.First, done.Entry), c.Together)
		})
}
