package imports

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/spreadsheet"
	"larpledger/events"
	"larpledger/projections/filekind"
)

const (
	// A file has the first version unless it holds a finding with targets or a complaint, which a release that knows only that version would misread.
	plainVersion    = 1
	findingsVersion = 2

	// An import is decided while the game is locked. These limits keep that short.
	maxFindings = 10_000
	maxOnTarget = 100
	maxNamed    = 100_000 // targets, over all of a file's findings
)

var errTooManyFindings = fmt.Errorf("%w: a findings file may have %d findings, and %d on any one entry, and they may name %d entries in all",
	spreadsheet.ErrTooLarge, maxFindings, maxOnTarget, maxNamed)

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

// Key returns a string that two findings share only if they say the same of the same entries, at the same moment.
func (f Filed) Key() string {
	return fmt.Sprintf("%d %q %q %t %q %q %d", f.Entries(), f.Outcome, f.Text, f.Shared, f.Complaint, f.Character, f.MadeAt)
}

// lastEntry returns the id of the last entry that f is on, or 0.
func (f Filed) lastEntry() events.Seq { return slices.Max(append(f.Entries(), 0)) }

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
	if len(l) > maxFindings {
		return errTooManyFindings
	}
	onTarget, named := map[events.Seq]int{}, 0
	for _, filed := range l {
		if named += max(len(filed.Targets), 1); named > maxNamed {
			return errTooManyFindings
		}
		for _, id := range filed.Entries() {
			if onTarget[id]++; onTarget[id] > maxOnTarget {
				return errTooManyFindings
			}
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
	f.Format, f.Version = filekind.FindingsFormat, plainVersion
	if slices.ContainsFunc(f.Findings, func(filed Filed) bool { return len(filed.Targets) > 0 || filed.AnswersComplaint() }) {
		f.Version = findingsVersion
	}
	file, err := json.Marshal(f, jsontext.WithIndent("  "))
	if file = append(file, '\n'); len(file) > spreadsheet.MaxFileSize {
		return nil, errFindingsSize
	}
	return file, cmp.Or(err, f.Findings.checkLimits())
}
