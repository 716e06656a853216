package pages

import (
	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
)

func errReadOnly() error {
	return problem.Forbidden("This is a copy of a ledger, and cannot be changed.")
}

// Can returns what r's login can do now. Like [Read], it must not be used inside one.
func (r *Request) Can() decide.Options {
	if r.ReadOnly() {
		return r.Site.export.Options()
	}
	return r.Login.Caller.Options()
}

// AdminCan is [Request.Can] for the admin's forms, which are sent as the admin from a GM's page too.
func (r *Request) AdminCan() decide.Options {
	for _, login := range r.Logins {
		if login.Role == events.Admin {
			return r.As(login).Can()
		}
	}
	return r.Can()
}

// Why puts the reason for a refused offer in the user's words. It is empty if the offer stands.
func (r *Request) Why(offer decide.Offer) text.Text {
	if offer.OK {
		return ""
	}
	if r.Login.Role == events.Player {
		switch offer.Code() {
		case "game_closed":
			return r.Catalogue.Say("The game is over. You can still read your history, and raise a dispute.")
		case "game_paused":
			return r.Catalogue.Say("A GM has paused the game.")
		case "game_held":
			return r.Catalogue.Say("The game is on hold until a GM resumes it.")
		case "not_started":
			if r.Game.Undated() {
				return r.Catalogue.Say("The game has not started yet. A GM starts it.")
			}
			return r.Catalogue.Say("The game starts {time}.", text.With("time", r.When(r.Game.StartsAt)))
		}
	}
	return offer.Refusal.Wording().In(r.voice())
}
