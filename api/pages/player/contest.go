package player

import (
	"cmp"
	"slices"
	"strconv"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

// A pairing is a player and the character whose badge they scanned.
type pairing struct {
	Self, Other view.Sheet
	Last        round
	Code        string // on Other's badge, if Other is unlisted and so has no number that the player can use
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

// start sends a contest, and goes on to its page. badge is the opponent's, or 0 if there is no opponent.
func start(r *pages.Request, contest decide.Contest, badge int) error {
	contest.Actor.Character, contest.Actor.Nonce = r.Login.ID, r.Fields.Nonce()
	sent, err := pages.Send(r, contest, func(v view.Viewer, done engine.Done) (view.Contest, error) { return v.Contest(done.Entry) })
	switch {
	case err != nil && problem.From(err).Code == "overtaken":
		return r.Done(r.URL("entries", problem.From(err).Entry), r.Catalogue.Say("This round has begun already."))
	case err != nil && problem.From(err).Field == "opponent.character":
		return problem.From(err).In("badge") // the field in which a player names the opponent
	case err != nil:
		return err
	case contest.Opponent != nil && contest.Opponent.PIN != "" && sent.Played == nil: // on one phone, and still undecided
		return r.Done(togetherLink(r, badge, sent.ID), "")
	}
	return r.Done(r.URL("entries", sent.ID), "")
}

// together is what the page "On one phone" shows.
type together struct {
	Self  view.Sheet
	Badge lookup
	Last  round
}

func gatherTogether(r *pages.Request, v view.Viewer) (together, error) {
	self, err := v.Sheet(r.Login.ID)
	t := together{Self: self, Badge: lookUp(r, v, "badge")}
	t.Last, _ = roundBefore(r, v, t.Badge.Sheet)
	// The opponent takes the phone to type their PIN. The page must not name a player who may have typed a label.
	r.Incognito = slices.ContainsFunc(cardsOf(self), func(p view.Power) bool { return p.Conceals })
	return t, err
}

// togetherLink leads to "On one phone", for the round that follows a contest, or with 0 for a first round.
func togetherLink(r *pages.Request, badge int, after events.Seq) string {
	return pages.WithQuery(pages.WithQuery(r.Link("together"), "badge", badge), "after", after)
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
		return r.Done("", r.Catalogue.Say("Declined."))
	case events.Withdraw:
		return r.Done("", r.Catalogue.Say("Withdrawn."))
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
	contest.Actor.As, contest.Actor.Power = last.Mine.As, stillHeld(last.Mine, cardsOf(self))
	// How many uses the opponent has left is their secret, unless there was only one.
	if card := last.Theirs.Power; contest.Opponent.PIN != "" && card != nil && card.Uses != 1 {
		contest.Opponent.Power = card.ID
	}
	return start(r, contest, other.Badge)
}
