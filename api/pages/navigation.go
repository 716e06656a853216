package pages

import (
	"strings"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
)

// A NavLink is one item of the navigation.
type NavLink struct {
	Label text.Message
	Icon  string
	Path  string   // below the game's
	Also  []string // the paths of other pages that belong under the link, although they are not below its Path
	Roles []events.Role
	// In reports whether a rule set has the page that the link leads to. If it is nil, every rule set has.
	In func(projections.Ruleset) bool
}

// CurrentLink returns the index of the link that r's page belongs under, or -1. The link with the longest matching path wins.
func (r *Request) CurrentLink(links []NavLink) int {
	here := strings.TrimPrefix(r.Request.URL.Path, r.URL())
	current, longest := -1, -1
	for i, link := range links {
		for _, path := range append([]string{link.Path}, link.Also...) {
			if within := here == path || strings.HasPrefix(here, path+"/"); within && len(path) > longest {
				current, longest = i, len(path)
			}
		}
	}
	return current
}
