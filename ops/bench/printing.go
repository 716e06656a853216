package main

import (
	"fmt"
	"net/url"
	"time"
)

// printing measures the pages that have a QR code for each of a festival's characters.
func (b *bench) printing() {
	const cast = 10_000
	s := b.serve(b.folder())
	defer s.stop()
	g := s.newGame("printing", cast)
	gm := g.newClerk()
	gm.fetch("print/address", url.Values{"address": {"192.168.8.20:8080"}})
	s.settle()
	measure := func(what string, form url.Values) {
		took := timed(func() { gm.fetch("print/"+what, form) })
		report(fmt.Sprintf("Printing %d %s", cast, what), "3 s", took <= 3*time.Second, "%s", ms(took))
	}
	measure("badges", nil)
	measure("logins", url.Values{})
}
