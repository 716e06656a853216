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

// An entryForm records an entry. If that changes the past, it goes through a
// preview: a dry run whose fields are in the address, so that it is made afresh
// whenever the game changes, and shows a rival ruling as soon as there is one.
type entryForm struct {
	read      reader
	previewed bool // also when it is not back-dated
	opens     bool // its result is worth a page
	together  bool // it is about several characters, and its result is the page of them all
	edits     bool // a field that is sent empty takes something away
}

// opening commits the form, and goes on to its result.
func (form entryForm) opening(r *pages.Request) error {
	if form.together {
		return openingTogether(form.read)(r)
	}
	return opening(form.read)(r)
}

var entryForms = map[string]entryForm{
	"ruling":   {read: readRuling, previewed: true},
	"tick":     {read: readTick, previewed: true},
	"settings": {read: readChangeSettings, previewed: true, edits: true},
	"contest":  {read: readContest, opens: true},
	"damage":   {read: readDamage},
	"healing":  {read: readHealing},
	"care":     {read: readCare},
	"several":  {read: readSeveral, opens: true, together: true},
	"undo":     {read: readUndo, previewed: true, together: true},
}

// reasonToCome stands in a preview for the reason, which is asked for last.
const reasonToCome = "…"

var previewPage = pages.NewPage[preview](kit, "preview")

type preview struct {
	Act    string
	Fields url.Values // to be sent again
	Back   string

	Refusal  *problem.Problem // in place of all that follows
	Entry    view.Entry
	Warnings []text.Text
	Effects  effects
	Target   *view.Entry
	Dispute  *view.Dispute
	Rival    *view.Ruling // in force on the target
	Earlier  *view.Ruling // another that has answered the dispute

	Together    []dealt       // in place of Target, and of the sheets changed
	OlderRivals []view.Ruling // in force on others of them

	LastTick  *view.Entry // before the one that is previewed
	Overtaken bool        // that was recorded after the preview began
	Schedule  *schedule   // of a change of settings
	Striking  *striking
}

func entryFormOf(r *pages.Request) (entryForm, error) {
	form, ok := entryForms[r.Param("act")]
	if !ok {
		return form, problem.NotFound("There is no page at this address.")
	}
	return form, nil
}

// propose commits what happens now. Anything else is tried first, so that a fault
// shows in the form that has it, and goes on to its preview.
func propose(r *pages.Request) error {
	form, err := entryFormOf(r)
	switch now := !form.previewed && !r.Fields.Bool("occurred_at"); {
	case err != nil:
		return err
	case now && form.opens:
		return form.opening(r)
	case now:
		return sending(form.read)(r)
	}
	if _, err := dryRun(r, form); err != nil {
		return err
	}
	return toPreview(r, r.Param("act"))
}

// toPreview goes on to the preview of a form, which notes how much of the ledger its GM had seen.
func toPreview(r *pages.Request, act string) error {
	fields, err := read(r, func(f form) url.Values { return f.withBadges(entryForms[act].chosen(r.PostForm)) })
	if err != nil {
		return err
	}
	fields.Set("since", fmt.Sprint(r.Game.Head.Seq))
	return r.Done(r.URL("acts", act)+"?"+fields.Encode(), "")
}

// withBadges gives each character in fields as a badge. What was typed may be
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
		sheet, _ := f.v.Sheet(id) // it has just been found
		badges = append(badges, strconv.Itoa(sheet.Badge))
	}
	if badges != nil {
		fields.Set("to", strings.Join(badges, ","))
	}
	return fields
}

// chosen returns what the GM filled in, without the fields that the script or the preview adds.
func (form entryForm) chosen(fields url.Values) url.Values {
	fields = maps.Clone(fields)
	maps.DeleteFunc(fields, func(name string, values []string) bool {
		added := strings.HasPrefix(name, "_") || name == "as" || name == "supersedes" || name == "after"
		return added || !form.edits && strings.Join(values, "") == ""
	})
	return fields
}

func showPreview(r *pages.Request) error {
	form, err := entryFormOf(r)
	if err != nil {
		return err
	}
	p, err := dryRun(r, form)
	if err != nil {
		if p.Refusal = problem.From(err); p.Refusal.Status >= http.StatusInternalServerError {
			return err
		}
	}
	p.Act, p.Fields, p.Back = r.Param("act"), form.chosen(r.Request.URL.Query()), r.URL()
	p.Overtaken = p.LastTick != nil && p.LastTick.ID > r.Fields.Seq("since")
	switch f := r.Fields; {
	case p.Act == "settings":
		p.Back = r.URL("game")
	case p.Act == "several":
		p.Back = r.URL("record", "several")
	case f.Bool("dispute"):
		p.Back = r.URL("entries", f.Text("dispute"))
	case f.Bool("target"):
		p.Back = r.URL("entries", f.Text("target"))
	case f.Bool("character"):
		p.Back = r.URL("badge", f.Text("character"))
	}
	return previewPage.Render(r, p)
}

// dryRun tries a command as if it named whatever came first, such as the ruling
// in force. Whether it does is the GM's to say, having read that.
func dryRun(r *pages.Request, form entryForm) (preview, error) {
	command, err := read(r, form.read)
	if err != nil {
		return preview{}, err
	}
	show := previewOf
	if form.together {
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
	rule.Reason, rule.Supersedes, rule.After = reasonToCome, 0, nil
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
	if p.Entry, err = v.Entry(done.Entry); err != nil {
		return p, err
	}
	if ruling := p.Entry.Ruling; ruling != nil {
		before := v.AsOf(done.First - 1)
		p.Target, p.Dispute = ifAny(before.Entry(ruling.Target)), ifAny(before.Dispute(ruling.Dispute))
		p.Rival = ifAny(before.Ruling(ruling.Supersedes))
		if d := p.Dispute; d != nil && d.Ruling != nil && *d.Ruling != ruling.Supersedes {
			p.Earlier = ifAny(before.Ruling(*d.Ruling))
		}
	}
	p.Warnings = v.Warnings(done.Entry)
	p.Effects, err = effectsOf(v, p.Entry)
	return p, err
}

func previewOfTick(v view.Viewer, done engine.Done) (preview, error) {
	p, err := previewOf(v, done)
	ticks, ticksErr := v.Entries(view.EntryFilter{Kinds: []view.Kind{view.KindTick}}, view.Paging{Limit: 1, After: done.Entry, Newest: true})
	if len(ticks.Items) > 0 {
		p.LastTick = &ticks.Items[0]
	}
	return p, cmp.Or(err, ticksErr)
}

// ifAny turns a search that found nothing into nil.
func ifAny[T any](found T, err error) *T {
	if err != nil {
		return nil
	}
	return &found
}

func confirm(r *pages.Request) error {
	form, err := entryFormOf(r)
	if err != nil {
		return err
	}
	if r.Param("act") == "settings" {
		return saveSettings(r, r.URL("game"))
	}
	switch err = form.opening(r); {
	case err == nil:
	case problem.From(err).InForce != 0:
		return problem.Conflict("supersedes", "Ruling %d came first, so yours was not recorded. Read it above, and tick the box if yours should replace it.", problem.From(err).InForce)
	case problem.From(err).Code == "overtaken":
		return problem.Conflict("overtaken", "Entry %d came first, so yours was not recorded. Read it above, and tick the box if yours should count too.", problem.From(err).Entry)
	}
	return err
}
