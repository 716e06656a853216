package player

import (
	"slices"
	"strconv"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

// cardsOf returns a character's power cards. In Flip there are none.
func cardsOf(s view.Sheet) []view.Power {
	if s.Health == nil {
		return nil
	}
	return s.Powers
}

func gatherCards(r *pages.Request, v view.Viewer) ([]view.Power, error) {
	self, err := v.Sheet(r.Login.ID)
	return cardsOf(self), err
}

type card struct {
	view.Power
	Hurt               bool // the holder has damage
	Patient, Recipient lookup
}

func gatherCard(r *pages.Request, v view.Viewer) (card, error) {
	self, err := v.Sheet(r.Login.ID)
	if err != nil {
		return card{}, err
	}
	held := cardsOf(self)
	i := slices.IndexFunc(held, func(p view.Power) bool { return p.ID == r.ParamSeq("id") })
	if i < 0 {
		return card{}, problem.NotFound("You do not hold that card. It may have been given away, or taken back by a GM.")
	}
	return card{held[i], self.Damage > 0, lookUp(r, v, "badge"), lookUp(r, v, "to")}, nil
}

func useCard(r *pages.Request) error {
	use := decide.UsePower{Character: r.Login.ID, Power: r.ParamSeq("id")}
	for _, typed := range r.Fields.Words("shown_to") {
		number, err := strconv.Atoi(typed)
		if err != nil {
			return problem.Invalid("shown_to", "must be badge numbers, and %.40q is not one", typed)
		}
		witness, err := wearerOf(r, "shown_to", number)
		if err != nil {
			return err
		}
		use.ShownTo = append(use.ShownTo, witness.ID)
	}
	return record(r, use)
}

func giveCard(r *pages.Request) error {
	recipient, err := wearer(r, "to")
	if err != nil {
		return err
	}
	sent, err := r.Send(decide.GivePower{Power: r.ParamSeq("id"), Gift: decide.Gift{To: recipient.ID}})
	if err != nil {
		return err
	}
	return r.Done(r.URL("entries", sent.Entry), "")
}

// evenIfUnhurt is the value of the field self when a player, who was asked, still wants to spend a use that heals nothing.
const evenIfUnhurt = "anyway"

func heal(r *pages.Request) error {
	patient := r.Login.ID
	if !r.Fields.Bool("self") {
		other, err := wearer(r, "badge")
		if err != nil {
			return err
		}
		patient = other.ID
	}
	sent, err := r.Send(decide.Heal{
		Character: patient, Power: r.ParamSeq("id"), Cause: r.Fields.Text("cause"), UnlessWasted: r.Fields.Text("self") != evenIfUnhurt,
	})
	if err != nil {
		return err
	}
	return r.Done(r.URL("entries", sent.Entry), "")
}
