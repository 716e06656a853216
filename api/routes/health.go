package routes

import (
	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/projections/view"
)

type (
	// entryAndSheet is an entry that changed one character.
	entryAndSheet struct {
		view.Entry
		Sheet view.Sheet `json:"sheet" doc:"The character's sheet, just after the entry was recorded."`
		// If the command named several characters, the fields above are the first character's.
		Entries []entryAndSheet `json:"entries,omitzero" doc:"If characters was sent: the entry of each, in that order."`
	}
	heldPower struct {
		view.Holding
		view.Stamp
	}
)

func (r *router) health() {
	const tag = "Health and powers"
	command(r, route{tag, "set-care", "/characters/{id}/care", "Set a character's care", "A player sets only their own."},
		func(in commandWithID, change decide.CareChange) decide.SetCare {
			return decide.SetCare{Character: in.ID, CareChange: change}
		}, answerEntryAndSheet)
	command(r, route{tag, "deal-damage", "/damage", "Record damage outside a contest", "A player records only their own."},
		asSent[decide.Damage], func(v view.Viewer, done engine.Done, c decide.Damage) (entryAndSheet, error) {
			return answerForEach(v, v.EntriesBetween(done.First, done.Entry), c.Characters != nil)
		})
	command(r, route{tag, "give-healing", "/healing", "Heal a character", "By a GM's amount, or by a power card that heals."},
		asSent[decide.Heal], func(v view.Viewer, done engine.Done, c decide.Heal) (entryAndSheet, error) {
			return answerForEach(v, v.EntriesBetween(done.First, done.Entry), c.Characters != nil)
		})
	command(r, route{tag, "call-tick", "/ticks", "Call a day's healing by hand", "With days, it records a tick for each day, and answers with the first. It does not move the schedule."},
		asSent[decide.Tick], func(v view.Viewer, done engine.Done, _ decide.Tick) (view.Entry, error) { return v.Entry(done.First) })
	read(r, route{tag, "list-ticks", "/ticks", "List the ticks, each a day's healing", ""}, decide.Staff,
		func(v view.Viewer, in wholeList) (view.Page[view.Entry], error) { return v.Ticks(in.paging()) })

	command(r, route{tag, "issue-power", "/characters/{id}/powers", "Issue a power card", ""},
		func(in commandWithID, card decide.PowerCard) decide.IssuePower {
			return decide.IssuePower{Character: in.ID, PowerCard: card}
		}, answerPower)
	command(r, route{tag, "withdraw-power", "/powers/{id}/withdraw", "Take a power card back", ""},
		func(in commandWithSeq, _ nothing) decide.WithdrawPower { return decide.WithdrawPower{Power: in.ID} }, answerPower)
	command(r, route{tag, "give-power", "/powers/{id}/give", "Give a power card to another character", "Its holder may give an item, and a GM may move any card. It keeps its id and its uses."},
		func(in commandWithSeq, gift decide.Gift) decide.GivePower {
			return decide.GivePower{Power: in.ID, Gift: gift}
		}, answerPower)
	command(r, route{tag, "use-power", "/power-uses", "Record that a power card was shown", ""},
		asSent[decide.UsePower], answerEntry)
}

func answerEntryAndSheet[C decide.Command](v view.Viewer, done engine.Done, _ C) (entryAndSheet, error) {
	entry, err := v.Entry(done.Entry)
	if err != nil {
		return entryAndSheet{}, err
	}
	return answerForEach(v, []view.Entry{entry}, false)
}

// answerForEach answers a command that made an entry for one character, or for each of several.
func answerForEach(v view.Viewer, entries []view.Entry, several bool) (entryAndSheet, error) {
	var all []entryAndSheet
	for _, entry := range entries {
		sheet, err := v.Sheet(entry.Character)
		if err != nil {
			return entryAndSheet{}, err
		}
		all = append(all, entryAndSheet{Entry: entry, Sheet: sheet})
	}
	first := all[0]
	if several {
		first.Entries = all
	}
	return first, nil
}

func answerPower[C decide.Command](v view.Viewer, done engine.Done, _ C) (heldPower, error) {
	holding, err := v.HoldingAfter(done.Entry)
	return heldPower{Holding: holding}, err
}
