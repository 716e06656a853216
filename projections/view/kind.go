package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
)

// tabulate fills these from the table in kinds.go. The lists keep the table's order.
var (
	styles = map[Kind]style{}
	rows   = map[events.Type]row{}
	kinds  []Kind
	groups []*Group
)

// A row says how the entries that start with one type of event are shown.
type row struct {
	data    events.Data // a nil pointer of the event's type
	kind    Kind
	show    func(Viewer, *projections.Entry, *Entry) // fills in all but the kind and any ruling
	actions actionsFunc                              // nil only if the event's projections.Kind has NoAct
	// inHistory says that the entry is in its parties' histories, even though it is a notice.
	inHistory bool
}

func tabulate(table ...style) {
	for _, s := range table {
		styles[s.kind], kinds = s, append(kinds, s.kind)
		if s.group.Kinds = append(s.group.Kinds, s.kind); !slices.Contains(groups, s.group) {
			groups = append(groups, s.group)
		}
		for _, r := range s.rows {
			r.kind = s.kind
			rows[r.data.Type()] = r
		}
	}
}

func rowOf(e *projections.Entry) row {
	if e.Kind().Result == projections.ContestResult && !e.IsContest() {
		return forgedRow[*events.ContestOpened]() // a forged contest, whose sides are not characters of the game
	}
	return rows[e.Data.Type()]
}

func kindOf(e *projections.Entry) Kind { return rowOf(e).kind }

// entryRow returns the row for the entries whose first event is a D.
func entryRow[D events.Data](show func(Viewer, *projections.Entry, D, *Entry), act actionsFunc) row {
	var data D
	return row{data: data, actions: act, show: func(v Viewer, e *projections.Entry, out *Entry) { show(v, e, e.Data.(D), out) }}
}

// noticeFacts is what the sentence of a notice is made from.
type noticeFacts struct {
	Viewer
	seq     events.Seq
	by      text.Text
	parties []text.Text // the parties that the caller may know of
}

func (n noticeFacts) who() text.Text { return text.Join(", ", n.parties...) }

func (n noticeFacts) member(id string) text.Text {
	return n.author(events.Author{Role: events.GM, ID: id}).Called()
}

// noticeRow returns the row for entries that have only a sentence.
func noticeRow[D events.Data](act actionsFunc, tell func(noticeFacts, D) text.Text) row {
	r := entryRow(func(v Viewer, e *projections.Entry, d D, out *Entry) {
		v.showSingle(e, out)
		out.Text = tell(noticeFacts{v, e.ID, out.By.Called(), v.names(v.parties(e))}, d)
	}, act)
	r.kind = KindNotice
	return r
}

func inHistory(r row) row {
	r.inHistory = true
	return r
}

func forgedRow[D events.Data]() row {
	return noticeRow(clerical(ActSetup), func(n noticeFacts, d D) text.Text { return text.Stray(n.by, d.Type()) })
}

// Kinds returns every kind of entry.
func Kinds() []Kind { return slices.Clone(kinds) }

// PlayKinds returns every kind of entry but the notices, which are the GMs' housekeeping.
func PlayKinds() []Kind {
	return slices.DeleteFunc(Kinds(), func(k Kind) bool { return k == KindNotice })
}

// Icon returns the name of the picture that stands for k.
func (k Kind) Icon() string { return styles[k].icon }

// Tone returns "good", "bad", "warn" or "info" for a kind that is coloured, or "".
func (k Kind) Tone() string { return styles[k].tone }

// A Group is some kinds of entry that a list offers as one choice.
type Group struct {
	Key, Label string
	Kinds      []Kind
	in         func(projections.Ruleset) bool // nil if every rule set has them
}

// Groups returns the groups that a game of some rule set can have entries in.
func Groups(ruleset projections.Ruleset) (offered []Group) {
	for _, g := range groups {
		if g.in == nil || g.in(ruleset) {
			offered = append(offered, *g)
		}
	}
	return offered
}
