package routes

import (
	"net/http"

	"larpledger/api/commands/decide"
	"larpledger/api/download"
	"larpledger/api/engine"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

type (
	characterList struct {
		ByBothClocks
		Paged
		Query string `query:"q" doc:"Parts of a name in any order and case, with or without accents; or of a badge. For staff, of a real name too."`
	}
	historyList struct {
		ByBothClocks
		Paged
		ID string `path:"id"`
	}
	ofRecord struct {
		ByBothClocks
		ID  string `path:"id"`
		For string `query:"for" doc:"Send the character's id again here to get the copy that its player would get."`
	}

	editedSheet struct {
		view.Sheet
		Warnings []text.Text `json:"warnings" nullable:"false"`
		view.Stamp
	}
	castSheet struct {
		view.Sheet
		engine.Login
		BadgeCode string      `json:"badge_code,omitzero" doc:"Only for an unlisted character: the code to print on its badge."`
		Warnings  []text.Text `json:"warnings" nullable:"false"`
		view.Stamp
	}
	printedBadge struct {
		Badge     int    `json:"badge"`
		BadgeCode string `json:"badge_code,omitzero" doc:"Only for an unlisted character: whoever has this code can challenge the character."`
	}
	shownLogins struct {
		Logins []characterLogin `json:"logins" nullable:"false"`
		view.Stamp
	}
	characterLogin struct {
		ID string `json:"id"`
		engine.Login
	}
)

func (r *router) characters() {
	const tag = "Characters"
	read(r, route{tag, "list-characters", "/characters", "List sheets", "Of another character, a player sees only its id, name and badge."}, decide.Anyone,
		func(v view.Viewer, in characterList) (view.Page[view.Sheet], error) {
			return v.Sheets(in.Query, in.paging()), nil
		})
	read(r, route{tag, "get-character", "/characters/{id}", "Read a sheet", ""}, decide.Anyone,
		func(v view.Viewer, in ofCharacter) (view.Sheet, error) { return v.Sheet(in.ID) })
	read(r, route{tag, "get-badge", "/characters/{id}/badge", "Say what goes on a character's badge", ""}, decide.Anyone,
		func(v view.Viewer, in ofCharacter) (printedBadge, error) {
			sheet, _ := v.Sheet(in.ID) // if this fails, BadgeCode fails in the same way
			code, err := v.BadgeCode(in.ID)
			return printedBadge{sheet.Badge, code}, err
		})
	read(r, route{tag, "get-outlook", "/characters/{id}/outlook", "Say what the next tick will heal", ""}, decide.Anyone,
		func(v view.Viewer, in ofCharacter) (view.Outlook, error) { return v.Outlook(in.ID) })
	read(r, route{tag, "list-history", "/characters/{id}/history", "List a character's history", "Each entry as played and as ruled, with the sheet after it."}, decide.Anyone,
		func(v view.Viewer, in historyList) (view.Page[view.Moment], error) {
			return v.History(in.ID, in.paging())
		})

	op := r.operation(http.MethodGet, route{tag, "get-record", "/characters/{id}/record", "Download a character's whole history", "With its receipts and the ledger's present head."})
	answers[view.Record](r, &op, http.StatusOK)
	handle(r, op, decide.Anyone, func(c *apiRequest, in *ofRecord) error {
		build := func(v view.Viewer) (download.History, error) { return download.HistoryOf(v, in.ID, in.For) }
		return sendReport(c, in, build, func(history download.History) error {
			download.Attach(c.Response().Header(), history.Name)
			return c.answer(http.StatusOK, history.Record, nil)
		})
	})

	command(r, route{tag, "create-character", "/characters", "Add a character", "It needs a name."}, asSent[decide.CreateCharacter], answerSheetAndLogin)
	command(r, route{tag, "edit-character", "/characters/{id}/edit", "Edit a character", "Attributes and Traits can be edited only until the game starts. After that they change by an adjust ruling. If open_builds is on, a player may send their own attributes until the start."},
		func(in commandWithID, casting decide.Casting) decide.EditCharacter {
			return decide.EditCharacter{Character: in.ID, Casting: casting}
		},
		func(v view.Viewer, _ engine.Done, c decide.EditCharacter) (editedSheet, error) {
			sheet, err := v.Sheet(c.Character)
			return editedSheet{Sheet: sheet, Warnings: sheet.Warnings()}, err
		})
	command(r, route{tag, "reissue-login", "/characters/{id}/login", "Replace a character's login", "The old token, code and PINs stop working."},
		func(in commandWithID, _ nothing) decide.ReissueLogin { return decide.ReissueLogin{Character: in.ID} }, answerSheetAndLogin)
	command(r, route{tag, "recast", "/characters/{id}/recast", "Give a role to a new player", "A new login, a new real name and, once the game has started, an adjust ruling back to playing, all at once."},
		func(in commandWithID, body decide.Recasting) decide.Recast {
			return decide.Recast{Character: in.ID, Recasting: body}
		}, answerSheetAndLogin)
	command(r, route{tag, "show-logins", "/logins", "Show present logins again", "The ledger records who was shown them."}, asSent[decide.ShowLogins],
		func(_ view.Viewer, done engine.Done, _ decide.ShowLogins) (shown shownLogins, _ error) {
			for _, login := range done.Logins() {
				shown.Logins = append(shown.Logins, characterLogin{login.Character, login})
			}
			return shown, nil
		})
}

// answerSheetAndLogin answers with the sheet and the login that a command made.
func answerSheetAndLogin[C decide.Command](v view.Viewer, done engine.Done, _ C) (castSheet, error) {
	login := done.Logins()[0]
	sheet, err := v.Sheet(login.Character)
	if err != nil {
		return castSheet{}, err
	}
	badgeCode, err := v.BadgeCode(sheet.ID)
	return castSheet{Sheet: sheet, Login: login, BadgeCode: badgeCode, Warnings: sheet.Warnings()}, err
}
