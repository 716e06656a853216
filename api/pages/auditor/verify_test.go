package auditor_test

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/imports"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
)

func (s scene) gameNow() view.Game {
	return pagetest.Read(s.game, func(v view.Viewer) (view.Game, error) { return v.Game(), nil })
}

// check sends the Verify page's form, and wants texts as read does.
func (r reader) check(pasted, key string, histories []string, texts ...string) {
	r.t.Helper()
	var files []pagetest.File
	for i, history := range histories {
		files = append(files, pagetest.File{Field: "histories", Name: fmt.Sprintf("<%d>.json", i), Content: history})
	}
	r.wantAll("the check", r.Upload("/g/con/audit/verify", url.Values{"receipts": {pasted}, "key": {key}}, files...).Body, texts...)
}

func TestReceipts(t *testing.T) {
	s := newScene(t)
	receipt := *pagetest.Read(s.game, func(v view.Viewer) (view.Entry, error) { return v.Entry(s.fight) }).Receipt
	typo, forged := receipt, events.Receipt{Seq: receipt.Seq, Hash: events.Hash{1}}
	typo.Hash[0]++
	const matches, sound = "matches: nothing up to there has changed", "No fault was found in the ledger"
	for _, r := range []reader{s.reader, reviewer(t, s.read("/ledger/download"))} {
		r.read("/verify", "Verification passed", "Only a receipt that someone kept", "Cards and coins from the table")
		r.read("/verify?receipts="+url.QueryEscape("Receipt "+receipt.String()), "Verification passed", matches)
		r.check("> “"+receipt.String()[:40]+"\r\n> "+receipt.String()[40:]+"”", "", nil, "Verification passed", matches)
		r.check(receipt.String()+", "+forged.String(), "", nil, "Verification failed", "does not match")
		r.check(receipt.String()[:50]+"\n"+typo.String()+"\n"+receipt.String(), "", nil, sound, "Left out", "no fault of the ledger", matches, "!Verification")
		r.check("12:abc", "", nil, sound, "has no receipt in it", ">12:abc</textarea>")
		r.check(strings.Repeat(receipt.String()+"\r\n", 1000)+s.gameNow().Head.String(), "", nil, "2 receipts match")
	}
}

func TestHistories(t *testing.T) {
	s := newScene(t)
	key, honest := s.gameNow().Fingerprint, s.read("/characters/sal/download?for=sal")
	edited := strings.ReplaceAll(honest, `"winner": "opponent"`, `"winner": "actor"`)
	const otherKey, agrees = "0000-0000-0000-0000-0000-0000", "This history and the ledger agree"
	s.game.Send(decide.Rule{Kind: events.Strike, Target: s.fight, Reason: "Rude."})
	ledger := s.read("/ledger/download")
	file := reviewer(t, ledger)

	s.check("", "", []string{honest}, "Verification passed", agrees, "only this server’s word", "!the one that you gave")
	s.check("", otherKey, []string{honest}, "not the fingerprint of this server", "signed with another key", "!Verification")
	file.check("", "", []string{honest}, "Verification passed", "signer is unconfirmed")
	for _, r := range []reader{s.reader, file, reviewer(t, s.readAt("/g/con/public-copy"))} {
		r.check("", strings.ToUpper(key), []string{honest}, "Verification passed", "the one that you gave")
		r.check("", key, []string{honest, edited, "Name,Badge"}, agrees, "&lt;1&gt;.json", "This history was changed", "the winner of the result as played", "not a character&#39;s history", "!Verification")
		r.check(edited, "", nil, "This history was changed", "!Verification")
		r.check("", "1234", []string{honest}, "is not a key", "up to line", "!Verification")
	}
	s.check("", "", make([]string, 2001), "one check takes 2000 histories")

	// A change to the last line breaks no link, and so only what a player kept can show it.
	last := s.read("/characters/sal/download?for=sal")
	rewritten := reviewer(t, strings.Replace(ledger, `"Rude."`, `"Kind."`, 1))
	rewritten.check("", key, []string{honest, last}, "Verification failed", "the ledger now says otherwise", agrees)
}

func TestTheHistoriesOfAWholeGameAreCheckedAtOnce(t *testing.T) {
	s := newScene(t)
	history := s.read("/characters/sal/download?for=sal")
	history += strings.Repeat(" ", 150<<10) // together, they are larger than any form that is read whole
	s.check("", "", slices.Repeat([]string{history}, 150), "Verification passed", "&lt;149&gt;.json")
}

func TestAWrongFileIsNamed(t *testing.T) {
	s := newScene(t)
	history, ledger := s.read("/characters/sal/download?for=sal"), s.read("/ledger/download")
	findings := `{"format": "larpledger findings", "v": 1, "findings": [{"target": `
	s.check("", "", []string{"", ledger, findings, history[:len(history)/2]},
		"the file is empty", "this is a ledger, not", "this is a findings file, not", "this history is cut off or damaged", "!unmarshal", "!jsontext")
	for file, want := range map[string]string{
		"": "the file is empty", history: "s history, not a findings file", ledger: "this is a ledger, not", findings: "cut off or damaged",
		findings + `"seven"}]}`: "cut off or damaged",
	} {
		s.wantAll("the import", s.Upload("/g/con/audit/findings/import", nil, pagetest.File{Field: "file", Name: "f", Content: file}).Body, want, "!unmarshal", "!jsontext")
	}
}

func TestStruckWordsAreOneClickFromAnAuditor(t *testing.T) {
	s := newScene(t)
	const words = "Sal only had a knife."
	strike := s.game.Send(decide.Rule{Kind: events.Strike, Target: s.dispute, Reason: "Rude."})
	page := fmt.Sprint("/entries/", s.fight)
	for _, r := range []reader{s.reader, reviewer(t, s.read("/ledger/download"))} {
		r.read(page, "[struck]", page+"?struck=shown", "!"+words)
		r.read(page+"?struck=shown", words)
		r.read(fmt.Sprint("/entries/", strike, "?struck=shown"), words)
		r.read(page+"?struck=shown&for="+s.joey.Character, "!"+words)
		r.read("/ledger", words, "keep struck words")
	}
	gm := reader{pagetest.NewBrowser(t, s.server.URL, s.game.GM.Token), t}
	gm.read(page, "An auditor can read them", "!struck=shown")
	gm.Want(gm.Send("/g/con/audit"+page+"?struck=shown", nil), http.StatusForbidden, "Only an auditor")
	reviewer(t, s.readAt("/g/con/public-copy")).read(page+"?struck=shown", "[struck]", "!"+words, "!Show the struck words")
}

func TestAPublicCopyIsReviewed(t *testing.T) {
	s := newScene(t)
	s.game.Send(decide.Rule{Kind: events.Strike, Target: s.dispute, Reason: "Rude.", Note: staffNote})
	download := s.Send("/g/con/public-copy", nil)
	if name := download.Header.Get("Content-Disposition"); !strings.HasSuffix(name, "larpledger-con-public.jsonl.txt") {
		t.Errorf("the download is %s", name)
	}
	folder, lines := t.TempDir(), strings.Split(download.Body, "\n")
	r := reader{pagetest.NewBrowser(t, reviewIn(t, folder, download.Body)), t}
	for _, page := range s.pages() {
		r.read(page, "This is a public copy", s.gameNow().Fingerprint, "!FAILS", "!"+staffNote)
	}
	r.read(fmt.Sprint("/ledger?entry=", s.ruling), ">"+html.EscapeString(lines[s.ruling])+"<", "!keep struck words")
	r.check("", "0000-0000-0000-0000-0000-0000", nil, "Verification failed", "not the one that you gave")

	// Findings that are made on the copy go into the game.
	r.Want(r.Send("/g/con/audit/findings", url.Values{"target": {fmt.Sprint(s.ruling)}, "outcome": {"endorsed"}, "reviewer": {"Priya"}}), http.StatusSeeOther, "")
	findings, err := os.ReadFile(filepath.Join(folder, "game.priya.findings.json"))
	if err != nil {
		t.Fatal(err)
	}
	s.game.SendAs(s.game.Login(decide.AddStaff{Name: "Bo", Role: events.Auditor}).Token, imports.NewFindings(findings))
	s.read("/findings", "Priya")

	reviewer(t, strings.Replace(download.Body, `"Rude."`, `"Kind."`, 1)).read("", "FAILS", "after it was signed", "!could be read")
	reviewer(t, strings.Replace(download.Body, `"Ann"`, `"Amy"`, 1)).read("/verify", "FAILS verification at line 4", "Seq 3, on line 4 ")
}

func TestPlayersHaveWhatIsPublishedUntilTheGameReopens(t *testing.T) {
	s := newScene(t)
	player := reader{pagetest.NewBrowser(t, s.server.URL, s.sal.Token), t}
	for _, step := range []struct {
		command decide.Command
		status  int
	}{{decide.Close{}, http.StatusForbidden}, {decide.Publish{}, http.StatusOK}, {decide.Reopen{}, http.StatusForbidden}} {
		s.game.SendAs(pagetest.AdminToken, step.command)
		player.Want(player.Send("/g/con/public-copy", nil), step.status, "")
		player.Want(player.Send("/g/con/fairness", nil), step.status, "")
		if step.status == http.StatusOK {
			player.readAt("/g/con/fairness", "Real cards", "!/audit")
		}
	}
}
