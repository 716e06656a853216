package report

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections/view"
)

// Findings is all that reviewers found, arranged so that a finding on many entries is told once.
type Findings struct {
	Groups     []Group // the gravest first, and then the largest
	Changes    []Change
	Complaints []view.Finding
}

// A Group is the acts that owe their verdict to one finding. Each act that has a finding is in one group.
type Group struct {
	Lead  view.Finding // gives the acts their verdict; it is a reply if nobody has judged them
	Acts  []view.ReviewedAct
	Notes []Note // every finding on any of the acts, Lead too, in the order in which they were made
}

// A Note is a finding as it bears on one group.
type Note struct {
	view.Finding
	On        []events.Seq // the acts of the group that it is about
	Elsewhere bool         // its words are told in another group
}

// A Change is one change of mind, with all the acts that it is about.
type Change struct {
	view.ChangeOfMind
	Acts []events.Seq
}

// Outcome returns the verdict of g's acts, or "" if they have only replies.
func (g Group) Outcome() events.Outcome { return g.Acts[0].Outcome }

// Count returns how many of g's acts pass a test.
func (g Group) Count(pass func(view.ReviewedAct) bool) (n int) {
	for _, act := range g.Acts {
		n += oneIf(pass(act))
	}
	return n
}

// gravestFirst orders the verdicts. "" is for an act that has only replies.
var gravestFirst = []events.Outcome{events.Improper, events.Questioned, "", events.Endorsed}

// FindingsOf gathers what reviewers found.
func FindingsOf(v view.Viewer) (Findings, error) {
	acts, err := v.ReviewedActs(gravestFirst...)
	if err != nil {
		return Findings{}, err
	}
	groups := groupsOf(acts)
	addNotes(groups)
	return Findings{groups, changesOf(acts), v.Complaints()}, nil
}

func groupsOf(acts []view.ReviewedAct) (groups []Group) {
	led := map[events.Seq]int{} // the index of each lead's group
	for _, act := range acts {
		lead := leadOf(act)
		i, known := led[lead.ID]
		if !known {
			i, led[lead.ID], groups = len(groups), len(groups), append(groups, Group{Lead: lead})
		}
		groups[i].Acts = append(groups[i].Acts, act)
	}
	slices.SortStableFunc(groups, func(a, b Group) int {
		return cmp.Or(slices.Index(gravestFirst, a.Outcome())-slices.Index(gravestFirst, b.Outcome()), len(b.Acts)-len(a.Acts))
	})
	return groups
}

// leadOf returns the finding that gives an act its verdict. Of several, it is the first of those that are on the most entries.
func leadOf(act view.ReviewedAct) view.Finding {
	deciding := slices.DeleteFunc(slices.Clone(act.Findings), func(f view.Finding) bool {
		return act.Outcome != "" && (!*f.Counts || f.Outcome != act.Outcome)
	})
	return slices.MaxFunc(deciding, func(a, b view.Finding) int { return len(a.Targets) - len(b.Targets) })
}

// addNotes gives each group the findings on its acts. A finding's words go to the group that it leads, or else to the first that it bears on.
func addNotes(groups []Group) {
	home := map[events.Seq]int{} // by finding
	for i, g := range groups {
		home[g.Lead.ID] = i
	}
	for i := range groups {
		g, noted := &groups[i], map[events.Seq]int{}
		for _, act := range g.Acts {
			for _, f := range act.Findings {
				if _, has := home[f.ID]; !has {
					home[f.ID] = i
				}
				n, known := noted[f.ID]
				if !known {
					n, noted[f.ID], g.Notes = len(g.Notes), len(g.Notes), append(g.Notes, Note{Finding: f, Elsewhere: home[f.ID] != i})
				}
				if g.Notes[n].On = append(g.Notes[n].On, act.Entry.ID); !f.Superseded() {
					g.Notes[n].Finding = f // it is superseded only if it is so for every act
				}
			}
		}
		slices.SortStableFunc(g.Notes, func(a, b Note) int { return cmp.Compare(a.MadeAt, b.MadeAt) })
	}
}

func changesOf(acts []view.ReviewedAct) (changes []Change) {
	index := map[[2]events.Seq]int{}
	for _, act := range acts {
		for _, change := range act.Changes {
			key := [2]events.Seq{change.From.ID, change.To.ID}
			i, known := index[key]
			if !known {
				i, index[key], changes = len(changes), len(changes), append(changes, Change{ChangeOfMind: change})
			}
			changes[i].Acts = append(changes[i].Acts, act.Entry.ID)
		}
	}
	return changes
}
