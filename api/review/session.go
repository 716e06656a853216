// Package review reviews a ledger file with no server. Each reviewer's
// findings are kept in a file of their own beside it, and the ledger is never changed.
//
// Findings count by the same rules as in a running game: each file is decided as
// an import, in memory, after the ledger's last event.
package review

import (
	"bytes"
	"errors"
	"slices"
	"sync"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/imports"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

// reader is whom a file is read as. It has no id, so it is the author of nothing.
var reader = events.Author{Role: events.Auditor}

// Config says where a session's files are.
type Config struct {
	Ledger   string   // its path, or "" if it was not read from a file
	Others   []string // findings files to read, besides those beside the ledger
	Reviewer string   // who reviews, unless a browser says otherwise
	Clock    func() time.Time
}

// A Session is a ledger file under review. Any goroutine may use it.
type Session struct {
	// These are set by Open, and never change.
	Ledger   []byte
	Reviewer string
	Signer   events.Key // of a public copy; zero for a ledger
	Broken   bool       // the ledger is read only as far as its chain is whole
	head     events.Chain
	clock    func() time.Time
	folder   folder
	unkept   error // why no finding can be kept

	mu    sync.Mutex // guards the rest
	fold  *projections.Game
	files []source
	filed [][]events.Event // what the files add to the fold, a command for each
}

// Open reads a ledger, and the findings that go with it.
func Open(ledger []byte, config Config) (*Session, error) {
	fold, broken := projections.Replay(bytes.NewReader(ledger))
	if fold.Chain().Head.Seq == 0 {
		return nil, broken
	}
	s := &Session{
		Ledger: ledger, Signer: events.ReadFile(bytes.NewReader(ledger)).Signer, Broken: broken != nil && !errors.Is(broken, events.ErrCopyChanged),
		head: fold.Chain(), clock: config.Clock, fold: fold,
	}
	s.folder, s.unkept = folderOf(config.Ledger, config.Others)
	if config.Reviewer == "" {
		return s, nil
	}
	var err error
	s.Reviewer, err = decide.CheckReviewer(config.Reviewer)
	return s, err
}

// PublicCopy reports whether the file is one.
func (s *Session) PublicCopy() bool { return s.Signer != events.Key{} }

// Head returns the receipt of the last event that could be read.
func (s *Session) Head() events.Receipt { return s.head.Head }

// Folder returns where findings are kept.
func (s *Session) Folder() string { return s.folder.dir }

// TypeOf returns the type of the ledger's event at seq.
func (s *Session) TypeOf(seq events.Seq) events.Type {
	s.mu.Lock()
	defer s.mu.Unlock()
	kind, _ := s.fold.Event(seq)
	return kind
}

// View calls look with the game and every finding that the files now hold.
func (s *Session) View(look func(view.Viewer) error) error {
	return s.withFindings(func() error { return look(view.New(s.fold, reader, view.Outside{FileHead: s.Head()})) })
}

// Options says which findings would be kept.
func (s *Session) Options() decide.Options {
	return decide.NewOptions(func(ask func(decide.Env) error) error {
		if s.unkept != nil {
			return s.unkept
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		return ask(s.env())
	})
}

// Files returns the findings files that there now are.
func (s *Session) Files() (files []File) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refresh()
	for _, f := range s.files {
		files = append(files, f.File)
	}
	return files
}

// Record adds findings to a reviewer's file, all or none, and returns once they are on disk.
func (s *Session) Record(reviewer string, findings ...decide.RecordFinding) error {
	reviewer, err := decide.CheckReviewer(reviewer)
	if err != nil {
		return err
	}
	if s.unkept != nil {
		return s.unkept
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refresh()
	path, file := s.fileOf(reviewer)
	had := len(file.Findings)
	for _, finding := range findings {
		if _, err := decide.Decide(s.env(), decide.FiledFinding{RecordFinding: finding, Reviewer: reviewer}); err != nil {
			return err
		}
		file.Findings = withFinding(file.Findings, finding, events.At(s.clock()))
	}
	if len(file.Findings) == had {
		return nil
	}
	return s.keep(path, file)
}

// keep saves a reviewer's file, as one about this ledger.
func (s *Session) keep(path string, file imports.FindingsFile) error {
	file.Game, file.Receipt = s.head.Game, s.Head()
	if err := save(path, file); err != nil {
		return problem.Conflict("not_kept", "The finding was not kept, because its file could not be written (%v). Mend that, and send it again.", withoutPath(err))
	}
	return nil
}

// withFinding adds a finding, unless that is the last word on its target already, as when a form is sent twice.
func withFinding(all []imports.Filed, finding decide.RecordFinding, now events.Time) []imports.Filed {
	for _, earlier := range slices.Backward(all) {
		if earlier.Target != finding.Target {
			continue
		}
		if earlier.RecordFinding == finding {
			return all
		}
		now = max(now, earlier.MadeAt+1) // the latest must count, also if the clock was set back
		break
	}
	return append(slices.Clip(all), imports.Filed{RecordFinding: finding, MadeAt: now})
}

// fileOf returns a reviewer's own file beside the ledger, or else a new one. It needs mu.
func (s *Session) fileOf(reviewer string) (path string, file imports.FindingsFile) {
	for _, f := range s.files {
		if f.beside && f.Fault == "" && projections.SameName(f.Reviewer, reviewer) {
			return f.Path, f.content
		}
	}
	return s.folder.freePath(reviewer), imports.FindingsFile{Reviewer: reviewer}
}

// env needs mu.
func (s *Session) env() decide.Env {
	return decide.Env{Game: s.fold, By: reader, Now: s.head.RecordedAt, Next: s.fold.Chain().Head.Seq + 1}
}

// withFindings calls f while the fold holds the files' findings. Between calls
// it holds only the ledger, so a file that changes or goes leaves nothing behind.
func (s *Session) withFindings(f func() error) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refresh()
	s.fold.Try(func() {
		for _, command := range s.filed {
			s.fold.Apply(command)
		}
		err = f()
	})
	return err
}

// refresh decides the files again if any has changed. It needs mu.
func (s *Session) refresh() {
	files := s.folder.read()
	if slices.EqualFunc(files, s.files, source.same) {
		return
	}
	s.files, s.filed = files, nil
	s.fold.Try(func() {
		for i := range s.files {
			if file := &s.files[i]; file.unreadable == "" {
				s.admit(file)
			}
		}
	})
}

// admit folds in a file, or notes what is wrong with it. It needs mu, and a trial.
func (s *Session) admit(file *source) {
	command := imports.NewFindings(file.bytes)
	decision, err := decide.Decide(s.env(), command)
	if err != nil {
		file.Fault = faultOf(problem.From(err))
		return
	}
	if len(decision.Events) > 0 {
		s.fold.Apply(decision.Events)
		s.filed = append(s.filed, decision.Events)
	}
	file.content, _ = imports.ReadFindings(file.bytes) // the import has just read it
	file.Reviewer, file.Count = file.content.Reviewer, len(file.content.Findings)
	ledger, _ := view.New(s.fold, reader, view.Outside{}).Ledger() // an auditor is staff
	file.Skipped = command.Tally(ledger, nil).Warnings
}
