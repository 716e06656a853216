package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules/sop"
)

// A Header is what every kind of entry has.
type Header struct {
	ID         events.Seq  `json:"id"`
	Text       text.Text   `json:"text" doc:"What happened, as played, in plain sentences."`
	When       text.Text   `json:"when" doc:"occurred_at for people, in the game's time zone."`
	OccurredAt events.Time `json:"occurred_at"`
	RecordedAt events.Time `json:"recorded_at"`
	By         *Author     `json:"by,omitzero"`
	Backdated  bool        `json:"backdated"`
	Slip       int         `json:"slip,omitzero"`
	// A history leaves Unconfirmed out: it says what happened, and not who has vouched for that.
	Unconfirmed []string `json:"unconfirmed,omitzero" doc:"The characters whose part someone else sent, and who have not confirmed it. A player learns only of their own."`
	Stamp
}

// An Entry is one thing that happened, with the fields of its kind.
type Entry struct {
	Header
	Kind Kind `json:"kind"`

	Character string          `json:"character,omitzero"`
	Amount    *int            `json:"amount,omitzero" doc:"As played."`
	Regained  *int            `json:"regained,omitzero" doc:"Of healing, for the patient and staff: how much of the amount there was damage to heal."`
	Cause     string          `json:"cause,omitzero"`
	Care      sop.Care        `json:"care,omitzero"`
	Power     *Power          `json:"power,omitzero"`
	Healer    string          `json:"healer,omitzero"`
	To        string          `json:"to,omitzero" doc:"Whom a power card went to."`
	ShownTo   []string        `json:"shown_to,omitzero"`
	Scheduled *bool           `json:"scheduled,omitzero" doc:"Of a tick: it fell due, and was not called by hand."`
	Healed    []events.Healed `json:"healed,omitzero" doc:"Of a tick, as known when it was recorded."`

	Contest  *Contest  `json:"contest,omitzero"`
	Dispute  *Dispute  `json:"dispute,omitzero"`
	Ruling   *Ruling   `json:"ruling,omitzero"`
	Finding  *Finding  `json:"finding,omitzero"`
	Call     *Call     `json:"call,omitzero"`
	Obstacle *Obstacle `json:"obstacle,omitzero"`

	Condition *Condition `json:"condition,omitzero" doc:"The condition that it sets or ends, or that the damage is a dose of."`
	Briefing  string     `json:"briefing,omitzero" doc:"The briefing that it wrote, for staff. Lists leave it out."`

	InForce events.Seq `json:"in_force,omitzero" doc:"The ruling in force on it."`
	Void    bool       `json:"void"`
	AsRuled text.Text  `json:"as_ruled,omitzero" doc:"What that ruling makes of it, and what corrections have made of a tick."`
	KnockOn *KnockOn   `json:"knock_on,omitzero" doc:"Of a back-dated entry."`
}

// An EntryFilter chooses entries. Its zero value takes all.
type EntryFilter struct {
	Character string
	Kinds     []Kind
	Contests  ContestFilter // if it is not zero, only contests are taken
	From, To  events.Time   // when the entry occurred, both included
	Slip      int
	Seq       events.Seq // of any of the entry's events
	Since     events.Seq // the entry has had a step after this seq
	Except    []events.Seq
	Words     string // that the entry must all have, among those that the caller may read
}

// Entries returns the entries that the caller may see, by id.
func (v Viewer) Entries(f EntryFilter, p Paging) (Page[Entry], error) {
	entries, keep, err := v.entriesFor(f)
	return pageOf(entries, p, entryID, keep, v.entry), err
}

// entriesFor returns the entries to look through for a filter, and the test that each must pass.
func (v Viewer) entriesFor(f EntryFilter) ([]*projections.Entry, func(*projections.Entry) bool, error) {
	entries, involves, err := v.entriesAbout(f.Character)
	if f.Contests != (ContestFilter{}) {
		f.Contests.Character = f.Character
		entries, involves, err = v.contestsFor(f.Contests)
	}
	_, holder := v.game.Event(f.Seq)
	words := searchFor(f.Words)
	keep := func(e *projections.Entry) bool {
		at := v.occurredAt(e)
		return involves(e) && e.ID <= v.head().Seq && (len(f.Kinds) == 0 || slices.Contains(f.Kinds, kindOf(e))) &&
			at >= f.From && (f.To == 0 || at <= f.To) && (f.Slip == 0 || f.Slip == e.Slip()) && (f.Seq == 0 || e == holder) &&
			(f.Since == 0 || v.lastStep(e) > f.Since) && !slices.Contains(f.Except, e.ID) && (len(words) == 0 || words.finds(v.entry(e), v.foldedBriefing(e), v.Language))
	}
	return entries, keep, err
}

// occurredAt returns the time that e is shown with. For a resolved contest, that is the time of its result.
func (v Viewer) occurredAt(e *projections.Entry) events.Time {
	if at, seq := e.Placed(); v.r.Knows(seq) {
		return at
	}
	return e.OccurredAt
}

// lastStep returns the seq whose receipt e is shown with. Only contests and calls have later steps.
func (v Viewer) lastStep(e *projections.Entry) events.Seq {
	switch {
	case e.IsContest():
		if c := v.r.Contest(e); c.Stage == projections.Resolved {
			_, seq := e.Placed()
			return seq
		} else if n := len(c.Replies); n > 0 {
			return c.Replies[n-1].Seq
		}
	case e.IsCall():
		c := v.r.Call(e)
		return max(e.ID, orZero(c.Claim()).Seq, orZero(c.Clearing).Seq)
	}
	return e.ID
}

// Entry returns one entry, of any kind.
func (v Viewer) Entry(id events.Seq) (Entry, error) {
	e, err := v.find(id, noEntry, nil)
	if err != nil {
		return Entry{}, err
	}
	return v.entryAlone(e), nil
}

// Slip returns the entry that was typed in from a paper slip.
func (v Viewer) Slip(number int) (Entry, error) {
	if e := v.game.Slip(number); v.visible(e) {
		return v.entry(e), nil
	}
	return Entry{}, problem.NotFound("There is no fight slip %d.", number)
}

// EntryWith returns the entry that has the event at seq.
func (v Viewer) EntryWith(seq events.Seq) (Entry, error) {
	if _, e := v.game.Event(seq); v.visible(e) && seq <= v.head().Seq {
		return v.entry(e), nil
	}
	return Entry{}, problem.NotFound("There is no entry or line %d in the ledger.", seq)
}

// Ticks returns the ticks in the order of the timeline.
func (v Viewer) Ticks(p Paging) (Page[Entry], error) {
	if err := v.needStaff(); err != nil {
		return Page[Entry]{}, err
	}
	return pageOfTimeline(v.game.Ticks(), p, entryID, v.visible, v.entry), nil
}

func (v Viewer) visible(e *projections.Entry) bool { return v.gate.Sees(e) && v.r.Knows(e.ID) }

const noEntry = "There is no entry {id}."

// find returns the entry that a route's path names, if the caller may see it and it passes the test
// is. A nil test passes every entry. missing is the refusal, and names the entry as {id}.
func (v Viewer) find(id events.Seq, missing text.Message, is func(*projections.Entry) bool) (*projections.Entry, error) {
	if e := v.game.Entry(id); v.visible(e) && (is == nil || is(e)) {
		return e, nil
	}
	return nil, problem.NotFound("%s", text.Tell(missing, text.With("id", id)))
}

// entriesAbout returns the entries to look through for a filter by character, and the test
// that each must pass. id may be empty. A player gets the same empty list whether the
// character does not exist, is unknown to them, or is hidden.
func (v Viewer) entriesAbout(id string) (entries []*projections.Entry, keep func(*projections.Entry) bool, err error) {
	c := v.game.Character(id)
	switch self := v.gate.Self(); {
	case self != nil:
		entries = v.game.Concerning(self)
	case c != nil:
		entries = v.game.Concerning(c)
	case id == "":
		entries = v.game.Entries()
	default:
		err = problem.NoMatch("character", "there is no character %.64q", id)
	}
	return entries, func(e *projections.Entry) bool {
		return v.visible(e) && (id == "" || v.gate.Names(e, c) || e.Everyone && v.gate.Owns(c))
	}, err
}

func (v Viewer) header(e *projections.Entry) Header {
	at := v.occurredAt(e)
	h := Header{
		ID: e.ID, When: v.When(at), OccurredAt: at, RecordedAt: e.RecordedAt,
		Backdated: e.Backdated(), Slip: e.Slip(), Stamp: v.stamp(v.lastStep(e)),
	}
	if v.gate.SeesAuthor(e) {
		h.By = v.author(e.By)
	}
	if !v.inHistory {
		h.Unconfirmed = v.unconfirmed(e)
	}
	return h
}

func (v Viewer) entry(e *projections.Entry) Entry {
	row := rowOf(e)
	out := Entry{Kind: row.kind}
	row.show(v, e, &out)
	if ruling := v.r.InForce(e, ""); ruling != nil && e.Kind().Result != projections.NoResult {
		out.InForce, out.Void, out.AsRuled = ruling.ID, v.r.Effect(e).Void, text.Sentences(v.asRuled(ruling), out.AsRuled)
	}
	return out
}

// showSingle fills in the fields that every entry of a single event has.
func (v Viewer) showSingle(e *projections.Entry, out *Entry) {
	out.Header, out.KnockOn = v.header(e), v.backdatedKnockOn(e)
}

// knownParties returns the characters in ids that the caller may know took part in e.
func (v Viewer) knownParties(e *projections.Entry, ids []string) []string {
	named := []string{}
	for _, id := range ids {
		if v.gate.Staff() || v.gate.Names(e, v.game.Character(id)) {
			named = append(named, id)
		}
	}
	return named
}
