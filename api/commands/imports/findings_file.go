package imports

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/spreadsheet"
	"larpledger/events"
	"larpledger/projections/filekind"
)

const (
	findingsVersion = 1

	// An import is decided while the game is locked. These limits keep that short.
	maxFindings = 10_000
	maxOnTarget = 100
)

var errTooManyFindings = fmt.Errorf("%w: a findings file may have %d findings, and %d on any one entry", spreadsheet.ErrTooLarge, maxFindings, maxOnTarget)

// A FindingsFile holds what one reviewer found in a copy of a ledger.
type FindingsFile struct {
	Format   string `json:"format"`
	Version  int    `json:"v"`
	Game     string `json:"game"`
	Reviewer string `json:"reviewer"`
	// Receipt is the last event of the reviewer's copy. It stops the file from being imported into another ledger.
	Receipt  events.Receipt `json:"receipt"`
	Findings filedList      `json:"findings"`
}

// Filed is one finding in a file.
type Filed struct {
	decide.RecordFinding
	MadeAt events.Time `json:"made_at"`
}

// A filedList is a file's findings. Reading one stops at the limit, however long the rest of the file is.
type filedList []Filed

// UnmarshalJSONFrom implements [json.UnmarshalerFrom].
func (l *filedList) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '[' {
		return json.UnmarshalDecode(decoder, (*[]Filed)(l)) // null, or an error
	}
	_, err := decoder.ReadToken()
	for err == nil && decoder.PeekKind() != ']' {
		if len(*l) == maxFindings {
			return errTooManyFindings
		}
		*l = append(*l, Filed{})
		err = json.UnmarshalDecode(decoder, &(*l)[len(*l)-1])
	}
	if err == nil {
		_, err = decoder.ReadToken()
	}
	return err
}

func (l filedList) checkLimits() error {
	onTarget := map[events.Seq]int{}
	for i, filed := range l {
		if onTarget[filed.Target]++; i == maxFindings || onTarget[filed.Target] > maxOnTarget {
			return errTooManyFindings
		}
	}
	return nil
}

var errFindingsSize = fmt.Errorf("%w: a findings file may have %d MiB", spreadsheet.ErrTooLarge, spreadsheet.MaxFileSize>>20)

// ReadFindings reads a findings file.
func ReadFindings(file []byte) (FindingsFile, error) {
	switch kind := filekind.Of(file); {
	case kind != filekind.Findings && kind != filekind.Unknown:
		return FindingsFile{}, kind.InsteadOf(filekind.Findings)
	case len(file) > spreadsheet.MaxFileSize:
		return FindingsFile{}, errFindingsSize
	case bytes.HasPrefix(file, []byte("\xff\xfe")), bytes.HasPrefix(file, []byte("\xfe\xff")):
		return FindingsFile{}, errors.New("the file was saved as UTF-16: save it as UTF-8, or ask its reviewer for it again")
	}
	var f FindingsFile
	switch err := json.Unmarshal(bytes.TrimPrefix(file, []byte("\uFEFF")), &f); {
	case errors.Is(err, errTooManyFindings), f.Findings.checkLimits() != nil:
		return FindingsFile{}, errTooManyFindings
	case f.Format != filekind.FindingsFormat:
		return FindingsFile{}, errors.New("this is not a findings file from larpledger review")
	case f.Version > findingsVersion:
		return FindingsFile{}, fmt.Errorf("this findings file is of version %d, and needs a newer larpledger", f.Version)
	case err != nil:
		return FindingsFile{}, errors.New("this findings file is cut off or damaged. Ask its reviewer for it again")
	case strings.TrimSpace(f.Reviewer) == "":
		return FindingsFile{}, errors.New("the findings file does not name its reviewer")
	}
	return f, nil
}

// Bytes returns f as it is saved, or an error if f is too large to be read again.
func (f FindingsFile) Bytes() ([]byte, error) {
	f.Format, f.Version = filekind.FindingsFormat, findingsVersion
	file, err := json.Marshal(f, jsontext.WithIndent("  "))
	if file = append(file, '\n'); len(file) > spreadsheet.MaxFileSize {
		return nil, errFindingsSize
	}
	return file, cmp.Or(err, f.Findings.checkLimits())
}
