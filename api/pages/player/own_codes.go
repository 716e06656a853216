package player

import (
	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/projections/problem"
	"larpledger/projections/text"
)

func crossOffPIN(r *pages.Request) error {
	pin := r.Fields.Text("pin")
	if _, err := r.Send(decide.CrossOffPIN{PIN: pin}); err != nil {
		return err
	}
	return r.Done("", r.Catalogue.Say("The PIN {pin} is crossed off. Cross it off your login slip too.", text.With("pin", pin)))
}

// takeBack ends the sharing of a phone for its owner, and not for the opponent who may be holding it.
func takeBack(r *pages.Request) error {
	if r.Shared == nil { // another tab, or the first of two taps, has taken it back
		return pages.TakeBack(r)
	}
	field, check := "digits", r.Login.Caller.CheckTakeBackCode
	if r.Fields.Has("code") {
		field, check = "code", r.Login.Caller.CheckLoginCode
	}
	if err := check(r.Fields.Text(field)); err != nil {
		return problem.From(err).In(field)
	}
	return pages.TakeBack(r)
}
