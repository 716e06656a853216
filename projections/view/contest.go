package view

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// A Contest is a contest at any stage.
type Contest struct {
	Header
	State      projections.Stage `json:"state" enum:"pending,resolved,declined,withdrawn,lapsed"`
	WaitingFor rules.Side        `json:"waiting_for,omitzero" enum:"actor,opponent,gm"`
	LapsesAt   events.Time       `json:"lapses_at,omitzero"`
	Refused    events.Hindrance  `json:"refused,omitzero" enum:"out,unconscious" doc:"What it was about the opponent that withdrew it at once."`
	Actor      Side              `json:"actor"`
	Opponent   *Side             `json:"opponent,omitzero"`
	Difficulty int               `json:"difficulty,omitzero"`
	Unopposed  bool              `json:"unopposed,omitzero" doc:"Flip: a GM was asked for the difficulty."`
	Late       *Late             `json:"late,omitzero" doc:"Of a late fight: the real draw as its actor noted it."`
	Obstacle   *Sign             `json:"obstacle,omitzero" doc:"In SOP it is the opponent too, with no character."`
	Success    string            `json:"success,omitzero" doc:"The obstacle's words for a winner."`
	Round      events.Seq        `json:"round,omitzero" doc:"For staff: the first contest of the round of a brawl that this was played in."`
	Prevailing rules.Side        `json:"prevailing,omitzero" enum:"actor,opponent" doc:"Whose power card prevails."`

	Consent events.Consent `json:"consent,omitzero" enum:"gm,pin,helpless,answer,obstacle"`
	Source  events.Source  `json:"source,omitzero" enum:"server,table"`
	Rounds  []Round        `json:"rounds,omitzero" doc:"SOP."`
	Coins   []flip.Face    `json:"coins,omitzero" doc:"Flip."`
	Flipper rules.Side     `json:"flipper,omitzero" enum:"actor,opponent" doc:"Flip: who flipped the coins."`
	Played  *Played        `json:"played,omitzero"`
	Reason  string         `json:"reason,omitzero" doc:"Why a GM named the winner."`
	Odds    *float64       `json:"odds,omitzero" doc:"For staff: the actor's exact chance of winning, just before the draw. Absent unless cards or coins decided it."`

	StandIns []StandIn `json:"answered_by_staff,omitzero" doc:"The answers that staff gave in a player's place."`

	Effective *Effective  `json:"effective" doc:"The result as ruled: null before there is one, or if it is void."`
	Ruling    *events.Seq `json:"ruling" doc:"The ruling in force."`
	Affected  bool        `json:"affected"`
	KnockOn   *KnockOn    `json:"knock_on,omitzero" doc:"Of a back-dated contest."`

	// These are for the sentences and the pages.
	KnockedOut bool       `json:"-"` // its hit left the loser unconscious, which both sides can see
	EndedByGM  bool       `json:"-"` // it was still waiting when a GM took one of its sides out of the game
	ReplacedBy events.Seq `json:"-"` // the contest between the same sides that was played in its place
	TieBreaker sop.Named  `json:"-"` // the attribute that breaks a tie, as the game calls it
}

// A Side is one party to a contest. If the party acts under a label, the other player gets As in place of Character and Name.
type Side struct {
	Character string        `json:"character,omitzero"`
	Name      string        `json:"name,omitzero"`
	As        string        `json:"as,omitzero"`
	Action    string        `json:"action,omitzero"`
	Move      string        `json:"move,omitzero" doc:"One of the game's own moves, as it was named then."`
	Attribute sop.Attribute `json:"attribute,omitzero"`
	Trait     string        `json:"trait,omitzero"`
	Weapon    sop.Weapon    `json:"weapon,omitzero"`
	Damage    *int          `json:"damage,omitzero" doc:"SOP: what it deals if it wins."`
	Power     *Power        `json:"power,omitzero"`
	Nonce     string        `json:"nonce,omitzero"`

	Modifier   int                 `json:"modifier,omitzero" doc:"What a GM added to its total, or in Flip to its rating."`
	Why        string              `json:"why,omitzero" doc:"What that modifier is for."`
	Conditions []ConditionModifier `json:"conditions,omitzero" doc:"For its own player and staff: what its conditions added. Anyone else finds that counted into value or rating."`

	Value   *int  `json:"value,omitzero" doc:"SOP: of the attribute at the draw. Hidden with the total."`
	Penalty *int  `json:"penalty,omitzero" doc:"SOP: 1 if wounded at the draw. Hidden with the total."`
	Bonus   int   `json:"bonus,omitzero" doc:"SOP: what its power card added to its total."`
	Rating  int   `json:"rating,omitzero" doc:"Flip: before any modifier."`
	Default *bool `json:"default,omitzero" doc:"Flip: the default rating was used."`

	TieBreak *int `json:"tie_break,omitzero" doc:"SOP: its Endurance, where totals tied. For its own player and staff."`

	Named sop.Named `json:"-"` // its attribute, as the game calls it
}

// Label returns what to call a side.
func (s Side) Label() string { return cmp.Or(s.Name, s.As) }

// A Round is one pair of cards.
type Round struct {
	Actor    Draw `json:"actor"`
	Opponent Draw `json:"opponent"`
	Needless bool `json:"-"` // an earlier round decided the contest, but the GM's slip has this round too
}

// A Draw is one side's card.
type Draw struct {
	Card  sop.Card `json:"card"`
	Total *int     `json:"total,omitzero"`
}

// Played is a result as it was played.
type Played struct {
	Winner    rules.Side   `json:"winner" enum:"actor,opponent"`
	DecidedBy rules.Ground `json:"decided_by" enum:"helpless,yield,power,total,endurance,coins,outmatched,gm"`
	Damage    *int         `json:"damage,omitzero" doc:"SOP: as declared, before any is absorbed or lost to capacity."`
	Absorbed  int          `json:"absorbed,omitzero" doc:"How much of that the loser's cards took."`
}

// Effective is a result as it now counts.
type Effective struct {
	Winner   rules.Side `json:"winner" enum:"actor,opponent"`
	Damage   *int       `json:"damage,omitzero"`
	Absorbed int        `json:"absorbed,omitzero"`
}

// Side returns one side. Where there is no opponent, that side is named after the obstacle, or else "the difficulty".
func (c *Contest) Side(side rules.Side) *Side {
	if side == rules.Actor {
		return &c.Actor
	}
	if c.Opponent == nil && c.Obstacle != nil {
		return &Side{Name: c.Obstacle.Name}
	}
	return cmp.Or(c.Opponent, &Side{Name: text.TheDifficulty})
}

// A ContestFilter chooses contests. Its zero value takes all.
type ContestFilter struct {
	Character string
	State     projections.Stage
	Affected  *bool
	Late      *bool
	ForGMs    *bool // for pending contests: only a GM can answer
}

// Contests returns the contests that the caller may see, by id.
func (v Viewer) Contests(f ContestFilter, p Paging) (Page[Contest], error) {
	entries, keep, err := v.contestsFor(f)
	return pageOf(entries, p, entryID, keep, v.contest), err
}

// contestsFor returns the entries to look through for a filter, and the test that each must pass.
func (v Viewer) contestsFor(f ContestFilter) ([]*projections.Entry, func(*projections.Entry) bool, error) {
	entries, involves, err := v.entriesAbout(f.Character)
	// The GMs' desks ask for the pending and the affected contests all the time, so use the fold's short lists of those.
	if present := v.r.Knows(v.game.Chain().Head.Seq); present && err == nil && f.State == projections.Pending {
		entries = v.pending()
	} else if present && err == nil && f.Affected != nil && *f.Affected {
		entries = v.game.Affected()
	}
	keep := func(e *projections.Entry) bool {
		return e.IsContest() && involves(e) &&
			(f.State == "" || v.r.Contest(e).Stage == f.State) &&
			(f.Late == nil || e.IsLateFight() == *f.Late) &&
			(f.ForGMs == nil || v.waitsForGMs(e) == *f.ForGMs) &&
			(f.Affected == nil || v.r.Affected(e) == *f.Affected)
	}
	return entries, keep, err
}

// pending returns the pending contests that the caller may see, by id.
func (v Viewer) pending() []*projections.Entry {
	if self := v.gate.Self(); self != nil {
		return self.Pending()
	}
	return slices.SortedFunc(v.game.Pending(), byID)
}

// waitsForGMs reports whether a contest waits for a GM: to give a difficulty, to settle a late fight, or to answer for an unlisted character.
func (v Viewer) waitsForGMs(e *projections.Entry) bool {
	c := v.r.Contest(e)
	return c.Stage == projections.Pending && (c.Unopposed() || c.WaitingFor == projections.TheGMs || v.r.Profile(v.game.Character(c.Side(c.WaitingFor).Character)).Unlisted)
}

// ContestIDs returns the ids of all the contests that [Viewer.Contests] would list.
func (v Viewer) ContestIDs(f ContestFilter) ([]events.Seq, error) {
	entries, keep, err := v.contestsFor(f)
	return pageOf(entries, Paging{Limit: NoLimit}, entryID, keep, entryID).Items, err
}

// Contest returns one contest.
func (v Viewer) Contest(id events.Seq) (Contest, error) {
	e, err := v.find(id, "There is no contest {id}.", (*projections.Entry).IsContest)
	if err != nil {
		return Contest{}, err
	}
	return v.contest(e), nil
}

func (v Viewer) contest(e *projections.Entry) Contest {
	c := v.r.Contest(e)
	out := Contest{
		Header: v.header(e), State: c.Stage, WaitingFor: c.WaitingFor, LapsesAt: c.LapsesAt, Refused: c.Refused,
		Actor: v.side(e, &c, rules.Actor), Round: v.roundOf(e), Difficulty: c.Difficulty, Unopposed: c.Referred, StandIns: v.standIns(e, &c),
		TieBreaker: v.House().Attribute(sop.Endurance),
	}
	if !c.Unopposed() {
		out.Opponent = new(v.side(e, &c, rules.Opponent))
	} else if c.Obstacle != nil {
		v.showObstacleIn(e, c.Obstacle, &out)
	}
	v.showLate(e, &c, &out)
	switch c.Stage {
	case projections.Resolved:
		v.result(e, &c, &out)
	case projections.Declined, projections.Withdrawn:
		v.showCauseOfEnd(e, &c, &out)
	}
	out.Text = out.Words().Story()
	return out
}

// causeOfEnd returns the entry that ended a contest in passing, such as an ejection: the command that stored
// the contest's last answer went on to that entry next. It returns nil if the answer was given for its own sake.
func (v Viewer) causeOfEnd(last projections.Reply) *projections.Entry {
	command, _ := v.game.Command(last.Seq)
	for seq := last.Seq + 1; seq <= command.Receipt.Seq; seq++ {
		backsOut := func(r projections.Reply) bool {
			return r.Seq == seq && (r.Answer == events.Decline || r.Answer == events.Withdraw)
		}
		if _, cause := v.game.Event(seq); !cause.IsContest() || !slices.ContainsFunc(v.r.Contest(cause).Replies, backsOut) {
			return cause
		}
	}
	return nil
}

// showCauseOfEnd tells of a contest that no player chose to end.
func (v Viewer) showCauseOfEnd(e *projections.Entry, c *projections.Contest, out *Contest) {
	last := c.Replies[len(c.Replies)-1]
	switch cause := v.causeOfEnd(last); {
	case c.Noted != nil && c.Agreed(): // only a GM can end it then
		out.EndedByGM = true
	case cause == nil:
	case last.By.Role != events.Player:
		out.EndedByGM = true
	case cause.IsContest() && v.visible(cause):
		// Linking a contest that hides a side to one that names it would unmask that side.
		if !slices.ContainsFunc(e.Parties, func(p *projections.Character) bool { return v.gate.Alias(e, p) != v.gate.Alias(cause, p) }) {
			out.ReplacedBy = cause.ID
		}
	}
}

func (v Viewer) showObstacleIn(e *projections.Entry, o *projections.Obstacle, out *Contest) {
	out.Obstacle = new(signOf(o))
	if o.Difficulty == 0 {
		out.Opponent = &Side{Name: o.Name, Damage: new(o.Damage)}
	}
	if v.r.Effect(e).Winner == rules.Actor {
		out.Success = o.Success
	}
}

func (v Viewer) showContest(e *projections.Entry, _ *events.ContestOpened, out *Entry) {
	out.Contest = new(v.contest(e))
	out.Header = out.Contest.Header
}

func (v Viewer) side(e *projections.Entry, contest *projections.Contest, which rules.Side) Side {
	s, given := contest.Side(which), contest.Modified.Of(which)
	c := v.game.Character(s.Character)
	out := Side{
		As: cmp.Or(v.gate.Alias(e, c), s.As), Action: s.Action, Move: s.Move, Attribute: s.Attribute, Trait: s.Trait, Weapon: s.Weapon,
		Damage: v.damage(s.Deals()), Power: powerOf(c.Power(s.Power)), Modifier: given.Amount, Why: given.Why, Named: v.House().Attribute(s.Attribute),
	}
	if v.gate.Names(e, c) {
		out.Character, out.Name = c.ID, v.nameOf(c.ID)
	}
	if v.gate.Owns(c) {
		out.Nonce = s.Nonce
	}
	return out
}

// damage returns nil if the rule set has no damage.
func (v Viewer) damage(damage int) *int {
	if !v.game.Phase().Rules().Health {
		return nil
	}
	return &damage
}

func (v Viewer) result(e *projections.Entry, c *projections.Contest, out *Contest) {
	played := c.Played
	out.Consent, out.Source, out.Prevailing, out.Reason = played.Consent, played.Source, played.Prevailing, played.Reason
	out.Played = &Played{played.Winner, played.DecidedBy, v.damage(played.Damage), played.Absorbed}
	if effect := v.r.Effect(e); !effect.Void {
		out.Effective = &Effective{effect.Winner, v.damage(effect.Amount), effect.Absorbed}
		if loser := v.game.Character(c.Side(effect.Winner.Other()).Character); loser != nil && effect.Amount > effect.Absorbed {
			out.KnockedOut = v.r.KnockedOut(loser, e)
		}
	}
	if ruling := v.r.InForce(e, ""); ruling != nil {
		out.Ruling = &ruling.ID
	}
	out.Affected, out.KnockOn = v.r.Affected(e), v.backdatedKnockOn(e)
	if v.gate.Staff() && !v.inHistory {
		if odds, drawn := c.Odds(); drawn {
			out.Odds = &odds
		}
	}

	if v.game.Phase().Rules().Coins {
		out.Coins, out.Flipper = append([]flip.Face{}, c.Coins...), c.FlipContest().Flipper()
		v.showRating(c.Actor, played.Actor, &out.Actor)
		if out.Opponent != nil {
			v.showRating(c.Opponent, played.Opponent, out.Opponent)
		}
		return
	}
	out.Rounds = make([]Round, len(c.Cards)/2)
	if len(out.Rounds) == 0 {
		return
	}
	tied := c.Obstacle == nil && (len(out.Rounds) > 1 || played.DecidedBy == rules.ByEndurance)
	actor := v.showFigures(c.Actor, played.Actor, tied, &out.Actor)
	opponent := v.showFigures(c.Opponent, played.Opponent, tied, out.Side(rules.Opponent))
	decided := false
	for i, round := range c.Rounds() {
		out.Rounds[i] = Round{actor(round.Actor), opponent(round.Opponent), decided}
		decided = decided || played.Actor.Endurance != played.Opponent.Endurance || total(played.Actor, round.Actor) != total(played.Opponent, round.Opponent)
	}
}

// showFigures fills in the figures of a side that the caller may see. It returns a function that
// shows one of the side's cards, with a total if the caller may see that.
func (v Viewer) showFigures(s *events.Side, f events.Figures, tied bool, out *Side) func(sop.Card) Draw {
	c := v.game.Character(s.Character)
	out.Bonus = f.Bonus // no secret: the power card that gives the bonus was shown
	if !v.gate.SeesTotal(c) {
		return func(card sop.Card) Draw { return Draw{Card: card} }
	}
	out.Value, out.Penalty = new(v.showConditions(s, f, out)), new(0)
	if f.Wounded {
		*out.Penalty = 1
	}
	if tied && v.gate.Owns(c) {
		out.TieBreak = &f.Endurance
	}
	return func(card sop.Card) Draw { return Draw{card, new(total(f, card))} }
}

func total(f events.Figures, card sop.Card) int {
	return projections.PlayedFigures(f).Total(card)
}
