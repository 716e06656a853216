package backup

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A code that the server makes has 20 of these 22 characters, which is 89 bits. In handwriting, none of them looks like another.
const (
	codeAlphabet = "ACDEFHJKMNPRTVWXY34679"
	codeLength   = 20
	codeGroup    = 4
)

// A code that the admin chooses must have minGiven characters, and minGivenPlain of them must be left by plainCode.
const (
	minGiven      = 16
	minGivenPlain = 12
)

// ErrWrongCode says that a recovery code is not the right one.
var ErrWrongCode = errors.New("the recovery code is wrong")

// CheckCode returns an error if a code is too short to be given as a recovery code.
func CheckCode(code string) error {
	if utf8.RuneCountInString(code) < minGiven || utf8.RuneCountInString(plainCode(code)) < minGivenPlain {
		return fmt.Errorf("a recovery code needs %d characters or more, of which at least %d are not spaces or dashes", minGiven, minGivenPlain)
	}
	return nil
}

func newCode() string {
	var code []byte
	for len(code) < codeLength {
		var draw [1]byte
		if rand.Read(draw[:]); int(draw[0]) < len(codeAlphabet) {
			code = append(code, codeAlphabet[draw[0]])
		}
	}
	return shownCode(string(code))
}

// plainCode returns the part of a code that counts: it is in capitals, and has no spaces or dashes.
// Nor has it the invisible marks that come along when a code is copied from a page.
func plainCode(typed string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.White_Space, unicode.Dash, unicode.Cf) {
			return -1
		}
		return unicode.ToUpper(r)
	}, norm.NFKC.String(typed))
}

// shownCode returns a code as it is shown. A code of the server's making is put in groups, and any other code is left as it was typed.
func shownCode(typed string) string {
	plain := plainCode(typed)
	if len(plain) != codeLength || strings.Trim(plain, codeAlphabet) != "" {
		return typed
	}
	var groups []string
	for group := range slices.Chunk([]byte(plain), codeGroup) {
		groups = append(groups, string(group))
	}
	return strings.Join(groups, "-")
}
