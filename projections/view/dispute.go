package view

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/rules/flip"
)

// A DisputeState says whether a ruling has answered a dispute.
type DisputeState string

// The states.
const (
	DisputeOpen  DisputeState = "open"
	DisputeRuled DisputeState = "ruled"
)

// A Dispute is a question for the GMs. A party that was hidden behind a label
// in the disputed contest is hidden behind it here too.
type Dispute struct {
	Header
	State     DisputeState  `json:"state" enum:"open,ruled"`
	Character string        `json:"character,omitzero" doc:"Who raised it."`
	As        string        `json:"as,omitzero"`
	Against   string        `json:"against,omitzero"`
	AgainstAs string        `json:"against_as,omitzero"`
	Question  string        `json:"question"`
	Target    events.Seq    `json:"target,omitzero"`
	Coin      *flip.Face    `json:"coin" doc:"H: the one who raised it has their way for now. T: the other side does."`
	Source    events.Source `json:"source,omitzero" enum:"table" doc:"Only if the coin was a real one, as a GM typed it in."`
	Ruling    *events.Seq   `json:"ruling" doc:"The ruling that closed it."`
	RuledAt   events.Time   `json:"ruled_at,omitzero"`
	Findings  []events.Seq  `json:"findings" nullable:"false"`
	Appeal
	ActStands *bool `json:"act_stands,omitzero" doc:"Of an appeal that has been heard: no ruling has undone or replaced the act."`
}

// Settled reports whether a ruling has answered d, or d is an appeal that has been heard.
func (d Dispute) Settled() bool { return d.State == DisputeRuled || orZero(d.Heard) }

// Settled is [Dispute.Settled] for a dispute in the fold.
func (v Viewer) Settled(dispute *projections.Entry) bool {
	return v.r.Answer(dispute) != nil || len(v.r.Findings(dispute)) > 0 && orZero(v.appeal(dispute).Heard)
}

// A DisputeFilter chooses disputes. Its zero value takes all.
type DisputeFilter struct {
	Character string
	State     DisputeState

	Raised     *bool  // Character raised the dispute, and is not the one that it is against
	Waiting    bool   // the dispute is not settled, or is an appeal that nobody has heard
	Answered   bool   // a ruling has named the dispute, even if that ruling was revoked
	AnsweredBy string // the first such ruling's author

	// Setting any of these fields chooses only appeals.
	Appeals       bool
	Heard         *bool
	AppealOf      string
	RuledByAuthor *bool
}

func (v Viewer) isAppealFor(f DisputeFilter, e *projections.Entry) bool {
	if !f.Appeals && f.Heard == nil && f.AppealOf == "" && f.RuledByAuthor == nil {
		return true
	}
	a := v.appeal(e)
	return a.IsAppeal() && allows(f.Heard, *a.Heard) && allows(f.RuledByAuthor, a.RuledByAuthor) && (f.AppealOf == "" || f.AppealOf == orZero(a.AppealOf).ID)
}

func (v Viewer) isDisputeFor(f DisputeFilter, e *projections.Entry) bool {
	open, rulings := v.r.Answer(e) == nil, v.r.Rulings(e)
	switch {
	case f.State != "" && open != (f.State == DisputeOpen), f.Waiting && v.Settled(e) && !v.appeal(e).Unheard():
		return false
	case (f.Answered || f.AnsweredBy != "") && len(rulings) == 0, f.AnsweredBy != "" && rulings[0].By.ID != f.AnsweredBy:
		return false
	}
	return allows(f.Raised, e.Data.(*events.DisputeRaised).Character == f.Character) && v.isAppealFor(f, e)
}

// Disputes returns the disputes that the caller may see, by id.
func (v Viewer) Disputes(f DisputeFilter, p Paging) (Page[Dispute], error) {
	_, involves, err := v.entriesAbout(f.Character)
	keep := func(e *projections.Entry) bool { return involves(e) && v.isDisputeFor(f, e) }
	return pageOf(v.game.Disputes(), p, entryID, keep, v.dispute), err
}

// WaitingDisputes returns the disputes that wait for a GM, by id. The ids are those of all that the caller did not raise.
func (v Viewer) WaitingDisputes(limit int) (first Sample[Dispute], byOthers []events.Seq) {
	keep := func(e *projections.Entry) bool {
		waits := v.visible(e) && v.isDisputeFor(DisputeFilter{Waiting: true}, e)
		if waits && (e.By.Role == events.Player || e.By.ID != v.caller.ID) {
			byOthers = append(byOthers, e.ID)
		}
		return waits
	}
	first = sampleOf(slices.All(v.r.DisputesThatMayWait()), limit, keep, v.dispute)
	return first, byOthers
}

// Dispute returns one dispute.
func (v Viewer) Dispute(id events.Seq) (Dispute, error) {
	e, err := v.find(id, "There is no dispute {id}.", (*projections.Entry).IsDispute)
	if err != nil {
		return Dispute{}, err
	}
	return v.dispute(e), nil
}

// disputeParties returns a dispute with only its parties filled in.
func (v Viewer) disputeParties(e *projections.Entry) (out Dispute) {
	d := e.Data.(*events.DisputeRaised)
	for _, c := range e.Parties {
		id, as := &out.Against, &out.AgainstAs
		if c.ID == d.Character {
			id, as = &out.Character, &out.As
		}
		if *as = v.gate.Alias(e, c); *as == "" {
			*id = c.ID
		}
	}
	return out
}

func (v Viewer) raiserOf(d Dispute) text.Text { return cmp.Or(text.Label(d.As), v.name(d.Character)) }

func (v Viewer) dispute(e *projections.Entry) Dispute {
	d, out := e.Data.(*events.DisputeRaised), v.disputeParties(e)
	out.Header, out.State, out.Question, out.Target = v.header(e), DisputeOpen, d.Question, d.Target
	out.Findings, out.Appeal = v.reviews(e).Findings, v.appeal(e)
	if act := v.gate.Entry(d.Target); act != nil && orZero(out.Heard) {
		out.ActStands = new(v.stands(act))
	}
	if e.Coin != "" {
		out.Coin = new(e.Coin)
	}
	if e.HasRealCoin() {
		out.Source = events.FromTable
	}
	var answer *text.Ruling
	if ruling := v.r.Answer(e); ruling != nil {
		out.State, out.Ruling, out.RuledAt = DisputeRuled, &ruling.ID, ruling.RecordedAt
		answer = v.rulingWords(ruling, 0, events.Effect{})
	}
	out.Text = text.Dispute{
		Raiser: v.raiserOf(out), Against: cmp.Or(text.Label(out.AgainstAs), v.name(out.Against)),
		Target: out.Target, About: v.Title(out.Target), Question: out.Question, Coin: e.Coin, RealCoin: e.HasRealCoin(), Answer: answer, ActStands: out.ActStands,
	}.Story()
	return out
}

func (v Viewer) showDispute(e *projections.Entry, _ *events.DisputeRaised, out *Entry) {
	out.Dispute = new(v.dispute(e))
	out.Header = out.Dispute.Header
}

// A DisputeCount is how often a character has been in dispute.
type DisputeCount struct {
	Character string `json:"character"`
	Name      string `json:"name"`
	Raised    int    `json:"raised"`
	Against   int    `json:"against"`
	Open      int    `json:"open" doc:"Of those that it raised."`
}

// DisputeCounts returns a count for each character that has been in a dispute, starting with the
// character that raised the most. A recast starts a character's count again from zero.
func (v Viewer) DisputeCounts() ([]DisputeCount, error) {
	if err := v.needStaff(); err != nil {
		return nil, err
	}
	counts, index := []DisputeCount{}, map[*projections.Character]int{}
	for _, e := range v.game.Disputes() {
		if !v.visible(e) {
			break
		}
		for party, c := range e.Parties {
			if v.r.RecastSince(c, e.ID) {
				continue
			}
			if _, ok := index[c]; !ok {
				index[c] = len(counts)
				counts = append(counts, DisputeCount{Character: c.ID, Name: v.nameOf(c.ID)})
			}
			count := &counts[index[c]]
			if party > 0 {
				count.Against++
			} else if count.Raised++; !v.Settled(e) {
				count.Open++
			}
		}
	}
	slices.SortStableFunc(counts, func(a, b DisputeCount) int { return cmp.Compare(b.Raised, a.Raised) })
	return counts, nil
}
