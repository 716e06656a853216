package proof

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/s2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"larpledger/events"
	"larpledger/projections/filekind"
	"larpledger/projections/view"
)

// A History is a file that was given as a character's downloaded history. It is kept compressed, and
// unpacked only while it is compared with the ledger, so that thousands of histories fit in memory.
type History struct {
	heading
	name         string
	unreadable   error
	firstRelease bool
	signature    signatureState
	packed       []byte
}

// heading is the part of a history that says what it is.
type heading struct {
	Game struct {
		ID         string         `json:"id"`
		Head       events.Receipt `json:"head"`
		Commitment events.Hash    `json:"commitment"`
		Key        events.Key     `json:"key"`
		State      string         `json:"state"`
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

var errDamaged = errors.New("this history is cut off or damaged. Ask its player for the file again")

// ReadHistory reads a file, and checks its signature. If the file is no history, its verdict will say what it is.
func ReadHistory(name string, file []byte) History {
	h := History{name: name}
	// Notepad may have saved it as UTF-16, or with a byte-order mark.
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	document := jsontext.Value(text)
	if err != nil || document.Canonicalize() != nil || json.Unmarshal(document, &h.heading) != nil || h.Game.ID == "" || h.Game.Head.Seq < 1 || h.Sheet.ID == "" {
		if kind := filekind.Of(file); kind != filekind.History {
			return History{name: name, unreadable: kind.InsteadOf(filekind.History)}
		}
		return History{name: name, unreadable: errDamaged}
	}
	h.firstRelease = fromFirstRelease(document)
	h.packed = append([]byte(nil), s2.EncodeBetter(nil, document)...) // the encoder's buffer is as large as the document
	switch {
	case h.Signature == "" && (h.isStaffCopy() || h.ClockSet || h.FromFile || h.firstRelease):
	case h.Signature == "":
		h.signature = signatureRemoved
	case view.SignatureHolds(document, h.Game.Key, h.Signature):
		h.signature = signatureHolds
	default:
		h.signature = signatureBroken
	}
	return h
}

// Size returns about how many bytes of memory h takes.
func (h History) Size() int {
	return len(h.packed) + len(h.name) + len(h.Game.ID) + len(h.Game.State) + len(h.Sheet.ID) + len(h.Signature)
}

// document returns the history as canonical JSON.
func (h History) document() jsontext.Value {
	document, _ := s2.Decode(nil, h.packed) // ReadHistory packed it
	return document
}

func (h History) isStaffCopy() bool { return h.Sheet.Human != nil }

// entriesOf returns those fields of h's entries that an E has. It stops at an entry that cannot be read.
func entriesOf[E any](h History) []E {
	var record struct {
		History []E `json:"history"`
	}
	_ = json.Unmarshal(h.document(), &record) // such an entry is also compared with the ledger, and found to differ
	return record.History
}
