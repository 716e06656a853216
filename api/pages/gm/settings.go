package gm

import (
	"cmp"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/plain"
)

// changeSettings saves at once, unless a tick would be missed. Then it leads to a preview.
func changeSettings(r *pages.Request) error {
	p, err := dryRun(r, actForm{read: readChangeSettings})
	if err == nil && p.Schedule.Missed != 0 {
		return toPreview(r, "settings")
	}
	return saveSettings(r, "") // even after an error: a form that is sent again must get its first answer
}

func saveSettings(r *pages.Request, next string) error {
	command, err := read(r, readChangeSettings)
	if err != nil {
		return err
	}
	notice, err := pages.Send(r, command, func(v view.Viewer, _ engine.Done) (text.Text, error) {
		return text.SettingsSaved(v.Game().NextTickAt, v.Zone()), nil
	})
	if err != nil {
		return err
	}
	return r.Done(next, notice)
}

func readChangeSettings(f form) decide.Command {
	s := readSettings(f.Fields)
	if f.Bool("hour") {
		s.Healing.FirstTickAt = firstAtHour(f.Fields, cmp.Or(s.StartsAt, f.r.Game.StartsAt))
	}
	change := decide.ChangeSettings{Settings: s}
	// The form says in "after" where its GM began, and a preview says it in "since".
	if began := cmp.Or(f.Seq("after"), f.Seq("since")); began != 0 {
		change.After = &began
	}
	return change
}

// ticksShown is how many of the coming ticks a preview lists.
const ticksShown = 3

// A schedule is what a change of settings does to the ticks.
type schedule struct {
	Was    events.Time // the next tick, before the change
	Missed events.Time // the first tick, if the change puts it in the past
	Next   []events.Time
}

// scheduleOf compares the view after a dry run with the game before it.
func scheduleOf(v view.Viewer, before view.Game) *schedule {
	s, phase := &schedule{Was: before.NextTickAt}, v.Phase()
	if first := phase.Healing.FirstTickAt; phase.Healing.Mode == events.Auto && first <= v.Now && first != before.Healing.FirstTickAt {
		s.Missed = first
	}
	for at := phase.NextTick(); at != 0 && len(s.Next) < ticksShown && (phase.EndsAt == 0 || at <= phase.EndsAt); at = at.Add(phase.Healing.DayLength) {
		s.Next = append(s.Next, at)
	}
	return s
}

// readSettings leaves out what the form lacks. It reads times in the zone that the form shows.
func readSettings(f *pages.Fields) decide.Settings {
	shown := cmp.Or(f.Text("timezone"), f.Text("was.timezone"), f.Zone.String())
	if zone, err := time.LoadLocation(plain.ZoneName(shown)); err == nil {
		f.Zone = zone // the command refuses an unknown zone
	}
	s := decide.Settings{
		Timezone: f.Text("timezone"),
		Language: f.Text("language"),
		Healing:  decide.Healing{Mode: events.TickMode(f.Text("healing.mode"))},
	}
	if f.Has("name") {
		s.Name = new(f.Text("name"))
	}
	if f.Has("open_builds") {
		s.OpenBuilds = new(f.Bool("open_builds"))
	}
	if start, changed := changedTime(f, "starts_at"); changed {
		s.StartsAt = cmp.Or(start, events.NoStartDate)
	}
	s.EndsAt.At, s.EndsAt.Sent = changedTime(f, "ends_at")
	s.Healing.FirstTickAt, _ = changedTime(f, "healing.first_tick_at")
	if field := "healing.day_length"; f.Bool(field) {
		s.Healing.DayLength = new(events.Duration)
		if s.Healing.DayLength.UnmarshalText([]byte(f.Text(field))) != nil {
			f.Fail(problem.Invalid(field, "must be a length of time like 24h, 90m or 1h30m"))
		}
	}
	return s
}

// changedTime returns the time in a field, if the GM has changed it. A field has no
// seconds and no zone, so reading an untouched one would move the moment.
func changedTime(f *pages.Fields, field string) (t events.Time, changed bool) {
	if !f.Has(field) || f.Text(field) == f.Text("was."+field) {
		return 0, false
	}
	return f.Time(field), true
}
