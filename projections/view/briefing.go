package view

import (
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
)

// A Briefing is what the GMs wrote for one character's player. It is zero if there is none that the caller may read.
type Briefing struct {
	Text      string
	Entry     events.Seq  // that wrote it
	ChangedAt events.Time // 0 unless it replaced another briefing
}

// Briefing returns a character's briefing. Staff get it by the viewer's clocks, and its player always gets the present one.
func (v Viewer) Briefing(id string) Briefing {
	c, err := v.owned(id)
	if err != nil {
		return Briefing{}
	}
	known := v.r
	if !v.gate.Staff() {
		known = v.game.Now()
	}
	_, e := known.Briefing(c)
	if e == nil || v.briefingIn(e) == "" {
		return Briefing{}
	}
	b := Briefing{Text: v.briefingIn(e), Entry: e.ID}
	if earlier, _ := known.Before(e.ID).Briefing(c); earlier != "" {
		b.ChangedAt = e.RecordedAt
	}
	return b
}

// briefingIn returns the briefing that e wrote, if it wrote one that the caller may read.
func (v Viewer) briefingIn(e *projections.Entry) string {
	if d, is := e.Data.(*events.CharacterBriefed); is && v.gate.ReadsBriefing(e) {
		return d.Text
	}
	return ""
}

// foldedBriefing is briefingIn for a search.
func (v Viewer) foldedBriefing(e *projections.Entry) string {
	if v.briefingIn(e) == "" {
		return ""
	}
	return v.game.FoldedBriefing(e)
}

// entryAlone returns an entry that is in no list. It gives staff the briefing that the entry wrote.
func (v Viewer) entryAlone(e *projections.Entry) Entry {
	entry := v.entry(e)
	if v.gate.Staff() {
		entry.Briefing = v.briefingIn(e)
	}
	return entry
}

func (n noticeFacts) briefed(d *events.CharacterBriefed) text.Text {
	if d.Text == "" {
		return text.BriefingRemoved(n.by, n.who())
	}
	return text.CharacterBriefed(n.by, n.who())
}
