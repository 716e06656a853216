package events

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A Seq is an event's position in its ledger, from 1. An entry's id is the Seq
// of its first event.
type Seq int64

// A Hash is a SHA-256 hash, or a revealed seed. Its text is hex.
type Hash [32]byte

func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// AppendText implements [encoding.TextAppender].
func (h Hash) AppendText(b []byte) ([]byte, error) { return hex.AppendEncode(b, h[:]), nil }

// MarshalText implements [encoding.TextMarshaler].
func (h Hash) MarshalText() ([]byte, error) { return h.AppendText(nil) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (h *Hash) UnmarshalText(text []byte) error {
	if len(text) == 2*len(h) {
		if _, err := hex.Decode(h[:], text); err == nil {
			return nil
		}
	}
	return fmt.Errorf("%.80q is not a hash of 64 hex digits", text)
}

// A Receipt identifies an event and, through the hash chain, every event before it.
type Receipt struct {
	Seq  Seq  `json:"seq"`
	Hash Hash `json:"hash"`
}

// String returns r as SEQ:HASH.
func (r Receipt) String() string { return fmt.Sprintf("%d:%s", r.Seq, r.Hash) }

// ParseReceipt reads SEQ:HASH.
func ParseReceipt(text string) (Receipt, error) {
	number, hash, _ := strings.Cut(strings.TrimSpace(text), ":")
	seq, err := strconv.ParseInt(number, 10, 64)
	r := Receipt{Seq: Seq(seq)}
	if err != nil || seq < 1 || r.Hash.UnmarshalText([]byte(hash)) != nil {
		return Receipt{}, fmt.Errorf("%.100q is not a receipt: write its seq, a colon and its hash of 64 hex digits", text)
	}
	return r, nil
}

// A Time is a moment, in milliseconds since 1970; zero means none. Its text is
// RFC 3339 in UTC.
type Time int64

// At returns t cut to the millisecond.
func At(t time.Time) Time { return Time(t.UnixMilli()) }

// UTC returns t as a [time.Time].
func (t Time) UTC() time.Time { return time.UnixMilli(int64(t)).UTC() }

// Add returns the moment d after t.
func (t Time) Add(d Duration) Time { return t + Time(d) }

func (t Time) String() string {
	text, _ := t.AppendText(nil)
	return string(text)
}

// AppendText implements [encoding.TextAppender]. A fraction has three digits, or is left out.
func (t Time) AppendText(b []byte) ([]byte, error) {
	utc := t.UTC()
	b = utc.AppendFormat(b, time.RFC3339) // the one layout that has a fast path
	if ms := utc.Nanosecond() / 1e6; ms != 0 {
		b = append(b[:len(b)-1], '.', '0'+byte(ms/100), '0'+byte(ms/10%10), '0'+byte(ms%10), 'Z')
	}
	return b, nil
}

// MarshalText implements [encoding.TextMarshaler].
func (t Time) MarshalText() ([]byte, error) { return t.AppendText(nil) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (t *Time) UnmarshalText(text []byte) error {
	var parsed time.Time
	if parsed.UnmarshalText(text) != nil || At(parsed) == 0 {
		return fmt.Errorf("%.80q is not a time like 2026-10-30T22:00:00Z", text)
	}
	*t = At(parsed)
	return nil
}

// A Duration is elapsed time in milliseconds. Its text is like "24h" or "1m30s".
type Duration int64

// Units of [Duration].
const (
	Second Duration = 1000
	Minute          = 60 * Second
	Hour            = 60 * Minute
)

// Std returns d as a [time.Duration].
func (d Duration) Std() time.Duration { return time.Duration(d) * time.Millisecond }

func (d Duration) String() string {
	text := d.Std().String()
	if d != 0 && d%Minute == 0 {
		text = strings.TrimSuffix(text, "0s")
	}
	if d != 0 && d%Hour == 0 {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}

// MarshalText implements [encoding.TextMarshaler].
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	if err != nil {
		return fmt.Errorf("%.80q is not a length of time like 24h, 90m or 1h30m", text)
	}
	*d = Duration(parsed.Milliseconds())
	return nil
}
