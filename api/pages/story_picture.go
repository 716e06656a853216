package pages

import (
	"cmp"
	"fmt"
	"slices"

	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules"
)

// A scene of a story is drawn as one strip for each step, so that on a wide page each strip can stand
// beside its sentence. Lanes run down through the strips. A place across a strip is a percentage, and
// every size is in pixels, so the picture fits any width and its words keep their size.

// fewLanes is the most lanes that have room for level names and wide bands on a phone.
const fewLanes = 4

// A strip is the picture of one step.
type strip struct {
	view.StoryStep
	lanes []view.Lane
}

// An arrow goes from one lane to another.
type arrow struct {
	from, to view.Lane
	label    string
	class    string // "hit", "help", "plain", or "undone" for what does not count
	won      bool   // it starts at a contest's winner
	y        int
}

// The heights of an arrow, and of the arrow as played below one that a ruling turned round.
const (
	arrowY    = 22
	asPlayedY = 33
)

// x returns the middle of a lane.
func (s strip) x(lane view.Lane) string { return s.between(lane, lane) }

// between returns the place halfway between two lanes.
func (s strip) between(a, b view.Lane) string {
	return fmt.Sprintf("%.2f%%", float64(slices.Index(s.lanes, a)+slices.Index(s.lanes, b)+1)*50/float64(len(s.lanes)))
}

// head returns the path of an arrow's head, whose tip is at 0,0.
func (s strip) head(a arrow) string {
	return Either(slices.Index(s.lanes, a.from) < slices.Index(s.lanes, a.to), "M2 0l-11-6v12z", "M-2 0l11-6v12z")
}

// halfWidth returns half the width of a band that shows some health. A band at full health fills its lane.
func (s strip) halfWidth(left, capacity int) float64 {
	full := 9.0
	if len(s.lanes) <= fewLanes {
		full = 26
	}
	return full * float64(left) / float64(capacity)
}

// band returns the path of the health that is left, which changes at the height of the arrow.
// It runs on below the tallest strip, which clips it.
func (s strip) band(lane view.Lane) string {
	before, after := s.Before[lane], s.After[lane]
	top, bottom := s.halfWidth(before.Left(), before.Capacity), s.halfWidth(after.Left(), after.Capacity)
	return fmt.Sprintf("M%.1f 0V%d H%.1f V9999 H%.1f V%[2]d H%.1[5]f V0z", -top, arrowY, -bottom, bottom, top)
}

// track returns the path of a lane at full health.
func (s strip) track() string { return fmt.Sprintf("M-%.0f-9V9999H%.0[1]fV-9z", s.halfWidth(1, 1)) }

// changed reports whether the step changed a lane's health or status.
func (s strip) changed(lane view.Lane) bool {
	before, after := s.Before[lane], s.After[lane]
	return before.Left() != after.Left() || before.Capacity != after.Capacity || before.Status != after.Status
}

// arrows returns the step's arrows, the lowest first.
func (s strip) arrows(r *Request) []arrow {
	c := s.Contest
	switch {
	case s.From == view.Lane{}:
		return nil
	case c == nil && s.Void:
		return []arrow{{s.From, s.To, r.Say("void"), "undone", false, arrowY}}
	case s.Kind == view.KindHealing:
		return []arrow{{s.From, s.To, cmp.Or(s.gain(s.To), r.Say("heals")), "help", false, arrowY}}
	case c == nil:
		return []arrow{{s.From, s.To, r.Say("gives a card"), "help", false, arrowY}}
	case c.Played == nil:
		return []arrow{{s.From, s.To, r.Say("not played"), "undone", false, arrowY}}
	}
	played := arrow{c.Side(c.Played.Winner).Lane(), c.Side(c.Played.Winner.Other()).Lane(), r.Say("void"), "undone", false, arrowY}
	if c.Effective == nil {
		return []arrow{played}
	}
	counts := arrow{c.Side(c.Effective.Winner).Lane(), c.Side(c.Effective.Winner.Other()).Lane(), r.Say("beats"), "plain", true, arrowY}
	if damage := c.Effective.Damage; damage != nil && *damage > c.Effective.Absorbed {
		counts.label, counts.class = signed(c.Effective.Absorbed-*damage), "hit"
	}
	if counts.from == played.from {
		return []arrow{counts}
	}
	played.label, played.y = "", asPlayedY
	return []arrow{played, counts}
}

// gain returns how a lane's health changed, such as "+2", or "" if it did not.
func (s strip) gain(lane view.Lane) string {
	return signed(s.After[lane].Left() - s.Before[lane].Left())
}

func signed(n int) string {
	if n < 0 {
		return fmt.Sprint("−", -n)
	}
	return If(n > 0, fmt.Sprint("+", n))
}

// crosses reports whether the step is drawn as a line across all lanes.
func (s strip) crosses() bool { return s.Ruling != nil || s.Dispute != nil || s.To == view.Lane{} }

// caption names a step that crosses all lanes.
func (s strip) caption(r *Request) string {
	step := text.With("step", s.About)
	switch {
	case s.Ruling != nil && s.About != 0:
		return r.Say("Ruling on step {step}", step)
	case s.Ruling != nil:
		return r.Say("Ruling")
	case s.Dispute != nil && s.About != 0:
		return r.Say("Dispute of step {step}", step)
	case s.Dispute != nil:
		return r.Say("Dispute")
	}
	return If(s.Kind == view.KindTick, r.Say("Daily healing"))
}

// downIcon returns the icon of a character who can fight no more, or "".
func downIcon(v view.Vitals) string {
	switch v.Status {
	case rules.Dead:
		return "skull"
	case rules.Ejected:
		return "ban"
	default:
		return If(v.Unconscious, "moon")
	}
}

// winsIn counts the contests of a scene that a lane won, as they now count.
func winsIn(scene view.Scene, lane view.Lane) (wins int) {
	for _, step := range scene.Steps {
		if c := step.Contest; c != nil && c.Effective != nil && c.Side(c.Effective.Winner).Lane() == lane {
			wins++
		}
	}
	return wins
}
