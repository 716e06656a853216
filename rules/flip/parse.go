package flip

import (
	"fmt"
	"regexp"
	"strings"

	"larpledger/rules/plain"
)

// ParseFace reads H or T, in either letter case, and reports whether text was one of them.
func ParseFace(text string) (Face, bool) {
	face := Face(strings.ToUpper(text))
	return face, face.Valid()
}

var (
	separators = regexp.MustCompile(`[^\pL\p{Nd}]+`)
	faceWords  = strings.NewReplacer("heads", "h", "head", "h", "tails", "t", "tail", "t")
)

// ParseCoins reads how some coins fell, as people write that on paper: "H T",
// "HT" or "heads, tails". It returns an error if there are none.
func ParseCoins(text string) ([]Face, error) {
	letters := strings.ToUpper(faceWords.Replace(separators.ReplaceAllString(plain.Key(text), "")))
	if letters == "" || strings.Trim(letters, "HT") != "" {
		return nil, fmt.Errorf("%.60q is not how coins fell: write H or T for each, such as H T", text)
	}
	var coins []Face
	for _, letter := range letters {
		coins = append(coins, Face(letter))
	}
	return coins, nil
}
