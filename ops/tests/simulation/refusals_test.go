package simulation

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/problem"
)

// The reasons that the model can have to refuse a command.
const (
	cardUsedUp       = "a card that is used up"
	usedUpSince      = "an answer after the challenge's card was used up"
	cardNotHeld      = "a card that is not held"
	noConcealment    = "a label with no card that conceals"
	concealerUsedUp  = "a label with a card that is used up"
	concealerUnshown = "a label with a limited card that is not shown"
	noTries          = "a try too many"
	obstacleGone     = "a try at a withdrawn obstacle"
	withdrawnAlready = "something that was withdrawn already"
	giftNotHeld      = "a gift of a card that is not the player's"
	giftNoItem       = "a player's gift of what is no item"
	holderOut        = "a holder who is not playing"
	holderAsleep     = "a holder who is unconscious"
	giftToHolder     = "a gift to its holder"
	giftVoided       = "a ruling on a gift"
	notAPlayers      = "a player doing what is a GM's"
	secondCall       = "a player's second call"
	othersCall       = "another's call"
	callTaken        = "a call that another GM has"
	callCleared      = "a call that is cleared"
)

// codes has the error codes that the server may give for each of those reasons.
var codes = map[string]string{
	cardUsedUp: "used_up", usedUpSince: "used_up", cardNotHeld: "no_match", noConcealment: "forbidden", concealerUsedUp: "forbidden", concealerUnshown: "forbidden",
	noTries: "no_tries", obstacleGone: "withdrawn", withdrawnAlready: "already_withdrawn", giftNotHeld: "forbidden not_found", giftNoItem: "forbidden",
	holderOut: "not_playing", holderAsleep: "unconscious", giftToHolder: "invalid_field", giftVoided: "invalid_field", notAPlayers: "forbidden",
	secondCall: "limit_reached", othersCall: "not_found", callTaken: "claimed", callCleared: "cleared",
}

// A hearing is the model at the time of a command, with the reasons that it has found to refuse the command.
type hearing struct {
	*model
	by      events.Author
	player  bool
	against cases
	clock   events.Time
}

// objections returns what the model has against a command, by the rules of the table.
func (s script) objections(by events.Author, command decide.Command) cases {
	hear := func(paper decide.Paper) hearing {
		return hearing{refold(s.Commands, never, cmp.Or(paper.OccurredAt, never)), by, by.Role == events.Player, cases{}, s.Now}
	}
	var h hearing
	switch c := command.(type) {
	case decide.Contest:
		h = hear(c.Paper)
		h.contest(c)
	case decide.Heal:
		h = hear(c.Paper)
		h.heal(c)
	default:
		h = hear(decide.Paper{})
		h.other(command)
	}
	return h.against
}

func (h hearing) card(who string, id events.Seq) {
	h.against.met(cardNotHeld, id != 0 && !h.holds(who, id, endOf(h.at)))
	h.against.met(cardUsedUp, h.usedUp(id))
}

func (h hearing) able(who string) {
	if p := h.people[who]; p != nil {
		h.against.met(holderOut, p.status != "playing")
		h.against.met(holderAsleep, p.damage == p.capacity() || h.helpless(who, endOf(min(h.at, h.clock))))
	}
}

func (h hearing) contest(c decide.Contest) {
	h.card(c.Actor.Character, c.Actor.Power)
	h.against.met(holderOut, h.player && c.Actor.Power != 0 && h.people[h.by.ID].status != "playing")
	if late := h.player && c.OccurredAt != 0; c.Opponent != nil && !late { // the opponent's cards refuse no late fight
		h.card(c.Opponent.Character, c.Opponent.Power)
	}
	if id, err := strconv.Atoi(c.Obstacle); err == nil {
		o := h.obstacles[events.Seq(id)]
		h.against.met(obstacleGone, before(o.withdrawn, endOf(h.at)))
		h.against.met(noTries, h.tried[try{o.id, c.Actor.Character}] >= o.Tries)
	}
	if c.Actor.As == "" || !h.player {
		return
	}
	fault := noConcealment
	for id, p := range h.powers {
		if p.Conceals && h.holds(h.by.ID, id, endOf(h.at)) {
			switch {
			case h.usedUp(id):
				fault = concealerUsedUp
			case p.Uses > 0 && id != c.Actor.Power:
				fault = concealerUnshown
			default:
				return
			}
		}
	}
	h.against[fault]++
}

func (h hearing) heal(c decide.Heal) {
	h.against.met(notAPlayers, h.player && (c.Characters != nil || c.Amount != nil))
	if c.Power == 0 {
		return
	}
	healer, _ := h.powers[c.Power].holder(endOf(h.at))
	if h.player {
		healer = h.by.ID
	}
	h.able(healer)
	if c.Characters == nil {
		c.Characters = []string{c.Character}
	}
	for _, patient := range c.Characters {
		if h.card(healer, c.Power); h.people[patient].status != "dead" {
			h.spent[c.Power]++
		}
	}
}

func (h hearing) give(c decide.GivePower) {
	holder, _ := h.powers[c.Power].holder(endOf(h.at))
	h.against.met(giftToHolder, holder == c.To)
	if h.player && holder == h.by.ID {
		h.against.met(giftNoItem, !h.powers[c.Power].Item)
		h.able(holder)
	}
	h.against.met(giftNotHeld, holder == "" || h.player && holder != h.by.ID)
}

func (h hearing) answer(c decide.AnswerContest) {
	contest := h.entries[c.Contest]
	if contest.noted != nil && c.Winner == "" {
		return // what cannot be played waits for a GM
	}
	h.against.met(notAPlayers, h.player && contest.opponent.Character == "" && c.Answer != events.Withdraw)
	if h.card(c.Character, c.Power); c.Answer == events.Accept || c.Answer == events.Yield {
		for _, side := range []events.Side{contest.actor, contest.opponent} {
			h.against.met(usedUpSince, h.usedUp(h.shown(side, endOf(contest.playedAt(h.at))).id))
		}
	}
}

func (h hearing) other(command decide.Command) {
	switch c := command.(type) {
	case decide.AnswerContest:
		h.answer(c)
	case decide.GivePower:
		h.give(c)
	case decide.UsePower:
		h.card(c.Character, c.Power)
		h.against.met(holderOut, h.player && h.people[c.Character].status != "playing")
	case decide.WithdrawObstacle:
		h.against.met(withdrawnAlready, h.obstacles[c.Obstacle].withdrawn != nil)
	case decide.Damage:
		h.against.met(notAPlayers, h.player && c.Characters != nil)
	case decide.RaiseDispute:
		h.against.met(notAPlayers, h.player && c.Coin != "")
	case decide.Rule:
		h.against.met(giftVoided, c.Target != 0 && h.entries[c.Target].data.Type() == "power.given")
	case decide.MakeCall:
		for _, earlier := range h.calls {
			h.against.met(secondCall, h.player && earlier.caller == h.by.ID && earlier.state != "cleared")
		}
	case decide.ClaimCall:
		h.against.met(callTaken, h.calls[c.Call].state == "claimed" && h.calls[c.Call].claimer != h.by.ID)
		h.against.met(callCleared, h.calls[c.Call].state == "cleared")
	case decide.DeclareDeath:
		h.against.met(callCleared, h.calls[c.Call].state == "cleared")
	case decide.ClearCall:
		h.against.met(othersCall, h.player && h.calls[c.Call].caller != h.by.ID)
		h.against.met(callCleared, h.calls[c.Call].state == "cleared")
	}
}

// needsGrounds reports whether a refusal is one that only the rules of the table can give.
// The model does not know the others, such as a closed game or a draw that is too short.
func needsGrounds(command decide.Command, p *problem.Problem) bool {
	switch {
	case slices.Contains([]string{"used_up", "no_tries", "withdrawn", "claimed", "cleared"}, p.Code):
		return true
	case p.Code == "forbidden":
		return !strings.HasSuffix(p.Field, "damage") && !strings.HasPrefix(p.Detail, "Only the opponent")
	case p.Code == "no_match":
		return strings.HasSuffix(p.Field, "power") || p.Field == "obstacle" || p.Field == "opponent.badge_code"
	case slices.Contains([]string{"game_closed", "missing_field", "not_in_ruleset"}, p.Code):
		return false
	}
	return slices.Contains([]string{"give_power", "use_power", "create_obstacle", "withdraw_obstacle", "call", "claim_call", "clear_call"}, command.Terms().Kind)
}

func TestRefusalsAtTheTableAgreeWithTheModel(t *testing.T) {
	t.Parallel()
	met := cases{}
	rapid.Check(t, func(t *rapid.T) {
		play(t, func(s script) {
			for _, move := range []func() (events.Author, decide.Command){s.move, s.move, s.tableMove} {
				by, command := move()
				_, _, refusal := s.Decide(by, command, false)
				objections, explained := s.objections(by, command), false
				if refusal == nil && len(objections) > 0 {
					t.Fatalf("%+v from %s was taken, in spite of %v", command, by.ID, objections)
				}
				if refusal == nil || by.Role == events.Player && s.Fold.Now().State(s.Fold.Character(by.ID)).Status == "ejected" {
					continue
				}
				for objection := range objections {
					if slices.Contains(strings.Fields(codes[objection]), refusal.Code) {
						met[objection]++
						explained = true
					}
				}
				if !explained && needsGrounds(command, refusal) {
					t.Fatalf("%+v from %s was answered %s (%s), and the model has %v", command, by.ID, refusal.Code, refusal.Detail, objections)
				}
			}
		})
	})
	met.want(t, slices.Sorted(maps.Keys(codes))...)
}

func TestABadgesCodeIsAMeeting(t *testing.T) {
	t.Parallel()
	strangers := 0
	rapid.Check(t, func(t *rapid.T) {
		play(t, func(s script) {
			who := pick(s, cast...)
			v, challenge := s.View(gametest.Player(who)), s.challenge(who)
			wearer := challenge.Opponent.BadgeCode
			_, unknown := v.Sheet(wearer)
			if wearer == "" || s.send(gametest.Player(who), challenge) == 0 {
				return
			}
			if _, err := v.Sheet(wearer); err != nil {
				t.Fatalf("%s has challenged %s by their badge, and is told: %v", who, wearer, err)
			} else if unknown != nil {
				strangers++
			}
		})
	})
	wantCases(t, "a challenge to a stranger's badge", strangers)
}
