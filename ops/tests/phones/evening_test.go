package phones_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/projections/view"
)

var seed = flag.Uint64("seed", 1, "which evening to play")

// A mishap is a way to press the button that sends a form. It returns when the form is answered.
type mishap struct {
	name  string
	press func(d *browsertest.Device, button string)
}

var mishaps = []mishap{
	{"a double tap", func(d *browsertest.Device, button string) {
		d.DoubleTap(button)
	}},
	{"a double tap on slow wifi", func(d *browsertest.Device, button string) {
		d.Wifi(browsertest.Slow)
		d.DoubleTap(button)
	}},
	{"a dropped reply", func(d *browsertest.Device, button string) {
		d.Wifi(browsertest.LoseAnswers)
		d.DoubleTap(button)
		d.See("is not confirmed yet")
	}},
	{"a dropped reply and a reload", func(d *browsertest.Device, button string) {
		d.Wifi(browsertest.LoseAnswers)
		d.Tap(button)
		d.See("is not confirmed yet")
		d.Reload()
		d.See("is not confirmed yet")
	}},
	{"a reload while the form is held up", func(d *browsertest.Device, button string) {
		d.Wifi(browsertest.Stalled)
		d.Tap(button)
		d.See("Sending")
		d.Reload()
		d.See("is not confirmed yet")
	}},
}

// A guest is a player with their phone.
type guest struct {
	*browsertest.Device
	name    string
	badge   int
	card    events.Seq
	resting bool
}

// An evening is play by people who know what they mean to record.
type evening struct {
	scene
	desk   *browsertest.Device
	chance *rand.Rand
	due    []mishap // each comes once before any comes again
	meant  []intent
}

type intent struct {
	kind  view.Kind
	words string
}

func (e *evening) press(d *browsertest.Device, button string) {
	e.t.Helper()
	if len(e.due) == 0 {
		for _, i := range e.chance.Perm(len(mishaps)) {
			e.due = append(e.due, mishaps[i])
		}
	}
	e.t.Logf("%s, with %s", button, e.due[0].name)
	e.due[0].press(d, button)
	e.due = e.due[1:]
	reconnect(d)
}

func (e *evening) mean(kind view.Kind, format string, args ...any) {
	e.meant = append(e.meant, intent{kind, fmt.Sprintf(format, args...)})
}

func (e *evening) fight(actor, opponent *guest) {
	if actor.resting { // starting a contest would end the rest, in an entry of its own
		e.rest(actor, opponent)
	}
	opponent.Visit("/g/con/")
	actor.Visit(fmt.Sprint("/g/con/badge/", opponent.badge))
	e.press(actor.Device, "Gun")
	e.press(opponent.Device, "challenges you > Sword")
	actor.See("wins")
	e.mean(view.KindContest, " wins")
}

func (e *evening) rest(g, _ *guest) {
	g.Visit("/g/con/")
	e.press(g.Device, map[bool]string{false: "Rest", true: "Get up"}[g.resting])
	g.resting = !g.resting
	e.mean(view.KindCare, "%s", g.name)
}

func (e *evening) useCard(g, _ *guest) {
	g.Visit(fmt.Sprint("/g/con/cards/", g.card))
	e.press(g.Device, "I used this card")
	e.mean(view.KindPowerUse, "%s", g.name)
}

func (e *evening) hit(g, _ *guest) {
	cause := fmt.Sprint("trap ", len(e.meant))
	e.desk.Visit("/g/con/cast/" + strings.ToLower(g.name))
	e.desk.Tap("Damage")
	e.desk.Fill("Cause", cause)
	e.press(e.desk, "Deal the damage")
	e.mean(view.KindDamage, "%s", cause)
}

func TestABadEveningRecordsWhatWasMeant(t *testing.T) {
	s := newScene(t)
	guests := []*guest{
		{Device: s.phone(s.joey), name: "Joey", badge: 1, card: s.giveCard("joey")},
		{Device: s.phone(s.sal), name: "Sal", badge: 2, card: s.giveCard("sal")},
	}
	e := &evening{scene: s, desk: s.desk(""), chance: rand.New(rand.NewPCG(*seed, 0))}
	start := s.game().Head.Seq

	deeds := []func(one, other *guest){e.fight, e.rest, e.useCard, e.hit}
	for _, i := range e.chance.Perm(2 * len(deeds)) {
		one := e.chance.IntN(2)
		deeds[i/2](guests[one], guests[1-one])
	}

	entries := s.since(start)
	for i, entry := range entries {
		if i >= len(e.meant) || entry.Kind != e.meant[i].kind || !strings.Contains(entry.Text.String(), e.meant[i].words) {
			t.Fatalf("entry %d of the evening is %s %q, but what was meant is %q", i, entry.Kind, entry.Text, e.meant)
		}
	}
	if len(entries) < len(e.meant) {
		t.Errorf("these were lost: %q", e.meant[len(entries):])
	}
	for _, d := range []*browsertest.Device{guests[0].Device, guests[1].Device, e.desk} {
		if stored := d.Stored(); stored != "" {
			t.Errorf("a device still keeps %s", stored)
		}
	}
}
