package spreadsheet

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// decode returns the text of a file in UTF-8, UTF-16 or Windows-1252.
func decode(file []byte) (string, error) {
	from, err := encodingOf(file)
	if err != nil {
		return "", err
	}
	decoded, err := from.NewDecoder().Bytes(file)
	if err != nil {
		return "", fmt.Errorf("the file's letters cannot be read (%w): %s", err, saveAs)
	}
	// Some programs pad a cell with a few NULs; no text is full of them.
	if nuls := bytes.Count(decoded, []byte{0}); nuls > 8 && nuls > len(decoded)/8 {
		return "", errors.New("the file is not a spreadsheet that can be read: " + saveAs)
	}
	return strings.TrimLeft(string(decoded), ByteOrderMark), nil
}

// inUTF8 returns a part of a workbook, which may be in UTF-16, as UTF-8.
func inUTF8(part io.Reader) io.Reader {
	buffered := bufio.NewReader(part)
	start, _ := buffered.Peek(64) // a fault comes out when it is read
	if order, is := utf16Order(start); is {
		return unicode.UTF16(order, unicode.UseBOM).NewDecoder().Reader(buffered)
	}
	return buffered
}

func encodingOf(file []byte) (encoding.Encoding, error) {
	if order, is := utf16Order(file); is {
		return unicode.UTF16(order, unicode.IgnoreBOM), nil
	}
	if utf8.Valid(file) {
		return encoding.Nop, nil
	}
	if mostlyUTF8(file) {
		return nil, errors.New("the file mixes UTF-8 with another encoding, or was cut short: check its accented letters, and " + saveAs)
	}
	if !couldBeWestern(file) {
		return nil, errors.New("the file is not in UTF-8, UTF-16 or Windows-1252: " + saveAs)
	}
	return charmap.Windows1252, nil
}

// utf16Order goes by the byte-order mark or, without one, by the zero half of
// each Latin letter.
func utf16Order(file []byte) (order unicode.Endianness, is bool) {
	start := file[:min(len(file), 512)]
	var zeros [2]int
	for i, b := range start {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch most := len(start) / 4; {
	case bytes.HasPrefix(file, []byte{0xFF, 0xFE}):
		return unicode.LittleEndian, true
	case bytes.HasPrefix(file, []byte{0xFE, 0xFF}), zeros[0] > most:
		return unicode.BigEndian, true
	default:
		return unicode.LittleEndian, zeros[1] > most
	}
}

// mostlyUTF8 reports whether file has as many letters of several bytes, which
// Windows-1252 seldom forms by chance, as bytes that are no letter.
func mostlyUTF8(file []byte) bool {
	lead := 0
	for len(file) > 0 {
		r, size := utf8.DecodeRune(file)
		if size > 1 {
			lead++
		} else if r == utf8.RuneError {
			lead--
		}
		file = file[size:]
	}
	return lead >= 0
}

// couldBeWestern rules out the code pages of other scripts, which would come
// out as nonsense: their words are runs of high bytes, or use unassigned ones.
func couldBeWestern(file []byte) bool {
	const longestRun = 3
	run := 0
	for i, b := range file {
		switch {
		case charmap.Windows1252.DecodeByte(b) == utf8.RuneError:
			return false
		case b <= 0xA0:
			run = 0
		case run == 0 || b != file[i-1]:
			run++
		}
		if run > longestRun {
			return false
		}
	}
	return true
}
