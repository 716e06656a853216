package released

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"larpledger/events"
	"larpledger/ops/testkit"
)

type listedEntry struct {
	ID         events.Seq  `json:"id"`
	Kind       string      `json:"kind"`
	OccurredAt events.Time `json:"occurred_at"`
}

// readEverything asks every GET of the API about every character and entry.
func (p *scriptRunner) readEverything(callers []string) {
	for _, caller := range callers {
		if p.client(caller).Token == "" {
			p.t.Fatalf("%s cannot log in", caller)
		}
	}
	for _, path := range p.everyRead() {
		for _, caller := range callers {
			p.record(caller, "GET "+path, p.client(caller).Do(http.MethodGet, p.locate(path), ""))
		}
	}
	p.readStreams(callers)
}

func (p *scriptRunner) everyRead() []string {
	admin := p.server.Admin
	entries := testkit.Items[listedEntry](admin.Get("%s", p.locate("/entries?limit=1000")))
	var characters []string
	for _, c := range testkit.Items[struct {
		ID string `json:"id"`
	}](admin.Get("%s", p.locate("/characters"))) {
		characters = append(characters, c.ID)
	}
	characters = characters[:min(len(characters), 5)] // the other characters are there only to make lists long

	paths := strings.Fields(`/api/me /api/games / /staff /staff?limit=1 /roster /imports/roster/template /imports/slips/template
		/export /events?limit=3&after=2 /events?type=ruling.issued /events?entry=5 /characters?q=O /characters?limit=1&after=3
		/entries?limit=2&after=4 /contests?limit=1 /contests?affected=true /contests?affected=false
		/rulings?format=csv /rulings?format=csv&wide=true /rulings?by=ann /rulings?by=admin&wide=true /rulings?wide=true&limit=2`)
	each := func(format, words string) {
		for word := range strings.FieldsSeq(words) {
			paths = append(paths, fmt.Sprintf(format, word))
		}
	}
	const lists = "/entries?limit=1000 /characters? /contests? /disputes? /rulings? /rulings?wide=true /ticks? /review? /fairness?"
	for _, e := range entries {
		paths = append(paths, fmt.Sprintf("/entries/%d", e.ID), fmt.Sprintf("/entries/%d/case", e.ID))
		if slices.Contains([]string{"contest", "dispute", "ruling"}, e.Kind) {
			paths = append(paths, fmt.Sprintf("/%ss/%d", e.Kind, e.ID))
		}
		if e.Kind != "notice" {
			each(fmt.Sprintf("/entries/%d/case?for=%%s", e.ID), strings.Join(characters[:2], " "))
		}
	}
	each("%s", lists)
	each("/entries?kind=%s", "contest damage,healing care tick power_use power_issued power_withdrawn dispute ruling notice")
	each("/contests?state=%s", "pending resolved declined withdrawn lapsed")
	each("/disputes?state=%s", "open ruled")
	each("/rulings?wide=true&kind=%s", `override void uphold adjust decree revoke winner damage healing hospital tick
		power_issued power_withdrawn table_draw backdated login_reissued logins_shown`)
	for _, id := range append(characters, "nobody") {
		each("/characters/"+id+"%s", "? /outlook /history /record /history?limit=2")
		each("%scharacter="+id, "/entries? /contests? /disputes? /rulings? /rulings?wide=true& /events?limit=8&")
	}
	for _, e := range []listedEntry{entries[len(entries)/2], entries[len(entries)*3/4]} {
		each(fmt.Sprintf("%%s&as_of=%d", e.ID), lists)
		each("/rulings?%s="+e.OccurredAt.String(), "from to")
		for _, id := range characters[:2] {
			each(fmt.Sprintf("/characters/%s%%sas_of=%d", id, e.ID), "? /outlook? /history?")
			each("/characters/"+id+"%sat="+e.OccurredAt.String(), "? /outlook? /history?")
		}
	}
	return paths
}

// readStreams records each caller's stream from its start. It first makes a decree, which
// every caller receives, so that it can tell when a stream has caught up.
func (p *scriptRunner) readStreams(callers []string) {
	last := p.server.Admin.Post(p.locate("/rulings"), `{"kind": "decree", "reason": "The end"}`).ID()
	for _, caller := range callers {
		stream := p.server.Game(p.game).As(p.client(caller).Token).Stream("?after=0")
		var all strings.Builder
		for seq, data := stream.Next(); ; seq, data = stream.Next() {
			if fmt.Fprintln(&all, seq, data); seq == last || seq == 0 {
				break
			}
		}
		p.exchanges = append(p.exchanges, exchange{caller, "GET /stream?after=0", all.String()})
	}
}
