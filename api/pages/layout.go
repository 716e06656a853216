package pages

import (
	"cmp"
	"html/template"
	"net/http"
	"slices"
	"strings"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections/gate"
	"larpledger/projections/text"
)

// A layout is what surrounds a page.
type layout struct {
	Assets   assetLinks
	Bar      bar
	Nav      nav
	Alarm    string
	NoPlay   decide.Offer // refused while nothing can be played
	Standing text.Text    // why that is, for a player; staff have pages that say more
	StartsIn int64        // milliseconds; no event marks the start, so the script refreshes by this
	Inbox    template.HTML
	Pocket   *pocket

	Live bool   // it follows the game's stream
	Once bool   // it answers a form, so it cannot be fetched again
	Time string // for saying how stale it is
}

// assetLinks has the foundation's style sheet and script, and then the kit's or "".
type assetLinks struct {
	Icon            string
	Styles, Scripts [2]string
}

// A bar is the top of a page, with the menu that switches between a browser's logins.
type bar struct {
	Title      string // the game's name, or else the program's
	PlayingAs  string
	Logins     []menuItem
	HoldsAdmin bool
}

type menuItem struct {
	Name, Title, Home string
	Current           bool
}

type nav struct {
	Links []navLink
	Wide  bool
}

type navLink struct {
	Label, Icon, Path string
	Current           bool
}

func (r *Request) frame(kit *Kit, status int) (layout, error) {
	l := layout{
		Assets: assetLinks{base.assets().URL("favicon.svg"), kit.urls("site.css"), kit.urls("site.js")},
		Bar:    r.bar(),
		Nav:    nav{Wide: gate.IsStaff(r.Login.Role) && (kit != base || r.Game.ID != "")},
		Alarm:  r.Site.Alarm,
		Once:   r.Method == http.MethodPost,
		Time:   r.format(events.At(time.Now()), "15:04"),
	}
	if r.Game.ID == "" {
		return l, nil
	}
	l.Nav.Links, l.NoPlay = r.nav(), r.Can().Play()
	if r.Login.Role == events.Player {
		l.Standing = r.why(l.NoPlay)
	}
	if l.Live = status == http.StatusOK && !l.Once && !r.Still && !r.ReadOnly(); !l.Live {
		return l, nil
	}
	var err error
	if l.Pocket, err = r.pocket(); err != nil {
		return l, err
	}
	if !r.Game.Started {
		l.StartsIn = max(r.Game.StartsAt.UTC().Sub(r.Site.Engine.Clock()).Milliseconds(), 1)
	}
	for _, section := range r.Site.sections {
		if section.Inbox == nil || r.Incognito {
			continue
		}
		html, err := section.Inbox(r)
		if err != nil {
			return l, err
		}
		l.Inbox += html
	}
	return l, nil
}

func (r *Request) bar() bar {
	b := bar{Title: cmp.Or(r.Game.Name, "larpledger")}
	if r.ReadOnly() || r.Incognito {
		return b
	}
	b.PlayingAs, b.HoldsAdmin = r.Login.Name, r.HoldsAdmin()
	for _, login := range r.Logins {
		// The admin plays on as a named GM.
		if login.Role != events.Admin || r.Game.ID == "" || !r.holds(events.GM) {
			b.Logins = append(b.Logins, menuItem{login.Name, login.Title(), login.Home(), login.Key == r.Login.Key})
		}
	}
	return b
}

// urls returns the foundation's asset of that name, and then k's if it has one.
func (k *Kit) urls(name string) [2]string {
	urls := [2]string{base.assets().URL(name)}
	if own := k.assets(); k != base && own != nil {
		urls[1] = own.URL(name)
	}
	return urls
}

func (r *Request) nav() []navLink {
	home := r.URL()
	here := strings.TrimPrefix(r.Request.URL.Path, home)
	links := make([]navLink, 0, 8)
	current := -1
	for _, section := range r.Site.sections {
		for _, link := range section.Nav {
			taken := slices.ContainsFunc(links, func(l navLink) bool { return l.Path == link.Path })
			if taken || !r.offers(link) {
				continue
			}
			within := here == link.Path || strings.HasPrefix(here, link.Path+"/")
			if within && (current < 0 || len(link.Path) > len(links[current].Path)) {
				current = len(links)
			}
			links = append(links, navLink{Label: link.Label, Icon: link.Icon, Path: link.Path})
		}
	}
	for i := range links {
		links[i].Path, links[i].Current = r.Carrying(home+links[i].Path), i == current
	}
	return links
}

func (r *Request) offers(link Link) bool {
	asAdmin := r.Login.Role == events.GM && r.HoldsAdmin() && slices.Contains(link.Roles, events.Admin)
	return (asAdmin || slices.Contains(link.Roles, r.Login.Role)) && (link.In == nil || link.In(r.Game.Has()))
}
