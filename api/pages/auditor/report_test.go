package auditor_test

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
)

func TestTheReportGivesEveryCheck(t *testing.T) {
	s := newScene(t)
	s.game.Send(decide.Rule{Kind: events.Uphold, Target: s.late, Reason: "Fair."})
	key, history, folder := s.gameNow().Fingerprint, s.read("/characters/sal/download?for=sal"), t.TempDir()

	s.read("/report", "The ledger passes verification", "No history or receipt has been checked")
	s.check("", "", []string{history, "the wrong file"})
	s.read("/report", "The ledger passes verification", "Histories that agree with the ledger: 1", "by Olive", "!No history or receipt")
	s.check(events.Receipt{Seq: s.fight, Hash: events.Hash{1}}.String(), "", nil, "Verification failed")
	s.read("/report", "A receipt does not match the ledger", "!fails verification", "Histories that agree with the ledger: 1", "!Verification passed")

	forged := strings.Replace(s.read("/ledger/download"), `"Fair."`, `"Foul."`, 1)
	first := reader{pagetest.NewBrowser(t, reviewIn(t, folder, forged)), t}
	first.check("", key, []string{history}, "Verification failed")
	first.check("", key, nil, "Verification passed")
	nextDay := reader{pagetest.NewBrowser(t, reviewIn(t, folder, forged)), t}
	nextDay.read("/report", "The ledger fails verification", "the ledger was changed", "!Verification passed", "!passes verification")

	unkept := reviewer(t, forged)
	unkept.check("", key, []string{history}, "could not be saved")
	unkept.read("/report", "The ledger fails verification")

	saved, _ := filepath.Glob(filepath.Join(folder, "*.checks.json"))
	if len(saved) != 1 || os.WriteFile(saved[0], []byte("[{"), 0o600) != nil {
		t.Fatalf("the checks are in %q", saved)
	}
	nextDay.read("/report", "earlier checks could not be read", "!Verification passed")
}

func TestOnlyWhatWasCheckedIsGreen(t *testing.T) {
	s := newScene(t)
	history := s.read("/characters/sal/download?for=sal")
	unsigned := regexp.MustCompile(`"signature": "\w+"`).ReplaceAllString(history, `"from_file": true`)
	s.check("", "", []string{unsigned}, "Verification passed", "It has no signature")
	reworded := regexp.MustCompile(`"text": ".*"`).ReplaceAllString(unsigned, `"text": "Ann cheated."`)
	s.check("", "", []string{reworded}, "not everything could be checked", "Its wording could not be confirmed", "!Verification passed", "!notice good")
	s.read("/report", "not everything could be checked", "wording could not be confirmed", "!Verification passed")
}

func TestAnActAndItsAppealHaveOneVerdictAndAChangeOfMindShows(t *testing.T) {
	s := newScene(t)
	appeal := s.game.SendAs(s.joey.Token, decide.RaiseDispute{Target: s.late, Question: "I did not fall."})
	const totals = "endorsed <b>%d</b>, questioned <b>0</b> and found <b>%d</b> improper"
	file := reader{pagetest.NewBrowser(t, reviewIn(t, t.TempDir(), s.read("/ledger/download"))), t}
	for source, r := range map[string]reader{"under their login": s.reader, "from a file": file} {
		r.find(http.StatusOK, "", "target=%d&outcome=improper&text=No.&reviewer=Priya", appeal)
		r.read("/report", fmt.Sprintf(totals, 0, 1), "!Changes of mind")
		r.find(http.StatusOK, "", "target=%d&outcome=endorsed&reviewer=Priya", s.late)
		r.read("/report", fmt.Sprintf(totals, 1, 0), "Changes of mind", "from <b>improper</b>", source, "!Found improper, and not undone")
	}
	s.read("/report", "Login made by the admin, ")
	file.read("/report", "The name was typed in a file, for 1 entry.", "!Login made")

	twin := reader{pagetest.NewBrowser(t, s.server.URL, s.game.Login(decide.AddStaff{Name: "Olive", Role: events.Auditor}).Token), t}
	twin.find(http.StatusOK, "", "target=%d&outcome=endorsed", s.late)
	if rows := strings.Count(s.read("/report"), "Login made by"); rows != 2 {
		t.Errorf("two logins with one name have %d rows", rows)
	}
}

func TestAReplyFromAFileAnswersWhateverTheFilesAreCalled(t *testing.T) {
	s := newScene(t)
	r := reader{pagetest.NewBrowser(t, reviewIn(t, t.TempDir(), s.read("/ledger/download"))), t}
	r.find(http.StatusOK, "", "target=%d&outcome=improper&text=No.&reviewer=Priya", s.late)
	r.read("/report", "The GM has not replied")
	r.Send("/g/con/audit/findings", url.Values{"target": {fmt.Sprint(s.late)}, "outcome": {"reply"}, "text": {"He slipped."}, "reviewer": {"Ann"}})
	r.read("/report", "He slipped.", "!The GM has not replied")
}
