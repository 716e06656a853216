package released

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

var (
	hashPattern = regexp.MustCompile(`[0-9a-f]{64}`)
	// A signature covers hashes, so it differs between runs too.
	signaturePattern = regexp.MustCompile(`"signature":"\w+"`)
	saltPattern      = regexp.MustCompile(`"salt":"\w+"`)
)

// maskChance returns a function that hides what differs between runs: the random salt of each
// event after the frozen ones, and that event's hash. Each such hash becomes HASH and its seq.
func (p *scriptRunner) maskChance(frozen []byte) func(string) string {
	masks := map[string]string{}
	seq := 0
	for line := range strings.Lines(p.server.Admin.Get("%s", p.locate("/export")).Want(http.StatusOK).Body) {
		if seq++; !strings.Contains(string(frozen), line) {
			masks[fmt.Sprintf("%x", sha256.Sum256([]byte(strings.TrimSuffix(line, "\n"))))] = fmt.Sprintf("HASH%d", seq)
			masks[saltPattern.FindString(line)] = `"salt":"SALT"`
		}
	}
	mask := func(found string) string {
		if masked, ok := masks[found]; ok {
			return masked
		}
		return found
	}
	return func(text string) string {
		text = signaturePattern.ReplaceAllString(text, `"signature":"SIGNATURE"`)
		return saltPattern.ReplaceAllStringFunc(hashPattern.ReplaceAllStringFunc(text, mask), mask)
	}
}

// transcribe writes a line for each answer. Callers who got the same answer share a line.
func transcribe(exchanges []exchange, mask func(string) string) string {
	var out strings.Builder
	seen := abridger{}
	oneLine := strings.NewReplacer("\n", "␊", "\r", "␍")
	for len(exchanges) > 0 {
		request := exchanges[0].request
		var answers []string
		callers := map[string][]string{}
		for ; len(exchanges) > 0 && exchanges[0].request == request; exchanges = exchanges[1:] {
			e := exchanges[0]
			if callers[e.answer] = append(callers[e.answer], e.caller); !slices.Contains(answers, e.answer) {
				answers = append(answers, e.answer)
			}
		}
		for _, answer := range answers {
			line := fmt.Sprintf("%s %s → %s", strings.Join(callers[answer], ","), request, seen.abridge(mask(answer)))
			fmt.Fprintln(&out, oneLine.Replace(line))
		}
	}
	return out.String()
}

// An abridger remembers the JSON objects and arrays that are in the transcript already.
type abridger map[string]bool

// abridge replaces each long object or array that has come before with a digest of its bytes.
func (seen abridger) abridge(text string) string {
	const long = 40
	type opening struct{ inText, inOut int }
	var open []opening
	var out []byte
	quoted, escaped := false, false
	for i, c := range []byte(text) {
		out = append(out, c)
		switch {
		case escaped:
			escaped = false
		case quoted:
			quoted, escaped = c != '"', c == '\\'
		case c == '"':
			quoted = true
		case c == '{' || c == '[':
			open = append(open, opening{i, len(out) - 1})
		case (c == '}' || c == ']') && len(open) > 0:
			start := open[len(open)-1]
			open = open[:len(open)-1]
			value := text[start.inText : i+1]
			if seen[value] {
				digest := sha256.Sum256([]byte(value))
				out = fmt.Appendf(out[:start.inOut], "#%x", digest[:3])
			} else if len(value) >= long {
				seen[value] = true
			}
		}
	}
	return string(out)
}
