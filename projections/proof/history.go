package proof

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
)

// A history is a downloaded history being checked.
type history struct {
	heading
	document     jsontext.Value
	unreadable   error
	firstRelease bool
	signature    signatureState

	// fromLedger is the same history, made again from the ledger at the same head. It is nil
	// if the ledger does not reach that head, or lacks the character.
	fromLedger jsontext.Value
}

// heading is the part of a history that says what it is.
type heading struct {
	Game struct {
		ID         string         `json:"id"`
		Head       events.Receipt `json:"head"`
		Commitment events.Hash    `json:"commitment"`
		Key        events.Key     `json:"key"`
	} `json:"game"`
	Sheet struct {
		ID    string `json:"id"`
		Human *bool  `json:"human"` // only in staff's copies
	} `json:"sheet"`
	ClockSet  bool   `json:"clock_set"`
	FromFile  bool   `json:"from_file"`
	Signature string `json:"signature"`
}

type signatureState int

const (
	neverSigned signatureState = iota // staff's copy, or one made with a clock set, from a ledger file or by the first release
	signatureHolds
	signatureRemoved
	signatureBroken
)

func readHistory(file []byte) *history {
	h := new(history)
	// Notepad may have saved it as UTF-16, or with a byte-order mark.
	if h.document, _, h.unreadable = transform.Bytes(unicode.BOMOverride(transform.Nop), file); h.unreadable == nil {
		h.unreadable = json.Unmarshal(h.document, &h.heading)
	}
	if h.unreadable == nil && (h.Game.ID == "" || h.Game.Head.Seq < 1 || h.Sheet.ID == "") {
		h.unreadable = errors.New("it does not name a game, a head and a character")
	}
	h.firstRelease = fromFirstRelease(h.document)
	switch {
	case h.unreadable != nil:
	case h.Signature == "" && (h.isStaffCopy() || h.ClockSet || h.FromFile || h.firstRelease):
	case h.Signature == "":
		h.signature = signatureRemoved
	case view.SignatureHolds(h.document, h.Game.Key, h.Signature):
		h.signature = signatureHolds
	default:
		h.signature = signatureBroken
	}
	return h
}

func (h *history) isStaffCopy() bool { return h.Sheet.Human != nil }

// rebuildFrom makes the history again, from a game that has been folded up to the history's head.
func (h *history) rebuildFrom(game *projections.Game) {
	reader := events.Author{Role: events.Player, ID: h.Sheet.ID}
	if h.isStaffCopy() {
		reader = events.Author{Role: events.Auditor}
	}
	v := view.New(game, reader, view.Outside{})
	if h.firstRelease {
		v = v.WithFormerPlayers()
	}
	if record, err := v.Record(h.Sheet.ID); err == nil {
		h.fromLedger, _ = json.Marshal(record) // marshalling a view cannot fail
	}
}
