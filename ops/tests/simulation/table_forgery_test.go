package simulation

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
)

// A forgery is a command that no honest server would store.
type forgery struct {
	events []events.Event
	fault  int    // the index of the event that verify must name
	says   string // a part of what verify must say
}

// seal returns a ledger of some commands, with every seq and hash redone.
func seal(t *rapid.T, commands ...[]events.Event) (ledger []byte) {
	chain := events.Chain{Game: "con"}
	for _, command := range commands {
		command = slices.Clone(command)
		command[0].Command = &events.Command{Salt: "salt"}
		var err error
		if ledger, err = chain.Append(ledger, command); err != nil {
			t.Fatal(err)
		}
	}
	return ledger
}

// wantCaught fails unless verify finds the fault of a forgery that follows some honest commands.
func wantCaught(t *rapid.T, what string, honest [][]events.Event, f forgery) {
	finding := verify(t, seal(t, append(slices.Clip(honest), f.events)...)).Finding
	if want := f.events[f.fault].Seq; finding == nil || finding.Seq != want || !strings.Contains(finding.Text, f.says) {
		t.Fatalf("%s at seq %d gave %+v, want %q", what, want, finding, f.says)
	}
}

// A forger returns a forgery made from an honest command, which the model m has read. The
// forgery has no events if the command does not suit this forger.
type forger func(m *model, command []events.Event) forgery

// changing forges the first event whose data has one type. change reports whether it could forge that event.
func changing[T any, D interface {
	*T
	events.Data
}](says string, change func(m *model, e *events.Event, d D) bool) forger {
	return func(m *model, command []events.Event) forgery {
		command = slices.Clone(command)
		for i := range command {
			if d, ok := command[i].Data.(D); ok {
				command[i].Data = D(new(*d))
				if change(m, &command[i], command[i].Data.(D)) {
					return forgery{command, i, says}
				}
				break
			}
		}
		return forgery{}
	}
}

// withBonus gives the actor another bonus, and totals to fit it.
func withBonus(fits func(bonus int) bool, forged func(bonus int) int) forger {
	return func(m *model, command []events.Event) forgery {
		var by int
		f := changing("but the rules give", func(_ *model, _ *events.Event, d *events.ContestResolved) bool {
			by = forged(d.Actor.Bonus) - d.Actor.Bonus
			d.Actor.Bonus += by
			return fits(d.Actor.Bonus-by) && !m.flip
		})(m, command)
		for i, e := range f.events {
			if d, ok := e.Data.(*events.CardDrawn); ok && d.Character == m.entries[e.Entry].actor.Character {
				f.events[i].Data, f.fault = edit(d, func(d *events.CardDrawn) { d.Total += by }), min(f.fault, i)
			}
		}
		return f
	}
}

// byPlayer has a player send what staff did, at once and with the consent that would suit them best.
// who returns that player, or "" if it is not a command to forge.
func byPlayer[D events.Data](says string, who func(m *model, e events.Event, d D) string) forger {
	return func(m *model, command []events.Event) forgery {
		fault := slices.IndexFunc(command, func(e events.Event) bool { _, ok := e.Data.(D); return ok })
		if fault < 0 || command[0].By.Role == events.Player || command[0].OccurredAt != command[0].RecordedAt {
			return forgery{}
		}
		player := who(m, command[fault], command[fault].Data.(D))
		if player == "" {
			return forgery{}
		}
		command = slices.Clone(command)
		for i, e := range command {
			command[i].By = gametest.Player(player)
			if d, ok := e.Data.(*events.ContestResolved); ok {
				consent := map[bool]events.Consent{true: events.ConsentAnswer, false: events.ConsentObstacle}[e.Entry != command[0].Seq]
				command[i].Data = edit(d, func(d *events.ContestResolved) { d.Consent = consent })
			}
		}
		return forgery{command, fault, says}
	}
}

// alone cuts a forgery off after its fault.
func alone(forge forger) forger {
	return func(m *model, command []events.Event) forgery {
		f := forge(m, command)
		f.events = f.events[:min(f.fault+1, len(f.events))]
		return f
	}
}

// when returns "" unless something applies.
func when(applies bool, then string) string { return map[bool]string{true: then}[applies] }

const couldNotSend = "could not have sent"

var forgers = map[string]forger{
	"a bonus added":   withBonus(func(b int) bool { return b == 0 }, func(int) int { return 2 }),
	"a bonus dropped": withBonus(func(b int) bool { return b != 0 }, func(int) int { return 0 }),
	"a bonus changed": withBonus(func(b int) bool { return b != 0 }, func(b int) int { return 2 * b }),
	"an absorption added": changing("but the rules give", func(_ *model, _ *events.Event, d *events.ContestResolved) bool {
		d.Absorbed++
		return d.Absorbed == 1 && d.Damage > 0
	}),
	"an absorption dropped": changing("but the rules give", func(_ *model, _ *events.Event, d *events.ContestResolved) bool {
		was := d.Absorbed
		d.Absorbed = 0
		return was > 0
	}),
	"an absorption changed": changing("but the rules give", func(_ *model, _ *events.Event, d *events.ContestResolved) bool {
		d.Absorbed++
		return d.Absorbed > 1
	}),
	"a bonus beyond its limit": changing("bonus", func(_ *model, _ *events.Event, d *events.PowerEffects) bool {
		d.Bonus = 21
		return true
	}),
	"armour that hurts": changing("cannot be -1", func(_ *model, _ *events.Event, d *events.PowerEffects) bool {
		d.Absorbs = -1
		return true
	}),

	"a back-dated gift": changing("in the past", func(m *model, e *events.Event, d *events.PowerGiven) bool {
		e.OccurredAt--
		return e.By.Role != events.Player && m.holds(d.Character, d.Power, endOf(e.OccurredAt))
	}),
	"a gift from someone else": changing("does not hold", func(_ *model, e *events.Event, d *events.PowerGiven) bool {
		d.Character, d.To = d.To, d.Character
		return e.By.Role != events.Player
	}),
	"a gift to nobody": changing("no character", func(_ *model, _ *events.Event, d *events.PowerGiven) bool {
		d.To = "nobody"
		return true
	}),
	"a gift to its holder": changing("already holds", func(_ *model, _ *events.Event, d *events.PowerGiven) bool {
		d.To = d.Character
		return true
	}),
	"a gift that its taker sent": byPlayer(couldNotSend, func(_ *model, _ events.Event, d *events.PowerGiven) string { return d.To }),
	"a player's gift of what is no item": byPlayer("is no item", func(m *model, _ events.Event, d *events.PowerGiven) string {
		return when(!m.powers[d.Power].Item, d.Character)
	}),
	"a gift by the unconscious or the dead": byPlayer("not awake and playing", func(m *model, _ events.Event, d *events.PowerGiven) string {
		p := m.people[d.Character]
		return when(m.powers[d.Power].Item && (p.damage == p.capacity() || p.status != "playing"), d.Character)
	}),

	"another attribute than the obstacle's": changing("terms", func(_ *model, _ *events.Event, d *events.ContestOpened) bool {
		d.Actor.Move, d.Actor.Attribute = "", "psyche"
		return d.Obstacle != 0
	}),
	"another difficulty than the obstacle's": changing("terms", func(m *model, _ *events.Event, d *events.ContestOpened) bool {
		d.Difficulty = 1
		return d.Obstacle != 0 && m.flip
	}),
	"another rating than the obstacle's": changing("but the rules give", func(m *model, e *events.Event, d *events.ContestResolved) bool {
		d.Opponent.Value--
		return m.entries[e.Entry].obstacle != nil
	}),
	"other damage than the obstacle's": changing("but the rules give", func(m *model, e *events.Event, d *events.ContestResolved) bool {
		d.Damage++
		return m.entries[e.Entry].obstacle != nil
	}),
	"an obstacle that is not there": changing("no obstacle", func(_ *model, _ *events.Event, d *events.ContestOpened) bool {
		d.Obstacle--
		return d.Obstacle > 0 && d.Obstacle < 20
	}),
	"a try with no result": alone(changing("before its result", func(_ *model, _ *events.Event, d *events.ContestOpened) bool { return d.Obstacle != 0 })),
	"an obstacle with no tries": changing("cannot be tried", func(_ *model, _ *events.Event, d *events.ObstacleCreated) bool {
		d.Tries = 0
		return true
	}),
	"an obstacle on no attribute": changing("cannot be tried", func(_ *model, _ *events.Event, d *events.ObstacleCreated) bool {
		d.Attribute = "charm"
		return true
	}),
	"a player's obstacle":   byPlayer(couldNotSend, func(*model, events.Event, *events.ObstacleCreated) string { return "a" }),
	"a player's withdrawal": byPlayer(couldNotSend, func(*model, events.Event, *events.ObstacleWithdrawn) string { return "a" }),
	"a player's real draw at an obstacle": byPlayer("consent", func(m *model, e events.Event, d *events.ContestOpened) string {
		return when(d.Obstacle != 0 && m.entries[e.Entry].played.Source == events.FromTable, d.Actor.Character)
	}),

	"a player rating their own action": byPlayer(couldNotSend, func(m *model, e events.Event, d *events.ContestAnswered) string {
		return when(d.Difficulty != 0, m.entries[e.Entry].actor.Character)
	}),
	"a player's own difficulty": byPlayer("consent", func(_ *model, _ events.Event, d *events.ContestOpened) string {
		return when(d.Difficulty != 0, d.Actor.Character)
	}),
	"a player's own difficulty, left waiting": alone(byPlayer("", func(_ *model, _ events.Event, d *events.ContestOpened) string {
		return when(d.Difficulty != 0, d.Actor.Character)
	})),
	"a rating off the scale": changing("takes only a difficulty", func(_ *model, _ *events.Event, d *events.ContestAnswered) bool {
		d.Difficulty += 5
		return d.Difficulty > 5
	}),
	"an action that is referred to nobody": alone(changing("not referred", func(_ *model, _ *events.Event, d *events.ContestOpened) bool {
		return d.Opponent.Character == "" && d.Obstacle == 0 && d.Difficulty == 0
	})),

	"a player's real coin": byPlayer("only a GM", func(_ *model, _ events.Event, d *events.CoinReported) string { return d.Character }),
	"a real coin from the server": changing("at the table", func(_ *model, _ *events.Event, d *events.CoinReported) bool {
		d.Source = events.FromServer
		return true
	}),
}

// Each forgery is tried once in about this many games, to keep the tests short.
const gamesApart = 10

func TestEachForgeryAtTheTableIsCaughtAtItsSeq(t *testing.T) {
	t.Parallel()
	games, met, names := 0, cases{}, slices.Sorted(maps.Keys(forgers))
	rapid.Check(t, func(t *rapid.T) {
		games++
		seen, inGame := events.Seq(0), cases{}
		play(t, func(s script) {
			if seen == s.Head() {
				return
			}
			seen = s.Head()
			m := refold(s.Commands, never, never)
			for _, name := range names {
				if inGame[name] > 0 || met[name] > games/gamesApart {
					continue
				}
				if f := forgers[name](m, s.last()); len(f.events) > 0 {
					wantCaught(t, name, s.Commands[:len(s.Commands)-1], f)
					inGame[name]++
				}
			}
		})
		met.add(inGame)
	})
	met.want(t, names...)
}

// tooLate has what verify must say of a command that was valid earlier and is not now, by the model's reason to refuse it.
var tooLate = map[string]string{
	cardUsedUp: "used up", usedUpSince: "used up", cardNotHeld: "does not hold", noTries: "no tries left", obstacleGone: "has been withdrawn",
	withdrawnAlready: "already withdrawn", giftNotHeld: "does not hold", holderAsleep: "not awake and playing", holderOut: "playing",
}

const giftAfterClose = "a gift after the close"

// A stale command was decided on an earlier state of the game.
type stale struct {
	by      events.Author
	command decide.Command
	events  []events.Event
}

// decideOnly returns some moves that could be made now, of one entry each, and makes none of them.
func (s script) decideOnly() (moves []stale) {
	consider := func(by events.Author, command decide.Command) {
		decided, _, _ := s.Decide(by, command, false)
		if decided == nil {
			return
		}
		if last := decided[len(decided)-1]; last.OccurredAt == s.Now && last.Entry == decided[0].Entry {
			moves = append(moves, stale{by, command, decided})
		}
	}
	consider(s.move())
	who := pick(s, cast...)
	consider(s.tableMove())
	consider(gametest.Player(who), decide.GivePower{Power: s.card(who), Gift: decide.Gift{To: s.other(who)}})
	if e := s.latest(s.isPending); e != nil {
		consider(admin, decide.AnswerContest{Contest: e.ID, Reply: decide.Reply{Answer: events.Yield}})
	}
	return moves
}

// asNext returns the events as if they had just been decided.
func (old stale) asNext(g *gametest.Game) []events.Event {
	next, first := slices.Clone(old.events), old.events[0].Seq
	for i := range next {
		e := &next[i]
		if e.Seq += g.Head() + 1 - first; e.Entry >= first {
			e.Entry += g.Head() + 1 - first
		}
		e.RecordedAt, e.OccurredAt = g.Now, g.Now
	}
	return next
}

func TestWhatIsRefusedByNowIsCaughtIfItIsStoredAllTheSame(t *testing.T) {
	t.Parallel()
	games, met, names := 0, cases{}, slices.Sorted(maps.Keys(tooLate))
	rapid.Check(t, func(t *rapid.T) {
		games++
		var earlier []stale
		inGame := cases{}
		play(t, func(s script) {
			for _, old := range earlier[max(len(earlier)-15, 0):] {
				_, _, refusal := s.Decide(old.by, old.command, false)
				if refusal != nil && refusal.Code == "game_closed" && old.command.Terms().Kind == "give_power" {
					wantCaught(t, giftAfterClose, s.Commands, forgery{old.asNext(s.Game), 0, ""})
					inGame[giftAfterClose]++
				}
				if refusal == nil || s.Fold.Phase().Closed() || !needsGrounds(old.command, refusal) && refusal.Code != "unconscious" {
					continue
				}
				objections := s.objections(old.by, old.command)
				if d, ok := old.events[0].Data.(*events.HealingGiven); ok && d.Power != 0 { // a GM's command names no healer, and its event does
					objections.met(cardNotHeld, s.Fold.Now().Holder(s.Fold.Power(d.Power)) != s.Fold.Character(d.Healer))
				}
				sameMoves := s.Fold.Phase().HouseSet < old.events[0].Seq // or else verify may object to a move first
				for _, what := range names {
					if objections[what] > 0 && strings.Contains(codes[what], refusal.Code) && inGame[what] < 2 && met[what] <= games/gamesApart {
						wantCaught(t, what+" in "+old.command.Terms().Kind, s.Commands, forgery{old.asNext(s.Game), 0, when(len(objections) == 1 && sameMoves, tooLate[what])})
						inGame[what]++
					}
				}
			}
			earlier = append(earlier, s.decideOnly()...)
		})
		met.add(inGame)
	})
	met.want(t, append(names, giftAfterClose)...)
}
