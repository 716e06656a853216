package gm

import (
	"errors"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/view"
)

func readEdit(f form) decide.Command {
	edit := decide.EditCharacter{Character: f.r.Param("id"), Casting: readCasting(f)}
	if f.Has("after") {
		edit.After = new(f.Seq("after"))
	}
	return edit
}

// retire cuts a role, or puts it back.
func retire(r *pages.Request) error {
	retired := r.Fields.Bool("retired")
	edit := always(decide.EditCharacter{Character: r.Param("id"), Casting: decide.Casting{Retired: &retired}})
	if retired {
		return sendAndSay("The role is cut.", edit)(r)
	}
	return sendAndSay("The role is back in the game.", edit)(r)
}

type character struct {
	view.Sheet
	Briefed        events.Seq // the entry that wrote its briefing
	FormerNames    []string
	Outlook        view.Outlook
	History        view.Page[view.Moment]
	DisputesRaised int
	Answers        events.Seq // the dispute whose page the GM came from, which an adjustment then answers
}

func gatherCharacter(r *pages.Request, v view.Viewer) (character, error) {
	sheet, err := v.Sheet(r.Param("id"))
	if err != nil {
		return character{}, err
	}
	outlook, outlookErr := v.Outlook(sheet.ID)
	history, historyErr := v.History(sheet.ID, newest(r, streamLength))
	counts, countsErr := v.DisputeCounts()
	c := character{Sheet: sheet, Briefed: v.Briefing(sheet.ID).Entry, FormerNames: v.FormerNames(sheet.ID), Outlook: outlook, History: history, Answers: r.Fields.Seq("dispute")}
	for _, count := range counts {
		if count.Character == sheet.ID {
			c.DisputesRaised = count.Raised
		}
	}
	return c, errors.Join(outlookErr, historyErr, countsErr)
}
