package decide

import (
	"cmp"
	"errors"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// Contest challenges another character. It resolves at once if the opponent's answer is not needed:
// a GM sent it, it has the opponent's PIN, or the opponent is unconscious or helpless.
// From a player, with a time and a real draw, it notes a late fight.
type Contest struct {
	Actor      Side         `json:"actor,omitzero" required:"true"`
	Opponent   *Opponent    `json:"opponent,omitzero"`
	Difficulty *int         `json:"difficulty,omitzero" minimum:"1" maximum:"5" doc:"Flip, GMs only: the difficulty of an action that has no opponent."`
	Obstacle   string       `json:"obstacle,omitzero" doc:"An obstacle's code, in place of opponent. It resolves at once."`
	ObstacleID events.Seq   `json:"obstacle_id,omitzero" doc:"GMs only: an obstacle's id, in place of its code."`
	Unopposed  bool         `json:"unopposed,omitzero" doc:"Flip, in place of opponent: wait for a GM to give the difficulty."`
	Cards      [][]CardText `json:"cards,omitzero" doc:"A real draw: a pair for each round, the actor's first."`
	Coins      []flip.Face  `json:"coins,omitzero" doc:"A real draw: H or T for each coin."`
	Ask        bool         `json:"ask,omitzero" doc:"For a GM: wait for the opponent's answer, as a player's challenge does."`
	Winner     rules.Side   `json:"winner,omitzero" enum:"actor,opponent" doc:"GMs only: who won, whatever the rules say."`
	Reason     string       `json:"reason,omitzero" doc:"Needed for a winner that the rules do not give."`
	After      events.Seq   `json:"after,omitzero" doc:"The contest that this is the next round of. If the two characters have begun a later contest, the answer is 409 overtaken. A player's own challenge that is named here and still waits is withdrawn."`
	Paper

	// TypedTrait says that the opponent's Trait in a contest with a PIN was typed from memory. If the
	// opponent lacks the Trait, it is taken for a typing mistake, and is not played at the default rating.
	TypedTrait bool `json:"-"`
	// RoundSince is the seq at which a round on a shared phone began, or 0. The round can be sent several
	// times before it is decided. It is overtaken if the two have played a contest from that seq on.
	RoundSince events.Seq `json:"-"`
}

// CardText is a card as it was typed. [sop.ParseCard] reads it.
type CardText string

// An Opponent is the side that is challenged.
type Opponent struct {
	Side
	PIN       string `json:"pin,omitzero" doc:"When both play on one phone: one of the opponent's unused PINs, or the PIN that began this run of rounds."`
	Yield     bool   `json:"yield,omitzero" doc:"GMs only: the opponent gives in, and loses without a draw."`
	BadgeCode string `json:"badge_code,omitzero" doc:"From an unlisted character's printed badge, in place of character."`
}

// Terms implements [Command].
func (Contest) Terms() Terms { return entryTerms("contest", sendersOf[*events.ContestOpened]()) }

// Touches implements [Local].
func (c Contest) Touches(_ *projections.Game, by events.Author) []string {
	switch {
	case c.Opponent == nil:
		return c.touches(by, c.Actor.Character)
	case c.Opponent.BadgeCode != "":
		return nil // finding the badge's wearer needs the game's secrets
	}
	return c.touches(by, c.Actor.Character, c.Opponent.Character)
}

func (c Contest) decide(t *turn) error {
	actor, err := t.actingCharacter("actor.character", c.Actor.Character)
	if err == nil && c.isLate(t) {
		return c.noteLateFight(t, actor)
	}
	if err = cmp.Or(err, c.checkShape(t)); err != nil {
		return err
	}
	at, slip, err := t.paperTime(c.Paper)
	if err != nil {
		return err
	}
	opened := &events.ContestOpened{Slip: slip}
	play := projections.Play{Actor: &opened.Actor, Opponent: &opened.Opponent, At: at, Winner: c.Winner, Reason: c.Reason}
	if opened.Actor, err = t.checkSide("actor.", c.Actor, actor, at); err != nil {
		return err
	}
	var pin events.PINUsed
	switch {
	case c.Difficulty != nil:
		opened.Difficulty, play.Difficulty, play.Consent = *c.Difficulty, *c.Difficulty, events.ConsentGM
	case c.triesObstacle():
		err = c.bindObstacle(t, opened, &play)
	case c.Opponent != nil:
		err = c.bindOpponent(t, &play, &pin)
	}
	if err = cmp.Or(err, c.readRealDraw(&play)); err != nil {
		return err
	}
	// A paper slip that gives only its winner need not say what was played.
	if c.Winner == "" || len(c.Cards) > 0 {
		if err := t.needAttribute("actor.attribute", opened.Actor.Attribute); err != nil {
			return err
		}
	}
	opponent := t.Game.Character(opened.Opponent.Character)
	if err := c.checkNextRound(t, actor, opponent); err != nil {
		return err
	}
	if t.isPlayer() && opponent != nil {
		// The rules check the opponent first, so they would tell even an unconscious player who is dead. Check the actor first.
		if err := t.checkCanAct(actor, t.Now); err != nil {
			return err
		}
	}
	if play.Consent == events.ConsentPIN {
		return c.playByPIN(t, opened, &pin, play)
	}
	// The limit on waiting challenges applies even if the opponent is unconscious. Otherwise its refusal would tell that the opponent is awake.
	if err := t.checkRoomToChallenge(opponent, c.After); err != nil && !c.triesObstacle() {
		return err
	}
	if t.recordRefused(play, opened) {
		return nil
	}
	t.withdrawChallenges(opponent, func(e *projections.Entry) bool { return e.ID == c.After })
	id := t.begin(at, opened)
	play.Modified = c.recordModifiers(t, id, at)
	if c.Unopposed {
		t.extend(id, at, &events.ContestReferred{})
	}
	if play.Consent == "" {
		return t.checkPossible(play)
	}
	return t.resolve(id, play, c.OccurredAt != 0, "opponent.")
}

// checkShape checks which fields were sent, by whom, and with which others.
func (c Contest) checkShape(t *turn) error {
	opponent := valueOf(c.Opponent)
	cards, coins := sent{"cards", c.Cards != nil}, sent{"coins", c.Coins != nil}
	difficulty, yield := sent{"difficulty", c.Difficulty != nil}, sent{"opponent.yield", opponent.Yield}
	winner, backdated := sent{"winner", c.Winner != ""}, sent{"occurred_at", c.OccurredAt != 0}
	obstacle, unopposed, ask := sent{"obstacle", c.triesObstacle()}, sent{"unopposed", c.Unopposed}, sent{"ask", c.Ask}
	err := cmp.Or(
		t.onlyIf(t.ruleset.Cards, cards),
		t.onlyIf(t.ruleset.Coins, coins),
		t.onlyIf(t.ruleset.Difficulty, difficulty, unopposed),
		t.onlyForGMs(difficulty, yield, winner, sent{"reason", c.Reason != ""}, sent{"obstacle_id", c.ObstacleID != 0}, backdated),
		checkChoice("winner", c.Winner, rules.Actor, rules.Opponent),
		checkText("reason", c.Reason),
		checkRange("difficulty", c.Difficulty, flip.MinRating, flip.MaxRating),
	)
	switch {
	case err != nil:
		return err
	case c.Opponent != nil:
		err = refuseAny("replaces opponent: send one of the two", difficulty, obstacle, unopposed)
	case c.Unopposed:
		err = refuseAny("does not go with unopposed, which waits for a GM", difficulty, obstacle, coins, winner, backdated)
	case c.triesObstacle():
		err = cmp.Or(t.onlyForGMs(cards, coins), refuseAny("does not go with obstacle, which sets the terms", difficulty, ask, sent{"actor.damage", c.Actor.Damage != nil}))
	case c.Difficulty == nil:
		err = problem.Missing("opponent", "give at least its character")
	}
	if err != nil {
		return err
	}
	if t.isPlayer() && opponent.PIN == "" {
		if field := firstSent(cards, coins, sent{"opponent.power", opponent.Power != 0}, sent{"opponent.nonce", opponent.Nonce != ""}, sent{"opponent.as", opponent.As != ""}); field != "" {
			return problem.Forbidden("You can send %s only with the opponent's PIN.", text.Field(field)).In(field)
		}
	}
	if c.Ask {
		return refuseAny("does not go with ask, which waits for the opponent's answer",
			cards, coins, difficulty, yield, winner, backdated, sent{"opponent.pin", opponent.PIN != ""})
	}
	return nil
}

// find returns the character that is challenged. A badge's code can reach an unlisted character that the caller could not name.
func (o *Opponent) find(t *turn, actor string) (opponent *projections.Character, err error) {
	if o.BadgeCode == "" {
		opponent, err = t.character("opponent.character", o.Character)
	} else {
		opponent, err = o.wearer(t)
	}
	if err == nil && opponent.ID == actor {
		return nil, problem.Invalid("opponent.character", "must be someone else: nobody can challenge themselves")
	}
	return opponent, err
}

func (o *Opponent) wearer(t *turn) (*projections.Character, error) {
	scanned, err := t.Secrets.Scan(t.By, o.BadgeCode)
	if err == nil && (scanned.Wearer == nil || o.Character != "" && o.Character != scanned.Wearer.ID) {
		err = problem.NoMatch("opponent.badge_code", "that is not the code on their badge")
	}
	return scanned.Wearer, err
}

// bindOpponent fills in the opponent's side. It also sets the consent, if the opponent's answer is not needed, and pin if a PIN gives that consent.
func (c Contest) bindOpponent(t *turn, play *projections.Play, pin *events.PINUsed) error {
	opponent, err := c.Opponent.find(t, play.Actor.Character)
	if err != nil {
		return err
	}
	switch {
	case !t.isPlayer() && !c.Ask:
		play.Consent = events.ConsentGM
	case c.Opponent.PIN != "":
		if pin.Position, err = t.checkPIN(opponent, c.Opponent.PIN, play.Actor); err != nil {
			return err
		}
		play.Consent = events.ConsentPIN
	case t.Game.Now().Helpless(opponent, t.Now) && (play.Actor.OwnDamage() || !t.isPlayer()):
		play.Consent = events.ConsentHelpless
	}
	play.Yielded = c.Opponent.Yield
	if play.Consent != events.ConsentPIN {
		*play.Opponent, err = t.checkSide("opponent.", c.Opponent.Side, opponent, play.At)
		return err
	}
	if *play.Opponent, err = t.checkDeclared("opponent.", c.Opponent.Side, opponent, play.At); err != nil { // playByPIN does the rest
		return err
	}
	play.Opponent.Trait = t.spellTrait(play.Opponent.Trait, opponent, play.At)
	if field := agreedDamageField(play.Actor, play.Opponent); field != "" {
		return problem.Forbidden("A PIN covers only the weapons' own damage. Leave out %s, or let the opponent accept it on their own phone.", text.Field(field)).In(field)
	}
	return nil
}

// readRealDraw fills in the real cards or coins, if the contest was played at a table.
func (c Contest) readRealDraw(play *projections.Play) error {
	if c.Cards != nil || c.Coins != nil || c.Winner != "" {
		play.Source = events.FromTable
	}
	for i, pair := range c.Cards {
		round, err := readRound(i+1, pair)
		if err != nil {
			return err
		}
		play.Rounds = append(play.Rounds, round)
	}
	for _, coin := range c.Coins {
		face, err := readFace("coins", coin)
		if err != nil {
			return err
		}
		play.Coins = append(play.Coins, face)
	}
	return nil
}

func readRound(number int, pair []CardText) (sop.Round, error) {
	if len(pair) != 2 {
		return sop.Round{}, problem.Invalid("cards", "has a fault in round %d: a round is two cards, the actor's first, not %d", number, len(pair))
	}
	for _, typed := range pair {
		if _, err := sop.ParseCard(string(typed)); err != nil {
			return sop.Round{}, problem.Invalid("cards", "has a fault in round %d: %.40q is not a card: write A, 2 to 10, J, Q or K, with a suit (S, H, D, C) if you like, or JOKER", number, typed)
		}
	}
	round, err := sop.ParseRound(string(pair[0]), string(pair[1]))
	if err != nil {
		return sop.Round{}, problem.Invalid("cards", "has a fault in round %d: one deck has only one %s", number, pair[0])
	}
	return round, nil
}

func readFace(field string, typed flip.Face) (flip.Face, error) {
	face, ok := flip.ParseFace(string(typed))
	if !ok {
		return "", needChoice(field, face, flip.Heads, flip.Tails)
	}
	return face, nil
}

// checkPossible refuses a contest that no draw could make playable.
func (t *turn) checkPossible(play projections.Play) error {
	_, err := t.Game.Resolve(play)
	return contestRefusal(err)
}

// checkCanAct refuses a character who can start no contest at some time, against anyone.
func (t *turn) checkCanAct(actor *projections.Character, at events.Time) error {
	side := &events.Side{Character: actor.ID} // used for both sides, so that only the actor can cause a refusal
	return t.checkPossible(projections.Play{Actor: side, Opponent: side, At: at})
}

// resolve records the rest of a contest, from the draw to the hit. opponentPrefix is what
// comes before the names of the opponent's fields in this request.
func (t *turn) resolve(id events.Seq, play projections.Play, backdated bool, opponentPrefix string) error {
	play.Source = cmp.Or(play.Source, events.FromServer)
	noAttribute := t.needAttribute(opponentPrefix+"attribute", play.Opponent.Attribute)
	if play.Source == events.FromServer && !backdated && !t.Preview && noAttribute == nil {
		var err error
		if play.Stream, err = t.draws(id, play.Actor.Nonce, play.Opponent.Nonce); err != nil {
			return err
		}
	}
	rest, err := t.Game.Resolve(play)
	if refused := contestRefusal(err); refused != nil {
		return refused
	}
	if noAttribute != nil && (len(play.Rounds) > 0 || errors.Is(err, rules.ErrUndecided)) {
		return noAttribute
	}
	if err != nil {
		return t.drawRefusal(err, play, backdated)
	}
	t.extend(id, play.At, rest...)
	return needReasonForWinner(rest, play.Reason)
}

// needReasonForWinner refuses a result that has a winner whom the rules do not give, and no reason.
func needReasonForWinner(result []events.Data, reason string) error {
	for _, data := range result {
		if resolved, ok := data.(*events.ContestResolved); ok && resolved.DecidedBy == rules.ByGM {
			return needText("reason", reason, "the rules do not give that winner, so say why")
		}
	}
	return nil
}

// contestRefusal returns the problem for a contest that the rules forbid, or nil.
func contestRefusal(err error) error {
	switch {
	case errors.Is(err, rules.ErrUnconscious), errors.Is(err, rules.ErrHelpless): // an opponent who answers gets this refusal too, and must not learn which it is
		return problem.Conflict("unconscious", "The actor is unconscious or helpless, and cannot start a contest.")
	case errors.Is(err, rules.ErrActorOut):
		return problem.Conflict("not_playing", "There can be no contest: the actor is dead or ejected.")
	case errors.Is(err, rules.ErrOpponentOut):
		return problem.Conflict("not_playing", "There can be no contest: the opponent is dead or ejected.")
	case errors.Is(err, projections.ErrRetired):
		return problem.Conflict("not_playing", "There can be no contest: one of the two roles has been cut from the game.")
	case errors.Is(err, projections.ErrUsedUp):
		return problem.Conflict("used_up", "A power card that this challenge shows has been used up since. Decline or withdraw it, and challenge again.")
	case errors.Is(err, projections.ErrNoTries):
		return problem.Conflict("no_tries", "This character has had all its tries at this obstacle.")
	case errors.Is(err, projections.ErrWithdrawn):
		return problem.Conflict("withdrawn", "A GM has taken this obstacle out of play.")
	}
	return nil
}

func (t *turn) drawRefusal(err error, play projections.Play, backdated bool) error {
	field := "cards"
	if t.ruleset.Coins {
		field = "coins"
	}
	switch {
	case errors.Is(err, projections.ErrSurplus) && t.findsHelpless(play):
		return problem.Invalid(field, "are not needed: the opponent is unconscious or helpless, and loses without a draw, so leave them out")
	case errors.Is(err, projections.ErrSurplus):
		return problem.Invalid(field, "are too many: the contest was decided without them all")
	case play.Source == events.FromTable && t.ruleset.Coins:
		return problem.Invalid(field, "are too few to decide it: flip one coin, and one more for each point between the ratings")
	case play.Source == events.FromTable:
		return problem.Invalid(field, "are too few to decide it: the last round is a tie, so draw another")
	case backdated:
		return problem.Missing(field, "the server never draws for the past, so give what was drawn, or the winner")
	}
	return problem.Missing(field, "a draw cannot be previewed, so give what was drawn, or the winner")
}

// findsHelpless reports whether play's opponent is unconscious or helpless at the time of play.
func (t *turn) findsHelpless(play projections.Play) bool {
	opponent := t.Game.Character(play.Opponent.Character)
	return opponent != nil && t.Game.Now().Helpless(opponent, play.At)
}
