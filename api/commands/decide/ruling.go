package decide

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules"
	"larpledger/rules/flip"
)

// Rule issues a ruling. The rulebook's Golden Rule lets a GM overrule anything.
type Rule struct {
	Kind       events.RulingKind `json:"kind,omitzero" enum:"override,void,uphold,adjust,decree,revoke,strike" required:"true"`
	Reason     string            `json:"reason,omitzero" required:"true" doc:"Shown to the players concerned. The raw ledger keeps it even if it is struck."`
	Note       string            `json:"note,omitzero" doc:"For staff. Kept for ever."`
	Target     events.Seq        `json:"target,omitzero" doc:"The entry to override, void, uphold or strike, or the ruling to revoke."`
	Supersedes events.Seq        `json:"supersedes,omitzero" doc:"The ruling in force on the target, if there is one."`
	Dispute    events.Seq        `json:"dispute,omitzero" doc:"The dispute that this ruling answers."`
	After      *events.Seq       `json:"after,omitzero" doc:"The last ruling on the dispute that you know of, or 0. If a later ruling has answered the dispute, the answer is 409 overtaken."`
	Together   bool              `json:"together,omitzero" doc:"For a void: also void the entries that were recorded together with the target, by a ruling each. Then supersedes is the newest ruling in force on any of them. A revoke or a strike always covers all that was recorded with its target."`

	Character  string                 `json:"character,omitzero" doc:"Whom to adjust, or whose part of a tick to override or uphold."`
	Winner     rules.Side             `json:"winner,omitzero" enum:"actor,opponent" doc:"For an override of a contest: who wins."`
	Damage     *int                   `json:"damage,omitzero" doc:"For an override of a contest: the damage to the loser. For an adjust: the character's total damage."`
	Amount     *int                   `json:"amount,omitzero" doc:"For an override of damage or healing: the right amount."`
	Points     *int                   `json:"points,omitzero" doc:"For an override of a tick: the points that the character heals."`
	Attributes *events.SomeAttributes `json:"attributes,omitzero" doc:"For an adjust: the attributes to change."`
	Traits     flip.Traits            `json:"traits,omitzero" doc:"For an adjust: the Traits to change. A rating of 0 removes a Trait."`
	Status     rules.Status           `json:"status,omitzero" enum:"playing,dead,ejected" doc:"For an adjust: the character's new status."`
	To         []string               `json:"to,omitzero" doc:"For a decree: the characters who are told. If left out, they are the dispute's parties, or else everyone."`
	OccurredAt events.Time            `json:"occurred_at,omitzero" doc:"For an adjust: when it takes effect. Now if left out."`
}

// Terms implements [Command].
func (Rule) Terms() Terms {
	return Terms{Kind: "ruling", Roles: sendersOf[*events.RulingIssued](), Previewable: true, AfterClose: true}
}

func (c Rule) decide(t *turn) error {
	if err := cmp.Or(
		needChoice("kind", c.Kind, events.Override, events.Void, events.Uphold, events.Adjust, events.Decree, events.Revoke, events.Strike),
		needText("reason", c.Reason, "every ruling says why"),
		checkText("note", c.Note),
		t.onlyIf(t.ruleset.Health, sent{"damage", c.Damage != nil}),
		checkRange("damage", c.Damage, 0, maxAmount),
		t.checkDispute(c.Dispute),
	); err != nil {
		return err
	}
	switch {
	case c.Kind == events.Revoke || c.Kind == events.Strike:
		return c.ruleOnBatch(t)
	case c.Together:
		return c.voidTogether(t)
	}
	return c.issue(t)
}

// issue decides one ruling.
func (c Rule) issue(t *turn) error {
	var err error
	at := t.Now
	switch c.Kind {
	case events.Adjust:
		at, err = c.checkAdjust(t)
	case events.Decree:
		err = c.checkDecree(t)
	case events.Revoke:
		err = c.checkRevoke(t)
	case events.Strike:
		err = cmp.Or(c.takesOnly("a strike", "target"), errorOf(t.target(c.Target)))
	default:
		err = c.checkOnEntry(t)
	}
	if err = cmp.Or(err, c.checkFirstToAnswer(t)); err != nil {
		return err
	}
	if err := c.checkSlipCountsOnce(t); err != nil {
		return err
	}
	if c.Status == rules.Ejected {
		t.endChallenges(c.Character)
	}
	ruling := &events.RulingIssued{
		Kind: c.Kind, Reason: c.Reason, Note: c.Note, Target: c.Target, Supersedes: c.Supersedes, Dispute: c.Dispute,
		Effect: events.Effect{
			Character: c.Character, Winner: c.Winner, Damage: c.Damage, Amount: c.Amount, Points: c.Points,
			Attributes: c.Attributes, Traits: c.Traits, Status: c.Status, To: c.To,
		},
	}
	if c.Kind == events.Strike {
		t.begin(at, (*events.TextStruck)(ruling))
	} else {
		t.begin(at, ruling)
	}
	return nil
}

// takesOnly refuses any field other than fields. The ruling would ignore such a field,
// and storing it would mislead whoever reads the ruling later.
func (c *Rule) takesOnly(what string, fields ...string) error {
	for _, f := range []sent{
		{"target", c.Target != 0}, {"supersedes", c.Supersedes != 0}, {"character", c.Character != ""},
		{"winner", c.Winner != ""}, {"damage", c.Damage != nil}, {"amount", c.Amount != nil}, {"points", c.Points != nil},
		{"attributes", c.Attributes != nil}, {"traits", c.Traits != nil}, {"status", c.Status != ""},
		{"to", c.To != nil}, {"occurred_at", c.OccurredAt != 0},
	} {
		if f.present && !slices.Contains(fields, f.field) {
			var taken []text.Text
			for _, field := range fields {
				taken = append(taken, text.Field(field))
			}
			return problem.Unknown(f.field, "does not belong in %s, which takes %s", what, orList(taken))
		}
	}
	return nil
}

func (c *Rule) checkAdjust(t *turn) (events.Time, error) {
	character, err := t.character("character", c.Character)
	if err = cmp.Or(
		c.takesOnly("an adjust", "character", "damage", "attributes", "traits", "status", "occurred_at"),
		err,
		t.checkSheet(c.Attributes, c.Traits),
		checkChoice("status", c.Status, rules.Playing, rules.Dead, rules.Ejected),
	); err != nil {
		return 0, err
	}
	if c.Traits, err = checkTraits(c.Traits, 0); err != nil {
		return 0, err
	}
	t.spellTraits(c.Traits, character, cmp.Or(c.OccurredAt, t.Now))
	if c.Damage == nil && c.Status == "" && c.Traits == nil && (c.Attributes == nil || *c.Attributes == events.SomeAttributes{}) {
		return 0, problem.Missing("status", "an adjust sets at least one of damage, attributes, traits and status")
	}
	if err := checkTraitCount(t.Game.Now().State(character).Traits.Merge(c.Traits)); err != nil {
		return 0, err
	}
	return t.occursAt(c.OccurredAt)
}

func (c *Rule) checkDecree(t *turn) (err error) {
	if err := c.takesOnly("a decree", "to"); err != nil {
		return err
	}
	if c.To != nil && len(c.To) == 0 {
		return problem.Invalid("to", "is empty: name some characters, or leave it out to tell everyone")
	}
	if c.To, err = t.characters("to", c.To); err == nil && c.To == nil && c.Dispute != 0 {
		for _, party := range t.Game.Entry(c.Dispute).Parties {
			c.To = append(c.To, party.ID)
		}
	}
	return err
}

func (c *Rule) checkRevoke(t *turn) error {
	target, err := t.target(c.Target)
	if err = cmp.Or(c.takesOnly("a revoke", "target"), err); err != nil {
		return err
	}
	switch ruling := target.Ruling(); {
	case ruling == nil:
		return problem.Invalid("target", "must be a ruling, and %s is not: override or void it instead", t.Cite(target.ID))
	case ruling.Kind == events.Revoke:
		return problem.Invalid("target", "is a revoke, which cannot be revoked: issue the first ruling again")
	}
	if earlier := t.Game.Now().Revocation(target); earlier != nil {
		return problem.Conflict("already_revoked", "That ruling was already revoked, by %s.", t.Cite(earlier.ID))
	}
	return nil
}

// supersedesField is the field's name, marked so that a page can replace it with words that a GM knows.
var supersedesField = text.Field("supersedes")

// checkOnEntry checks an override, a void or an uphold.
func (c *Rule) checkOnEntry(t *turn) error {
	target, err := t.target(c.Target)
	if err != nil {
		return err
	}
	fields, err := c.checkTarget(t, target)
	if err = cmp.Or(err, c.takesOnly("this "+string(c.Kind), append(fields, "target", "supersedes")...)); err != nil {
		return err
	}
	switch inForce := t.Game.Now().InForce(target, c.Character); {
	case inForce == nil && c.Supersedes != 0:
		return problem.Conflict("supersedes", "No ruling is in force on %s, so leave out %s.", t.Cite(target.ID), supersedesField).In("supersedes")
	case inForce != nil && c.Supersedes != inForce.ID:
		p := problem.Conflict("supersedes", "A ruling is in force already: %s. To overrule it, read it and name it as %s.", t.Cite(inForce.ID), supersedesField)
		p.InForce = inForce.ID
		return p.In("supersedes")
	}
	return nil
}

// checkTarget checks that this kind of ruling fits its target, and returns the fields that such a ruling takes.
func (c *Rule) checkTarget(t *turn, target *projections.Entry) (fields []string, err error) {
	override := c.Kind == events.Override
	switch target.Kind().Result {
	case projections.ContestResult:
		if stage := t.Game.Now().Contest(target).Stage; stage != projections.Resolved {
			return nil, problem.Conflict("not_resolved", "That contest is %s, so it has no result to rule on.", stage).In("target")
		}
		if override && c.Winner == "" && c.Damage == nil {
			err = problem.Missing("winner", "an override of a contest gives a winner, damage, or both")
		}
		fields, err = []string{"winner", "damage"}, cmp.Or(err, checkChoice("winner", c.Winner, rules.Actor, rules.Opponent))
	case projections.AmountResult:
		fields, err = []string{"amount"}, needAmount("amount", c.Amount)
	case projections.TickResult:
		if c.Kind == events.Void || c.Kind == events.Uphold && c.Character == "" {
			return nil, nil
		}
		if _, err := t.character("character", c.Character); err != nil || !override {
			return []string{"character"}, err
		}
		fields, err = []string{"character", "points"}, needAmount("points", c.Points)
	case projections.FixedResult:
		err = problem.Invalid("kind", "must be void or uphold for %s, which has no result to override", t.Cite(target.ID))
	default:
		if target.Ruling() != nil {
			return nil, problem.Invalid("target", "is a ruling: revoke it, or rule on its own target and name it as %s", supersedesField)
		}
		return nil, problem.Invalid("target", "must be a contest, damage, healing, care, a condition, a daily healing or a power card's use, and %s is none of those", t.Cite(target.ID))
	}
	if !override {
		return nil, nil
	}
	return fields, err
}

func (t *turn) checkDispute(id events.Seq) error {
	if id == 0 {
		return nil
	}
	if e := t.Game.Entry(id); e == nil || !e.IsDispute() {
		return problem.NoMatch("dispute", "there is no dispute %d", id)
	}
	return nil
}

// checkFirstToAnswer refuses a ruling on a dispute if its After field shows
// that the GM has not seen the dispute's latest answer.
func (c *Rule) checkFirstToAnswer(t *turn) error {
	if c.After == nil || c.Dispute == 0 {
		return nil
	}
	if answer := t.Game.Now().Answer(t.Game.Entry(c.Dispute)); answer != nil && answer.ID > max(*c.After, c.Supersedes) {
		return errOvertaken(answer, "That dispute has been answered, by %s. Read that ruling. To rule all the same, send its number as after.", t.Cite(answer.ID))
	}
	return nil
}
