// Package pages is the foundation of everything that a browser shows: logins, routing, the layout,
// shared components, forms, live pages and the styles. The pages themselves are in the packages
// below it, a [Section] for each audience.
//
// Pages read only through package view and write only through package decide. No rule belongs in a page
// or a script: a page asks r.Game.Has() what the rule set has, and [Request.Can] whether to offer a form.
// Sentences about entries, contests and sheets come from package text.
//
// # Adding a page
//
// Add its routes to a section. A section is named where the server calls [Mount].
//
//	gms := site.For(pages.GMs...)
//	gms.GET("/g/:game/ticks", pages.Show(gatherTicks, ticksPage))
//	gms.POST("/g/:game/ticks", func(r *pages.Request) error {
//		if _, err := r.Send(decide.Tick{OccurredAt: r.Fields.Time("occurred_at")}); err != nil {
//			return err // shown in the form, beside the field that it names
//		}
//		return r.Done("", "The tick is recorded.")
//	})
//
// Write the page in a .templ file, and then run "go generate ./api/pages".
//
//	templ ticksPage(r *pages.Request, ticks []view.Entry) {
//		@pages.Layout(r, "Ticks") {
//			<h1>Ticks</h1>
//			if tick := r.Can().Tick(); tick.OK {
//				<form class="panel" id="tick" method="post" action={ r.Link("ticks") }>
//					<label class="field"><span>When</span><input type="datetime-local" name="occurred_at"/></label>
//					<button class="primary">Call a tick</button>
//				</form>
//			} else {
//				<p>{ r.Why(tick).Isolated() }</p>
//			}
//			@pages.Entries(r, ticks)
//		}
//	}
//
// Each role needs /g/:game/, its home, and /g/:game/entries/:id, to which the shared components link.
// A badge's QR code leads to /g/:game/badge/:number. The admin's list of games is /.
//
// # Words
//
// Everything that a player reads goes through the catalogue, as a whole sentence with named arguments:
// see [Request.Say], [Request.Count] and [Request.Markup]. Staff's pages are written in English.
//
// Whatever someone typed must be isolated where it is shown, or a right-to-left name can reorder the
// sentence around it. Show a typed string with [text.Isolate], and a [text.Text] with [Request.Tell], which also translates it.
// Say and Count isolate their own arguments. A component that takes words as a string takes them
// ready to be shown. Never isolate a link, or a value that a form sends back.
//
// templ reads a call that is followed by a brace, as in @Icon("x"){ words }, as a component with children.
// It also drops a space before a closing tag: write { " " } for a space that matters.
//
// static/site.css has the classes, and static/icons.svg the icons. The content security policy
// forbids inline styles and scripts.
//
// # The script
//
// Every form with method="post" goes through the outbox, which adds its idempotency key and
// retries it. Every page of a game fetches itself again when the game changes, and the new page is
// merged into the one on screen. So give an id to each form, and to each block that comes and goes.
// Fields that the user has changed keep their values, also in a form that goes and comes back, and
// from the first such change the form keeps all its choices. If a choice goes, the user is asked again.
// All other fields, hidden ones too, take their new values. These attributes ask the script for more:
//
//	data-label     on a form or button: what to call the form while it is unsent
//	data-unsaved   on a form: do not send it after a reload, because its answer is a page to be seen at once
//	data-changes   on a form that edits: send only the hidden fields and the fields that the user changed;
//	               a hidden field "after" keeps the value that it had at the user's first change
//	data-follows   on a form: the choices that the user has not changed take their new values
//	data-keep      on a form: send each change to this address as it is made, for the server to keep
//	data-serial    on a field: its form is one of a numbered pile, and is emptied as soon as it is submitted
//	data-late      on a form: it notes a late fight, so it waits for any time; its fields with data-drawn are emptied at once
//	data-native    on a form: leave it to the browser, as for a download
//	data-replace   on a form: its next page replaces this page in the history
//	data-problem   on an element in a form: where to show a refusal that names no field
//	data-ends      on an element: while it is on the page, a refusal with this code is out of date, and is removed
//	data-instant   on a field: put it in the query and refresh, as it is typed; the history gets only a number,
//	               unless the attribute's value is "public"
//	data-announce  on an element: words for a screen reader when the element first appears
//	data-awake     on an element: keep the screen on while it is on the page
//	data-repeats   on a button that sends nothing, or around several: a quick second tap counts too
//	data-print     on a button: print the page
//
// A field that takes a badge goes inside [Scannable]. Real cards and coins are taken by [DrawPad].
// A link to a file needs the attribute download. A button that is hard to undo goes inside [AskFirst].
//
// An unsent form outlives a reload only if static/site.js/08-storage.js lists each of its typed and
// hidden fields as holding no secret. No page needs a guard of its own against double taps,
// repeated keys, or a refresh that puts one button in another's place: see 02-guard.js and 02-swaps.js there.
package pages

//go:generate go tool templ generate -log-level warn
