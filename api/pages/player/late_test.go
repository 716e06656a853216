package player_test

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/view"
)

func TestALateFightWarnsOfAnotherContestAtAboutItsTime(t *testing.T) {
	const warning = "You two have another contest at about that time"
	d := newDuel(t, events.SOP)
	note := func(minutesAgo, card string) string {
		d.joeysPage.Send("/g/con/late-fights", url.Values{
			"opponent.badge": {"2"}, "ago": {minutesAgo}, "actor.move": {"wits"}, "opponent.move": {"wits"}, "cards": {card}, "their-cards": {"2"},
		})
		all := d.Entries(view.KindContest)
		return entryPath(slices.MaxFunc(all, func(a, b view.Entry) int { return cmp.Compare(a.ID, b.ID) }).ID)
	}
	played := d.Send(gametest.Beats("joey", "sal"))

	d.wantOn(d.salsPage, note("50", "K"), "Joey noted a fight with you", "!"+warning)
	d.wantOn(d.salsPage, note("49", "Q"), "Joey noted a fight with you", "!"+warning) // the next round
	d.wantOn(d.salsPage, note("48", "Q"), warning)
	twin := note("2", "K")
	d.wantOn(d.salsPage, twin, warning, entryPath(played))
	d.wantOn(d.joeysPage, twin, warning)

	d.Send(decide.Rule{Kind: events.Void, Target: played, Reason: "It was the same round"})
	d.wantOn(d.salsPage, twin, "Joey noted a fight with you", "!"+warning)
}

func TestALateFightShowsEveryPairOfCardsInOrder(t *testing.T) {
	d := newDuel(t, events.SOP)
	d.joeysPage.Send("/g/con/late-fights", url.Values{
		"opponent.badge": {"2"}, "ago": {"5"}, "actor.move": {"wits"}, "opponent.move": {"wits"}, "cards": {"7 K"}, "their-cards": {"3 2"},
	})
	_, table, _ := strings.Cut(d.salsPage.Send("/g/con/", nil).Body, `<div class="sides">`)
	large, small, _ := strings.Cut(table, "Drawn next, in case of a tie")
	if strings.Contains(large, "King") || !strings.Contains(large, ">7<") || !strings.Contains(small, "King") {
		t.Errorf("want the 7 large, and the King below it: %s", table)
	}
}
