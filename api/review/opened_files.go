package review

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"larpledger/events"
	"larpledger/events/durable"
	"larpledger/projections"
	"larpledger/projections/filekind"
	"larpledger/projections/problem"
	"larpledger/projections/proof"
)

const (
	// MaxLedger is the size of the largest ledger file that can be opened. During a review, the file and its fold are both in memory.
	MaxLedger = 256 << 20

	maxOpenedFiles = 50
	maxFileName    = 200 // bytes

	ledgerStem = "ledger"
	ledgerFile = ledgerStem + ".jsonl"
	labelFile  = "label.json"
	draftDir   = ".draft" // the name of a file's folder while the folder is being made or removed
)

var openedFileID = regexp.MustCompile(`^[0-9a-f]{16}$`)

// OpenedFiles keeps copies of the ledger files that were opened from a browser. A browser can neither say where a file
// is, nor write beside the file. So each copy has a folder of its own, which also holds its findings. Any goroutine may use OpenedFiles.
type OpenedFiles struct {
	Dir   string
	Clock func() time.Time

	mu sync.Mutex // held while a file is added or removed
}

// An OpenedFile describes one of the ledger files that are kept.
type OpenedFile struct {
	ID       string         `json:"-"` // a hash of the content, so that opening the same file again finds its findings
	FileName string         `json:"file_name"`
	Game     string         `json:"game"`
	GameName string         `json:"game_name"`
	Head     events.Receipt `json:"head"`
	Opened   events.Time    `json:"opened_at"`
	// Grade is how the file came out when it was last verified, or "" if that is not known. [OpenedFiles.List] takes later checks into account.
	Grade proof.Grade `json:"grade,omitzero"`
}

// Add keeps a copy of a ledger file, unless there is a copy already. It refuses a file in which no event can be read.
func (o *OpenedFiles) Add(fileName string, ledger []byte) (OpenedFile, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	sum := sha256.Sum256(ledger)
	id := fmt.Sprintf("%x", sum[:8])
	if known, err := o.Find(id); err == nil {
		return known, nil
	}
	if len(o.List()) >= maxOpenedFiles {
		return OpenedFile{}, problem.Conflict("limit_reached", "%d ledger files can be kept here. Remove one first.", maxOpenedFiles)
	}
	fold, broken := projections.Replay(bytes.NewReader(ledger))
	if fold.Chain().Head.Seq == 0 {
		return OpenedFile{}, problem.Invalid("file", "%s", whyNotALedger(ledger, broken))
	}
	file := OpenedFile{
		ID: id, FileName: shorten(fileName, maxFileName),
		Game: fold.Chain().Game, GameName: fold.Phase().Name, Head: fold.Chain().Head, Opened: events.At(o.Clock()),
	}
	if err := o.store(file, ledger); err != nil {
		return OpenedFile{}, problem.Conflict("not_kept", "The file was not opened, because a copy could not be kept (%v).", withoutPath(err))
	}
	return file, nil
}

// whyNotALedger says why a file has no first event.
func whyNotALedger(file []byte, broken error) string {
	switch kind := filekind.Of(file); kind {
	case filekind.Ledger:
		return fmt.Sprintf("cannot be read as a ledger, even at its start (%v)", broken)
	case filekind.Unknown:
		return "is not a ledger. A ledger is downloaded from a game’s audit, and its name ends in .jsonl or .jsonl.txt"
	default:
		return fmt.Sprintf("cannot be opened: %v", kind.InsteadOf(filekind.Ledger))
	}
}

// store makes a file's folder under another name and then renames it, so that the folder is complete or absent. The caller must hold mu.
func (o *OpenedFiles) store(file OpenedFile, ledger []byte) error {
	label, err := json.Marshal(file)
	if err != nil {
		return err
	}
	ctx, dir := context.Background(), durable.At(o.Dir)
	if err := cmp.Or(dir.RemoveAll(ctx, draftDir), os.MkdirAll(filepath.Join(o.Dir, draftDir), 0o700)); err != nil {
		return err
	}
	err = cmp.Or(dir.WriteFile(ctx, filepath.Join(draftDir, ledgerFile), ledger), dir.WriteFile(ctx, filepath.Join(draftDir, labelFile), label))
	if err == nil {
		err = dir.Rename(ctx, draftDir, file.ID)
	}
	if err != nil {
		return errors.Join(err, dir.RemoveAll(ctx, draftDir))
	}
	return nil
}

// Find returns the file with an id.
func (o *OpenedFiles) Find(id string) (OpenedFile, error) {
	gone := problem.NotFound("That ledger file is not kept here. Open it again, from the first page.")
	if !openedFileID.MatchString(id) {
		return OpenedFile{}, gone
	}
	label, err := os.ReadFile(filepath.Join(o.Dir, id, labelFile))
	if errors.Is(err, fs.ErrNotExist) {
		return OpenedFile{}, gone
	} else if err != nil {
		return OpenedFile{}, err
	}
	file := OpenedFile{ID: id}
	err = json.Unmarshal(label, &file)
	return file, err
}

// List returns every file, the newest first.
func (o *OpenedFiles) List() (all []OpenedFile) {
	listed, _ := os.ReadDir(o.Dir) // the folder does not exist until the first file is added
	for _, item := range listed {
		if file, err := o.Find(item.Name()); err == nil {
			beside := folder{dir: filepath.Join(o.Dir, file.ID), stem: ledgerStem}
			if checked := ParseChecks(beside.readNote(file.Head, ChecksNote)).Grade(); checked != proof.Passed {
				file.Grade = file.Grade.With(checked)
			}
			all = append(all, file)
		}
	}
	slices.SortFunc(all, func(a, b OpenedFile) int { return cmp.Compare(b.Opened, a.Opened) })
	return all
}

// Open begins a review of a file.
func (o *OpenedFiles) Open(file OpenedFile) (*Session, error) {
	path := filepath.Join(o.Dir, file.ID, ledgerFile)
	ledger, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Open(ledger, Config{Ledger: path, Clock: o.Clock})
}

// NoteGrade keeps how a file came out when it was verified, for the list of files.
func (o *OpenedFiles) NoteGrade(file OpenedFile, grade proof.Grade) error {
	if file.Grade == grade {
		return nil
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	file.Grade = grade
	label, err := json.Marshal(file)
	if err != nil {
		return err
	}
	return durable.At(o.Dir).WriteFile(context.Background(), filepath.Join(file.ID, labelFile), label)
}

// Remove deletes a file, with its findings.
func (o *OpenedFiles) Remove(file OpenedFile) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	ctx, dir := context.Background(), durable.At(o.Dir)
	if err := cmp.Or(dir.RemoveAll(ctx, draftDir), dir.Rename(ctx, file.ID, draftDir), dir.RemoveAll(ctx, draftDir)); err != nil {
		return problem.Conflict("not_removed", "The file could not be removed (%v).", withoutPath(err))
	}
	return nil
}
