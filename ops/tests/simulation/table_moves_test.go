package simulation

import (
	"cmp"
	"fmt"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// Words that only staff and one player may read.
const (
	successWords = "It swings open"
	callWords    = "Come quickly"
)

// tableMove is a move with a power card, an obstacle, a call or a real coin.
func (s script) tableMove() (events.Author, decide.Command) {
	who := pick(s, cast...)
	player := gametest.Player(who)
	either, mostlyStaff := pick(s, admin, player), pick(s, admin, admin, gametest.Ann, player)
	var paper decide.Paper
	if either != player {
		paper = s.paper()
	}
	switch n := s.IntN(100); {
	case s.latest(s.isWaitingCall) != nil && n%5 == 0:
		return s.callMove(player)
	case n < 24:
		return either, s.attempt(who, either == player, paper)
	case n < 28:
		return admin, s.newObstacle()
	case n < 31:
		return admin, decide.WithdrawObstacle{Obstacle: pick(s, s.Fold.Obstacles()...).ID}
	case n < 36:
		return mostlyStaff, decide.RaiseDispute{Character: who, Question: "?", Coin: flip.Toss(s.IntN), Paper: paper}
	case n < 48:
		return s.callMove(player)
	case !s.isSOP():
		return player, decide.Contest{Actor: s.side(who), Unopposed: true}
	case n < 56:
		return admin, s.newCard(who)
	case n < 72:
		return either, decide.GivePower{Power: s.card(who), Gift: decide.Gift{To: pick(s, who, s.other(who), s.other(who), s.other(who), s.other(who))}}
	case n < 78:
		return either, decide.UsePower{Character: who, Power: s.card(who)}
	case n < 92:
		return either, decide.Heal{Character: pick(s, cast...), Power: s.card(who), Paper: paper}
	}
	several := cast[s.IntN(2):]
	return mostlyStaff, pick[decide.Command](s,
		decide.Damage{Characters: several, Amount: new(s.IntN(3)), Paper: paper},
		decide.Heal{Characters: several, Amount: new(s.IntN(3)), Paper: paper},
		decide.Heal{Characters: several, Power: s.card(who), Paper: paper},
	)
}

// followUp is a move that builds on the game's present state, to reach cases that random moves seldom would.
func (s script) followUp(who string) decide.Command {
	now := s.Fold.Now()
	state := now.State(s.Fold.Character(who))
	use := s.latest(func(e *projections.Entry) bool {
		d, ok := e.Data.(*events.PowerUsed)
		return ok && s.Fold.Power(d.Power).Uses > 0 && now.Effect(e).Void
	})
	if use == nil {
		use = s.latest(func(e *projections.Entry) bool {
			d, ok := e.Data.(*events.PowerUsed)
			return ok && now.UsedUp(s.Fold.Power(d.Power))
		})
	}
	fight := s.latest(func(e *projections.Entry) bool { return e.IsContest() && now.HasResult(e) && now.InForce(e, "") == nil })
	switch {
	case state.Status == rules.Dead && s.IntN(2) == 0:
		return decide.Heal{Character: who, Power: s.card(s.other(who))}
	case s.isSOP() && (state.Status != rules.Playing || state.Health.Unconscious()) && s.IntN(2) == 0:
		return decide.GivePower{Power: s.card(who), Gift: decide.Gift{To: s.other(who)}}
	case state.Status != rules.Playing:
		return decide.Rule{Kind: events.Adjust, Character: who, Status: rules.Playing, Reason: "Because"}
	case !s.isSOP():
		return s.ruling()
	case state.Health.Unconscious():
		return decide.Heal{Character: who, Amount: new(9)}
	case fight != nil && s.IntN(3) == 0:
		return decide.Rule{Kind: events.Override, Target: fight.ID, Winner: now.Effect(fight).Winner.Other(), Damage: maybe(s, 3, new(2)), Reason: "Because"}
	case use == nil:
		return decide.UsePower{Character: who, Power: s.card(who)}
	}
	// A use is voided and spent again, and then the void is revoked.
	switch d := use.Data.(*events.PowerUsed); {
	case !now.Effect(use).Void:
		return decide.Rule{Kind: events.Void, Target: use.ID, Reason: "Because"}
	case !now.UsedUp(s.Fold.Power(d.Power)):
		return decide.UsePower{Character: d.Character, Power: d.Power}
	}
	return decide.Rule{Kind: events.Revoke, Target: now.InForce(use, "").ID, Reason: "Because"}
}

func (s script) newCard(holder string) decide.IssuePower {
	return decide.IssuePower{Character: holder, PowerCard: decide.PowerCard{
		Name: "Trick", Color: pick(s, sop.Red, sop.White), Wins: s.IntN(5) == 0, Heals: pick(s, 0, 1, 1, 2), Conceals: s.IntN(2) == 0,
		Uses: pick(s, nil, nil, new(1), new(1), new(2)), Bonus: pick(s, 0, -2, 1, 2), Absorbs: pick(s, 0, 0, 1, 1, 3), Item: s.IntN(2) == 0,
	}}
}

func (s script) newObstacle() decide.CreateObstacle {
	o := decide.CreateObstacle{Name: "Door", Text: "It is locked", Success: successWords, Tries: pick(s, nil, new(2), new(3))}
	if s.isSOP() {
		o.Attribute, o.Rating, o.Damage = pick(s, sop.Warfare, sop.Strength), new(s.IntN(3)), pick(s, nil, new(1), new(2))
	} else {
		o.Difficulty = new(1 + s.IntN(5))
	}
	return o
}

func (s script) attempt(who string, byPlayer bool, paper decide.Paper) decide.Contest {
	c := decide.Contest{Actor: s.side(who), Obstacle: fmt.Sprint(pick(s, s.Fold.Obstacles()...).ID), Paper: paper}
	if c.Actor.Attribute, c.Actor.Damage = "", nil; byPlayer {
		return c
	}
	return s.drawn(c)
}

func (s script) isWaitingCall(e *projections.Entry) bool {
	return e.IsCall() && s.Fold.Now().Call(e).Clearing == nil
}

func (s script) callMove(player events.Author) (events.Author, decide.Command) {
	call := s.latest((*projections.Entry).IsCall)
	if call == nil || s.Fold.Now().Call(call).Clearing != nil && s.IntN(4) > 0 || s.IntN(5) == 0 {
		fight := s.latest(func(e *projections.Entry) bool { return e.IsContest() && e.Parties[0].ID == player.ID })
		return pick(s, player, player, gametest.Ann), decide.MakeCall{Text: callWords, Target: cmp.Or(fight, new(projections.Entry)).ID}
	}
	if s.IntN(3) == 0 {
		return pick(s, admin, call.By, player), decide.ClearCall{Call: call.ID}
	}
	return pick(s, admin, gametest.Ann), pick[decide.Command](s,
		decide.ClaimCall{Call: call.ID}, decide.ClaimCall{Call: call.ID}, decide.DeclareDeath{Call: call.ID, Death: decide.Death{Reason: "Because"}},
	)
}
