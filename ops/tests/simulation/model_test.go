package simulation

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"larpledger/events"
	"larpledger/rules/sop"
)

// The model is the rules written again, as plainly as can be, from their text.
// It shares no arithmetic with the product, and keeps no cache.

type person struct {
	max          events.Attributes
	magic        int
	wits         int // 0 for none
	damage       int
	half, rested bool
	care, status string
}

func (p *person) capacity() int { return max(p.max.Strength+p.max.Endurance, 1) }

func (p *person) setDamage(damage int) {
	if p.damage = min(max(damage, 0), p.capacity()); p.damage == 0 {
		p.half = false
	}
}

func (p *person) current() events.Attributes {
	a := p.max
	for range p.damage {
		if a.Strength > 0 {
			a.Strength--
		} else if a.Endurance > 0 {
			a.Endurance--
		}
	}
	return a
}

// happening is an entry with a place in the timeline.
type happening struct {
	id, seq         events.Seq
	at              events.Time
	data            events.Data
	actor, opponent events.Side
	obstacle        *obstacle
	difficulty      int
	modified        events.ContestModified
	noted           *events.ContestNoted
	cards           []string
	rates           []events.HealingRate // of a tick: the game's own, when it was recorded
	played          *events.ContestResolved
}

// never is later than anything, on either clock.
const never = math.MaxInt64

// endOf returns the place after all that has happened by a time.
func endOf(at events.Time) *happening { return &happening{at: at, seq: never} }

type model struct {
	people   map[string]*person
	affected []events.Seq
	results  map[events.Seq]result // of the contests that are not void
	totals   map[events.Seq][]int  // of their cards
	cases    cases                 // the cases that were met in working this out

	at            events.Time
	now           events.Time  // of the last event
	conditions    []*happening // the entries that set them
	lastPlace     int          // in its round, of the latest contest
	flip, maximum bool
	house         events.HouseRulesSet
	entries       map[events.Seq]*happening
	rulings       []events.Event
	table
}

type result struct {
	Winner           string
	Damage, Absorbed int
	Success          string
}

// refold works out the game at a time from the commands that ended by a seq.
func refold(commands [][]events.Event, asOf events.Seq, at events.Time) *model {
	m := &model{
		people: map[string]*person{}, results: map[events.Seq]result{}, totals: map[events.Seq][]int{}, cases: cases{},
		at: at, entries: map[events.Seq]*happening{}, table: newTable(),
	}
	for _, command := range commands {
		for _, e := range command {
			if command[len(command)-1].Seq > asOf {
				break
			}
			if e.Entry == e.Seq {
				m.entries[e.Seq] = &happening{id: e.Seq, seq: e.Seq, at: e.OccurredAt, data: e.Data}
			}
			m.now = e.RecordedAt
			m.read(e, m.entries[e.Entry])
			m.table.read(e, m.entries[e.Entry], command[0].Data)
		}
	}
	for _, h := range slices.SortedFunc(maps.Values(m.entries), inOrder) {
		if h.at <= at {
			m.happen(h)
		}
	}
	if at != never { // uses and tries count whatever their time
		whole := refold(commands, asOf, never)
		m.spent, m.tried = whole.spent, whole.tried
	}
	for id, p := range m.powers {
		m.cases.met(overdraft, p.Uses > 0 && m.spent[id] > p.Uses)
	}
	slices.Sort(m.affected)
	return m
}

func inOrder(a, b *happening) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.seq, b.seq)) }

func (m *model) read(e events.Event, h *happening) {
	switch d := e.Data.(type) {
	case *events.GameCreated:
		m.flip, m.maximum = d.Ruleset == "flip", d.HouseRules.Attributes == "maximum"
	case *events.CharacterCreated:
		p := &person{status: "playing", wits: d.Traits["Wits"]}
		if d.Attributes != nil {
			p.max, p.magic, p.care = *d.Attributes, magicOf(d.Attributes.Extra, 0), "none"
			p.max.Extra = sop.Extras{}
		}
		m.people[d.Character] = p
	case *events.HouseRulesSet:
		m.house = *d
	case *events.HealingTicked:
		h.rates = m.house.HealingRates
	case *events.RulingIssued:
		m.rulings = append(m.rulings, e)
	case *events.ContestOpened:
		h.actor, h.opponent, h.difficulty = m.asInForce(d.Actor), m.asInForce(d.Opponent), d.Difficulty
		if h.obstacle = m.obstacles[d.Obstacle]; h.obstacle != nil {
			h.difficulty, h.actor.Attribute, h.opponent.Damage = h.obstacle.Difficulty, h.obstacle.Attribute, &h.obstacle.Damage
		}
	case *events.ContestAnswered:
		if h.difficulty = d.Difficulty; d.Opponent != nil {
			h.opponent = m.asInForce(*d.Opponent)
		}
	case *events.ConditionSet:
		m.conditions = append(m.conditions, h)
	case *events.ContestModified:
		h.modified = *d
	case *events.ContestNoted:
		h.noted = d
	case *events.CardDrawn:
		h.cards = append(h.cards, string(d.Card))
	case *events.ContestResolved:
		if h.played, h.seq = d, e.Seq; h.noted == nil { // a late fight keeps the time that was noted
			h.at = e.OccurredAt
		}
	}
}

func (m *model) revoked(id events.Seq) bool {
	return slices.ContainsFunc(m.rulings, func(e events.Event) bool {
		d := e.Data.(*events.RulingIssued)
		return d.Kind == "revoke" && d.Target == id
	})
}

// inForce returns an empty ruling where there is none.
func (m *model) inForce(target events.Seq, character string) (latest events.RulingIssued) {
	for _, e := range m.rulings {
		if d := e.Data.(*events.RulingIssued); d.Kind != "revoke" && d.Target == target && d.Character == character && !m.revoked(e.Seq) {
			latest = *d
		}
	}
	return latest
}

func (m *model) happen(h *happening) {
	ruling := m.inForce(h.id, "")
	m.meetBrawl(h, ruling)
	m.meetLate(h, ruling)
	if ruling.Kind == "void" {
		m.cases.met(voidedTry, h.obstacle != nil)
		m.cases.met(voidedUse, m.shown(h.actor, h).Uses > 0 || m.shown(h.opponent, h).Uses > 0)
		return
	}
	switch d := h.data.(type) {
	case *events.DamageDealt:
		p := m.people[d.Character]
		p.setDamage(p.damage + *cmp.Or(ruling.Amount, &d.Amount))
	case *events.HealingGiven:
		p := m.people[d.Character]
		if m.cases.met(healedDead, p.status == "dead" && d.Power != 0); p.status != "dead" {
			p.setDamage(p.damage - *cmp.Or(ruling.Amount, &d.Amount))
			m.spent[d.Power]++
		}
	case *events.DoseTaken:
		m.dose(h, d, ruling.Amount)
	case *events.PowerUsed:
		m.spent[d.Power]++
	case *events.CareSet:
		p := m.people[d.Character]
		p.care, p.rested = string(d.Care), p.rested && d.Care != "none"
	case *events.HealingTicked:
		for id, p := range m.people {
			m.cases.met(ownHealing, p.damage > 0 && rate(h.rates, p.max.Endurance) != rate(nil, p.max.Endurance))
			p.tick(rate(h.rates, p.max.Endurance), m.inForce(h.id, id).Points)
		}
	case *events.RulingIssued:
		if d.Kind == "adjust" && !m.revoked(h.id) {
			m.people[d.Character].adjust(d)
		}
	case *events.ContestOpened:
		if h.played != nil {
			m.contest(h, ruling)
		}
	}
}

func (p *person) tick(rate float64, ruled *int) {
	if p.care == "hospital" {
		rate *= 3
	} else if p.rested {
		rate *= 2
	}
	if p.half {
		rate += 0.5
	}
	switch {
	case p.status == "dead":
	case ruled != nil:
		p.setDamage(p.damage - *ruled)
	default:
		p.half = rate != float64(int(rate))
		p.setDamage(p.damage - int(rate))
	}
	p.rested = p.care != "none"
}

func (p *person) adjust(d *events.RulingIssued) {
	p.status = cmp.Or(string(d.Status), p.status)
	if a := d.Attributes; a != nil {
		p.max.Warfare, p.max.Strength, p.max.Endurance = *a.Warfare, *a.Strength, *a.Endurance
		p.magic = magicOf(a.Extra, p.magic)
	}
	if rating, named := d.Traits["Wits"]; named {
		p.wits = rating
	}
	p.setDamage(*cmp.Or(d.Damage, &p.damage))
}

func (m *model) contest(h *happening, ruling events.RulingIssued) {
	for i, card := range h.cards {
		total, _ := m.total(h, i%2 == 0, card)
		m.totals[h.id] = append(m.totals[h.id], total)
	}
	if ruling.Kind == "" && h.played.DecidedBy != "gm" && !m.stands(h) {
		m.affected = append(m.affected, h.id)
	}
	m.spend(h)
	m.meetConditions(h)
	r := result{Winner: string(cmp.Or(ruling.Winner, h.played.Winner))}
	winner, loser := h.actor, h.opponent
	if r.Winner == "opponent" {
		winner, loser = loser, winner
	} else if h.obstacle != nil {
		r.Success = h.obstacle.Success
	}
	hit := *cmp.Or(winner.Damage, new(map[string]int{"fists": 1, "sword": 2}[string(winner.Weapon)]))
	if p := m.people[loser.Character]; p != nil && !m.flip {
		if r.Damage = *cmp.Or(ruling.Damage, &hit); ruling.Damage == nil {
			r.Absorbed = m.absorbed(loser.Character, hit, h)
		}
		p.setDamage(p.damage + r.Damage - r.Absorbed)
		m.cases.met(finalDamage, ruling.Damage != nil && m.absorbed(loser.Character, r.Damage, h) > 0)
	}
	m.people[h.actor.Character].rested = false
	m.results[h.id] = r

	m.cases.met(playedExtra, len(h.cards) > 0 && h.actor.Attribute == magic && m.people[h.actor.Character].magic > 0)
	m.cases.met(playedMove, winner.Move != "" && r.Damage > 0)
	m.cases.met(outlastedMove, winner.Move != "" && *m.asInForce(winner).Damage != hit)
	m.cases.met(newLoserAbsorbs, r.Absorbed > 0 && r.Winner != string(h.played.Winner))
	m.cases.met(hitByObstacle, h.obstacle != nil && r.Damage > 0)
	m.cases.met(obstacleSpared, h.obstacle != nil && r.Winner == "actor" && hit > 0)
	m.cases.met(obstacleTied, h.obstacle != nil && len(h.cards) > 2)
	m.cases.met(flipObstacle, h.obstacle != nil && m.flip)
	m.cases.met(ratedAction, h.difficulty != h.data.(*events.ContestOpened).Difficulty && h.obstacle == nil)
}

func (m *model) stands(h *happening) bool {
	actor, opponent := m.people[h.actor.Character], m.people[h.opponent.Character]
	if actor.status != "playing" || opponent != nil && opponent.status != "playing" || m.helpless(h.actor.Character, h) {
		return false
	}
	if m.helpless(h.opponent.Character, h) {
		return h.played.Winner == "actor" && actor.damage < actor.capacity()
	}
	if !m.flip {
		return m.winner(h, actor, opponent) == string(h.played.Winner)
	}
	rating := func(p *person, s events.Side) int {
		if p != nil && p.wits > 0 && strings.EqualFold(s.Trait, "wits") {
			return p.wits
		}
		return 2
	}
	row := func(lead int) int { return min(max(lead+h.given(true)-h.given(false), -3), 3) }
	now := row(rating(actor, h.actor) + m.modifier(h.actor.Character, h) - cmp.Or(h.difficulty, rating(opponent, h.opponent)) - m.modifier(h.opponent.Character, h))
	then := row(h.played.Actor.Value + conditionsPlayed(h.played.Actor) - h.played.Opponent.Value - conditionsPlayed(h.played.Opponent))
	if h.played.DecidedBy == "helpless" {
		then = 3 // the actor won with no coin
	}
	return h.played.Yielded || now == then
}

func (m *model) winner(h *happening, actor, opponent *person) string {
	side := func(lead int) string { return map[bool]string{true: "actor", false: "opponent"}[lead > 0] }
	actors, opponents := m.shown(h.actor, h), m.shown(h.opponent, h)
	switch {
	case actor.damage == actor.capacity():
		return ""
	case opponent != nil && opponent.damage == opponent.capacity() || h.played.Yielded:
		return "actor"
	case actors.rank() > opponents.rank() && actors.Wins || opponents.rank() > actors.rank() && opponents.Wins:
		return side(actors.rank() - opponents.rank())
	}
	for i := 0; i < len(h.cards); i += 2 {
		actorTotal, actorEndurance := m.total(h, true, h.cards[i])
		opponentTotal, opponentEndurance := m.total(h, false, h.cards[i+1])
		if actorTotal != opponentTotal || actorEndurance != opponentEndurance && h.obstacle == nil {
			return side(cmp.Or(actorTotal-opponentTotal, actorEndurance-opponentEndurance))
		}
	}
	return ""
}

func (m *model) total(h *happening, isActor bool, card string) (total, endurance int) {
	rank := strings.TrimRight(card, "SHDC")
	total, _ = strconv.Atoi(rank)
	total += map[string]int{"A": 1, "J": 11, "Q": 11, "K": 11, "JOKER": 13}[rank]
	s, other := h.actor, h.opponent
	if !isActor {
		s, other = other, s
	}
	p := m.people[s.Character]
	if p == nil {
		return total + h.obstacle.Rating, 0
	}
	a := p.current()
	if a.Endurance < p.max.Endurance {
		total--
	}
	if m.maximum {
		a = p.max
	}
	total += m.bonus(m.shown(s, h), m.shown(other, h)) + h.given(isActor) + m.modifier(s.Character, h)
	return total + map[string]int{"warfare": a.Warfare, "strength": a.Strength, "endurance": a.Endurance, "magic": p.magic}[string(s.Attribute)], a.Endurance
}
