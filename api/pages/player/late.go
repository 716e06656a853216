package player

import (
	"cmp"
	"net/http"
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

const mostLateFights = 3 // of each sort that are shown at once

const mostMinutes = int(projections.LateWithin / events.Minute) // ago, for a late fight

// A lateFight is a late fight that waits, from the point of view of one of its two players.
type lateFight struct {
	*ownContest
	Twin *view.Contest // another contest of the two at about its time, or nil
}

// lateFights are the late fights that wait, for all of a browser's characters.
type lateFights struct {
	ToAnswer []lateFight // only the earliest from each player, so that rounds are accepted in order and nobody crowds out the rest
	Waiting  []lateFight // for the opponent, or for a GM
	Asked    int         // how many there are to answer in all
	More     int         // how many are not shown
}

// collect adds one login's late fights.
func (l *lateFights) collect(r *pages.Request, login pages.Login, v view.Viewer) error {
	pending, err := v.Contests(view.ContestFilter{State: projections.Pending, Late: new(true)}, view.Paging{Limit: view.NoLimit})
	if err != nil {
		return err
	}
	shown := onScreen(r, login)
	slices.SortStableFunc(pending.Items, func(a, b view.Contest) int { return cmp.Compare(a.OccurredAt, b.OccurredAt) })
	for _, contest := range pending.Items {
		if slices.Contains(shown, contest.ID) {
			continue
		}
		list, repeats := &l.Waiting, false
		if contest.WaitingFor == sideOf(&contest, login.ID) {
			l.Asked++
			list = &l.ToAnswer
			repeats = slices.ContainsFunc(l.ToAnswer, func(f lateFight) bool { return f.Login == login && f.Actor.Label() == contest.Actor.Label() })
		}
		if repeats || len(*list) == mostLateFights {
			l.More++
			continue
		}
		own, err := ownContestOf(v, &contest, login)
		if err != nil {
			return err
		}
		*list = append(*list, lateFight{own, v.SameFight(contest.ID)})
	}
	return nil
}

// headline says who noted the fight.
func (f lateFight) headline(r *pages.Request) string {
	name, when := text.With("name", f.Theirs.Called()), text.With("time", r.Clock(f.OccurredAt))
	if f.Login.Key == r.Login.Key {
		return r.Say("{name} noted a fight with you at {time}", name, when)
	}
	return r.Say("{name} noted a fight with {player} at {time}", name, when, text.With("player", f.Self.Name))
}

// lacksTrait reports whether the fight gives this player a Trait that the rules will not find on their sheet.
func (f lateFight) lacksTrait() bool {
	_, has := f.Self.Traits.Rating(f.Mine.Trait)
	return typedTrait(*f.Mine) != "" && !has
}

// lateFightsPage is what the page for noting a fight shows.
type lateFightsPage struct {
	Self view.Sheet
	lateFights
}

func gatherLateFights(r *pages.Request, v view.Viewer) (p lateFightsPage, err error) {
	if p.Self, err = v.Sheet(r.Login.ID); err != nil {
		return p, err
	}
	err = p.collect(r, r.Login, v)
	return p, err
}

// noteLateFight records a late fight. The script sends noted_at, the moment by the server's clock at which the form was filled in.
func noteLateFight(r *pages.Request) error {
	f := r.Fields
	opponent, err := wearer(r, "opponent.badge")
	if err != nil {
		return err
	}
	ago := f.Int("ago")
	if ago < 0 || ago > mostMinutes {
		return problem.New(http.StatusUnprocessableEntity, "invalid_field", "Give from 0 to %d minutes. A GM can enter an older fight.", mostMinutes).In("ago")
	}
	contest := decide.Contest{
		Actor: readSide(f, "actor."), Opponent: &decide.Opponent{Side: readSide(f, "opponent.")},
		Cards: f.Cards("cards", "their-cards"), Coins: f.Coins("coins"),
	}
	if contest.Cards == nil && contest.Coins == nil {
		f.Fail(problem.Missing(pages.Either(r.Game.Has().Cards, "cards", "coins"), "tap what was drawn"))
	}
	contest.Opponent.Character, contest.Opponent.Power = opponent.ID, f.Seq("opponent.card")
	contest.OccurredAt = cmp.Or(f.Time("noted_at"), events.At(r.Site.Engine.Clock())).Add(-events.Duration(ago) * events.Minute)
	if contest.Actor.As, err = pages.Read(r, func(v view.Viewer) (string, error) { return pages.LabelOfCard(v, contest.Actor.Power), nil }); err != nil {
		return err
	}
	twin, err := pages.Send(r, contest, func(v view.Viewer, done engine.Done) (*view.Contest, error) { return v.SameFight(done.Entry), nil })
	if err != nil {
		return inLateForm(problem.From(err))
	}
	return r.Done("", r.Catalogue.Say(pages.Either[text.Message](twin == nil,
		"Noted. It counts once {name} accepts it.",
		"Noted. You and {name} have another contest at about that time, so check that it is not the same one."), text.With("name", opponent.Name)))
}

// inLateForm points a refusal at the form's own field.
func inLateForm(refused *problem.Problem) error {
	switch refused.Field {
	case "opponent.character":
		return refused.In("opponent.badge")
	case "occurred_at":
		return refused.In("ago")
	}
	return refused
}
