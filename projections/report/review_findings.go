package report

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
)

// Outcomes counts verdicts. An act and the appeals against it have one verdict: the gravest of each reviewer's latest finding on any of them.
type Outcomes struct {
	Endorsed   int `json:"endorsed"`
	Questioned int `json:"questioned"`
	Improper   int `json:"improper"`
}

func (o *Outcomes) add(outcome events.Outcome) {
	o.Endorsed += oneIf(outcome == events.Endorsed)
	o.Questioned += oneIf(outcome == events.Questioned)
	o.Improper += oneIf(outcome == events.Improper)
}

// Total returns how many verdicts there are.
func (o Outcomes) Total() int { return o.Endorsed + o.Questioned + o.Improper }

// A Reviewer is someone who has judged acts or disputes. Their outcomes have one for each act that they judged.
type Reviewer struct {
	ID   string `json:"id" doc:"For the filter by of the findings: a staff id, or the name in a findings file."`
	Name string `json:"name"`
	Outcomes
	FromFile int          `json:"from_file" doc:"How many of those came in a findings file, where the name is only what someone typed."`
	Logins   []LoginGiven `json:"logins" nullable:"false" doc:"The making of the login under which they judged, and each replacement of it."`

	Findings Outcomes `json:"-"` // the findings that give those verdicts; one may be on many acts

	login string // its id, or "" if all their findings came in files
}

// LoginGiven says who made or replaced the login of a member of staff, and when.
type LoginGiven struct {
	By view.Author `json:"by"`
	At events.Time `json:"at"`
}

// ReviewersOf returns only the review's list of reviewers.
func ReviewersOf(v view.Viewer) ([]Reviewer, error) {
	l, err := v.Ledger()
	if err != nil {
		return nil, err
	}
	return reviewers(l), nil
}

// reviewers returns everyone who has a finding that counts, in the order in which they made their first such finding.
// Two logins are two reviewers, even if they have one name.
func reviewers(l view.Ledger) []Reviewer {
	var counting []*projections.Entry
	for _, f := range l.Findings(view.FindingFilter{Counting: true}, view.Paging{Limit: view.NoLimit}).Items {
		counting = append(counting, l.Fold.Entry(f.ID))
	}
	slices.SortFunc(counting, projections.ByWhenMade)
	all, logins := []Reviewer{}, staffLogins(l)
	for _, e := range counting {
		d, name, login := e.Finding(), l.Reading.Reviewer(e), e.By.ID
		if d.Reviewer != "" {
			login = ""
		}
		i := slices.IndexFunc(all, func(r Reviewer) bool {
			return projections.SameName(r.Name, name) && (login == "" || r.login == "" || r.login == login)
		})
		if i < 0 {
			i, all = len(all), append(all, Reviewer{ID: cmp.Or(login, name), Name: name})
		}
		r := &all[i]
		r.Findings.add(d.Outcome)
		for range l.ActsJudgedBy(e) {
			r.add(d.Outcome)
			r.FromFile += oneIf(login == "")
		}
		r.login = cmp.Or(r.login, login)
		r.Logins = append([]LoginGiven{}, logins[r.login]...)
	}
	return all
}

// staffLogins returns who made and replaced each member of staff's login, by the member's id.
func staffLogins(l view.Ledger) map[string][]LoginGiven {
	logins := map[string][]LoginGiven{}
	for _, e := range l.Known() {
		var staff string
		switch d := e.Data.(type) {
		case *events.StaffAdded:
			staff = d.Staff
		case *events.LoginIssued:
			staff = d.Staff
		}
		if staff != "" {
			logins[staff] = append(logins[staff], LoginGiven{l.AuthorOf(e.By), e.RecordedAt})
		}
	}
	return logins
}
