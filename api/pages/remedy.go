package pages

import (
	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections/view"
)

// A Remedy is an act, and the one step that undoes it.
type Remedy struct {
	Act view.Ruling
	By  events.RulingKind // revoke or void; "" for a power card, which is withdrawn
}

// Remedies returns the remedy for each act. It leaves out the acts that are undone already, and the acts that the caller cannot undo.
func Remedies(can decide.Options, acts []view.Ruling) (remedies []Remedy) {
	for _, act := range acts {
		switch {
		case !act.Stands:
		case can.Revoke(act.ID).OK:
			remedies = append(remedies, Remedy{act, events.Revoke})
		case can.RuleOn(act.ID).OK:
			remedies = append(remedies, Remedy{act, events.Void})
		case act.Kind == view.ActPowerIssued && can.WithdrawPower(act.ID).OK:
			remedies = append(remedies, Remedy{Act: act})
		}
	}
	return remedies
}

// ImproperIn returns a case's act if a reviewer marked it improper.
func ImproperIn(file view.CaseFile) []view.Ruling {
	if file.Act == nil || file.Act.Outcome != events.Improper {
		return nil
	}
	return []view.Ruling{*file.Act}
}
