package review

import (
	"cmp"
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/imports"
	"larpledger/projections/problem"
)

// Load merges a findings file that a reviewer has sent into that reviewer's file beside the ledger. It returns the reviewer's
// name, and how many findings were new. Loading the same file twice, or a later version of it, doubles no finding.
func (s *Session) Load(content []byte) (reviewer string, added int, err error) {
	if s.cannotSave != nil {
		return "", 0, s.cannotSave
	}
	command := imports.NewFindings(content)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refresh()
	if _, err := decide.Decide(s.env(), command); err != nil {
		return "", 0, problem.Invalid("file", "cannot be loaded: %s", faultOf(problem.From(err)))
	}
	loaded := command.File()
	if reviewer, err = decide.CheckReviewer(loaded.Reviewer); err != nil {
		return "", 0, err
	}
	path, file := s.fileOf(reviewer)
	had := make(map[string]bool, len(file.Findings))
	for _, filed := range file.Findings {
		had[filed.Key()] = true
	}
	fresh := slices.DeleteFunc(loaded.Findings, func(filed imports.Filed) bool { return had[filed.Key()] })
	if len(fresh) == 0 {
		return reviewer, 0, nil
	}
	file.Findings = slices.Concat(file.Findings, fresh)
	slices.SortStableFunc(file.Findings, func(a, b imports.Filed) int { return cmp.Compare(a.MadeAt, b.MadeAt) })
	return reviewer, len(fresh), s.saveFile(path, file)
}

// Saved returns the findings file with a name, as it is on disk.
func (s *Session) Saved(name string) (File, []byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refresh()
	for _, f := range s.files {
		if f.Name() == name && f.Fault == "" {
			return f.File, f.bytes, nil
		}
	}
	return File{}, nil, problem.NotFound("There is no such findings file.")
}
