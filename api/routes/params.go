package routes

import (
	"cmp"
	"reflect"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

// Huma fills in only exported types, so the parameters that routes embed are exported.

// readParams is the parameters of a read.
type readParams interface {
	minSeq() events.Seq
	clocks() (view.Clocks, error)
	// readsMuch reports whether the read may go through the whole ledger, so that play must not wait for it.
	readsMuch() bool
}

// commandParams is the parameters of a command.
type commandParams interface {
	request(decide.Command) engine.Request
}

// InGame is the parameters that every route of a game takes.
type InGame struct {
	Game   string     `path:"game"`
	MinSeq events.Seq `query:"min_seq" minimum:"0" doc:"A read waits until this server has the event with this seq, or else answers 503."`
}

func (p InGame) minSeq() events.Seq         { return p.MinSeq }
func (InGame) readsMuch() bool              { return false }
func (InGame) clocks() (view.Clocks, error) { return view.Clocks{}, nil }

// AsKnown is the parameters of a read of what the ledger knew at some time.
type AsKnown struct {
	InGame
	AsOf    optional[events.Seq] `query:"as_of" doc:"Answer with only the commands that ended at or before this seq."`
	KnownAt string               `query:"known_at" doc:"In place of as_of: only the commands that were recorded by this time (RFC 3339)."`
}

func (p AsKnown) clocks() (view.Clocks, error) {
	knownAt, err := parseTime("known_at", p.KnownAt)
	return view.Clocks{AsOf: p.AsOf.value, KnownAt: knownAt}, err
}

// ByBothClocks is the parameters of a read of some moment of the game, as known at some time.
type ByBothClocks struct {
	AsKnown
	At string `query:"at" doc:"Answer for this moment of the game (RFC 3339), corrected by every ruling known."`
}

func (p ByBothClocks) clocks() (view.Clocks, error) {
	clocks, knownErr := p.AsKnown.clocks()
	at, err := parseTime("at", p.At)
	clocks.At = at
	return clocks, cmp.Or(knownErr, err)
}

// Paged is the parameters that ask for part of a list.
type Paged struct {
	Limit int        `query:"limit" default:"100" minimum:"1" maximum:"1000"`
	After events.Seq `query:"after" minimum:"0" doc:"To get a list's next page, send the value of next from the page before."`
}

func (p Paged) paging() view.Paging { return view.Paging{Limit: p.Limit, After: p.After} }

// Occurred is the parameters that keep a list to what occurred between two times.
type Occurred struct {
	From string `query:"from" doc:"Occurred at or after this time."`
	To   string `query:"to" doc:"Occurred at or before this time."`
}

// Keyed is the header that makes a command safe to send again.
type Keyed struct {
	Key string `header:"Idempotency-Key" doc:"Any text of your choice. If the same caller sends the same request with the same key again, they get the first answer and nothing more is stored. That holds for the life of the game."`
}

// ToGame is the parameters that every command of a game takes.
type ToGame struct {
	InGame
	Keyed
	DryRun bool `query:"dry_run" doc:"Preview a ruling, an import or an entry that needs no draw: 200, no receipt, nothing stored."`
}

func (p ToGame) request(command decide.Command) engine.Request {
	return engine.Request{Command: command, Key: p.Key, DryRun: p.DryRun}
}

type (
	commandWithID struct {
		ToGame
		ID string `path:"id"`
	}
	commandWithSeq struct {
		ToGame
		ID events.Seq `path:"id"`
	}
	ofCharacter struct {
		ByBothClocks
		ID string `path:"id"`
	}
	ofEntry struct {
		AsKnown
		ID events.Seq `path:"id"`
	}
	// wholeList is a list with no filters.
	wholeList struct {
		AsKnown
		Paged
	}
)

// optional is a parameter whose zero value is not the same as leaving it out.
type optional[T bool | events.Seq] struct {
	Sent  T
	value *T
}

func (optional[T]) Schema(r huma.Registry) *huma.Schema {
	return huma.SchemaFromType(r, reflect.TypeFor[T]())
}

func (o *optional[T]) Receiver() reflect.Value { return reflect.ValueOf(&o.Sent).Elem() }

func (o *optional[T]) OnParamSet(isSet bool, _ any) {
	if isSet {
		o.value = &o.Sent
	}
}

// checkPath answers 404 for an entry's id that is not a number, as for any other id that names no entry.
func checkPath(ctx huma.Context) error {
	for _, p := range ctx.Operation().Parameters {
		if p.In != "path" || p.Schema.Type != huma.TypeInteger {
			continue
		}
		if _, err := strconv.ParseInt(ctx.Param(p.Name), 10, 64); err != nil {
			return problem.NotFound("There is no entry %.64q: an entry's id is a number.", ctx.Param(p.Name))
		}
	}
	return nil
}

// parseSpan reads the parameters from and to, either of which may be absent.
func parseSpan(fromText, toText string) (from, to events.Time, err error) {
	from, fromErr := parseTime("from", fromText)
	to, toErr := parseTime("to", toText)
	return from, to, cmp.Or(fromErr, toErr)
}

// parseTime reads a time that may be absent.
func parseTime(name, text string) (t events.Time, err error) {
	// The + of an offset reaches us as a space unless it was escaped.
	if text != "" && t.UnmarshalText([]byte(strings.ReplaceAll(text, " ", "+"))) != nil {
		return 0, problem.Invalid(name, "must be a time like 2026-10-30T22:00:00Z, not %.64q", text)
	}
	return t, nil
}
