package spreadsheet

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"larpledger/events"
	"larpledger/rules/sop"
)

// numbered repeats a pattern, in which %[1]d counts from 1.
func numbered(pattern string, times int) string {
	var all strings.Builder
	for i := range times {
		fmt.Fprintf(&all, pattern, i+1)
	}
	return all.String()
}

const (
	aNumber = `<c><v>1</v></c>`
	aUse    = `<c t="s"><v>0</v></c>`
)

func rowsOf(cells string, rows int) string { return strings.Repeat("<row>"+cells+"</row>", rows) }

// craftedBooks are the ways in which a small file can make excelize use much memory or time.
// Each has a size n, and the size at which it must be refused.
var craftedBooks = map[string]struct {
	refusedAt int
	make      func(n int) rawBook
}{
	"a zip bomb": {50, func(n int) rawBook {
		return rawBook{rows: strings.Repeat("<a>"+strings.Repeat(" ", 900_000)+"</a>", n)}
	}},
	"empty rows": {100_000, func(n int) rawBook { return rawBook{rows: strings.Repeat("<row/>", n) + textRows("a")} }},
	"many cells": {5000, func(n int) rawBook {
		return rawBook{rows: numbered(`<row r="%d">`+strings.Repeat(aNumber, 100)+"</row>", n)}
	}},
	"far columns": {100, func(n int) rawBook { return rawBook{rows: numbered(`<row><c r="XFD%d"><v>1</v></c></row>`, n)} }},
	"far columns in the last row": {100, func(n int) rawBook {
		return rawBook{rows: numbered(`<row><c r="XFD%d"><v>1</v></c></row>`, n) + `<row r="1048576">` + aNumber + "</row>"}
	}},
	"full rows":         {20, func(n int) rawBook { return rawBook{rows: rowsOf(strings.Repeat(aNumber, 16_000), n)} }},
	"rows of no number": {50_000, func(n int) rawBook { return rawBook{rows: rowsOf(aNumber, n)} }},
	"one long string, often used": {5000, func(n int) rawBook {
		return rawBook{rows: rowsOf(strings.Repeat(aUse, n), 1), sharedStrings: "<si><t>" + strings.Repeat("a", 500_000) + "</t></si>"}
	}},
	"a string of escapes": {5000, func(n int) rawBook {
		return rawBook{rows: rowsOf(strings.Repeat(aUse, n), 1), sharedStrings: "<si><t>" + strings.Repeat("_x0041_", 3000) + "</t></si>"}
	}},
	"a string of empty runs": {5000, func(n int) rawBook {
		return rawBook{rows: rowsOf(strings.Repeat(aUse, n), 1), sharedStrings: "<si>" + strings.Repeat("<r/>", 50_000) + "</si>"}
	}},
	"many strings": {1_500_000, func(n int) rawBook { return rawBook{sharedStrings: strings.Repeat("<si/>", n)} }},
	"many styles":  {500_000, func(n int) rawBook { return rawBook{styles: "<cellXfs>" + strings.Repeat("<xf/>", n) + "</cellXfs>"} }},
	"many validations": {500_000, func(n int) rawBook {
		return rawBook{afterRows: "<dataValidations>" + strings.Repeat("<dataValidation/>", n) + "</dataValidations>"}
	}},
	"many rules": {500_000, func(n int) rawBook {
		return rawBook{afterRows: "<conditionalFormatting>" + strings.Repeat("<cfRule/>", n) + "</conditionalFormatting>"}
	}},
	"many merges": {5000, func(n int) rawBook {
		// excelize joins these one at a time, and after each compares all that are left.
		ranges := []string{"A1:C1"}
		for i := n; i > 0; i-- {
			ranges = append(ranges, fmt.Sprintf("%[1]c%[2]d:%[1]c%[3]d", "AC"[i%2], i, i+1))
		}
		return rawBook{rows: rowsOf(aNumber, 3000), afterRows: mergesOf(ranges...)}
	}},
	"a merge that spreads a long text": {100, func(n int) rawBook {
		return rawBook{rows: textRows(strings.Repeat("a", 900_000)) + rowsOf(aNumber, n), afterRows: mergesOf("A1:XFD1048576")}
	}},
	"many column styles": {500_000, func(n int) rawBook {
		return rawBook{rows: rowsOf(aNumber, 3000), afterRows: "<cols>" + strings.Repeat("<col/>", n) + "</cols>"}
	}},
	"one sheet under many names": {1000, func(n int) rawBook {
		return rawBook{rows: numbered(`<row r="%d">`+aNumber+"</row>", 50_000), moreSheets: numbered(`<sheet name="%d" r:id="1"/>`, n)}
	}},
	"many links": {10_000, func(n int) rawBook {
		return rawBook{moreSheets: numbered(`<sheet name="%d"/>`, 100), moreLinks: strings.Repeat("<Relationship/>", n)}
	}},
	"deep XML":        {500_000, func(n int) rawBook { return rawBook{rows: strings.Repeat("<a>", n) + strings.Repeat("</a>", n)} }},
	"one endless tag": {1_000_000, func(n int) rawBook { return rawBook{rows: "<row " + strings.Repeat(`a="" `, n) + "/>"} }},
}

func TestCraftedWorkbooksAreRefused(t *testing.T) {
	const statedLimit = 400 // MiB, in docs/files.md. Garbage counts here too, so the peak is lower.
	for name, crafted := range craftedBooks {
		file := []byte(crafted.make(crafted.refusedAt).zip(t))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := ReadRoster(file, events.SOP, sop.Rulebook)
		runtime.ReadMemStats(&after)
		if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; !errors.Is(err, ErrTooLarge) || allocated > statedLimit {
			t.Errorf("%s: got %v after allocating %d MiB", name, err, allocated)
		}
	}
}
