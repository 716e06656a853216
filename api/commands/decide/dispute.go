package decide

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/rules/flip"
	"larpledger/rules/plain"
)

// RaiseDispute puts a question in the GMs' queue.
type RaiseDispute struct {
	Character string     `json:"character,omitzero" doc:"Who raises it. A player may leave out their own."`
	Question  string     `json:"question,omitzero" required:"true"`
	Against   string     `json:"against,omitzero" doc:"The character whom the dispute is against. If left out, it is the other side of the disputed contest."`
	Target    events.Seq `json:"target,omitzero" doc:"The entry in dispute, if there is one."`
	Flip      bool       `json:"flip,omitzero" doc:"Flip a coin to play on by: heads, the one who raised it has their way for now."`
	Nonce     string     `json:"nonce,omitzero"`
	Coin      flip.Face  `json:"coin,omitzero" enum:"H,T" doc:"GMs only, in place of flip: how a real coin fell. occurred_at and slip can be sent only with a coin."`
	Paper
}

// Terms implements [Command].
func (RaiseDispute) Terms() Terms {
	return Terms{Kind: "dispute", Roles: sendersOf[*events.DisputeRaised](), AfterClose: true}
}

func (c RaiseDispute) decide(t *turn) error {
	raiser, err := t.actingCharacter("character", c.Character)
	if err = cmp.Or(err, needText("question", c.Question, "say what is in dispute"), checkNonce("nonce", c.Nonce)); err != nil {
		return err
	}
	at, slip, err := c.when(t)
	if err != nil {
		return err
	}
	if c.Against == raiser.ID {
		return problem.Invalid("against", "must be someone other than the one who raises it")
	}
	if c.Against != "" {
		if _, err := t.character("against", c.Against); err != nil {
			return err
		}
	}
	if c.Target != 0 {
		if _, err := t.target(c.Target); err != nil {
			return err
		}
	}
	if err := t.checkRoomToDispute(); err != nil {
		return err
	}
	id := t.begin(at, &events.DisputeRaised{
		Character: raiser.ID, Question: c.Question, Against: c.Against, Target: c.Target, Flip: c.Flip, Nonce: c.Nonce, Slip: slip,
	})
	if c.Coin != "" {
		return c.reportCoin(t, id, at)
	}
	if !c.Flip {
		return nil
	}
	if err := c.checkCanFlip(t); err != nil {
		return err
	}
	stream, err := t.draws(id, c.Nonce, "")
	if err != nil {
		return err
	}
	t.extend(id, t.Now, &events.CoinFlipped{Face: flip.Toss(stream.Below), Character: raiser.ID, Source: events.FromServer})
	return nil
}

// when returns the time of the dispute, and its slip's number or 0.
func (c RaiseDispute) when(t *turn) (at events.Time, slip int, err error) {
	backdated, onPaper := sent{"occurred_at", c.OccurredAt != 0}, sent{"slip", c.Slip != nil}
	if err := t.onlyForGMs(sent{"coin", c.Coin != ""}, backdated, onPaper); err != nil {
		return 0, 0, err
	}
	if c.Coin == "" {
		at, err = t.occursAt(0)
		return at, 0, cmp.Or(refuseAny("goes only with a real coin: any other dispute is raised now", backdated, onPaper), err)
	}
	if err := refuseAny("does not go with a real coin: the server flips none", sent{"flip", c.Flip}); err != nil {
		return 0, 0, err
	}
	return t.paperTime(c.Paper)
}

// reportCoin adds a real coin to the dispute that has just begun.
func (c RaiseDispute) reportCoin(t *turn, dispute events.Seq, at events.Time) error {
	face, err := readFace("coin", c.Coin)
	if err = cmp.Or(err, c.checkFirstCoin(t, "coin")); err != nil {
		return err
	}
	t.extend(dispute, at, &events.CoinReported{Face: face, Character: c.Character, Source: events.FromTable})
	return nil
}

// ownDisputes returns the open disputes that the caller is party to as a player.
func (t *turn) ownDisputes() []*projections.Entry {
	if !t.isPlayer() {
		return nil
	}
	var open []*projections.Entry
	for _, e := range t.gate.Self().Entries() {
		if e.IsDispute() && t.Game.Now().Answer(e) == nil && t.gate.Sees(e) {
			open = append(open, e)
		}
	}
	return open
}

func (t *turn) checkRoomToDispute() error {
	v := t.viewer()
	raised := slices.DeleteFunc(t.ownDisputes(), func(e *projections.Entry) bool { return e.Parties[0] != t.gate.Self() || v.Settled(e) })
	if len(raised) >= MaxDisputes {
		return problem.Conflict("limit_reached", "You have %d disputes waiting for a GM, which is the most. Find a GM, or wait for a ruling.", len(raised))
	}
	return nil
}

const coinStands = "That coin stands until a GM rules. You can still raise a dispute without a coin."

// checkFirstCoin refuses a second coin on one entry while the first coin's dispute is open. The problem blames field.
func (c RaiseDispute) checkFirstCoin(t *turn, field string) error {
	for _, e := range t.Game.Disputes() {
		if c.Target != 0 && e.Coin != "" && e.Data.(*events.DisputeRaised).Target == c.Target && t.Game.Now().Answer(e) == nil {
			return problem.Conflict("coin_flipped", "A coin has been flipped about this already. "+coinStands).In(field)
		}
	}
	return nil
}

// checkCanFlip stops a player from flipping again and again until the coin favours them.
func (c RaiseDispute) checkCanFlip(t *turn) error {
	if t.phase.Closed() {
		return errClosed()
	}
	if err := c.checkFirstCoin(t, "flip"); err != nil {
		return err
	}
	for _, e := range t.ownDisputes() {
		if e.Coin != "" && c.repeats(t, e) {
			return problem.Conflict("coin_flipped", "An earlier dispute had a coin on that question, or against that character. "+coinStands).In("flip")
		}
	}
	return nil
}

// repeats reports whether a player's dispute may be a repeat of an earlier dispute. Two disputes that each
// name a target entry are never repeats here: checkFirstCoin compares their targets.
func (c RaiseDispute) repeats(t *turn, earlier *projections.Entry) bool {
	d := earlier.Data.(*events.DisputeRaised)
	if c.Target != 0 && d.Target != 0 {
		return false
	}
	if plain.Fold(c.Question) == plain.Fold(d.Question) {
		return true
	}
	// Count only a party that the player was shown in the earlier dispute. Otherwise a refusal would reveal who hid behind a label.
	against := c.otherSide(t)
	return d.Character == t.By.ID && against != nil && t.gate.Names(earlier, against)
}

// otherSide returns the character that a player's dispute is against, or nil if the player does not know who that is.
func (c RaiseDispute) otherSide(t *turn) *projections.Character {
	if target := t.Game.Entry(c.Target); c.Against == "" && target != nil && target.IsContest() {
		for _, party := range target.Parties {
			if party != t.gate.Self() && t.gate.Names(target, party) {
				return party
			}
		}
	}
	return t.Game.Character(c.Against)
}
