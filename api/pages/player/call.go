package player

import (
	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/projections/view"
)

func gatherLastCall(_ *pages.Request, v view.Viewer) (*view.Call, error) {
	if calls := v.Calls(view.CallFilter{}, view.Paging{Limit: 1, Newest: true}).Items; len(calls) > 0 {
		return &calls[0], nil
	}
	return nil, nil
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
	return r.Done("", r.Catalogue.Say("Your call is cancelled."))
}
