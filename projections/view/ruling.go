package view

import (
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
)

// A Ruling is a line of the override log. That is a ruling or, in the wide log, any act.
type Ruling struct {
	Header
	Kind       Act        `json:"kind"`
	Reason     string     `json:"reason"`
	Note       string     `json:"note,omitzero" doc:"For staff."`
	Target     events.Seq `json:"target,omitzero"`
	Supersedes events.Seq `json:"supersedes,omitzero"`
	Dispute    events.Seq `json:"dispute,omitzero"`
	events.Effect
	KnockOn

	Characters   []string   `json:"characters" nullable:"false" doc:"Whom it concerns, unless that is everyone."`
	Stands       bool       `json:"stands"`
	RevokedBy    events.Seq `json:"revoked_by,omitzero"`
	SupersededBy events.Seq `json:"superseded_by,omitzero"`

	Kinds         []Act    `json:"kinds" nullable:"false" doc:"Every kind of act that it is; kind is the first."`
	Authors       []Author `json:"authors" nullable:"false" doc:"All staff who sent a step. by sent the first discretionary one, or else the first."`
	Discretionary bool     `json:"discretionary" doc:"A GM chose the outcome, or spoke for a player."`
	Helped        []string `json:"helped,omitzero" doc:"In the wide log: whom a discretionary act left better off."`
	Harmed        []string `json:"harmed,omitzero"`
	Reviews
	DealtWith bool     `json:"dealt_with,omitzero" doc:"For staff: it was found improper, and has since been marked as dealt with."`
	WayBack   *WayBack `json:"-"` // of a card's move that can be undone

	Entries  []events.Seq `json:"entries,omitempty" nullable:"false" doc:"In the wide log: all the entries that this line stands for, if it is a round, several days, or a ruling on either."`
	Together []Ruling     `json:"together,omitzero" doc:"In the answer to a ruling on several entries at once: each of the rulings."`
}

// Ruling returns one line of the override log. For staff, that is any act.
func (v Viewer) Ruling(id events.Seq) (Ruling, error) {
	e, err := v.find(id, "There is no ruling {id}.", func(e *projections.Entry) bool {
		conduct := v.conduct(e)
		return e.Ruling() != nil || conduct.Is(ActWinner) || v.gate.Staff() && len(conduct.Kinds) > 0
	})
	if err != nil {
		return Ruling{}, err
	}
	return v.logLine(e), nil
}

func (v Viewer) ruling(e *projections.Entry) Ruling {
	d := e.Ruling()
	out := Ruling{
		Header: v.header(e), Reason: d.Reason,
		KnockOn: v.knockOn(e, e.KnockOn), Characters: v.parties(e),
		Stands: v.stands(e), RevokedBy: v.revokedBy(e), SupersededBy: v.supersededBy(e),
	}
	if v.gate.Staff() {
		out.Note = d.Note
	}
	if v.gate.Entry(d.Dispute) != nil {
		out.Dispute = d.Dispute
	}
	if v.gate.SeesEffect(e) {
		out.Target, out.Supersedes, out.Effect = d.Target, d.Supersedes, d.Effect
		if len(d.To) > 0 {
			out.To = v.knownParties(e, d.To)
		}
	}
	v.showConduct(e, &out)
	words := v.rulingWords(e, out.Target, out.Effect)
	words.Dispute = out.Dispute
	if !isStrike(e) && !isStrike(v.game.Entry(out.Target)) { // a title could show struck words, in the preview of undoing the strike
		words.About = v.Title(out.Target)
	}
	out.Text = words.Story()
	return out
}

func isStrike(e *projections.Entry) bool {
	return e != nil && e.Ruling() != nil && e.Ruling().Kind == events.Strike
}

func showRuling[D events.Data](v Viewer, e *projections.Entry, _ D, out *Entry) {
	out.Ruling = new(v.ruling(e))
	out.Header = out.Ruling.Header
}

// asRuled tells what a ruling makes of an entry that the caller sees.
func (v Viewer) asRuled(ruling *projections.Entry) text.Text {
	return v.rulingWords(ruling, ruling.Ruling().Target, ruling.Ruling().Effect).AsRuled()
}

// rulingWords returns what a ruling's sentences are made from. target and effect
// are as much of the ruling's own as the caller may see.
func (v Viewer) rulingWords(e *projections.Entry, target events.Seq, effect events.Effect) *text.Ruling {
	d := e.Ruling()
	words := &text.Ruling{
		ID: e.ID, Target: target, By: v.author(e.By).Called(), Kind: d.Kind, Reason: d.Reason,
		Effect: effect, House: v.House(), Character: v.name(effect.Character), To: v.names(effect.To), Recast: v.game.Now().InRecast(e.ID),
	}
	if contest := v.game.Entry(target); d.Kind == events.Override && contest != nil && contest.IsContest() {
		v.r = v.game.Now().Before(e.ID + 1)
		if c := new(v.contest(contest)).Words(); c.Effective != nil {
			words.Wins, words.Hit = c.wins(c.Effective.Winner), c.hit(c.Effective)
		}
	}
	return words
}

func (v Viewer) parties(e *projections.Entry) []string {
	ids := []string{}
	for _, c := range e.Parties {
		if v.gate.Owns(c) || v.gate.Names(e, c) {
			ids = append(ids, c.ID)
		}
	}
	return ids
}
