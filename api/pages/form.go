package pages

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"strconv"
	"strings"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/rules/flip"
	"larpledger/rules/plain"
	"larpledger/rules/sop"
)

// Fields are what a form sent: the body of a POST, or else the query.
//
// Its methods only read; whether a value is allowed is for package decide. A
// field that cannot be read gives zero, and the first such fault is kept for
// [Fields.Err], which [Request.Send] checks.
type Fields struct {
	values url.Values
	// Zone is where [Fields.Time] reads the clock: at first the game's.
	Zone *time.Location
	err  error
}

// InputTime is the layout of <input type="datetime-local">.
const InputTime = "2006-01-02T15:04"

// Err returns the problem with the first field that could not be read.
func (f *Fields) Err() error { return f.err }

// Fail keeps a fault for [Fields.Err], unless there is one already.
func (f *Fields) Fail(err error) { f.err = cmp.Or(f.err, err) }

// Has reports whether a field was sent, even if empty.
func (f *Fields) Has(name string) bool { return f.values.Has(name) }

// Default adds the fields that were not sent, for a page that shows what has been typed over some saved values.
func (f *Fields) Default(saved url.Values) {
	all := maps.Clone(saved)
	maps.Copy(all, f.values)
	f.values = all
}

// Text returns a field without its outer spaces. Browsers end lines in CRLF; the ledger does not.
func (f *Fields) Text(name string) string {
	return strings.TrimSpace(strings.ReplaceAll(f.values.Get(name), "\r\n", "\n"))
}

// List returns every value of a field that is repeated.
func (f *Fields) List(name string) []string { return f.values[name] }

// Bool reports whether a box was ticked.
func (f *Fields) Bool(name string) bool { return f.Text(name) != "" }

// Number returns a whole number, or nil for an empty field.
func (f *Fields) Number(name string) *int {
	text := f.Text(name)
	if text == "" {
		return nil
	}
	n, err := strconv.Atoi(plain.Numeral(text))
	if err != nil {
		f.Fail(problem.Invalid(name, "must be a whole number, not %.40q", text))
		return nil
	}
	return &n
}

// Int is like [Fields.Number], but gives 0 for an empty field.
func (f *Fields) Int(name string) int { return *cmp.Or(f.Number(name), new(int)) }

// Seq returns the id of an entry or a power card, or 0.
func (f *Fields) Seq(name string) events.Seq { return events.Seq(f.Int(name)) }

// Seqs returns the ids of entries in every field with a name. One field may hold several, as [SeqList] writes them.
func (f *Fields) Seqs(name string) []events.Seq {
	ids := []events.Seq{}
	for word := range strings.FieldsSeq(strings.Join(f.List(name), " ")) {
		id, err := strconv.ParseInt(word, 10, 64)
		if err != nil {
			f.Fail(problem.Invalid(name, "must be the numbers of entries"))
			break
		}
		ids = append(ids, events.Seq(id))
	}
	return ids
}

// SeqList writes the ids of entries as one field's value.
func SeqList(ids []events.Seq) string { return strings.Trim(fmt.Sprint(ids), "[]") }

// Time returns the moment in a datetime-local field, or 0.
func (f *Fields) Time(name string) events.Time {
	text := f.Text(name)
	if text == "" {
		return 0
	}
	for _, layout := range []string{InputTime, InputTime + ":05", time.RFC3339} {
		if t, err := time.ParseInLocation(layout, text, f.Zone); err == nil && t.Year() > 1970 && t.Year() <= 9000 {
			return events.At(t)
		}
	}
	f.Fail(problem.Invalid(name, "must be a date and a time, like 2026-10-30T22:00"))
	return 0
}

// Cards pairs the real cards that the actor and the opponent drew, round by round.
func (f *Fields) Cards(actor, opponent string) [][]decide.CardText {
	first, second := f.hand(actor), f.hand(opponent)
	if len(first) != len(second) {
		fewer := actor
		if len(second) < len(first) {
			fewer = opponent
		}
		f.Fail(problem.Invalid(fewer, "must be as many as the other side drew: one each, and one more each after a tie"))
		return nil
	}
	var rounds [][]decide.CardText
	for i := range first {
		rounds = append(rounds, []decide.CardText{decide.CardText(first[i]), decide.CardText(second[i])})
	}
	return rounds
}

// hand returns one side's cards. A command has both sides' cards in one field, so only the form can say which side's field has a typo.
func (f *Fields) hand(name string) []string {
	cards := f.Words(name)
	for _, card := range cards {
		if _, err := sop.ParseCard(card); err != nil {
			f.Fail(problem.Invalid(name, "cannot be read: %.40q is not a card: write A, 2 to 10, J, Q or K, with a suit (S, H, D, C) if you like, or JOKER", card))
		}
	}
	return cards
}

// Coins returns the real coins in a field, a letter for each.
func (f *Fields) Coins(name string) []flip.Face {
	var coins []flip.Face
	for _, face := range strings.Join(f.Words(name), "") {
		coins = append(coins, flip.Face(face))
	}
	return coins
}

// Words returns the parts of a field between spaces or commas.
func (f *Fields) Words(name string) []string {
	words := strings.Fields(strings.ReplaceAll(f.Text(name), ",", " "))
	f.CheckList(name, len(words))
	return words
}

// CheckList faults a list that was typed in, but in which no item was found. An empty list often
// means something else, such as everyone, or that the server draws the cards.
func (f *Fields) CheckList(name string, items int) {
	if items == 0 && f.Bool(name) {
		f.Fail(problem.Invalid(name, "has nothing but commas: fill it in, or leave it empty"))
	}
}

// Nonce returns the random text that the device sent for mixing into a draw.
func (f *Fields) Nonce() string { return f.Text("_nonce") }
