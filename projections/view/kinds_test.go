package view

import (
	"testing"

	"larpledger/events"
	"larpledger/projections"
)

func TestEveryTypeOfEventIsShown(t *testing.T) {
	for _, kind := range events.Types() {
		if row := rows[kind]; row.show == nil || row.kind.Icon() == "" {
			t.Errorf("%s needs a whole row in kinds.go", kind)
		}
	}
}

func TestEveryTypeOfEventSaysWhatActItIs(t *testing.T) {
	for name, row := range rows {
		if (row.actions == nil) != projections.KindOf(row.data).NoAct {
			t.Errorf("%s must say what act it is, or else be marked NoAct in the table of kinds", name)
		}
	}
}
