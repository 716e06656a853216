package gm

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// An actForm is a form that records an entry. An entry that changes the past is previewed first.
// The preview is a dry run whose fields are in the page's address. So the page repeats the dry run
// whenever the game changes, and shows another GM's ruling as soon as there is one.
type actForm struct {
	read      reader
	previewed bool // it is previewed even when it is not back-dated
	opens     bool // it leads to the page of its entry
	together  bool // it may make several entries, and leads to the page that shows them all
	edits     bool // a field that is sent empty takes something away
}

// sendAndOpen commits the form, and goes on to its result.
func (act actForm) sendAndOpen(r *pages.Request) error {
	if act.together {
		return sendAndOpenTogether(act.read)(r)
	}
	return sendAndOpen(act.read)(r)
}

var actForms = map[string]actForm{
	"ruling":    {read: readRuling, previewed: true},
	"tick":      {read: readTick, previewed: true, together: true},
	"settings":  {read: readChangeSettings, previewed: true, edits: true},
	"contest":   {read: readContest, opens: true},
	"damage":    {read: readDamage},
	"healing":   {read: readHealing},
	"care":      {read: readCare},
	"several":   {read: readSeveral, opens: true, together: true},
	"condition": {read: readCondition, opens: true, together: true},
	"undo":      {read: readUndo, previewed: true, together: true},
}

// placeholderReason stands in for a ruling's reason in a dry run, since the GM types the reason last.
const placeholderReason = "…"

// changesShown is how many changed sheets a preview shows unfolded. More would push its button far down a phone's page.
const changesShown = 2

// A preview is what a dry run shows of a command.
type preview struct {
	Entry    view.Entry
	Warnings []text.Text
	Effects  effects
	Batch    int          // for a ruling that is made on several entries at once: how many
	Audience text.Text    // whom a decree goes to
	Together []batchEntry // for a command that makes or voids several entries, in place of Target

	Target        *view.Entry
	Dispute       *view.Dispute
	Rivals        []view.Ruling // in force on the targets, newest first
	EarlierAnswer *view.Ruling  // another ruling that has answered the dispute

	LastTick       *view.Entry // the tick before the one that is previewed
	Days, LastDays int         // how many days each of the two is, or 0 for one
	Schedule       *schedule   // for a change of settings
	Strike         *strikePreview
}

func actFormOf(r *pages.Request) (actForm, error) {
	act, ok := actForms[r.Param("act")]
	if !ok {
		return act, problem.NotFound("There is no page at this address.")
	}
	return act, nil
}

// propose commits a form that needs no preview. Any other form leads to its preview,
// but only after a dry run, so that a mistake is shown in the form itself.
func propose(r *pages.Request) error {
	act, err := actFormOf(r)
	switch now := !act.previewed && !r.Fields.Bool("occurred_at"); {
	case err != nil:
		return err
	case now && act.opens:
		return act.sendAndOpen(r)
	case now:
		return sendAndStay(act.read)(r)
	}
	if _, err := dryRun(r, act); err != nil {
		return err
	}
	return toPreview(r, r.Param("act"))
}

// toPreview leads to the preview of a form. The field "since" records how much of the ledger the GM had seen.
func toPreview(r *pages.Request, act string) error {
	fields, err := read(r, func(f form) url.Values { return f.withBadges(actForms[act].chosen(r.PostForm)) })
	if err != nil {
		return err
	}
	fields.Set("since", fmt.Sprint(r.Game.Head.Seq))
	return r.Done(r.URL("acts", act)+"?"+fields.Encode(), "")
}

// withBadges replaces each character in fields by its badge. What was typed may be
// a real name, and the browser's history would keep it.
func (f form) withBadges(fields url.Values) url.Values {
	for _, field := range []string{"character", "actor.character", "opponent.character"} {
		fields.Del(field)
		if found := lookUp(f.r, f.v, field, "").Sheet; found != nil {
			fields.Set(field, strconv.Itoa(found.Badge))
		}
	}
	var badges []string
	for _, id := range f.characters("to") {
		sheet, _ := f.v.Sheet(id) // the character has just been found
		badges = append(badges, strconv.Itoa(sheet.Badge))
	}
	if badges != nil {
		fields.Set("to", strings.Join(badges, ","))
	}
	return fields
}

// chosen returns what the GM filled in, without the fields that the script or the preview adds.
func (act actForm) chosen(fields url.Values) url.Values {
	fields = maps.Clone(fields)
	maps.DeleteFunc(fields, func(name string, values []string) bool {
		added := strings.HasPrefix(name, "_") || name == "as" || name == "supersedes" || name == "after"
		return added || !act.edits && strings.Join(values, "") == ""
	})
	return fields
}

func showPreview(r *pages.Request) error {
	act, err := actFormOf(r)
	if err != nil {
		return err
	}
	p, err := dryRun(r, act)
	if err == nil {
		return r.Render(previewPage(r, p, act.chosen(r.Request.URL.Query())))
	}
	if refusal := problem.From(err); refusal.Status < http.StatusInternalServerError {
		return r.Render(refusedPreviewPage(r, refusal))
	}
	return err
}

// backFromPreview returns the page that a previewed form came from.
func backFromPreview(r *pages.Request) string {
	switch f, act := r.Fields, r.Param("act"); {
	case act == "settings":
		return r.URL("game")
	case act == "several", act == "condition":
		return r.URL("record", act)
	case f.Bool("brawl"):
		return boardURL(r, f.Text("brawl"))
	case f.Bool("dispute"):
		return r.URL("entries", f.Text("dispute"))
	case f.Bool("target"):
		return r.URL("entries", f.Text("target"))
	case f.Bool("character"):
		return r.URL("badge", f.Text("character"))
	}
	return r.URL()
}

// dryRun tries a command as if the GM had already agreed to whatever came first, such as replacing
// the ruling in force. The preview then shows what came first, and asks for that agreement.
func dryRun(r *pages.Request, act actForm) (preview, error) {
	command, err := read(r, act.read)
	if err != nil {
		return preview{}, err
	}
	show := previewOf
	if act.together {
		show = previewTogether
	}
	switch c := command.(type) {
	case decide.Rule:
		return dryRunRuling(r, c, show)
	case decide.Tick:
		c.After = nil
		return pages.Preview(r, c, previewOfTick)
	case decide.ChangeSettings:
		return pages.Preview(r, c, func(v view.Viewer, _ engine.Done) (preview, error) {
			return preview{Schedule: scheduleOf(v, r.Game)}, nil
		})
	}
	return pages.Preview(r, command, show)
}

func dryRunRuling(r *pages.Request, rule decide.Rule, show func(view.Viewer, engine.Done) (preview, error)) (preview, error) {
	rule.Reason, rule.Supersedes, rule.After = placeholderReason, 0, nil
	if rule.Kind == events.Strike {
		return dryRunStrike(r, rule)
	}
	p, err := pages.Preview(r, rule, show)
	if err != nil && problem.From(err).InForce != 0 {
		rule.Supersedes = problem.From(err).InForce
		return pages.Preview(r, rule, show)
	}
	return p, err
}

func previewOf(v view.Viewer, done engine.Done) (p preview, err error) {
	if batch := v.Batch(done.Entry); batch != nil {
		done.Entry, p.Batch = batch[0], len(batch)
	}
	if p.Entry, err = v.Entry(done.Entry); err != nil {
		return p, err
	}
	if ruling := p.Entry.Ruling; ruling != nil {
		if ruling.Kind == view.Act(events.Decree) {
			p.Audience = audienceOf(v, ruling.To)
		}
		before := v.AsOf(done.First - 1)
		p.Target, p.Dispute = orNil(before.Entry(ruling.Target)), orNil(before.Dispute(ruling.Dispute))
		if rival, err := before.Ruling(ruling.Supersedes); err == nil {
			p.Rivals = []view.Ruling{rival}
		}
		if d := p.Dispute; d != nil && d.Ruling != nil && *d.Ruling != ruling.Supersedes {
			p.EarlierAnswer = orNil(before.Ruling(*d.Ruling))
		}
	}
	p.Warnings = v.Warnings(done.Entry)
	p.Effects, err = effectsOf(v, batchOf(v, p.Entry)...)
	return p, err
}

// audienceOf says who gets a decree.
func audienceOf(v view.Viewer, to []string) text.Text {
	if len(to) == 0 {
		return "Every player gets this announcement."
	}
	names := make([]string, len(to))
	for i, id := range to {
		names[i] = v.NameOf(id)
	}
	return text.Say("This announcement goes only to %s.", pages.Names(names))
}

func previewOfTick(v view.Viewer, done engine.Done) (preview, error) {
	p, err := previewOf(v, done)
	whole, wholeErr := v.AsNews(done.First)
	p.Entry, p.Days, p.Batch = whole, p.Batch, 0
	ticks, ticksErr := v.Entries(view.EntryFilter{Kinds: []view.Kind{view.KindTick}}, view.Paging{Limit: 1, After: done.First, Newest: true})
	if len(ticks.Items) > 0 {
		last := ticks.Items[0].ID
		p.LastTick, p.LastDays = orNil(v.AsNews(last)), len(v.Batch(last))
	}
	return p, cmp.Or(err, wholeErr, ticksErr)
}

// orNil turns a search that found nothing into nil.
func orNil[T any](found T, err error) *T {
	if err != nil {
		return nil
	}
	return &found
}

func confirm(r *pages.Request) error {
	act, err := actFormOf(r)
	if err != nil {
		return err
	}
	if r.Param("act") == "settings" {
		return saveSettings(r, r.URL("game"))
	}
	switch err = act.sendAndOpen(r); {
	case err == nil:
	case problem.From(err).InForce != 0:
		return problem.Conflict("supersedes", "Another ruling came first, so yours was not recorded. Read that ruling above, and tick the box if yours should replace it.")
	case problem.From(err).Code == "overtaken":
		return problem.Conflict("overtaken", "Another entry came first, so yours was not recorded. Read that entry above, and tick the box if yours should count too.")
	}
	return err
}
