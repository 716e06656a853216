package routes

import (
	"cmp"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections/report"
	"larpledger/projections/view"
)

type (
	entryList struct {
		AsKnown
		Paged
		Character string      `query:"character"`
		Kinds     []view.Kind `query:"kind"`
		Occurred
		Slip  int        `query:"slip" minimum:"0" doc:"The entry of this paper slip."`
		Seq   events.Seq `query:"seq" minimum:"0" doc:"The entry that this event belongs to."`
		Words string     `query:"q" maxLength:"200" doc:"Words to search for. An entry must have them all, in the parts that you may read. Struck words are never found."`
	}
	storyList struct {
		AsKnown
		Paged
		Characters []string `query:"character,explode" maxItems:"100" doc:"Give it once for each character."`
		Occurred
		Fight events.Seq `query:"fight" minimum:"0" doc:"In place of the other filters: the id of a contest. The story has that contest, every contest within ten minutes of it that shares a party with it, and so on outwards."`
	}
	ofCase struct {
		AsKnown
		ID  events.Seq `path:"id"`
		For string     `query:"for" doc:"A character: answer with only what its player may see."`
	}
)

func (r *router) audits() {
	const tag = "Audits"
	read(r, route{tag, "list-entries", "/entries", "List entries, each with its sentence", "A player sees only those that concern them."}, decide.Anyone,
		func(v view.Viewer, in entryList) (view.Page[view.Entry], error) {
			from, to, timesErr := parseSpan(in.From, in.To)
			page, err := v.Entries(view.EntryFilter{Character: in.Character, Kinds: in.Kinds, From: from, To: to, Slip: in.Slip, Seq: in.Seq, Words: in.Words}, in.paging())
			return page, cmp.Or(timesErr, err)
		})
	read(r, route{tag, "get-story", "/story", "Tell a fight, or what happened to some characters", "The entries come oldest first, each with its parties' health after it."}, decide.Anyone,
		func(v view.Viewer, in storyList) (view.Page[view.Beat], error) {
			from, to, timesErr := parseSpan(in.From, in.To)
			page, err := v.Story(view.StoryFilter{Fight: in.Fight, Characters: in.Characters, From: from, To: to}, in.paging())
			return page, cmp.Or(timesErr, err)
		})
	read(r, route{tag, "get-entry", "/entries/{id}", "Read an entry of any kind", ""}, decide.Anyone,
		func(v view.Viewer, in ofEntry) (view.Entry, error) { return v.Entry(in.ID) })
	read(r, route{tag, "get-case-file", "/entries/{id}/case", "Read the case file of an entry or a dispute", ""}, decide.Anyone,
		func(v view.Viewer, in ofCase) (view.CaseFile, error) { return v.CaseFile(in.ID, in.For) })
	readReport(r, route{tag, "get-review", "/review", "Sum up what each GM did, and each character's disputes", ""}, decide.Staff, report.ReviewOf)
	readReport(r, route{tag, "get-fairness", "/fairness", "Compare the cards and coins with what chance would give", "For players too, once the game is published."}, decide.Anyone, report.FairnessOf)
}

func (p entryList) readsMuch() bool { return p.Words != "" }
func (storyList) readsMuch() bool   { return true }
