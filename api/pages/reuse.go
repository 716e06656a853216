package pages

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"html/template"
	"reflect"
	"strings"
	"sync"

	"larpledger/projections/view"
)

// mostReused is how many bytes of partials a site keeps.
const mostReused = 16 << 20

// A reuseKey stands for all that a reused partial is given.
type reuseKey struct {
	kit    *Kit
	digest [sha256.Size]byte
}

// reusedParts are pieces of pages, kept because running templates is most of what a page
// costs, and most of a page is the same as it was, or as it is on another phone.
type reusedParts struct {
	mu   sync.RWMutex // guards the rest
	html map[reuseKey]template.HTML
	size int
}

func (p *reusedParts) get(key reuseKey) (template.HTML, bool) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	html, ok := p.html[key]
	return html, ok
}

// put makes room by dropping parts at random, which is the order of a map.
func (p *reusedParts) put(key reuseKey, html template.HTML) {
	const overhead = 100 // of a part's place in the map
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.html == nil {
		p.html = map[reuseKey]template.HTML{}
	} else if _, known := p.html[key]; known {
		return
	}
	p.html[key], p.size = html, p.size+len(html)+overhead
	if p.size <= mostReused {
		return
	}
	for key, html := range p.html {
		delete(p.html, key)
		if p.size -= len(html) + overhead; p.size <= mostReused {
			return
		}
	}
}

// anonymous returns a request that knows only r's site, game, zone, links' query and role, and those in words.
func (r *Request) anonymous() (*Request, string) {
	known := &Request{
		Site: r.Site, Game: view.Game{ID: r.Game.ID, Ruleset: r.Game.Ruleset}, Zone: r.Zone, Carry: r.Carry,
		Login: Login{Author: view.Author{Role: r.Login.Role}},
	}
	return known, strings.Join([]string{r.Game.ID, string(r.Game.Ruleset), r.Zone.String(), r.Carry.Encode(), string(r.Login.Role)}, " ")
}

// reuse returns a partial as it was first rendered with equal data. That is done for an
// anonymous request, so it shows nothing that is not in its key, and no login's page can get into another's.
func (own *renderer) reuse(partial string, data reflect.Value) (template.HTML, error) {
	key, err := own.keyOf(partial, data)
	if err != nil {
		return "", err
	}
	return own.reuseBy(key, partial, data)
}

func (own *renderer) keyOf(partial string, data reflect.Value) (reuseKey, error) {
	defined := own.templates.Lookup(partial)
	if defined == nil {
		return reuseKey{}, fmt.Errorf("there is no partial %q", partial)
	}
	// Two pages may each define a partial of one name, so its file counts too.
	digest, err := own.digester.digest(data, own.setting, defined.Tree.ParseName, partial)
	return reuseKey{own.kit, digest}, err
}

func (own *renderer) reuseBy(key reuseKey, partial string, data reflect.Value) (template.HTML, error) {
	r := own.r
	if html, ok := r.Site.reused.get(key); ok {
		return html, nil
	}
	own.r = own.anonymous
	defer func() { own.r = r }()
	made := buffers.Get().(*bytes.Buffer)
	defer release(made)
	if err := own.templates.ExecuteTemplate(made, partial, data); err != nil {
		return "", err
	}
	html := template.HTML(made.String())
	r.Site.reused.put(key, html)
	return html, nil
}
