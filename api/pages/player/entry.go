package player

import (
	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/view"
)

var (
	entryPage = pages.NewPage[*entry](kit, "entry")
	casePage  = pages.NewPage[pages.CaseFile](kit, "case")
)

type entry struct {
	Entry view.Entry
	Self  view.Sheet
	Case  view.CaseFile
	// Withheld says that the case has more, which is left out because it may name this player.
	Withheld bool

	Own     *ownContest // of a contest
	Onward  onward
	Dispute *disputeForm // unless it is no thing to dispute
}

// onward is what a player can do after their own contest. At most one of its steps is set.
type onward struct {
	ID     events.Seq
	Badge  int // of the other side, if it is known
	Acting bool

	Waiting  *waiting
	Latest   events.Seq // the round that has followed already
	Unmasked bool       // another round would give their name away
	Together bool       // another round, with real cards
	Again    bool
	Home     bool

	ByPIN   bool
	Rematch bool        // a different action can be chosen
	Now     *view.Sheet // if it has health, and the contest was played
}

type waiting struct {
	LapsesAt   events.Time
	CanRetract bool
}

type disputeForm struct {
	Target           events.Seq
	Offered, CanFlip bool
}

func gatherEntry(r *pages.Request) (*entry, error) {
	e := new(entry)
	if err := r.View(func(v view.Viewer) error { return e.read(r, v) }); err != nil {
		return nil, err
	}
	can := r.Can()
	if e.Own != nil {
		e.Onward.choose(e.Own, can)
	}
	if it := &e.Entry; it.Dispute == nil && it.Finding == nil && it.Call == nil && (it.Contest == nil || it.Contest.WaitingFor == "") {
		e.Dispute = &disputeForm{it.ID, can.Dispute().OK, can.Coin(it.ID).OK}
	}
	return e, nil
}

func (e *entry) read(r *pages.Request, v view.Viewer) (err error) {
	id := r.ParamSeq("id")
	if e.Case, err = v.CaseFile(id, ""); err != nil {
		return err
	}
	// The case of a dispute or a finding is that of what it is about.
	if e.Entry = e.Case.Entry; e.Entry.ID != id {
		if e.Entry, err = v.Entry(id); err != nil {
			return err
		}
	}
	if e.Self, err = v.Sheet(r.Login.ID); err != nil || e.Entry.Contest == nil {
		return err
	}
	contest := e.Entry.Contest
	e.Own = new(ownContestOf(v, contest, e.Self, r.Login))
	other, _ := v.Sheet(e.Own.Theirs.Character) // a label has no sheet
	e.Onward = onward{ID: id, Badge: other.Badge, Acting: e.Own.Acting}
	// On one phone the opponent reads this page too.
	if r.Incognito = e.Own.Mine.As != "" && contest.Consent == events.ConsentPIN; r.Incognito {
		e.Own.Mine.Name, contest.By = "", nil
		e.Entry.Text = contest.Words().Story()
		e.Withheld = len(e.Case.Rulings)+len(e.Case.Disputes)+len(e.Case.Findings)+len(e.Case.Calls) > 0
		e.Case = view.CaseFile{Entry: e.Entry, Rejudged: e.Case.Rejudged}
	}
	return nil
}

func (o *onward) choose(c *ownContest, can decide.Options) {
	var next decide.Offer
	if c.Rematch() {
		next = can.NextRound(c.ID, c.Theirs.Character)
		o.Rematch = next.OK && can.Contest(c.Self.ID).OK
	}
	switch {
	case c.WaitingFor != "" && !c.MyTurn:
		o.Waiting = &waiting{c.LapsesAt, can.Answer(c.ID).OK}
	case next.Code() == "overtaken":
		o.Latest = next.Refusal.Entry
	case o.Rematch && c.Mine.As != "" && !can.Conceal(c.Self.ID).OK:
		o.Unmasked = true
	case o.Rematch && c.Acting && c.Source == events.FromTable:
		o.Together = true
	case o.Rematch:
		o.Again, o.ByPIN = true, c.Acting && c.Consent == events.ConsentPIN
	default:
		o.Home = c.WaitingFor == ""
	}
	if c.Played != nil && c.Self.Health != nil {
		o.Now = &c.Self
	}
}

func gatherCase(r *pages.Request, v view.Viewer) (pages.CaseFile, error) {
	file, err := v.CaseFile(r.ParamSeq("id"), "")
	return pages.CaseFileOf(r, file), err
}
