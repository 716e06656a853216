package player

import (
	"slices"
	"strconv"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

var (
	cardsPage = pages.NewPage[view.Sheet](kit, "cards")
	cardPage  = pages.NewPage[card](kit, "card")
)

func gatherCards(r *pages.Request, v view.Viewer) (view.Sheet, error) { return v.Sheet(r.Login.ID) }

type card struct {
	view.Power
	Patient, Recipient lookup
}

func gatherCard(r *pages.Request, v view.Viewer) (card, error) {
	self, err := v.Sheet(r.Login.ID)
	if err != nil {
		return card{}, err
	}
	if self.Health != nil {
		if i := slices.IndexFunc(self.Powers, func(p view.Power) bool { return p.ID == r.ParamSeq("id") }); i >= 0 {
			recipient, _ := v.SheetByBadge(r.Fields.Int("to")) // half a number is no fault
			return card{self.Powers[i], lookUp(r, v), lookup{r.Fields.Text("to"), recipient}}, nil
		}
	}
	return card{}, problem.NotFound("You do not hold that card. It may have been given away, or taken back by a GM.")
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

func heal(r *pages.Request) error {
	patient := r.Login.ID
	if !r.Fields.Bool("self") {
		other, err := wearer(r, "badge")
		if err != nil {
			return err
		}
		patient = other.ID
	}
	sent, err := r.Send(decide.Heal{Character: patient, Power: r.ParamSeq("id"), Cause: r.Fields.Text("cause")})
	if err != nil {
		return err
	}
	return r.Done(r.URL("entries", sent.Entry), "")
}
