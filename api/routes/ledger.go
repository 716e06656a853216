package routes

import (
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-json-experiment/json/jsontext"

	"larpledger/api/commands/decide"
	"larpledger/api/download"
	"larpledger/events"
	"larpledger/projections/view"
)

const ledgerType = "application/x-ndjson"

type eventList struct {
	InGame
	Paged
	Character string      `query:"character" doc:"Only the events of this character's entries, and of ticks."`
	Type      events.Type `query:"type"`
	Entry     events.Seq  `query:"entry" minimum:"0"`
}

// storedEvent is a ledger line, passed on as it is.
type storedEvent jsontext.Value

func (e storedEvent) MarshalJSON() ([]byte, error) { return e, nil }

func (storedEvent) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeObject, Description: "An event in ledger format 1."}
}

func (r *router) ledger() {
	const tag = "Ledger"
	op := r.operation(http.MethodGet, route{tag, "list-events", "/events", "List the ledger's events", "Here the parameter after is a seq."})
	answers[view.Page[storedEvent]](r, &op, http.StatusOK)
	handle(r, op, decide.Staff, listEvents)

	op = r.operation(http.MethodGet, route{tag, "export", "/export", "Download the ledger file", "A player can have only the public copy, once the game is published."})
	answersText(&op, ledgerType)
	handle(r, op, decide.Anyone, export)

	op = r.operation(http.MethodGet, route{
		tag, "stream", "/stream", "Follow the game live",
		"Server-sent events whose id is the seq. Staff get each ledger line. A player gets the events that concern them, with their own view as data.",
	})
	answersText(&op, streamType)
	handle(r, op, decide.Anyone, stream)
}

func listEvents(c *apiRequest, in *eventList) error {
	seqs, err := readView(c, in, func(v view.Viewer) (view.Page[events.Seq], error) {
		return v.Seqs(view.EventFilter{Character: in.Character, Type: in.Type, Entry: in.Entry}, in.paging())
	})
	if err != nil {
		return err
	}
	lines, err := c.caller.Lines(c.ctx, seqs.Items)
	page := view.Page[storedEvent]{Next: seqs.Next}
	for _, line := range lines {
		page.Items = append(page.Items, line.Text)
	}
	return c.answer(http.StatusOK, page, err)
}

type exportChoice struct {
	InGame
	Copy string `query:"copy" enum:"public" doc:"The signed copy, without struck words, staff's notes or the words of unshared findings."`
}

func export(c *apiRequest, in *exportChoice) error {
	if err := c.caller.Await(c.ctx, in.MinSeq); err != nil {
		return err
	}
	ending, write := ".jsonl", c.caller.Export
	if in.Copy != "" {
		ending, write = "-public.jsonl", c.caller.ExportPublic
	}
	// Nothing is sent until the first write, so a store that fails at once can still be answered with a problem.
	download.Attach(c.Response().Header(), download.Name(in.Game, ending))
	setType(c.Response().Header(), ledgerType)
	return c.caller.Download(c.ctx, func() error { return write(c.ctx, c.Response()) })
}
