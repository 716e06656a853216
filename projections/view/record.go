package view

import (
	"cmp"
	"crypto/ed25519"
	"encoding/hex"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"larpledger/events"
	"larpledger/projections/text"
)

// A Record is a character's whole history, for its player to keep.
type Record struct {
	Receipt   string    `json:"receipt" doc:"The ledger's present head, as it is pasted into a check."`
	StaffOnly text.Text `json:"staff_only,omitzero" doc:"A warning, on a copy that has more than the player may know."`

	Game    Game     `json:"game" doc:"With the ledger's present head."`
	Sheet   Sheet    `json:"sheet"`
	History []Moment `json:"history" nullable:"false"`

	ClockSet  bool   `json:"clock_set,omitzero" doc:"It was asked for by another clock than the present."`
	FromFile  bool   `json:"from_file,omitzero" doc:"It was made from a ledger file, with no key to sign it."`
	Signature string `json:"signature,omitzero" doc:"By the game's key, on the player's own copy with no clock set."`

	language text.Catalogue
}

// MarshalJSONTo writes r in the language that it was signed in, whatever language the encoder has.
func (r Record) MarshalJSONTo(to *jsontext.Encoder) error {
	type fields Record
	return json.MarshalEncode(to, fields(r), r.language.JSON())
}

// In returns r in another language, with no signature.
func (r Record) In(language text.Catalogue) Record {
	r.language, r.Signature = language, ""
	return r
}

// Record returns a character's whole history, with its receipts. Its signature covers its sentences, in the viewer's language.
func (v Viewer) Record(id string) (Record, error) {
	clockSet, fromFile := v.r != v.game.Now(), v.FileHead != events.Receipt{}
	if end := v.head().Seq + 1; fromFile && v.r.Knows(end) {
		v.r = v.r.Before(end) // leave out findings from reviewers' files: a check against the ledger would not find them
	}
	history, err := v.History(id, Paging{Limit: NoLimit})
	if err != nil {
		return Record{}, err
	}
	atHead := v // a check makes the sheet again from the ledger, which does not have the time of the download
	atHead.Now, atHead.inHistory = v.game.Chain().RecordedAt, true
	sheet, err := atHead.Sheet(id)
	record := Record{Receipt: v.head().String(), Game: v.Game(), Sheet: sheet, History: history.Items, ClockSet: clockSet, FromFile: fromFile}.In(v.Language)
	if v.gate.Staff() {
		record.StaffOnly = text.StaffOnly
	}
	err = cmp.Or(err, v.sign(&record))
	return record, err
}

// sign signs a record if it is the player's own copy, with no clock turned back. It leaves any other record unsigned.
func (v Viewer) sign(record *Record) error {
	if record.ClockSet || v.gate.Self() == nil || v.SigningKey == nil {
		return nil
	}
	document, err := json.Marshal(record)
	if err != nil {
		return err
	}
	message, err := signedPart(document)
	record.Signature = hex.EncodeToString(ed25519.Sign(v.SigningKey, message))
	return err
}

// SignatureHolds reports whether signature is key's valid signature of a record, which is given as JSON.
func SignatureHolds(document jsontext.Value, key events.Key, signature string) bool {
	message, err := signedPart(document)
	signed, _ := hex.DecodeString(signature)
	return err == nil && signature == hex.EncodeToString(signed) && ed25519.Verify(key[:], message, signed)
}

// signedPart returns the bytes that a record's signature covers: the record without its signature, in the
// canonical JSON of RFC 8785. A prefix keeps them distinct from everything else that the key signs.
func signedPart(document jsontext.Value) ([]byte, error) {
	var members map[string]jsontext.Value
	if err := json.Unmarshal(document, &members); err != nil {
		return nil, err
	}
	delete(members, "signature")
	unsigned, err := json.Marshal(members)
	if err != nil {
		return nil, err
	}
	canonical := jsontext.Value(unsigned)
	err = canonical.Canonicalize()
	return append([]byte("larpledger history\n"), canonical...), err
}
