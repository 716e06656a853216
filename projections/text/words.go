package text

import "strings"

// This file has the punctuation that every sentence shares.

// mostListed is how many items a sentence lists before it counts the rest.
const mostListed = 8

// List joins items with commas and "and".
func List(items []Text) Text {
	if len(items) > mostListed {
		items = append(items[:mostListed:mostListed], Count(len(items)-mostListed, "the last item of a long list|{count} more", "{count} more"))
	}
	if n := len(items); n > 1 {
		return Tell("the end of a list|{others} and {last}", With("others", Join(", ", items[:n-1]...)), With("last", items[n-1]))
	}
	return Join("", items...)
}

// Explained puts a colon and a detail after some words, if there is a detail.
func Explained(words, detail Text) Text {
	if detail == "" {
		return words
	}
	return Tell("{words}: {detail}", With("words", words), With("detail", detail))
}

// lastWords quotes someone at the end of a sentence.
func lastWords(words string) Text { return Quote(words) + stopAfter(words) }

// stopAfter returns a full stop, unless the words end a sentence themselves.
func stopAfter(words string) Text { return If(strings.TrimRight(words, ".?!…") == words, ".") }

// Citing makes a sentence of a clause, and quotes its cause if there is one.
func Citing(clause Text, cause string) Text {
	return Explained(clause, If(cause != "", Reason(cause))) + stopAfter(cause)
}

// If returns words if they apply, and else nothing.
func If(applies bool, words Text) Text {
	if !applies {
		return ""
	}
	return words
}

// Signed writes a modifier with its sign.
func Signed(n int) Text {
	if n < 0 {
		return "−" + Number(-n)
	}
	return "+" + Number(n)
}
