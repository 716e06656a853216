package player

import (
	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules"
)

var callPage = pages.NewPage[calling](kit, "call")

type calling struct {
	Waiting *view.Call // the one that is not cleared
	Last    *view.Call // or else the one before
}

func gatherCall(_ *pages.Request, v view.Viewer) (c calling, err error) {
	for _, call := range v.Calls(view.CallFilter{}, view.Paging{Limit: 1, Newest: true}).Items {
		if call.State == projections.CallCleared {
			c.Last = &call
		} else {
			c.Waiting = &call
		}
	}
	return c, nil
}

func makeCall(r *pages.Request) error {
	f := r.Fields
	if _, err := r.Send(decide.MakeCall{Place: f.Text("place"), Text: f.Text("text"), Target: f.Seq("target")}); err != nil {
		return err
	}
	if f.Bool("target") {
		return r.Done(r.URL("call"), "")
	}
	return r.Done("", "")
}

func cancelCall(r *pages.Request) error {
	if _, err := r.Send(decide.ClearCall{Call: r.ParamSeq("id")}); err != nil {
		return err
	}
	return r.Done("", "Your call is cancelled.")
}

// KillingBlow returns the words of a call for one, or "" unless this player beat someone
// who lay unconscious. Of no other contest does the result say that they did.
func (e *entry) KillingBlow() string {
	c := e.Own
	if c == nil || !c.Acting || c.Effective == nil || c.Effective.Winner != rules.Actor || c.Played.DecidedBy != rules.ByHelpless {
		return ""
	}
	return text.KillingBlow
}
