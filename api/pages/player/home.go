package player

import (
	"context"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

var (
	homePage = pages.NewPage[*home](kit, "home")
	castPage = pages.NewPage[cast](kit, "cast")
)

const mostLatest = 3

type home struct {
	Self      view.Sheet
	Own       ownSheet
	Badge     lookup
	News      newsList
	Otherwise otherwise
	Latest    []view.Entry // but for those in the news

	CanBuild, CanPractise bool
	Contest, Room         decide.Offer // the second is for a challenge to the badge
	Choices               choices
}

// An ownSheet is a player's sheet, with what the next tick holds for them.
type ownSheet struct {
	Sheet   view.Sheet
	Outlook view.Outlook
	CanRest bool
}

// otherwise is what a player can do with no opponent's badge.
type otherwise struct {
	CanTry    bool // an obstacle
	CanAsk    bool // for a difficulty
	Choices   choices
	CanBeHurt bool
}

// Wakes tells an unconscious player when that ends.
func (h *home) Wakes(at string) text.Text { return text.Wakes(h.Own.Outlook.WakesIn, at) }

func gatherHome(r *pages.Request) (*home, error) {
	waiting, err := gatherInbox(r)
	if err != nil {
		return nil, err
	}
	r.Request = r.WithContext(context.WithValue(r.Context(), gathered{}, waiting))
	h := &home{News: waiting.News}
	var last round
	err = r.View(func(v view.Viewer) (err error) {
		if h.Self, err = v.Sheet(r.Login.ID); err != nil {
			return err
		}
		h.Own.Sheet, h.Badge = h.Self, lookUp(r, v)
		last, _ = roundBefore(r, v, h.Badge.Sheet)
		if h.Own.Outlook, err = v.Outlook(r.Login.ID); err != nil {
			return err
		}
		latest, err := v.Entries(view.EntryFilter{Kinds: played, Except: h.News.ids()}, view.Paging{Limit: mostLatest, Newest: true})
		h.Latest = latest.Items
		return err
	})
	if err == nil {
		h.offer(r.Can(), r.Game.Has(), last)
	}
	return h, err
}

// offer asks what the player can do. last is the round before, against the badge that is typed.
func (h *home) offer(can decide.Options, has projections.Ruleset, last round) {
	self := h.Self.ID
	h.Own.CanRest, h.CanBuild, h.CanPractise = can.Care(self).OK, can.Build().OK, can.Practice().OK
	h.Contest, h.Room, h.Choices = can.Contest(self), can.Challenge(h.Badge.ID), choicesOf("actor.", h.Self, can, last)
	h.Otherwise = otherwise{CanTry: h.Contest.OK, CanBeHurt: can.Damage(self).OK}
	if has.Difficulty {
		h.Otherwise.CanAsk, h.Otherwise.Choices = h.Contest.OK && can.Challenge("").OK, choicesOf("actor.", h.Self, can, round{})
	}
}

var played = view.PlayKinds()

func setCare(r *pages.Request) error {
	change := decide.CareChange{Care: sop.Care(r.Fields.Text("care"))}
	return record(r, decide.SetCare{Character: r.Login.ID, CareChange: change})
}

func takeDamage(r *pages.Request) error {
	return record(r, decide.Damage{Character: r.Login.ID, Amount: r.Fields.Number("amount"), Cause: r.Fields.Text("cause")})
}

// record sends a command whose result shows on the page that sent it.
func record(r *pages.Request, command decide.Command) error {
	sent, err := r.Send(command)
	if err != nil {
		return err
	}
	return r.Done("", text.Say("Recorded as no. %d.", sent.Entry))
}

type cast struct {
	Self      view.Sheet
	BadgePath string
	Query     string
	Found     view.Page[view.Sheet]
}

func gatherCast(r *pages.Request, v view.Viewer) (cast, error) {
	self, err := v.Sheet(r.Login.ID)
	query := r.Fields.Text("q")
	return cast{self, r.BadgePath(v, self), query, v.Sheets(query, view.Paging{})}, err
}
