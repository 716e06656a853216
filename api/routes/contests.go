package routes

import (
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/projections"
	"larpledger/projections/view"
)

type contestList struct {
	AsKnown
	Paged
	Character string            `query:"character"`
	State     projections.Stage `query:"state" enum:"pending,resolved,declined,withdrawn,lapsed"`
	Affected  optional[bool]    `query:"affected"`
}

func (r *router) contests() {
	const tag = "Contests"
	command(r, route{
		tag, "start-contest", "/contests", "Start a contest",
		"It resolves at once when a GM sends it without ask, when the opponent's PIN is right, or when the opponent is unconscious. Otherwise it waits for an answer. A player who sends occurred_at with real cards or coins notes a late fight, which waits until the opponent accepts it.",
	}, asSent[decide.Contest], answerContest)
	command(r, route{
		tag, "answer-contest", "/contests/{id}/answer", "Answer a pending contest",
		"The opponent accepts, yields or declines, and the actor withdraws. An acceptance with an unexpected attribute or damage goes back to the actor. A late fight is accepted as it stands, and a GM can name its winner.",
	}, func(in commandWithSeq, reply decide.Reply) decide.AnswerContest {
		return decide.AnswerContest{Contest: in.ID, Reply: reply}
	}, answerContest)
	command(r, route{
		tag, "accept-contests", "/acceptances", "Accept several challenges with one move",
		"The challenges are played oldest first, as one command. A challenge that has ended, or that needs an answer of its own, is left as it is.",
	}, asSent[decide.AcceptAll], answerAcceptances)
	read(r, route{tag, "list-contests", "/contests", "List contests", "A player sees only their own."}, decide.Anyone,
		func(v view.Viewer, in contestList) (view.Page[view.Contest], error) {
			return v.Contests(view.ContestFilter{Character: in.Character, State: in.State, Affected: in.Affected.value}, in.paging())
		})
	read(r, route{tag, "get-contest", "/contests/{id}", "Read a contest", ""}, decide.Anyone,
		func(v view.Viewer, in ofEntry) (view.Contest, error) { return v.Contest(in.ID) })
}

func answerContest[C decide.Command](v view.Viewer, done engine.Done, _ C) (view.Contest, error) {
	return v.Contest(done.Entry)
}

type acceptedContests struct {
	Contests []view.Contest `json:"contests" nullable:"false" doc:"Each contest that was named, oldest first, as it now stands."`
	view.Stamp
}

func answerAcceptances(v view.Viewer, _ engine.Done, c decide.AcceptAll) (answer acceptedContests, err error) {
	for _, id := range slices.Compact(slices.Sorted(slices.Values(c.Contests))) {
		contest, err := v.Contest(id)
		if err != nil {
			return answer, err
		}
		answer.Contests = append(answer.Contests, contest)
	}
	return answer, nil
}
