package decide

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/gate"
	"larpledger/projections/problem"
	"larpledger/rules"
	"larpledger/rules/chance"
	"larpledger/rules/sop"
)

// Options say what one caller can do now, so that a page offers nothing else.
//
// Each method tells whether a kind of command would be taken if its fields were
// sound. Where it can, it decides a sample of that command and drops the events;
// otherwise it calls the command's own checks. None changes the game or reads a
// secret. Where a method takes a character, a player may give "" for their own.
type Options struct {
	read func(ask func(Env) error) error
}

// NewOptions returns the options in the game that read passes to ask. read is called once for
// each question, and must keep the game from changing until ask returns.
func NewOptions(read func(ask func(Env) error) error) Options { return Options{read} }

// An Offer says whether a command would be taken, or else why not.
type Offer struct {
	OK      bool
	Refusal *problem.Problem // nil if OK
}

// Code returns the code of the refusal, or "".
func (o Offer) Code() string {
	if o.Refusal == nil {
		return ""
	}
	return o.Refusal.Code
}

// check tests whether the caller may send a kind of command now, and then runs checks.
func (o Options) check(kind Command, checks func(*turn) error) Offer {
	return offer(o.read(func(env Env) error {
		env.Secrets = noSecrets{}
		t := newTurn(env)
		if err := t.admit(kind.Terms()); err != nil {
			return err
		}
		return checks(t)
	}))
}

func noChecks(*turn) error { return nil }

func offer(err error) Offer {
	if err != nil {
		return Offer{Refusal: problem.From(err)}
	}
	return Offer{OK: true}
}

// try decides a sample command. The sample must have no steps, because a step changes the game, which others may be reading.
func (o Options) try(sample Command) Offer { return o.check(sample, sample.decide) }

// sampleText fills a field that a sample must not leave empty.
const sampleText = "sample"

// noSecrets lets a sample be decided without the real seed, PINs or names.
type noSecrets struct{}

func (noSecrets) Seed(int) (chance.Seed, error) { return chance.Seed{}, nil }
func (noSecrets) Player(string) string          { return "" }
func (noSecrets) FindPIN(events.Author, *projections.Character, string) (int, error) {
	return 0, problem.Forbidden("A sample has no PIN.")
}
func (noSecrets) Scan(events.Author, string) (gate.Scanned, error) { return gate.Scanned{}, nil }

// Play says whether the game takes anything that is played now.
func (o Options) Play() Offer {
	return o.check(Contest{}, func(t *turn) error { return errorOf(t.playAt(0)) })
}

// Backdate says whether the game takes anything that was played earlier.
func (o Options) Backdate() Offer {
	return o.check(Contest{}, func(t *turn) error { return errorOf(t.playAt(t.phase.StartsAt)) })
}

// Practice says whether a player can fight a dummy. Practice ends when the game starts, so
// that nobody can show a practice round in play and call it a result.
func (o Options) Practice() Offer {
	return o.check(Contest{}, func(t *turn) error {
		if t.started() {
			return problem.Conflict("already_started", "The game has started, so practice is over. Every contest counts now.")
		}
		return nil
	})
}

// Contest says whether a character can start a contest now. It says nothing of an opponent, whose state a player may not know.
func (o Options) Contest(character string) Offer {
	return o.check(Contest{}, func(t *turn) error {
		actor, err := t.actingCharacter("actor.character", character)
		if err = cmp.Or(err, errorOf(t.playAt(0))); err != nil {
			return err
		}
		return t.checkCanAct(actor, t.Now)
	})
}

// Challenge says whether a player has room for another challenge. opponent may be "" if not yet chosen.
func (o Options) Challenge(opponent string) Offer {
	return o.check(Contest{}, func(t *turn) error { return t.checkRoomToChallenge(t.gate.Character(opponent), 0) })
}

// NextRound says whether a contest can be followed by another against the same opponent.
func (o Options) NextRound(contest events.Seq, opponent string) Offer {
	return o.check(Contest{}, func(t *turn) error {
		self, other := t.gate.Self(), t.gate.Character(opponent)
		if self == nil {
			return nil
		}
		return cmp.Or(Contest{After: contest}.checkNextRound(t, self, other), t.checkRoomToChallenge(other, contest))
	})
}

// Oppose says whether a character can be challenged now. Only staff are told of its state.
func (o Options) Oppose(character string) Offer {
	return o.check(Contest{}, func(t *turn) error {
		c, err := t.character("opponent.character", character)
		if err = cmp.Or(err, errorOf(t.playAt(0))); err != nil || !t.gate.Owns(c) {
			return err
		}
		if t.Game.Now().Retired(c) {
			return contestRefusal(projections.ErrRetired)
		}
		return contestRefusal(rules.Admit(rules.Playing, t.Game.Now().State(c).Status))
	})
}

// Conceal says whether a character can play a side under a label.
func (o Options) Conceal(character string) Offer {
	return o.check(Contest{}, func(t *turn) error {
		c, err := t.actingCharacter("character", character)
		if err != nil || !t.isPlayer() {
			return err
		}
		return errorOf(t.concealingCards(c, t.Now))
	})
}

// Answer says whether a contest still takes answers. The contest's view says whose turn it is.
func (o Options) Answer(contest events.Seq) Offer {
	return o.check(AnswerContest{}, func(t *turn) error {
		e, err := t.contest(contest)
		if err != nil {
			return err
		}
		return errorOf(t.pending(e))
	})
}

// Accept says whether a pending contest can still be played, which it cannot
// if a side has meanwhile become unable to take part. A late fight can always be accepted.
func (o Options) Accept(contest events.Seq) Offer {
	return o.check(AnswerContest{}, func(t *turn) error {
		e, err := t.contest(contest)
		if err != nil {
			return err
		}
		waiting, err := t.pending(e)
		if err != nil || e.IsLateFight() {
			return err
		}
		return t.checkStillPossible(&waiting)
	})
}

// Care says whether a character can lie down or get up now.
func (o Options) Care(character string) Offer {
	return o.check(SetCare{}, func(t *turn) error {
		return SetCare{Character: cmp.Or(character, t.By.ID), CareChange: CareChange{Care: sop.Resting}}.decide(t)
	})
}

// Damage says whether a character can be hurt now, outside a contest.
func (o Options) Damage(character string) Offer {
	return o.try(Damage{Character: character, Amount: new(1)})
}

// HealWith says whether a power card can heal someone now.
func (o Options) HealWith(power events.Seq) Offer {
	return o.check(Heal{}, func(t *turn) error {
		return cmp.Or(errorOf(t.playAt(0)), errorOf(t.healingCard(power, t.Now)))
	})
}

// UsePower says whether the use of a character's card can be recorded.
func (o Options) UsePower(character string, power events.Seq) Offer {
	return o.try(UsePower{Character: character, Power: power})
}

// IssuePower says whether a character can be given a card.
func (o Options) IssuePower(character string) Offer {
	return o.try(IssuePower{Character: character, PowerCard: PowerCard{Name: sampleText, Color: sop.White}})
}

// GivePower says whether a card can be given or moved to someone else.
func (o Options) GivePower(power events.Seq) Offer {
	return o.check(GivePower{}, func(t *turn) error { return errorOf(GivePower{Power: power}.giver(t)) })
}

// WithdrawPower says whether a card can be taken back.
func (o Options) WithdrawPower(power events.Seq) Offer { return o.try(WithdrawPower{Power: power}) }

// Tick says whether a tick can be called, for now or for earlier.
func (o Options) Tick() Offer {
	return o.check(Tick{}, func(t *turn) error { return errorOf(Tick{OccurredAt: t.phase.StartsAt}.when(t)) })
}

// Dispute says whether a dispute can be raised.
func (o Options) Dispute() Offer {
	return o.check(RaiseDispute{}, func(t *turn) error { return cmp.Or(errorOf(t.occursAt(0)), t.checkRoomToDispute()) })
}

// Coin says whether a dispute can have a coin. target is the entry in dispute, or 0.
func (o Options) Coin(target events.Seq) Offer {
	return o.check(RaiseDispute{}, func(t *turn) error {
		return cmp.Or(errorOf(t.occursAt(0)), t.checkRoomToDispute(), RaiseDispute{Target: target}.checkCanFlip(t))
	})
}

// RuleOn says whether an entry can be upheld or voided.
func (o Options) RuleOn(entry events.Seq) Offer {
	return o.check(Rule{}, func(t *turn) error {
		target, err := t.target(entry)
		if err != nil {
			return err
		}
		return errorOf((&Rule{Kind: events.Void}).checkTarget(t, target))
	})
}

// Revoke says whether a ruling can be revoked.
func (o Options) Revoke(ruling events.Seq) Offer {
	return o.try(Rule{Kind: events.Revoke, Target: ruling, Reason: sampleText})
}

// Strike says whether an entry's words can be struck.
func (o Options) Strike(entry events.Seq) Offer {
	return o.try(Rule{Kind: events.Strike, Target: entry, Reason: sampleText})
}

// Adjust says whether a ruling can change a character's sheet.
func (o Options) Adjust(character string) Offer {
	return o.try(Rule{Kind: events.Adjust, Character: character, Status: rules.Playing, Reason: sampleText})
}

// Decree says whether a decree can be issued.
func (o Options) Decree() Offer { return o.try(Rule{Kind: events.Decree, Reason: sampleText}) }

// CreateCharacter says whether a character can be added, or cloned.
func (o Options) CreateCharacter() Offer {
	return o.check(CreateCharacter{}, (*turn).checkRoomInCast)
}

// ChangeCast says whether a roster can be imported.
func (o Options) ChangeCast() Offer { return o.check(CreateCharacter{}, noChecks) }

// EditProfile says whether a character's name, badge and notes can be edited.
func (o Options) EditProfile(character string) Offer {
	return o.try(EditCharacter{Character: character, Casting: Casting{Notes: new(sampleText)}})
}

// EditSheet says whether a character's attributes or Traits can be edited, without a ruling.
func (o Options) EditSheet(character string) Offer {
	return o.check(EditCharacter{}, func(t *turn) error {
		sample := EditCharacter{Character: character}
		if t.ruleset.Attributes {
			sample.Attributes = new(events.SomeAttributes)
		} else {
			sample.Traits = map[string]int{}
		}
		return sample.decide(t)
	})
}

// Recast says whether a role can be given to a new player.
func (o Options) Recast(character string) Offer {
	return o.check(Recast{}, func(t *turn) error {
		for _, part := range (Recast{Character: character, Recasting: Recasting{Reason: sampleText}}).parts(t) {
			if err := part.decide(t); err != nil {
				return err
			}
		}
		return nil
	})
}

// ChangeSettings says whether the game's settings can be changed.
func (o Options) ChangeSettings() Offer { return o.check(ChangeSettings{}, noChecks) }

// ErasePlayer says whether a player's real name can be erased.
func (o Options) ErasePlayer(character string) Offer {
	return o.try(EditCharacter{Character: character, Casting: Casting{Player: new("")}})
}

// Logins says whether a character's login can be shown or replaced.
func (o Options) Logins(character string) Offer { return o.try(ReissueLogin{Character: character}) }

// Staff says whether GMs and auditors can be added, dismissed or given new logins.
func (o Options) Staff() Offer { return o.check(AddStaff{}, noChecks) }

// Resume says whether a pause or a hold can be ended.
func (o Options) Resume() Offer { return o.try(Resume{Ticks: events.SkipTicks}) }

// Pause says whether the game can be paused.
func (o Options) Pause() Offer { return o.try(Pause{}) }

// Close says whether the game can be closed.
func (o Options) Close() Offer { return o.try(Close{}) }

// Reopen says whether the game can be reopened.
func (o Options) Reopen() Offer { return o.try(Reopen{}) }

// Publish says whether the game can be published.
func (o Options) Publish() Offer { return o.try(Publish{}) }
