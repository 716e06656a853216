package review

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"larpledger/api/commands/imports"
	"larpledger/events"
	"larpledger/events/host"
	"larpledger/projections"
	"larpledger/projections/problem"
)

const (
	// MaxLedger is the size of the largest file that a opened takes. Under review it is in memory, with its fold.
	MaxLedger = 256 << 20

	maxOpenedFiles = 50
	maxFileName    = 200 // bytes

	ledgerFile = "ledger.jsonl"
	labelFile  = "label.json"
	draftDir   = ".draft" // a opened file that is being made, or removed
)

var openedFileID = regexp.MustCompile(`^[0-9a-f]{16}$`)

// An OpenedFiles keeps the ledger files that were opened from a browser, which cannot say where a
// file is, nor write beside it. Each has a folder, in which its findings are kept. Any goroutine may use it.
type OpenedFiles struct {
	Dir   string
	Clock func() time.Time

	mu sync.Mutex // held while a opened file is made or removed
}

// An OpenedFile is one ledger file in a opened.
type OpenedFile struct {
	ID       string         `json:"-"` // from its content, so that opening it again finds its findings
	FileName string         `json:"file_name"`
	Game     string         `json:"game"`
	GameName string         `json:"game_name"`
	Head     events.Receipt `json:"head"`
	Opened   events.Time    `json:"opened_at"`
}

// Add keeps a file, unless it has it already or no event of it can be read.
func (c *OpenedFiles) Add(fileName string, ledger []byte) (OpenedFile, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	sum := sha256.Sum256(ledger)
	id := fmt.Sprintf("%x", sum[:8])
	if known, err := c.Find(id); err == nil {
		return known, nil
	}
	if len(c.List()) >= maxOpenedFiles {
		return OpenedFile{}, problem.Conflict("limit_reached", "%d ledger files can be kept here. Remove one first.", maxOpenedFiles)
	}
	fold, broken := projections.Replay(bytes.NewReader(ledger))
	if fold.Chain().Head.Seq == 0 {
		return OpenedFile{}, problem.Invalid("file", "%s", whatItIs(ledger, broken))
	}
	d := OpenedFile{
		ID: id, FileName: strings.ToValidUTF8(fileName[:min(len(fileName), maxFileName)], ""),
		Game: fold.Chain().Game, GameName: fold.Phase().Name, Head: fold.Chain().Head, Opened: events.At(c.Clock()),
	}
	if err := c.store(d, ledger); err != nil {
		return OpenedFile{}, problem.Conflict("not_kept", "The file was not opened, because a copy could not be kept (%v).", withoutPath(err))
	}
	return d, nil
}

// whatItIs says why a file has no first event. It knows the files that are picked by mistake.
func whatItIs(file []byte, broken error) string {
	starts := func(with string) bool { return bytes.HasPrefix(file, []byte(with)) }
	start := bytes.TrimPrefix(file[:min(len(file), 1<<10)], []byte("\uFEFF"))
	_, notFindings := imports.ReadFindings(file)
	switch {
	case len(bytes.TrimSpace(file)) == 0:
		return "is empty. Download the ledger again"
	case starts("\xff\xfe"), starts("\xfe\xff"):
		return "was saved as UTF-16, as PowerShell does. Download the ledger again, from the game’s pages"
	case starts("PK\x03\x04"):
		return "is a zip archive or a workbook. If the ledger is inside it, unpack it first"
	case notFindings == nil:
		return "holds a reviewer’s findings. Open their ledger first, and load this on its Findings page"
	case !bytes.HasPrefix(start, []byte(`{"`)) || !bytes.Contains(start, []byte(`"seq":`)):
		return "is not a ledger. A ledger is downloaded from a game’s audit, and its name ends in .jsonl or .jsonl.txt"
	}
	return fmt.Sprintf("cannot be read as a ledger, even at its start (%v)", broken)
}

// store makes a opened file's folder by way of a draft, so that it is there whole or not at all. It needs mu.
func (c *OpenedFiles) store(d OpenedFile, ledger []byte) error {
	label, err := json.Marshal(d)
	if err != nil {
		return err
	}
	draft := filepath.Join(c.Dir, draftDir)
	if err := cmp.Or(os.RemoveAll(draft), os.MkdirAll(draft, 0o700)); err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	if err := cmp.Or(replace(filepath.Join(draft, ledgerFile), ledger), replace(filepath.Join(draft, labelFile), label)); err != nil {
		return err
	}
	if err := os.Rename(draft, filepath.Join(c.Dir, d.ID)); err != nil {
		return err
	}
	host.SyncFolder(c.Dir)
	return nil
}

// Find returns the one with an id.
func (c *OpenedFiles) Find(id string) (OpenedFile, error) {
	gone := problem.NotFound("That ledger file is not kept here. Open it again, from the first page.")
	if !openedFileID.MatchString(id) {
		return OpenedFile{}, gone
	}
	label, err := os.ReadFile(filepath.Join(c.Dir, id, labelFile))
	if errors.Is(err, fs.ErrNotExist) {
		return OpenedFile{}, gone
	} else if err != nil {
		return OpenedFile{}, err
	}
	d := OpenedFile{ID: id}
	err = json.Unmarshal(label, &d)
	return d, err
}

// List returns them all, the last to be added first.
func (c *OpenedFiles) List() (all []OpenedFile) {
	folders, _ := os.ReadDir(c.Dir) // it is made with its first
	for _, folder := range folders {
		if d, err := c.Find(folder.Name()); err == nil {
			all = append(all, d)
		}
	}
	slices.SortFunc(all, func(a, b OpenedFile) int { return cmp.Compare(b.Opened, a.Opened) })
	return all
}

// Open begins a session on a opened file.
func (c *OpenedFiles) Open(d OpenedFile) (*Session, error) {
	path := filepath.Join(c.Dir, d.ID, ledgerFile)
	ledger, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Open(ledger, Config{Ledger: path, Clock: c.Clock})
}

// Remove deletes a opened file, with its findings.
func (c *OpenedFiles) Remove(d OpenedFile) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	draft := filepath.Join(c.Dir, draftDir)
	if err := cmp.Or(os.RemoveAll(draft), os.Rename(filepath.Join(c.Dir, d.ID), draft), os.RemoveAll(draft)); err != nil {
		return problem.Conflict("not_removed", "The file could not be removed (%v).", withoutPath(err))
	}
	return nil
}
