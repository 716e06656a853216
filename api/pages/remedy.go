package pages

import (
	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections/view"
)

// A remedy is an act, and the one step that undoes it.
type remedy struct {
	Act view.Ruling
	By  events.RulingKind // revoke or void; "" for a power card, which is withdrawn
}

// remediesFor leaves out the acts that are undone already, and those that the caller cannot undo.
func remediesFor(can decide.Options, acts []view.Ruling) (remedies []remedy) {
	for _, act := range acts {
		switch {
		case !act.Stands:
		case can.Revoke(act.ID).OK:
			remedies = append(remedies, remedy{act, events.Revoke})
		case can.RuleOn(act.ID).OK:
			remedies = append(remedies, remedy{act, events.Void})
		case act.Kind == view.ActPowerIssued && can.WithdrawPower(act.ID).OK:
			remedies = append(remedies, remedy{Act: act})
		}
	}
	return remedies
}

// improperIn returns a case's act if it was found improper.
func improperIn(file view.CaseFile) []view.Ruling {
	if file.Act == nil || file.Act.Outcome != events.Improper {
		return nil
	}
	return []view.Ruling{*file.Act}
}
