package player

import (
	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/projections/view"
)

// older asks for the part of a list that the link "Older" names, newest first.
func older(r *pages.Request) view.Paging {
	return view.Paging{Limit: 30, After: r.Fields.Seq("after"), Newest: true}
}

// mostQuestions is how many questions History shows at once. Each may be a whole fight.
const mostQuestions = 10

type history struct {
	Moments   view.Page[view.Moment]
	Rulings   view.Page[view.Entry]
	Questions view.Page[view.Question]

	OnlyRulings, OnlyQuestions bool
	HasQuestions               bool
}

func gatherHistory(r *pages.Request, v view.Viewer) (h history, err error) {
	h.HasQuestions = v.HasQuestions()
	switch {
	case r.Fields.Bool("rulings"):
		h.OnlyRulings = true
		h.Rulings, err = v.Entries(view.EntryFilter{Kinds: []view.Kind{view.KindRuling}}, older(r))
	case r.Fields.Bool("unconfirmed"):
		paging := older(r)
		paging.Limit = mostQuestions
		h.OnlyQuestions, h.Questions = true, v.Questions(paging)
	default:
		h.Moments, err = v.History(r.Login.ID, older(r))
	}
	return h, err
}

func downloadHistory(r *pages.Request) error { return r.DownloadRecord(r.Login.ID) }

func gatherDisputes(r *pages.Request, v view.Viewer) (view.Page[view.Entry], error) {
	return v.Entries(view.EntryFilter{Kinds: []view.Kind{view.KindDispute}}, older(r))
}

func raiseDispute(r *pages.Request) error {
	f := r.Fields
	dispute := decide.RaiseDispute{
		Character: r.Login.ID, Question: f.Text("question"), Target: f.Seq("target"), Flip: f.Bool("flip"), Nonce: f.Nonce(),
	}
	if f.Text("against") != "" {
		other, err := wearer(r, "against")
		if err != nil {
			return err
		}
		dispute.Against = other.ID
	}
	sent, err := r.Send(dispute)
	if err != nil {
		return err
	}
	return r.Done(r.URL("entries", sent.Entry), r.Catalogue.Say("The GMs have your question."))
}
