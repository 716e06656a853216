package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/gate"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// A deed is one thing that one of the staff did in an entry.
type deed struct {
	act Act
	by  events.Author
	// discretionary says that they chose the outcome, or spoke for a player.
	discretionary bool
}

// An actFunc returns the deeds in an entry that has staff among its authors, in order.
// It must return at least one, so that nothing staff do is missing from the log.
type actFunc func(Viewer, *projections.Entry) []deed

// judgement is the actFunc of what is always discretionary.
func judgement(act Act) actFunc {
	return func(_ Viewer, e *projections.Entry) []deed { return []deed{{act, e.By, true}} }
}

// clerical is the actFunc of what never is.
func clerical(act Act) actFunc {
	return func(_ Viewer, e *projections.Entry) []deed { return []deed{{act, e.By, false}} }
}

// judgementInPlay is the actFunc of what is casting until the game starts.
func judgementInPlay(act Act) actFunc {
	return func(v Viewer, e *projections.Entry) []deed {
		return []deed{{act, e.By, v.inPlay(e) && len(e.Parties) > 0}}
	}
}

func (v Viewer) inPlay(e *projections.Entry) bool { return e.RecordedAt >= v.game.Phase().StartsAt }

func (v Viewer) castingDeeds(e *projections.Entry) []deed { return v.setupUntilStart(e, ActCasting) }

func (v Viewer) obstacleDeeds(e *projections.Entry) []deed { return v.setupUntilStart(e, ActObstacle) }

func (v Viewer) setupUntilStart(e *projections.Entry, inPlay Act) []deed {
	if v.inPlay(e) {
		return clerical(inPlay)(v, e)
	}
	return clerical(ActSetup)(v, e)
}

// retirementDeeds counts it as judgement in play, where cutting a role puts its player out of the game.
func (v Viewer) retirementDeeds(e *projections.Entry) []deed {
	if v.inPlay(e) {
		return judgement(ActCasting)(v, e)
	}
	return v.castingDeeds(e)
}

func (v Viewer) rulingDeeds(e *projections.Entry) []deed {
	return judgement(Act(e.Ruling().Kind))(v, e)
}

func (v Viewer) careDeeds(e *projections.Entry) []deed {
	if e.Data.(*events.CareSet).Care == sop.Hospital {
		return judgement(ActHospital)(v, e)
	}
	return judgement(ActCare)(v, e)
}

func (v Viewer) settingsDeeds(e *projections.Entry) []deed {
	was, is := v.game.Now().Before(e.ID).Settings(), e.Data.(*events.SettingsChanged)
	if was.Healing == is.Healing && was.StartsAt == is.StartsAt && was.EndsAt == is.EndsAt {
		return clerical(ActSettings)(v, e)
	}
	return judgement(ActSchedule)(v, e)
}

func (v Viewer) resumeDeeds(e *projections.Entry) []deed {
	deeds := clerical(ActResume)(v, e)
	if e.Data.(*events.GameResumed).Ticks == events.SkipTicks {
		deeds = append(deeds, deed{ActSchedule, e.By, true})
	}
	return deeds
}

func (v Viewer) contestDeeds(e *projections.Entry) (deeds []deed) {
	contest, opened := v.r.Contest(e), e.Data.(*events.ContestOpened)
	did := func(by events.Author, act Act, discretionary, applies bool) {
		if applies && gate.IsStaff(by.Role) {
			deeds = append(deeds, deed{act, by, discretionary})
		}
	}
	if played := contest.Played; played != nil && len(contest.Replies) == 0 {
		did(e.By, ActWinner, true, played.DecidedBy == rules.ByGM)
		did(e.By, ActYield, true, played.Yielded)
		did(e.By, ActTableDraw, false, played.Source == events.FromTable && played.DecidedBy != rules.ByGM)
	}
	did(e.By, ActSpecialDamage, true, !opened.Actor.OwnDamage() || !opened.Opponent.OwnDamage())
	did(e.By, ActSpecialDamage, true, contest.Obstacle != nil && contest.Obstacle.Damage > 0) // a GM set that damage too
	did(e.By, ActContest, false, len(deeds) == 0)
	for _, reply := range contest.Replies {
		agrees := reply.Answer == events.Accept || reply.Answer == events.Yield
		did(reply.By, ActClose, false, reply.Answer == "") // only closing the game lets staff make it lapse
		if rated := contest.Referred && (agrees || reply.Answer == events.Decline); rated {
			did(reply.By, ActRating, false, true)
			continue
		}
		did(reply.By, ActYield, true, reply.Answer == events.Yield)
		did(reply.By, ActAnswer, true, reply.Answer != events.Yield && reply.Answer != "")
		did(reply.By, ActSpecialDamage, true, agrees && (!contest.Actor.OwnDamage() || !contest.Opponent.OwnDamage()))
	}
	return deeds
}

// Conduct is what staff did in one entry. It is zero if the entry is no act.
type Conduct struct {
	Kinds         []Act           // in the order of [Acts]
	Authors       []events.Author // all who sent a step
	By            events.Author   // who sent its first discretionary step, or else its first
	Discretionary bool
}

func (v Viewer) conduct(e *projections.Entry) Conduct {
	c := Conduct{Authors: v.r.Authors(e)}
	if len(c.Authors) == 0 {
		return c
	}
	c.By = c.Authors[0]
	for _, d := range rowOf(e).act(v, e) {
		if c.Kinds = append(c.Kinds, d.act); d.discretionary && !c.Discretionary {
			c.By, c.Discretionary = d.by, true
		}
	}
	if e.Backdated() {
		c.Kinds = append(c.Kinds, ActBackdated)
	}
	slices.SortFunc(c.Kinds, func(a, b Act) int { return slices.Index(Acts, a) - slices.Index(Acts, b) })
	c.Kinds = slices.Compact(c.Kinds)
	return c
}

// Is reports whether the entry is an act of some kind.
func (c Conduct) Is(kind Act) bool { return slices.Contains(c.Kinds, kind) }

// Logged reports whether the wide log has the entry: it has every act but the setting up.
func (c Conduct) Logged() bool { return len(c.Kinds) > 0 && !c.Is(ActSetup) }

// sentBy reports whether an author is the one that a filter names. The admin
// who goes by a GM's id answers to both.
func sentBy(author events.Author, id string) bool {
	return author.ID == id || author.Role == events.Admin && id == string(events.Admin)
}
