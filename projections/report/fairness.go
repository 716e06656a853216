package report

import (
	"math"
	"strconv"

	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// The chi-squared test needs an expected count of five in every bin. Of the cards, the joker's bin is the rarest.
const (
	fewestCards = 5 * sop.DeckSize / 2
	fewestCoins = 30
	unusualP    = 0.01
)

// Fairness compares a game's draws with what chance would give. The draws of voided contests count too.
type Fairness struct {
	Server Draws `json:"server"`
	Table  Draws `json:"table"`

	Characters []Luck `json:"characters,omitzero" doc:"For staff: each character's wins against its odds."`
	Staff      []Luck `json:"staff,omitzero" doc:"For staff: the same, for each GM and character."`
}

// Draws are the cards and coins from one source.
type Draws struct {
	Cards Sample `json:"cards"`
	Coins Sample `json:"coins"`
}

// A Verdict says how a sample compares with chance.
type Verdict string

// The verdicts.
const (
	TooFew     Verdict = "too_few"
	AsExpected Verdict = "as_expected"
	Unusual    Verdict = "unusual"
)

// A Sample is draws of one kind.
type Sample struct {
	Count   int       `json:"count"`
	Bins    []Bin     `json:"bins" nullable:"false"`
	Finding Verdict   `json:"finding" enum:"too_few,as_expected,unusual"`
	P       *float64  `json:"p,omitzero" doc:"How often fair draws would stray this far or further, by a chi-squared test."`
	Text    text.Text `json:"text"`
}

// A Bin counts the draws of one value.
type Bin struct {
	Label    string  `json:"label"`
	Observed int     `json:"observed"`
	Expected float64 `json:"expected"`
}

// FairnessOf compares the game's cards and coins with what chance would give.
func FairnessOf(v view.Viewer) (Fairness, error) {
	l, err := v.Published()
	if err != nil {
		return Fairness{}, err
	}
	var server, table []string
	for _, e := range l.Known() {
		if e.HasRealCoin() {
			table = append(table, coinBin(e.Coin))
		} else if e.Coin != "" {
			server = append(server, coinBin(e.Coin))
		}
		if !e.IsContest() {
			continue
		}
		c, drawn := l.Reading.Contest(e), &server
		if c.Played != nil && c.Played.Source == events.FromTable {
			drawn = &table
		}
		for _, card := range c.Cards {
			*drawn = append(*drawn, cardBin(card))
		}
		for _, face := range c.Coins {
			*drawn = append(*drawn, coinBin(face))
		}
	}
	fairness := Fairness{Server: compare(server), Table: compare(table)}
	if _, err := v.Ledger(); err == nil {
		fairness.Characters, fairness.Staff = luckOf(l)
	}
	return fairness, nil
}

func coinBin(face flip.Face) string {
	if face == flip.Heads {
		return "Heads"
	}
	return "Tails"
}

func cardBin(card sop.Card) string {
	switch card.Value() {
	case 1:
		return "A"
	case 11:
		return "J Q K"
	case 13:
		return "Joker"
	}
	return strconv.Itoa(card.Value())
}

func compare(drawn []string) Draws {
	var deck []string
	for _, card := range sop.Deck() {
		deck = append(deck, cardBin(card))
	}
	return Draws{
		Cards: sample(text.Cards, deck, drawn, fewestCards),
		Coins: sample(text.Coins, []string{coinBin(flip.Heads), coinBin(flip.Tails)}, drawn, fewestCoins),
	}
}

// sample tests drawn against outcomes, which lists equally likely results by their
// bins' labels. It ignores a draw whose label is not in outcomes.
func sample(what text.Text, outcomes, drawn []string, fewest int) Sample {
	var s Sample
	index := map[string]int{}
	for _, label := range outcomes {
		if _, ok := index[label]; !ok {
			index[label], s.Bins = len(s.Bins), append(s.Bins, Bin{Label: label})
		}
		s.Bins[index[label]].Expected++
	}
	for _, label := range drawn {
		if i, ok := index[label]; ok {
			s.Bins[i].Observed++
			s.Count++
		}
	}
	chiSquared := 0.0
	for i := range s.Bins {
		bin := &s.Bins[i]
		bin.Expected *= float64(s.Count) / float64(len(outcomes))
		chiSquared += math.Pow(float64(bin.Observed)-bin.Expected, 2) / bin.Expected
	}
	if s.Count < fewest {
		s.Finding, s.Text = TooFew, text.TooFew(what, fewest, s.Count)
		return s
	}
	p := chiSquaredTail(chiSquared, len(s.Bins)-1)
	s.P = &p
	if p < unusualP {
		s.Finding, s.Text = Unusual, text.Unusual(what)
	} else {
		s.Finding, s.Text = AsExpected, text.AsExpected(what, p)
	}
	return s
}

// chiSquaredTail returns the chance of a chi-squared value of x or more. This closed form holds
// only for odd degrees of freedom, which both the cards and the coins have.
func chiSquaredTail(x float64, degrees int) float64 {
	p := math.Erfc(math.Sqrt(x / 2))
	term := math.Sqrt(2*x/math.Pi) * math.Exp(-x/2)
	for k := 3; k <= degrees; k += 2 {
		p += term
		term *= x / float64(k)
	}
	return min(p, 1)
}
