// Package sample holds the page that leads the admin into the sample game.
package sample

import (
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
)

// Section offers the site's [pages.Sample].
var Section = pages.Section{Routes: func(site pages.Router) {
	route := site.For(events.Admin)
	route.GET("/sample", ifOffered(show))
	route.POST("/sample", ifOffered(start))
}}

func ifOffered(handle pages.Handler) pages.Handler {
	return func(r *pages.Request) error {
		if r.Site.Sample == nil || !r.OnLaptop() {
			return problem.NotFound("The sample game is offered on the laptop itself, when larpledger is started with a double click.")
		}
		return handle(r)
	}
}

func start(r *pages.Request) error {
	if err := r.Site.Sample.Start(); err != nil {
		return err
	}
	return r.Done("/sample", "")
}

func show(r *pages.Request) error {
	logins := r.Site.Sample.Logins()
	if len(logins) == 0 {
		return r.Redirect("/")
	}
	return r.Render(samplePage(r, logins))
}
