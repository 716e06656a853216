package player

import (
	"github.com/a-h/templ"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

const mostLatest = 3

// played are the kinds of entry that can be news, or listed on the Play page.
var played = view.PlayKinds()

// home is what the Play page shows.
type home struct {
	Self     view.Sheet
	Briefing view.Briefing
	Outlook  view.Outlook
	RunOut   []view.HeldCondition
	Badge    lookup
	Last     round // against the wearer of Badge
	News     newsList
	Late     lateFights
	Latest   []view.Entry // except those in the news
}

func showHome(r *pages.Request) error {
	in := inbox{News: newsList{withQuestions: true}}
	if err := in.gather(r); err != nil {
		return err
	}
	r.Inbox = inboxLines(r, in)
	h := &home{News: in.News, Late: in.Late}
	if err := r.View(func(v view.Viewer) error { return h.gather(r, v) }); err != nil {
		return err
	}
	return r.Render(homePage(r, h))
}

func (h *home) gather(r *pages.Request, v view.Viewer) (err error) {
	if h.Self, err = v.Sheet(r.Login.ID); err != nil {
		return err
	}
	if h.Outlook, err = v.Outlook(r.Login.ID); err != nil {
		return err
	}
	h.Briefing = v.Briefing(r.Login.ID)
	_, h.RunOut = v.Conditions()
	h.Badge = lookUp(r, v, "badge")
	if h.Badge.ID != "" {
		h.Last, _ = roundBefore(r, v, h.Badge.Sheet)
	}
	latest, err := v.Entries(view.EntryFilter{Kinds: played, Except: h.News.ids()}, view.Paging{Limit: mostLatest, Newest: true})
	h.Latest = latest.Items
	return err
}

// nextTick tells when the next tick is and, to a player who is hurt, what it will heal.
func nextTick(r *pages.Request, o view.Outlook, hurt bool) templ.Component {
	var scheduled, unscheduled text.Message
	switch {
	case !hurt:
		scheduled = `Next daily healing <time datetime="{stamp}">{time}</time>`
		unscheduled = "A GM calls the next daily healing"
	case o.Multiplier > 1:
		scheduled = `Next daily healing <time datetime="{stamp}">{time}</time> <b>heals {points} (rate × {multiplier})</b>`
		unscheduled = "A GM calls the next daily healing <b>heals {points} (rate × {multiplier})</b>"
	default:
		scheduled = `Next daily healing <time datetime="{stamp}">{time}</time> <b>heals {points}</b>`
		unscheduled = "A GM calls the next daily healing <b>heals {points}</b>"
	}
	points, multiplier := text.With("points", o.Heals), text.With("multiplier", o.Multiplier)
	if o.NextTickAt == 0 {
		return r.Markup(unscheduled, points, multiplier)
	}
	return withTime(r, scheduled, o.NextTickAt, points, multiplier)
}

// waking tells an unconscious player when they wake. The slowest heal half a point a day, so it takes at most two ticks.
func waking(r *pages.Request, o view.Outlook) string {
	if o.WakesAt == 0 {
		return r.Say(pages.Either[text.Message](o.WakesIn > 1, "You wake at the daily healing after next, which a GM must call.", "You wake at the next daily healing, which a GM must call."))
	}
	return r.Say(pages.Either[text.Message](o.WakesIn > 1, "You wake at the daily healing after next: {time}.", "You wake at the next daily healing: {time}."), text.With("time", r.When(o.WakesAt)))
}

func setCare(r *pages.Request) error {
	change := decide.CareChange{Care: sop.Care(r.Fields.Text("care"))}
	return record(r, decide.SetCare{Character: r.Login.ID, CareChange: change})
}

func takeDamage(r *pages.Request) error {
	return record(r, decide.Damage{Character: r.Login.ID, Amount: r.Fields.Number("amount"), Cause: r.Fields.Text("cause")})
}

// record sends a command whose result shows on the page that sent it.
func record(r *pages.Request, command decide.Command) error {
	sent, err := r.Send(command)
	if err != nil {
		return err
	}
	return r.Done("", r.Catalogue.Say("Recorded as no. {id}.", text.With("id", sent.Entry)))
}

type cast struct {
	Self      view.Sheet
	BadgePath string
	Query     string
	Found     view.Page[view.Sheet]
}

func gatherCast(r *pages.Request, v view.Viewer) (cast, error) {
	self, err := v.Sheet(r.Login.ID)
	query := r.Fields.Text("q")
	return cast{self, r.BadgePath(v, self), query, v.Sheets(query, view.Paging{})}, err
}
