package proof

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"larpledger/events"
)

// A Fingerprint is a key's fingerprint, as [events.Key.Fingerprint] writes it.
type Fingerprint string

// UnmarshalText reads a fingerprint in any case and grouping, or else a whole key.
func (f *Fingerprint) UnmarshalText(typed []byte) error {
	digits := strings.NewReplacer("o", "0", "l", "1", "i", "1").Replace(strings.Join(strings.FieldsFunc(strings.ToLower(string(typed)), isSeparator), ""))
	var key events.Key
	if key.UnmarshalText([]byte(digits)) == nil {
		*f = Fingerprint(key.Fingerprint())
		return nil
	}
	fingerprint, err := hex.DecodeString(digits)
	if err != nil || len(fingerprint) != events.FingerprintBytes {
		return fmt.Errorf("%.80q is not a key's fingerprint, which is six groups of four hex digits, as on a login slip", typed)
	}
	*f = Fingerprint(events.FormatFingerprint(fingerprint))
	return nil
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

var (
	// A hash may have been wrapped over lines, with a mail's quotation marks before each.
	wrappedHash = `((?:[0-9a-fA-F][\s>\x{ad}\x{200b}]*){63}[0-9a-fA-F])\b`
	seqMember   = `\\?["“”']?seq\\?["“”']?\s*:\s*(\d+)`
	hashMember  = `\\?["“”']?hash\\?["“”']?\s*:\s*\\?["“”']?` + wrappedHash + `\\?["“”']?`
	// Each alternative has a seq and a hash, in either order.
	pastedReceipt = regexp.MustCompile(seqMember + `[\s,>]*` + hashMember + `|` + hashMember + `[\s,>]*` + seqMember + `|\b(\d+)\s*:[\s>]*` + wrappedHash)
	// A hash that is too short must not run on into the next receipt's seq.
	receiptStart  = regexp.MustCompile(`[\s>]\d+\s*:`)
	brokenReceipt = regexp.MustCompile(`\b\d+:\w{6,}|\bhash\\?["“”']\s*:\s*\\?["“”']\w+`)
	historyMarks  = regexp.MustCompile(`(?s)"sheet"\s*:.*"history"\s*:|"history"\s*:.*"sheet"\s*:`)
)

// mostMistyped is how many mistyped receipts are named.
const mostMistyped = 20

// findReceipts returns the receipts in a text, each once, however they were pasted: quoted, wrapped or inside
// JSON. It returns an error for each piece of text that looks like a mistyped receipt.
func findReceipts(pasted string) (receipts []events.Receipt, mistyped []error) {
	seen := map[events.Receipt]bool{}
	rest := pastedReceipt.ReplaceAllStringFunc(receiptStart.ReplaceAllString(pasted, ";$0"), func(found string) string {
		m := pastedReceipt.FindStringSubmatch(found)
		hash := strings.Join(strings.FieldsFunc(m[2]+m[3]+m[6], isSeparator), "")
		if receipt, err := events.ParseReceipt(m[1] + m[4] + m[5] + ":" + hash); err != nil {
			mistyped = append(mistyped, err)
		} else if !seen[receipt] {
			receipts, seen[receipt] = append(receipts, receipt), true
		}
		return " "
	})
	for _, nearly := range brokenReceipt.FindAllString(rest, mostMistyped) {
		mistyped = append(mistyped, fmt.Errorf("%.100q is mistyped: a receipt is its seq, a colon and 64 digits from 0 to 9 and a to f", nearly))
	}
	if len(receipts)+len(mistyped) == 0 && strings.TrimSpace(pasted) != "" {
		mistyped = append(mistyped, fmt.Errorf("%.60q has no receipt in it: that is a seq, a colon and a hash of 64 hex digits", strings.TrimSpace(pasted)))
	}
	return receipts, mistyped[:min(len(mistyped), mostMistyped)]
}

// AddPasted adds the receipts in a text, and returns an error for each mistyped receipt. If the text is a whole
// history, it is added as a history too: a history's receipts still match after its facts have been changed.
func (e *Evidence) AddPasted(pasted string) (mistyped []error) {
	if historyMarks.MatchString(pasted) {
		e.Histories = append(e.Histories, ReadHistory("What you pasted", []byte(pasted)))
	}
	receipts, mistyped := findReceipts(pasted)
	e.Receipts = append(e.Receipts, receipts...)
	return mistyped
}
