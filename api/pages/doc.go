// Package pages is the foundation of everything that a browser shows: logins,
// the layout, templates, forms, the live stream and the styles. The
// pages themselves are in the packages below it, a [Section] for each audience.
//
// Pages read only through package view and write only through package decide.
// No rule belongs in a template or a script: a page asks game.Has what the rule
// set has, and can (see [decide.Options]) whether to offer a form. Sentences
// about entries, contests and sheets come from package text.
//
// # Adding a page
//
// A section embeds its own files (see [Kit]), and is named where the server calls [New].
//
//	//go:embed templates static
//	var files embed.FS
//
//	var (
//		kit       = pages.NewKit(files, nil)
//		ticksPage = pages.NewPage[view.Page[view.Entry]](kit, "ticks")
//	)
//
//	var Section = pages.Section{
//		Kit: kit,
//		Nav: []pages.Link{{Label: "Ticks", Icon: "sunrise", Path: "ticks", Roles: pages.GMs}},
//		Routes: func(site *pages.Site) {
//			route := site.For(pages.GMs...)
//			route("GET /g/{game}/ticks", ticksPage.Show(func(r *pages.Request, v view.Viewer) (view.Page[view.Entry], error) {
//				return v.Ticks(view.Paging{})
//			}))
//			route("POST /g/{game}/ticks", func(r *pages.Request) error {
//				if _, err := r.Send(decide.Tick{OccurredAt: r.Fields.Time("occurred_at")}); err != nil {
//					return err // shown in the form, beside the field that it names
//				}
//				return r.Done("", "The tick is recorded.")
//			})
//		},
//	}
//
// And templates/ticks.html:
//
//	{{define "title"}}Ticks{{end}}
//	{{define "main"}}
//	<h1>Ticks</h1>
//	{{if can.Tick.OK}}
//	<form class="panel" id="tick" method="post" action="{{url "ticks"}}">
//	  <label class="field"><span>When</span><input type="datetime-local" name="occurred_at"></label>
//	  <button class="primary">Call a tick</button>
//	</form>
//	{{else}}<p>{{why can.Tick}}</p>{{end}}
//	<ul class="list">{{range .Items}}<li>{{template "entry" .}}</li>{{end}}</ul>
//	{{end}}
//
// A form on an existing page needs only its markup and a POST among its section's
// routes; package gm has helpers for those in form.go.
//
// Sections may share a pattern if their roles differ; where they overlap, the
// first section wins. Each role needs /g/{game}/{$}, its home, and
// /g/{game}/entries/{id}, to which the partials link. A badge's QR code is
// /g/{game}/badge/{number}. The admin's list of games is /{$}. A route that
// takes a file is added with [Site.UploadsFor], and one that reads its own body with [Site.UnreadFor].
//
// # Templates
//
// templates/parts, here and in a section, has the partials, and says what each takes: icon, badge, time,
// sheet, pips, condition, card, coin, power, contest, entry, ruling, dispute,
// appeal, finding, receipt, case-file, gives-away and problem. static/site.css has the classes, and static/icons.svg the
// icons. The content security policy forbids inline styles and scripts. Besides
// a kit's own functions, there are:
//
//	game, login            the view.Game and the [Login] of this request
//	holdsAdmin, readOnly   see [Request.HoldsAdmin] and [Request.ReadOnly]
//	onLaptop               see [Request.OnLaptop]
//	isStaff                whether the login may read everything
//	can, adminCan          the [decide.Options] of the login, and of the browser's admin: (can.Damage .ID).OK
//	why OFFER              why an offer is refused, in the user's words
//	remedies can ACTS      those of some acts that the login can undo, and how
//	agreedDamage SIDE      see [AgreedDamage]
//	url "entries" .ID      a path in this game; absolute makes it a full URL
//	when, clock, inputTime an events.Time in the game's zone: in full, short, or for an input
//	qr TEXT LABEL          see [QR]
//	verdict, declared      how a contest stands, and what a side brings, in a few words
//	reuse PARTIAL VALUE    a partial that is rendered once for equal values; see reuse.go
//	kept PARTIAL VALUE     the same, and not sent again to a script that has it; see kept.go
//	text                   any value, or what it points to, as a string
//
// A reused partial is given plain data, and knows of the request only its game's id and rule
// set, its zone and its role. So the pages that phones fetch most ask can in Go, and pass the answers in.
//
// Whatever a template prints for people is isolated (see [text.Text.Isolated]), so a
// right-to-left name needs no care. A string counts as one name or quotation:
// make a sentence with names in it as a text.Text, or in the template.
//
// # The script
//
// Every form with method="post" goes through the outbox, which adds its
// idempotency key and retries it. Every page of a game fetches itself again when
// the game changes, and is merged into the one on screen: so give each form, and
// each block that comes and goes, an id. Fields that the user has changed are
// kept, also in a form that goes and comes back; all others, hidden ones too, take
// their new values. Attributes ask for more:
//
//	data-label     on a form or button: what to call it while it is unsent
//	data-unsaved   on a form: do not send it after a reload, as its answer is a page to be seen at once
//	data-changes   on a form that edits: send only the fields that the user changed, and hidden ones
//	data-serial    on a field: its form is one of a numbered pile, and is emptied as soon as it is submitted
//	data-native    on a form: leave it to the browser, as for a download
//	data-replace   on a form: its next page replaces this one in the history
//	data-problem   on an element in a form: where a refusal goes that names no field
//	data-instant   on a field: put it in the query and refresh, as it is typed; the history gets only a number
//	data-announce  on an element: words for a screen reader when it first appears
//	data-print     on a button: print the page
//
// A link to a file needs the attribute download.
//
// An unsent form outlives a reload only if static/site.js/08-storage.js lists
// each of its typed and hidden fields as holding no secret. No page needs a guard
// of its own against double taps or repeated keys: see 02-guard.js there. A page
// may define "page-class" to style the frame around it.
package pages
