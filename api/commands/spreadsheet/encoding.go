package spreadsheet

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	// ErrEncoding is the error for text that is not valid in the encoding in which it was read.
	ErrEncoding = errors.New("the file's text is in another encoding")
	// ErrCharset is the error for the name of an encoding that is not known.
	ErrCharset = errors.New("no encoding has that name")
)

// utf8Only is the encoding of a file for which nobody has named one.
var utf8Only = encoding.Nop

// decode returns a file's text in UTF-8. A byte-order mark, of UTF-8 or UTF-16, overrides from.
func decode(file []byte, from encoding.Encoding) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(from.NewDecoder()), file)
	// A decoder writes U+FFFD for bytes that it cannot read.
	replaced := bytes.Count(text, []byte("\uFFFD")) > bytes.Count(file, []byte("\uFFFD"))
	// Latin letters in UTF-16 without its mark are valid UTF-8, with a NUL beside each.
	wide := bytes.Contains(text[:min(len(text), 2)], []byte{0})
	if err != nil || replaced || wide || !utf8.Valid(text) {
		return nil, ErrEncoding
	}
	return text, nil
}

// ToUTF8 converts a text file from the encoding that has an IANA name, such as
// "windows-1250". It returns a workbook, or any other file that is not text, as it is.
func ToUTF8(file []byte, charset string) ([]byte, error) {
	from, err := ianaindex.IANA.Encoding(charset)
	if err != nil || from == nil { // nil for a name that is registered, but has no decoder
		return nil, ErrCharset
	}
	if isZip(file) || otherFormat(file) != "" {
		return file, nil
	}
	return decode(file, from)
}

// A Charset is an encoding to offer to someone whose file is not in UTF-8.
type Charset struct {
	Name  string // for [ToUTF8]
	Label string // for people
}

// Charsets are the encodings in which spreadsheets commonly save text, the most common first.
var Charsets = []Charset{
	{"windows-1252", "Western European (Windows)"},
	{"windows-1250", "Central European (Windows)"},
	{"windows-1251", "Cyrillic (Windows)"},
	{"windows-1253", "Greek (Windows)"},
	{"windows-1254", "Turkish (Windows)"},
	{"windows-1255", "Hebrew (Windows)"},
	{"windows-1256", "Arabic (Windows)"},
	{"windows-1257", "Baltic (Windows)"},
	{"windows-1258", "Vietnamese (Windows)"},
	{"windows-874", "Thai (Windows)"},
	{"macintosh", "Western European (Macintosh)"},
	{"IBM850", "Western European (MS-DOS)"},
	{"IBM852", "Central European (MS-DOS)"},
	{"IBM866", "Cyrillic (MS-DOS)"},
	{"ISO-8859-2", "Central European (ISO)"},
	{"Shift_JIS", "Japanese (Shift JIS)"},
	{"GB18030", "Simplified Chinese (GB 18030)"},
	{"Big5", "Traditional Chinese (Big5)"},
	{"EUC-KR", "Korean (EUC-KR)"},
}

// wideCharsets are offered in place of [Charsets] for a file that starts as UTF-16 does without its mark.
var wideCharsets = []Charset{{"UTF-16LE", "Unicode (UTF-16, Windows)"}, {"UTF-16BE", "Unicode (UTF-16, big-endian)"}}

// A Sample shows how a file reads in one charset.
type Sample struct {
	Charset
	// Names are the first few names that are not plain ASCII, since only those differ
	// between charsets. If every name is plain, they are other cells that are not.
	Names []string
}

// Samples returns a sample of a roster or of slips for each of [Charsets] in which the file is valid text.
// Of the charsets that give the very same text, only the first has a sample.
func Samples(file []byte) []Sample {
	charsets := Charsets
	if bytes.Contains(file[:min(len(file), 2)], []byte{0}) {
		charsets = wideCharsets
	} else {
		file = excerpt(file)
	}
	var samples []Sample
	seen := map[[sha256.Size]byte]bool{}
	for _, charset := range charsets {
		text, err := ToUTF8(file, charset.Name)
		if digest := sha256.Sum256(text); err == nil && !seen[digest] {
			samples, seen[digest] = append(samples, Sample{charset, sampleNames(excerpt(text))}), true
		}
	}
	return samples
}

// excerpt returns the top of a text file, and each later line that is the first to have some byte
// outside ASCII. So charsets that read the file differently also read the excerpt differently.
func excerpt(file []byte) (lines []byte) {
	const top = 32 << 10
	var seen [256]bool
	for line := range strings.Lines(lineEnds.Replace(string(file))) {
		telling := false
		for _, b := range []byte(line) {
			telling, seen[b] = telling || b >= utf8.RuneSelf && !seen[b], true
		}
		if telling || len(lines) < top {
			lines = append(lines, line...)
		}
	}
	return lines
}

// nameLayout knows the columns that hold names, in a roster or in slips.
var nameLayout = &layout{
	columns:   headings(map[Column]string{Name: rosterWords[Name], Player: rosterWords[Player]}, sideHeadings("")),
	fromForms: true,
}

func sampleNames(text []byte) []string {
	const sampleSize = 5
	sheets, _ := readSheets(text, nameLayout) // the rows above a fault will do, and the import reports the fault
	if len(sheets) == 0 || len(sheets[0].rows) == 0 {
		return nil
	}
	rows := sheets[0].rows
	at, _ := nameLayout.findHeader(rows)
	holdsNames := map[int]bool{}
	for _, c := range rows[at].firstCells() {
		holdsNames[c.index] = nameLayout.column(c.text) != ""
	}
	var names, others []string
	for i, r := range rows {
		for _, c := range r.cells {
			list := &others
			if i > at && holdsNames[c.index] {
				list = &names
			}
			if len(*list) == sampleSize || !strings.ContainsFunc(c.text, func(r rune) bool { return r >= utf8.RuneSelf }) {
				continue
			}
			if shown := shorten(c.text, 60); !slices.Contains(*list, shown) {
				*list = append(*list, shown)
			}
		}
	}
	if len(names) == 0 {
		return others
	}
	return names
}
