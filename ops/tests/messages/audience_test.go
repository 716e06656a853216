package messages

import (
	"path"
	"slices"
	"strings"
	"testing"
)

// staffOnly lists the code whose words only staff can meet, so that nobody has to translate them. An item is a
// folder or a pattern of files, which may be followed by the names of functions. All other code is for players too.
var staffOnly = []string{
	"api/commands/brawl", "api/commands/imports", "api/commands/spreadsheet",
	"api/drives", "api/restore", "api/review", "api/upload", "api/venue",
	"api/pages/auditor", "api/pages/gm", "api/pages/ledgerfile", "api/pages/printing", "api/pages/sample", "api/pages/setup", "api/pages/stick",

	"api/commands/decide/briefing.go", "api/commands/decide/character.go", "api/commands/decide/condition.go", "api/commands/decide/delete.go",
	"api/commands/decide/finding.go", "api/commands/decide/house*.go", "api/commands/decide/id.go",
	"api/commands/decide/lifecycle.go", "api/commands/decide/login.go", "api/commands/decide/retire.go",
	"api/commands/decide/round.go", "api/commands/decide/ruling.go", "api/commands/decide/settings.go", "api/commands/decide/together.go",
	"api/commands/decide/call.go ClaimCall.decide DeclareDeath.decide",
	"api/commands/decide/paper.go turn.paperTime Rule.checkSlipCountsOnce",
	"api/commands/decide/health.go Tick.decide Tick.when",
	"api/commands/decide/obstacle.go CreateObstacle.decide WithdrawObstacle.decide turn.checkRoomForObstacle",
	"api/commands/decide/power.go IssuePower.decide",

	"api/engine/delete.go", "api/engine/deployment.go", "api/engine/draft.go", "api/engine/real_names.go",
	"api/engine/outdated.go Engine.DeleteHereToo", "api/engine/replace.go Engine.reserveIDs",
	"api/routes/imports.go",
	"api/pages/entry_lists.go", "api/pages/large_file.go", "api/pages/length.go", "api/pages/sender.go", "api/pages/staff.templ", "api/pages/witnesses.go",
	"api/pages/login_pages.go Request.redeemTicket",
	"api/pages/refusal.go FaultInWords",

	"projections/concern", "projections/text/staff_*.go",
	"projections/view/event.go", "projections/view/game.go", "projections/view/log.go", "projections/view/complaint.go", "projections/view/round.go", "projections/view/together.go",
}

// forPlayersToo lists the exceptions to staffOnly.
var forPlayersToo = []string{
	"api/pages/auditor/fairness.templ", "api/pages/auditor/letter.*", "api/pages/auditor/luck.go samplesOf", "api/pages/auditor/page.templ page.layout",
	"api/pages/printing/paper_*", "api/pages/printing/rules.go",
	"api/engine/delete.go errDeleted",
}

// isIn reports whether an item of staffOnly or forPlayersToo covers s.
func (s source) isIn(item string) bool {
	words := strings.Fields(item)
	matches, _ := path.Match(words[0], s.file) // the patterns are well formed
	return (matches || words[0] == path.Dir(s.file)) && (len(words) == 1 || slices.Contains(words[1:], s.name()))
}

func (s source) forPlayers() bool {
	return !slices.ContainsFunc(staffOnly, s.isIn) || slices.ContainsFunc(forPlayersToo, s.isIn)
}

func TestTheListsOfAudiencesNameOnlyCodeThatExists(t *testing.T) {
	all := slices.Collect(declarations(t))
	for _, item := range slices.Concat(staffOnly, forPlayersToo) {
		files, functions, _ := strings.Cut(item, " ")
		for function := range strings.SplitSeq(functions, " ") {
			if !slices.ContainsFunc(all, func(s source) bool { return s.isIn(files + " " + function) }) {
				t.Errorf("there is no %s %s", files, function)
			}
		}
	}
}
