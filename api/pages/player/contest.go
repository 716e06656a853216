package player

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules"
)

var (
	challengePage = pages.NewPage[pairing](kit, "challenge")
	togetherPage  = pages.NewPage[together](kit, "together")
)

type pairing struct {
	Self, Other view.Sheet
	Last        round
	Code        string // that was scanned, if the player may know them by nothing else
}

// gatherChallenge is where a badge's QR code leads.
func gatherChallenge(r *pages.Request, v view.Viewer) (pairing, error) {
	number, err := strconv.Atoi(r.Param("number"))
	if err != nil {
		return pairing{}, problem.NotFound("That is not a badge's number.")
	}
	other, err := v.SheetByBadge(number)
	if err != nil {
		return pairing{}, err
	}
	self, err := v.Sheet(r.Login.ID)
	last, _ := roundBefore(r, v, other)
	return pairing{Self: self, Other: other, Last: last}, err
}

func challenge(r *pages.Request) error {
	opponent, err := challenged(r)
	if err != nil {
		return err
	}
	contest, err := readChallenge(r, opponent)
	if err != nil {
		return err
	}
	contest.Opponent.BadgeCode = r.Fields.Text("badge_code")
	return start(r, contest, opponent.Badge)
}

// start sends a contest against the wearer of a badge, if it has an opponent, and goes on to whatever came of it.
func start(r *pages.Request, contest decide.Contest, badge int) error {
	contest.Actor.Character, contest.Actor.Nonce = r.Login.ID, r.Fields.Nonce()
	sent, err := pages.Send(r, contest, func(v view.Viewer, done engine.Done) (view.Contest, error) { return v.Contest(done.Entry) })
	switch {
	case err != nil && problem.From(err).Code == "overtaken":
		return r.Done(r.URL("entries", problem.From(err).Entry), "This round has begun already.")
	case err != nil && problem.From(err).Field == "opponent.character":
		return problem.From(err).In("badge") // which is how a player names them
	case err != nil:
		return err
	case contest.Opponent != nil && contest.Opponent.PIN != "" && sent.Played == nil:
		return r.Done(fmt.Sprintf("%s?badge=%d&after=%d", r.URL("together"), badge, sent.ID), "")
	}
	return r.Done(r.URL("entries", sent.ID), "")
}

type together struct {
	Self   view.Sheet
	Badge  lookup
	Last   round
	Theirs choices // the other's Traits and cards are not this phone's to list
}

func gatherTogether(r *pages.Request, v view.Viewer) (together, error) {
	self, err := v.Sheet(r.Login.ID)
	t := together{Self: self, Badge: lookUp(r, v)}
	t.Last, _ = roundBefore(r, v, t.Badge.Sheet)
	t.Theirs = choices{Prefix: "opponent.", Last: t.Last.Theirs}
	if r.Game.Has().Attributes {
		t.Theirs.Moves = sopMoves
	}
	// The phone is handed over for the PIN, with whatever label was typed last.
	r.Incognito = self.Health != nil && slices.ContainsFunc(self.Powers, func(p view.Power) bool { return p.Conceals })
	return t, err
}

// playTogether plays both sides on one phone, with the server's draw or a real one.
func playTogether(r *pages.Request) error {
	opponent, err := wearer(r, "badge")
	if err != nil {
		return err
	}
	f := r.Fields
	contest, err := readChallenge(r, opponent)
	if err != nil {
		return err
	}
	contest.Opponent = &decide.Opponent{Side: readSide(f, "opponent."), PIN: f.Text("opponent.pin")}
	contest.Cards, contest.Coins = f.Cards("cards", "their-cards"), f.Coins("coins")
	if contest.Opponent.Character = opponent.ID; contest.Opponent.PIN == "" {
		f.Fail(problem.Missing("opponent.pin", "hand them the phone to type it"))
	}
	return start(r, contest, opponent.Badge)
}

func answer(r *pages.Request) error {
	reply := decide.Reply{Answer: events.Answer(r.Fields.Text("answer"))}
	if r.Fields.Has("move") {
		reply = decide.Reply{Answer: events.Accept, Side: readSide(r.Fields, "")}
		label, err := pages.Read(r, func(v view.Viewer) (string, error) { return pages.LabelOfCard(v, reply.Power), nil })
		if err != nil {
			return err
		}
		reply.Nonce, reply.As = r.Fields.Nonce(), cmp.Or(reply.As, label)
	}
	id := r.ParamSeq("id")
	if _, err := r.Send(decide.AnswerContest{Contest: id, Reply: reply}); err != nil {
		return err
	}
	switch reply.Answer {
	case events.Decline:
		return r.Done("", "Declined.")
	case events.Withdraw:
		return r.Done("", "Withdrawn.")
	}
	return r.Done(r.Login.At(r.URL("entries", id)), "")
}

// again plays another round: it repeats this player's side, and proposes the other's.
func again(r *pages.Request) error {
	var last round
	var self, other view.Sheet
	err := r.View(func(v view.Viewer) error {
		contest, err := v.Contest(r.ParamSeq("id"))
		if err != nil {
			return err
		}
		last = roundOf(&contest, r.Login.ID)
		other, _ = v.Sheet(last.Theirs.Character) // the command refuses a label, which has no sheet
		self, err = v.Sheet(r.Login.ID)
		return err
	})
	if err != nil {
		return err
	}
	contest := decide.Contest{
		After: last.ID, Actor: repeat(&last.Mine),
		Opponent: &decide.Opponent{Side: repeat(&last.Theirs), PIN: r.Fields.Text("opponent.pin")},
	}
	if contest.Actor.As = last.Mine.As; self.Health != nil {
		contest.Actor.Power = stillHeld(last.Mine, self.Powers)
	}
	// How many uses the opponent has left is their secret, unless there was only one.
	if card := last.Theirs.Power; contest.Opponent.PIN != "" && card != nil && card.Uses != 1 {
		contest.Opponent.Power = card.ID
	}
	return start(r, contest, other.Badge)
}

// sideOf returns the side that a character has in a contest that it is part of.
func sideOf(c *view.Contest, character string) rules.Side {
	if c.Actor.Character == character {
		return rules.Actor
	}
	return rules.Opponent
}

// An ownContest is a contest as one of its two players stands in it.
type ownContest struct {
	*view.Contest
	Self         view.Sheet
	Login        pages.Login
	Mine, Theirs *view.Side
	Acting       bool // this player is the actor
	MyTurn       bool
	Last         round // that this one repeats, if it waits for this player
}

func ownContestOf(v view.Viewer, c *view.Contest, self view.Sheet, login pages.Login) ownContest {
	side := sideOf(c, self.ID)
	own := ownContest{Contest: c, Self: self, Login: login, Mine: c.Side(side), Theirs: c.Side(side.Other()), Acting: side == rules.Actor, MyTurn: c.WaitingFor == side}
	// Another round proposes this player's move again, but only they can show their card.
	if own.MyTurn && !own.Acting && own.Mine.Attribute != "" {
		own.Last = lastRound(v, self.ID, *own.Theirs, c.ID)
	}
	return own
}

// Rematch reports whether it says enough to be played again: against whom, and with what.
func (c ownContest) Rematch() bool {
	return c.Played != nil && c.Theirs.Character != "" && (c.Self.Health == nil || c.Mine.Attribute != "")
}

// Heading says who waits for this player's answer. viewer is the page's own login.
func (c ownContest) Heading(viewer pages.Login) text.Text {
	var whom text.Text
	if c.Login.Key != viewer.Key {
		whom = text.Name(c.Self.Name)
	}
	return text.Turn(text.Name(c.Theirs.Label()), whom, c.Acting)
}

// Can returns the options of this player, who need not be the page's own login.
func (c ownContest) Can() decide.Options { return c.Login.Caller.Options() }

// Choices returns what this player can accept with.
func (c ownContest) Choices() choices {
	all := choicesOf("", c.Self, c.Can(), round{Mine: view.Side{Power: cmp.Or(c.Mine.Power, c.Last.Mine.Power)}})
	all.Proposed = pages.AgreedDamage(*c.Mine)
	return all
}
