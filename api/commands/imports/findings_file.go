package imports

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"larpledger/api/commands/decide"
	"larpledger/events"
)

const (
	findingsFormat  = "larpledger findings"
	findingsVersion = 1
)

// A FindingsFile holds what one reviewer found in a copy of a ledger.
type FindingsFile struct {
	Format   string `json:"format"`
	Version  int    `json:"v"`
	Game     string `json:"game"`
	Reviewer string `json:"reviewer"`
	// Receipt is the last event of the reviewer's copy. It stops the file from being imported into another ledger.
	Receipt  events.Receipt `json:"receipt"`
	Findings []Filed        `json:"findings"`
}

// Filed is one finding in a file.
type Filed struct {
	decide.RecordFinding
	MadeAt events.Time `json:"made_at"`
}

// ReadFindings reads a findings file.
func ReadFindings(file []byte) (f FindingsFile, err error) {
	err = json.Unmarshal(bytes.TrimPrefix(file, []byte("\uFEFF")), &f)
	switch {
	case bytes.HasPrefix(file, []byte("\xff\xfe")), bytes.HasPrefix(file, []byte("\xfe\xff")):
		return f, errors.New("the file was saved as UTF-16: save it as UTF-8, or ask its reviewer for it again")
	case f.Format != findingsFormat:
		return f, errors.New("this is not a findings file from larpledger review")
	case f.Version > findingsVersion:
		return f, fmt.Errorf("this findings file is of version %d, and needs a newer larpledger", f.Version)
	case err != nil:
		return f, fmt.Errorf("the findings file is cut off or was changed (%w)", err)
	case strings.TrimSpace(f.Reviewer) == "":
		return f, errors.New("the findings file does not name its reviewer")
	}
	return f, nil
}

// Bytes returns f as it is saved.
func (f FindingsFile) Bytes() ([]byte, error) {
	f.Format, f.Version = findingsFormat, findingsVersion
	file, err := json.Marshal(f, jsontext.WithIndent("  "))
	return append(file, '\n'), err
}
