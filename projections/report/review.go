package report

import (
	"cmp"
	"maps"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/concern"
	"larpledger/projections/view"
)

// A Review sums up the wide override log. It gives figures, not verdicts.
type Review struct {
	Concerns []concern.Concern `json:"concerns" nullable:"false" doc:"The patterns that chance explains poorly, the most serious first."`
	Pairs    int               `json:"pairs" doc:"How many pairs of a GM and a character had enough between them to be examined."`

	Staff        []StaffReview       `json:"staff" nullable:"false"`
	Disputes     []view.DisputeCount `json:"disputes" nullable:"false"`
	OpenDisputes int                 `json:"open_disputes"`
	Waits        Waits               `json:"waits" doc:"Of all disputes that were ruled on."`
	Progress
	Reviewers []Reviewer `json:"reviewers" nullable:"false"`
}

// Progress is how far some acts have been reviewed.
type Progress struct {
	Discretionary int `json:"discretionary" doc:"Acts in which a GM chose the outcome, or spoke for a player."`
	Clerical      int `json:"clerical" doc:"The other acts of the wide log."`
	Unreviewed    int `json:"unreviewed" doc:"Discretionary acts that nobody else has judged, and that need a review."`
	Confirmed     int `json:"confirmed" doc:"Discretionary acts that nobody has judged, but that everyone whom they cost has confirmed."`
	Outcomes
	OfDiscretionary Outcomes `json:"of_discretionary" doc:"The verdicts on discretionary acts alone. With unreviewed and confirmed, they add up to discretionary. The other verdicts are on clerical work, and in the whole review also on setting up and on disputes."`
	Appeals         int      `json:"appeals"`
	UnheardAppeals  int      `json:"unheard_appeals"`
	OwnAppeals      int      `json:"appeals_ruled_by_author" doc:"Appeals that an author of the act ruled on."`
}

// Reviewed returns how many discretionary acts someone else has judged.
func (p Progress) Reviewed() int { return p.Discretionary - p.Unreviewed - p.Confirmed }

// A StaffReview is what one GM did. An act counts for each of its authors.
type StaffReview struct {
	By         view.Author `json:"by"`
	Acts       []ActCount  `json:"acts" nullable:"false"`
	Undone     int         `json:"undone" doc:"Their rulings that were later revoked or superseded."`
	Characters []Tilt      `json:"characters" nullable:"false"`
	Waits      Waits       `json:"waits" doc:"Of the disputes that they were the first to rule on."`
	Progress
}

// An ActCount is how often a GM did one kind of thing.
type ActCount struct {
	Kind          view.Act `json:"kind"`
	Count         int      `json:"count"`
	Discretionary int      `json:"discretionary" doc:"How many of those acts were."`
}

// Clerical returns how many of the acts were not discretionary.
func (a ActCount) Clerical() int { return a.Count - a.Discretionary }

// A Tilt counts a GM's discretionary acts that left a character better off, and worse.
type Tilt struct {
	Character string `json:"character"`
	Name      string `json:"name"`
	Helped    int    `json:"helped"`
	Harmed    int    `json:"harmed"`

	HelpedOnSlips int `json:"helped_on_slips" doc:"What numbered slips say is counted apart, since their typist may only have copied it."`
	HarmedOnSlips int `json:"harmed_on_slips"`
}

// Waits is how long disputes waited for their first ruling.
type Waits struct {
	Disputes int             `json:"disputes"`
	Median   events.Duration `json:"median"`
	Longest  events.Duration `json:"longest"`
}

// A tally is a Review being added up.
type tally struct {
	view.Ledger
	review Review
	staff  map[string]*staffTally // by id
	waits  []events.Duration
}

type staffTally struct {
	StaffReview
	acts       map[view.Act]ActCount
	characters map[string]Tilt
	waits      []events.Duration
}

// ReviewOf sums up what each GM did, and what reviewers found.
func ReviewOf(v view.Viewer) (Review, error) {
	l, denied := v.Ledger()
	counts, err := v.DisputeCounts()
	if err = cmp.Or(denied, err); err != nil {
		return Review{}, err
	}
	t := tally{Ledger: l, review: Review{Staff: []StaffReview{}, Disputes: counts, Reviewers: reviewers(l)}, staff: map[string]*staffTally{}}
	for _, m := range l.Fold.Staff() {
		if m.Role == events.GM {
			t.tallyFor(events.Author{Role: m.Role, ID: m.Staff})
		}
	}
	for _, e := range l.Known() {
		if conduct := l.ConductIn(e); conduct.Logged() {
			if act := l.ActIn(e); act.Logged() {
				t.addAct(e, act)
			}
			if conduct.Discretionary {
				t.addTilts(e)
			}
		} else if !l.AppealIn(e).IsAppeal() { // an appeal's verdict is its act's
			t.review.add(l.ReviewsOf(e).Outcome)
		}
		if e.IsDispute() {
			t.addDispute(e)
		}
	}
	found := concern.Find(l)
	t.review.Concerns, t.review.Pairs, t.review.Waits = found.Concerns, found.Pairs, summarise(t.waits)
	for _, id := range slices.Sorted(maps.Keys(t.staff)) {
		t.review.Staff = append(t.review.Staff, t.staff[id].finish())
	}
	return t.review, nil
}

func (t *tally) tallyFor(by events.Author) *staffTally {
	if t.staff[by.ID] == nil {
		t.staff[by.ID] = &staffTally{StaffReview: StaffReview{By: t.AuthorOf(by)}, acts: map[view.Act]ActCount{}, characters: map[string]Tilt{}}
	}
	return t.staff[by.ID]
}

func (t *tally) addAct(e *projections.Entry, conduct view.Conduct) {
	reviews := t.ReviewsOf(e)
	if t.AppealIn(e).IsAppeal() { // one that a GM typed in: its verdict is counted with the act that it is against
		reviews.Outcome = ""
	}
	t.review.addAct(conduct, reviews)
	for _, author := range conduct.Authors {
		s := t.tallyFor(author)
		s.addAct(conduct, reviews)
		for _, kind := range conduct.Kinds {
			s.acts[kind] = ActCount{kind, s.acts[kind].Count + 1, s.acts[kind].Discretionary + oneIf(conduct.Discretionary)}
		}
		s.Undone += oneIf(e.Ruling() != nil && !t.Stands(e))
	}
}

func (t *tally) addTilts(e *projections.Entry) {
	for _, tilted := range t.TiltsIn(e) {
		counts, id := t.tallyFor(tilted.By).characters, tilted.Character.ID
		count := counts[id]
		count.Character, count.Name = id, t.NameOf(id)
		helped, harmed := &count.Helped, &count.Harmed
		if e.Slip() != 0 {
			helped, harmed = &count.HelpedOnSlips, &count.HarmedOnSlips
		}
		*helped += oneIf(tilted.Tilt == view.Helped)
		*harmed += oneIf(tilted.Tilt == view.Harmed)
		counts[id] = count
	}
}

func (t *tally) addDispute(e *projections.Entry) {
	t.review.OpenDisputes += oneIf(!t.Settled(e))
	if answers := t.Reading.Rulings(e); len(answers) > 0 {
		wait, first := events.Duration(answers[0].RecordedAt-e.RecordedAt), t.tallyFor(answers[0].By)
		t.waits, first.waits = append(t.waits, wait), append(first.waits, wait)
	}
	if appeal := t.AppealIn(e); appeal.IsAppeal() {
		t.review.addAppeal(appeal)
		t.tallyFor(events.Author{Role: appeal.AppealOf.Role, ID: appeal.AppealOf.ID}).addAppeal(appeal)
	}
}

func (p *Progress) addAct(conduct view.Conduct, reviews view.Reviews) {
	p.Discretionary += oneIf(conduct.Discretionary)
	p.Clerical += oneIf(!conduct.Discretionary)
	p.Unreviewed += oneIf(conduct.Discretionary && reviews.NeedsReview())
	p.Confirmed += oneIf(conduct.Discretionary && !reviews.Reviewed && reviews.Confirmed)
	if p.add(reviews.Outcome); conduct.Discretionary {
		p.OfDiscretionary.add(reviews.Outcome)
	}
}

func (p *Progress) addAppeal(appeal view.Appeal) {
	p.Appeals++
	p.UnheardAppeals += oneIf(appeal.Unheard())
	p.OwnAppeals += oneIf(appeal.RuledByAuthor)
}

func oneIf(applies bool) int {
	if applies {
		return 1
	}
	return 0
}

func (s *staffTally) finish() StaffReview {
	s.Acts, s.Waits = []ActCount{}, summarise(s.waits)
	for _, act := range view.Acts {
		if count, did := s.acts[act]; did {
			s.Acts = append(s.Acts, count)
		}
	}
	s.Characters = slices.AppendSeq([]Tilt{}, maps.Values(s.characters))
	slices.SortFunc(s.Characters, func(a, b Tilt) int {
		return cmp.Or(cmp.Compare(b.Helped+b.Harmed, a.Helped+a.Harmed), cmp.Compare(a.Character, b.Character))
	})
	return s.StaffReview
}

func summarise(waits []events.Duration) Waits {
	n := len(waits)
	if n == 0 {
		return Waits{}
	}
	slices.Sort(waits)
	return Waits{n, (waits[(n-1)/2] + waits[n/2]) / 2, waits[n-1]}
}
