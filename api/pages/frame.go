package pages

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/a-h/templ"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections/gate"
	"larpledger/projections/text"
)

// A frame is what [Layout] needs to know of the game, besides the page itself.
type frame struct {
	play     decide.Offer // refused while nothing can be played
	live     bool         // the page is refreshed when the game changes
	startsIn int64        // milliseconds; no event marks the start, so the script refreshes by this
	inboxes  []templ.Component
	offline  *offlineSheet
}

func (r *Request) gatherFrame(status int) (f frame, err error) {
	if r.Game.ID == "" {
		return f, nil
	}
	f.play = r.Can().Play()
	if f.live = status == http.StatusOK && r.Method != http.MethodPost && !r.Still && !r.ReadOnly(); !f.live {
		return f, nil
	}
	if !r.Game.Started {
		f.startsIn = max(r.Game.StartsAt.UTC().Sub(r.Site.Engine.Clock()).Milliseconds(), 1)
	}
	if r.Shared != nil { // the inbox and the offline sheet are the owner's own
		return f, nil
	}
	if f.inboxes, err = r.gatherInboxes(); err != nil {
		return f, err
	}
	f.offline, err = r.gatherOfflineSheet()
	return f, err
}

func (r *Request) gatherInboxes() (inboxes []templ.Component, err error) {
	if r.Inbox != nil {
		return []templ.Component{r.Inbox}, nil
	}
	for _, section := range r.Site.sections {
		if section.Inbox == nil {
			continue
		}
		inbox, err := section.Inbox(r)
		if err != nil {
			return nil, err
		}
		if inbox != nil {
			inboxes = append(inboxes, inbox)
		}
	}
	return inboxes, nil
}

// whyNoPlay tells a player why nothing can be played, if that is so. Staff have pages that say more.
func (r *Request) whyNoPlay() text.Text {
	if r.Login.Role != events.Player || r.Game.ID == "" {
		return ""
	}
	return r.Why(r.frame.play)
}

// brand returns the name at the top of the page.
func (r *Request) brand() string { return text.Isolate(cmp.Or(r.Game.Name, "larpledger")) }

// wide reports whether the page is laid out for staff, who may be at a laptop.
func (r *Request) wide() bool { return r.IsStaff() && (r.assets != nil || r.Game.ID != "") }

// IsStaff reports whether r's login may read everything.
func (r *Request) IsStaff() bool { return gate.IsStaff(r.Login.Role) }

// assetURLs returns the shared asset with a name, and then the section's own if it has one.
func (r *Request) assetURLs(name string) []string {
	if r.assets != nil && r.assets.URL(name) != "" {
		return []string{static.URL(name), r.assets.URL(name)}
	}
	return []string{static.URL(name)}
}

// menuLogins returns the logins that the page's menu switches between.
func (r *Request) menuLogins() []Login {
	if r.ReadOnly() || r.Shared != nil {
		return nil
	}
	// In a game, an admin who is also a named GM plays on as that GM.
	asGM := r.Game.ID != "" && r.holds(events.GM)
	return slices.DeleteFunc(slices.Clone(r.Logins), func(l Login) bool { return asGM && l.Role == events.Admin })
}

var roleNames = map[events.Role]text.Message{events.Player: "player", events.GM: "GM", events.Auditor: "auditor", events.Admin: "admin"}

// roleIn returns a login's role, with its game if it has one.
func (r *Request) roleIn(l Login) string {
	if l.GameName == "" {
		return r.Say(roleNames[l.Role])
	}
	return r.Say("{role} in {game}", text.With("role", r.Catalogue.Say(roleNames[l.Role])), text.With("game", l.GameName))
}

// navigation returns the links that r's login is offered, and the index of the one that leads to this page, or -1.
func (r *Request) navigation() (links []NavLink, current int) {
	if r.Game.ID == "" || r.Shared != nil {
		return nil, -1
	}
	for _, section := range r.Site.sections {
		for _, link := range section.Nav {
			if r.offers(link) && !slices.ContainsFunc(links, func(l NavLink) bool { return l.Path == link.Path }) {
				links = append(links, link)
			}
		}
	}
	return links, r.CurrentLink(links)
}

func (r *Request) offers(link NavLink) bool {
	asAdmin := r.Login.Role == events.GM && r.HoldsAdmin() && slices.Contains(link.Roles, events.Admin)
	return (asAdmin || slices.Contains(link.Roles, r.Login.Role)) && (link.In == nil || link.In(r.Game.Has()))
}
