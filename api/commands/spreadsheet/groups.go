package spreadsheet

import (
	"regexp"
	"strings"
)

// plainGroup matches a name that is read back as it is written, with no quotation marks.
var plainGroup = regexp.MustCompile(`^[^"“` + traitSeparators + `][^` + traitSeparators + `]*$`)

// ParseGroups reads a list such as `City watch; "Smith, Jones and Sons"`. The result is never nil.
func ParseGroups(text string) ([]string, error) {
	groups := []string{}
	for text = skipSeparators(text, traitSeparators); text != ""; text = skipSeparators(text, traitSeparators) {
		name, rest := cutAny(text, traitSeparators)
		if inside, after, quoted := cutQuotation(text); quoted {
			if tail, afterTail := cutAny(after, traitSeparators); trim(tail) == "" {
				name, rest = inside, afterTail
			}
		}
		if len(groups) == maxItems {
			return nil, errTooManyItems
		}
		if name, text = oneLine(name), rest; name != "" {
			groups = append(groups, name)
		}
	}
	return groups, nil
}

// FormatGroups writes groups as a roster has them.
func FormatGroups(groups []string) string {
	items := make([]string, len(groups))
	for i, name := range groups {
		if items[i] = quoteUnless(plainGroup, name); isDash(name) || isNone(name) || formulaError.MatchString(name) {
			items[i] = quote(name)
		}
	}
	return strings.Join(items, "; ")
}
