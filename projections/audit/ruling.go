package audit

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"larpledger/events"
	"larpledger/rules"
)

// checkRuling checks that a server would have taken a ruling. It does not judge whether the GM ruled well.
func (a *auditor) checkRuling(seq events.Seq, d *events.RulingIssued) {
	a.checkReason(seq, d.Reason)
	for _, amount := range []*int{d.Damage, d.Amount, d.Points} {
		if amount != nil {
			a.checkAmount(seq, *amount)
		}
	}
	if d.Winner != "" && !d.Winner.Valid() {
		a.object(seq, "%q is not a side", d.Winner)
	}
	if !slices.Contains([]rules.Status{"", rules.Playing, rules.Dead, rules.Ejected}, d.Status) {
		a.object(seq, "%q is not a status", d.Status)
	}
	now, target := a.game.Now(), a.game.Entry(d.Target)
	switch d.Kind {
	case events.Decree:
	case events.Adjust:
		a.character(seq, d.Character)
		for id := range cmp.Or(d.Attributes, new(events.SomeAttributes)).All() {
			a.checkAttribute(seq, id)
		}
	case events.Revoke:
		if target == nil || target.Ruling() == nil || target.Ruling().Kind == events.Revoke || now.Revocation(target) != nil {
			a.object(seq, "there is no ruling %d to revoke", d.Target)
		}
	case events.Override, events.Void, events.Uphold:
		if target == nil || !now.HasResult(target) {
			a.object(seq, "there is no entry %d with a result to rule on", d.Target)
		} else if now.InForce(target, d.Character) != a.game.Entry(d.Supersedes) {
			a.object(seq, "it does not supersede the ruling that was in force on entry %d", d.Target)
		}
	default:
		a.object(seq, "%q is not a kind of ruling", d.Kind)
	}
}

func (a *auditor) checkStrike(seq events.Seq, d *events.TextStruck) {
	a.checkReason(seq, d.Reason)
	switch {
	case d.Kind != events.Strike || d.Supersedes != 0 || !reflect.ValueOf(d.Effect).IsZero():
		a.object(seq, "a strike takes words out, and does nothing else")
	case a.game.Entry(d.Target) == nil:
		a.object(seq, "there is no entry %d to strike", d.Target)
	}
}

func (a *auditor) checkReason(seq events.Seq, reason string) {
	if strings.TrimSpace(reason) == "" {
		a.object(seq, "every ruling has a reason")
	}
}
