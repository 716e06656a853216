package imports

import (
	"fmt"
	"slices"
	"strings"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/spreadsheet"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

// Findings imports a reviewer's findings file. It skips the findings that the ledger already has.
type Findings struct {
	upload
	file FindingsFile
}

// NewFindings reads a findings file. Its faults are reported when the command is decided.
func NewFindings(file []byte) Findings {
	read, err := ReadFindings(file)
	c := Findings{newUpload(file, err), read}
	c.Composite = c.steps
	return c
}

// File returns what was read.
func (c Findings) File() FindingsFile { return c.file }

// Terms implements [decide.Command].
func (Findings) Terms() decide.Terms { return fileTerms("import_findings", decide.RecordFinding{}) }

func (c Findings) steps(t decide.Steps) error {
	if err := c.check(); err != nil {
		return err
	}
	if head, _ := t.Game.Command(c.file.Receipt.Seq); head.Receipt != c.file.Receipt || head.First == 0 {
		return refuseFile([]spreadsheet.Remark{{Message: fmt.Sprintf(
			"these findings were made on a ledger of the game %.64q, and this ledger does not match that one up to its last line, %d: this ledger is another game's, an earlier copy, or was changed or restored since",
			c.file.Game, c.file.Receipt.Seq)}})
	}
	var faults []spreadsheet.Remark
	for i, filed := range c.file.Findings {
		if last := filed.lastEntry(); last > c.file.Receipt.Seq { // in this ledger that number may be any later entry
			faults = append(faults, spreadsheet.Remark{Row: i + 1, Column: "target", Message: fmt.Sprintf("the reviewer's ledger ended before entry %d", last)})
			continue
		}
		if c.isRecorded(t.Game, filed) || c.judgesOwnAct(t.Game, t.By, filed) {
			continue
		}
		if err := t.Step(decide.FiledFinding{RecordFinding: filed.RecordFinding, Reviewer: c.file.Reviewer, MadeAt: filed.MadeAt}); err != nil {
			p := problem.From(err)
			faults = append(faults, spreadsheet.Remark{Row: i + 1, Column: p.Field, Message: rowMessage(p)})
		}
	}
	return refuseFile(faults)
}

// isRecorded reports whether the ledger has a finding already.
func (c Findings) isRecorded(game *projections.Game, filed Filed) bool {
	targets := filed.Entries()
	if len(targets) == 0 || game.Entry(targets[0]) == nil {
		return false
	}
	first := game.Entry(targets[0])
	// A strike must not let a file bring the same words in again.
	same := func(field *string, words string) bool {
		return slices.Contains([]string{words, projections.Struck, projections.Withheld}, game.Unstruck(field))
	}
	return slices.ContainsFunc(game.Now().FindingsNaming(first), func(e *projections.Entry) bool {
		f := e.Finding()
		// An earlier release let a GM import a finding on an appeal against their own act. That copy does not count.
		if f.Target != 0 && f.Outcome != events.Reply && game.Now().HadAHandIn(first, e.By, "") {
			return false
		}
		return f.Outcome == filed.Outcome && f.Shared == filed.Shared && f.MadeAt == filed.MadeAt && slices.Equal(f.Targets, targets) &&
			same(&f.Text, filed.Text) && same(&f.Reviewer, strings.TrimSpace(c.file.Reviewer)) && e.AnswersComplaint() == filed.AnswersComplaint() &&
			(f.Answers == nil || same(&f.Answers.Complaint, filed.Complaint) && same(&f.Answers.Character, filed.Character))
	})
}

// judgesOwnAct reports whether a finding judges an act of its reviewer's or of whoever imports it, or an appeal against such an act.
func (c Findings) judgesOwnAct(game *projections.Game, importer events.Author, filed Filed) bool {
	return filed.Outcome != events.Reply && slices.ContainsFunc(filed.Entries(), func(id events.Seq) bool {
		target := game.Entry(id)
		return target != nil && game.Now().HadAHandIn(target, importer, c.file.Reviewer)
	})
}

// Tally implements [Import].
func (c Findings) Tally(l view.Ledger, entries []*projections.Entry) Imported {
	game := l.Fold
	tally := Imported{Created: len(entries), Warnings: []problem.Fault{}}
	for i, filed := range c.file.Findings {
		if c.isRecorded(game, filed) {
			continue
		}
		on, whose := decide.Cite(l.Viewer, filed.lastEntry()).String(), "that"
		if n := len(filed.Entries()); n > 1 {
			on, whose = fmt.Sprintf("%d entries", n), "one of them"
		}
		message := fmt.Sprintf("the finding on %s is skipped, since %s is your own act: someone else can import the file again", on, whose)
		if c.judgesOwnAct(game, events.Author{}, filed) {
			message = fmt.Sprintf("the finding on %s is skipped, since %s is the reviewer's own act", on, whose)
		}
		tally.Warnings = append(tally.Warnings, problem.Fault{Row: i + 1, Message: message})
	}
	tally.Unchanged = len(c.file.Findings) - tally.Created - len(tally.Warnings)
	return tally
}
