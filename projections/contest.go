package projections

import (
	"slices"

	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// A contest is what the later events of a contest add to its entry.
type contest struct {
	obstacle *Obstacle
	modified *events.ContestModified
	noted    *events.ContestNoted
	replies  []Reply
	cards    []sop.Card
	coins    []flip.Face
	resolved *events.ContestResolved
	bout     *bout // of the PIN that it was sent with
}

// A Reply is an answer to a pending contest, or its lapse.
type Reply struct {
	Seq        events.Seq
	At         events.Time
	By         events.Author
	Answer     events.Answer // empty for a lapse
	opponent   *events.Side
	difficulty int
	refused    events.Hindrance
}

// FightGap is the longest time between two contests of one fight.
const FightGap = 10 * events.Minute

// A Stage is how far a contest has got.
type Stage string

// The stages.
const (
	Pending   Stage = "pending"
	Resolved  Stage = "resolved"
	Declined  Stage = "declined"
	Withdrawn Stage = "withdrawn"
	Lapsed    Stage = "lapsed"
)

// TheGMs is the value of WaitingFor while a contest waits for a GM: to give it a difficulty, or to settle a late fight.
const TheGMs rules.Side = "gm"

// A Contest is a contest as one [Reading] knows it.
type Contest struct {
	Stage           Stage
	Actor, Opponent *events.Side
	Difficulty      int
	Obstacle        *Obstacle
	Modified        *events.ContestModified // nil unless a GM gave a modifier
	Noted           *events.ContestNoted    // nil unless it is a late fight
	Referred        bool                    // a player asked the GMs for its Difficulty
	Replies         []Reply
	Refused         events.Hindrance // why it was withdrawn as soon as it was opened

	WaitingFor rules.Side  // while pending
	LapsesAt   events.Time // zero for a late fight

	Cards  []sop.Card // once resolved; in pairs, the actor's first
	Coins  []flip.Face
	Played *events.ContestResolved
}

// Side returns what one side declared.
func (c *Contest) Side(side rules.Side) *events.Side {
	if side == rules.Actor {
		return c.Actor
	}
	return c.Opponent
}

// Unopposed reports whether no character is on the other side.
func (c *Contest) Unopposed() bool { return c.Opponent.Character == "" }

// Play returns the contest as it would be played if it were accepted.
func (c *Contest) Play() Play {
	return Play{Actor: c.Actor, Opponent: c.Opponent, Difficulty: c.Difficulty, Obstacle: c.Obstacle, Modified: c.Modified}
}

// SideOf returns the side that a character is on, or "".
func (c *Contest) SideOf(character string) rules.Side {
	switch character {
	case c.Actor.Character:
		return rules.Actor
	case c.Opponent.Character:
		return rules.Opponent
	}
	return ""
}

// Entitled returns the side whose player may give this answer now.
func (c *Contest) Entitled(answer events.Answer) rules.Side {
	switch {
	case answer == events.Accept, c.Noted != nil && c.WaitingFor == TheGMs: // once both players have agreed a late fight, neither can back out
		return c.WaitingFor
	case answer == events.Withdraw:
		return rules.Actor
	}
	return rules.Opponent
}

// Rounds returns the cards in their pairs.
func (c *Contest) Rounds() []sop.Round { return RoundsOf(c.Cards) }

// RoundsOf pairs cards that are listed with the actor's first.
func RoundsOf(cards []sop.Card) []sop.Round {
	rounds := make([]sop.Round, len(cards)/2)
	for i := range rounds {
		rounds[i] = sop.Round{Actor: cards[2*i], Opponent: cards[2*i+1]}
	}
	return rounds
}

// IsContest reports whether e is a contest.
func (e *Entry) IsContest() bool { return e.contest != nil }

// Contest returns e, which must be a contest.
func (r Reading) Contest(e *Entry) Contest {
	opened := e.Data.(*events.ContestOpened)
	c := Contest{
		Stage: Pending, Actor: &opened.Actor, Opponent: &opened.Opponent, Difficulty: opened.Difficulty, Modified: e.contest.modified,
		Noted: e.contest.noted, WaitingFor: rules.Opponent, LapsesAt: e.OccurredAt.Add(LapseAfter),
	}
	if o := e.contest.obstacle; o != nil {
		c.Obstacle, c.Opponent, c.Difficulty = o, &o.side, o.Difficulty
	} else if c.Unopposed() && c.Difficulty == 0 {
		c.Referred, c.WaitingFor = true, TheGMs
	}
	for i, reply := range e.contest.replies {
		if !r.Knows(reply.Seq) {
			break
		}
		c.Replies = e.contest.replies[:i+1]
		c.applyReply(reply)
	}
	if e.contest.resolved != nil && r.Knows(e.position.seq) {
		c.Stage, c.Cards, c.Coins, c.Played = Resolved, e.contest.cards, e.contest.coins, e.contest.resolved
	}
	if c.Stage != Pending {
		c.WaitingFor = ""
	}
	if c.Stage != Pending || c.Noted != nil {
		c.LapsesAt = 0
	}
	return c
}

func (c *Contest) applyReply(reply Reply) {
	if reply.opponent != nil {
		c.Opponent = reply.opponent
	}
	if c.Referred {
		c.Difficulty = reply.difficulty
	}
	switch reply.Answer {
	case events.Accept:
		c.WaitingFor, c.LapsesAt = rules.Actor, reply.At.Add(LapseAfter)
		if c.Noted != nil {
			c.WaitingFor = TheGMs
		}
	case events.Decline:
		c.Stage = Declined
	case events.Withdraw:
		c.Stage, c.Refused = Withdrawn, reply.refused
	case "":
		c.Stage = Lapsed
	}
}

func (g *Game) openContest(e *Entry, d *events.ContestOpened) {
	obstacle := g.Obstacle(d.Obstacle)
	opposed := len(e.Parties) == 2 && d.Obstacle == 0
	unopposed := len(e.Parties) == 1 && d.Opponent.Character == "" && (obstacle != nil || d.Obstacle == 0 && g.phase.Rules().Difficulty)
	if !opposed && !unopposed {
		return
	}
	e.contest = &contest{obstacle: obstacle}
	g.beginWaiting(e)
	if obstacle != nil {
		push(g, &obstacle.attempts, e)
	}
}

func (g *Game) beginWaiting(e *Entry) {
	put(g, g.pending, e.ID, e)
	for _, c := range e.Parties {
		push(g, &c.pending, e)
	}
}

func (g *Game) endWaiting(e *Entry) {
	drop(g, g.pending, e.ID)
	for _, c := range e.Parties {
		var rest []*Entry
		for _, other := range c.pending {
			if other != e {
				rest = append(rest, other)
			}
		}
		set(g, &c.pending, rest)
	}
}

// entitledToAnswer returns the character whose player may give an answer now, or "".
func (g *Game) entitledToAnswer(event *events.Event, d *events.ContestAnswered) string {
	e := g.Entry(event.Entry)
	if e == nil || !e.IsContest() {
		return ""
	}
	contest := g.Now().Contest(e)
	if side := contest.Entitled(d.Answer); side != "" && side != TheGMs {
		return contest.Side(side).Character
	}
	return ""
}

func (g *Game) extendContest(e *Entry, event *events.Event) {
	if g.pending[e.ID] == nil {
		return // only the hit follows a resolution, and the resolution already holds the damage
	}
	c := e.contest
	reply := Reply{Seq: event.Seq, At: event.OccurredAt, By: event.By}
	switch d := event.Data.(type) {
	case *events.ContestModified:
		set(g, &c.modified, d)
	case *events.ContestNoted:
		if len(e.Parties) == 2 {
			set(g, &c.noted, d)
		}
	case *events.CardDrawn:
		push(g, &c.cards, d.Card)
	case *events.CoinFlipped:
		push(g, &c.coins, d.Face)
	case *events.ContestAnswered:
		reply.Answer, reply.difficulty = d.Answer, d.Difficulty
		reply.At = event.RecordedAt // the acceptance of a late fight occurs at the time of the fight
		if d.Opponent != nil && d.Opponent.Character == e.Data.(*events.ContestOpened).Opponent.Character {
			reply.opponent = d.Opponent
		}
		push(g, &c.replies, reply)
		if d.Answer != events.Accept && d.Answer != events.Yield {
			g.endWaiting(e)
		}
	case *events.PINUsed:
		g.usePIN(e, event, d)
	case *events.ContestRefused:
		reply.Answer, reply.refused = events.Withdraw, d.Cause
		push(g, &c.replies, reply)
		g.endWaiting(e)
	case *events.ContestLapsed:
		push(g, &c.replies, reply)
		g.endWaiting(e)
	case *events.ContestResolved:
		g.endWaiting(e)
		set(g, &c.resolved, d)
		set(g, &e.position, position{event.OccurredAt, event.Seq})
		if d.DecidedBy == rules.ByGM {
			i, _ := slices.BinarySearchFunc(g.rulings, e, byID)
			insert(g, &g.rulings, i, e)
		}
		played := g.Now().Contest(e)
		g.noteUse(e, g.Now().shownCard(played.Actor, e.position))
		g.noteUse(e, g.Now().shownCard(played.Opponent, e.position))
		g.addStep(e, e.Parties)
	}
}
