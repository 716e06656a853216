package view

import (
	"cmp"
	"iter"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// An Event is what a player's live stream carries in place of a ledger line. It is made from the
// player's view of the event's entry, so it holds no more than that view does.
type Event struct {
	Game       string      `json:"game"`
	Seq        events.Seq  `json:"seq"`
	Entry      events.Seq  `json:"entry"`
	Type       events.Type `json:"type"`
	OccurredAt events.Time `json:"occurred_at"`
	Data       EventData   `json:"data"`
}

// EventData is a [Contest], a [Dispute], a [Ruling], an [Entry] or a [Piece].
type EventData interface{ isEventData() }

func (Header) isEventData() {}
func (Piece) isEventData()  {}

// A Piece is one card, coin or hit.
type Piece struct {
	Side      rules.Side    `json:"side,omitzero"`
	Character string        `json:"character,omitzero"`
	Card      sop.Card      `json:"card,omitzero"`
	Total     *int          `json:"total,omitzero"`
	Face      flip.Face     `json:"face,omitzero"`
	Source    events.Source `json:"source,omitzero"`
	Amount    *int          `json:"amount,omitzero"`
}

// An EventFilter chooses events of the ledger. Its zero value takes all.
type EventFilter struct {
	Character string // chooses the events of this character's entries, and of ticks
	Type      events.Type
	Entry     events.Seq
}

// Seqs returns the seqs of the events that a filter chooses. It is only for staff.
func (v Viewer) Seqs(f EventFilter, p Paging) (Page[events.Seq], error) {
	_, involves, err := v.entriesAbout(f.Character)
	if denied := v.needStaff(); denied != nil || err != nil {
		return Page[events.Seq]{}, cmp.Or(denied, err)
	}
	if f.Type != "" && !slices.Contains(events.Types(), f.Type) {
		return Page[events.Seq]{}, problem.Invalid("type", "must be one of %v", events.Types())
	}
	keep := func(seq events.Seq) bool {
		kind, e := v.game.Event(seq)
		return (f.Type == "" || kind == f.Type) && (f.Entry == 0 || e.ID == f.Entry) &&
			(f.Character == "" || involves(e) && (!e.Everyone || kindOf(e) != KindNotice))
	}
	same := func(seq events.Seq) events.Seq { return seq }
	return Paginate(v.seqsAfter(max(p.After, f.Entry-1)), p.Limit, same, keep, same), nil
}

func (v Viewer) seqsAfter(after events.Seq) iter.Seq[events.Seq] {
	return func(yield func(events.Seq) bool) {
		for seq, head := max(after, 0), v.head().Seq; seq < head; seq++ {
			if !yield(seq + 1) {
				return
			}
		}
	}
}

// Events returns up to limit of the events after a seq that a player may see, and the seq to ask from next.
func (v Viewer) Events(after events.Seq, limit int) (visible []Event, next events.Seq) {
	var shown Entry
	var command events.StoredCommand
	next = after
	for seq := range v.seqsAfter(after) {
		if len(visible) == limit {
			break
		}
		next = seq
		kind, e := v.game.Event(seq)
		if !v.gate.Sees(e) {
			continue
		}
		if shown.ID != e.ID || seq > command.Receipt.Seq {
			command, _ = v.game.Command(seq)
			shown = v.AsOf(command.Receipt.Seq).entry(e)
		}
		visible = append(visible, Event{v.game.Chain().Game, seq, e.ID, kind, shown.OccurredAt, eventData(seq, kind, e, &shown)})
	}
	return visible, next
}

var (
	typeOfCard = new(events.CardDrawn).Type()
	typeOfCoin = new(events.CoinFlipped).Type()
	typeOfHit  = new(events.DamageDealt).Type()
)

func eventData(seq events.Seq, kind events.Type, e *projections.Entry, shown *Entry) EventData {
	c := shown.Contest
	switch {
	case shown.Ruling != nil:
		return shown.Ruling
	case shown.Dispute != nil && kind == typeOfCoin:
		return Piece{Face: e.Coin, Source: events.FromServer}
	case shown.Dispute != nil:
		return shown.Dispute
	case c == nil:
		return *shown
	}
	// A contest's cards or coins come just before its resolution.
	_, resolution := e.Placed()
	piece := Piece{Source: c.Source}
	switch fromEnd := int(resolution - seq); { // checked below, since in a forged ledger they may be anywhere
	case kind == typeOfCard && fromEnd > 0 && fromEnd <= 2*len(c.Rounds):
		round := c.Rounds[len(c.Rounds)-(fromEnd+1)/2]
		piece.Side, piece.Card, piece.Total = rules.Actor, round.Actor.Card, round.Actor.Total
		if fromEnd%2 == 1 {
			piece.Side, piece.Card, piece.Total = rules.Opponent, round.Opponent.Card, round.Opponent.Total
		}
	case kind == typeOfCoin && fromEnd > 0 && fromEnd <= len(c.Coins):
		piece.Side, piece.Face = c.Flipper, c.Coins[len(c.Coins)-fromEnd]
	case kind == typeOfHit && c.Played != nil:
		piece = Piece{Side: c.Played.Winner.Other(), Amount: c.Played.Damage}
	default:
		return c
	}
	piece.Character = c.Side(piece.Side).Character
	return piece
}
