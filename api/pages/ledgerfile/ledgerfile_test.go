package ledgerfile_test

import (
	"bytes"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/auditor"
	"larpledger/api/pages/ledgerfile"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/pagetest"
)

// An office is a laptop that runs one game, and has that game's ledger as a file.
type office struct {
	pagetest.Browser
	t      *testing.T
	server *pagetest.Server
	data   string
	gm     string // Ann's token
	ledger []byte
	act    events.Seq
}

func newOffice(t *testing.T) *office {
	t.Helper()
	t.Parallel()
	o := &office{t: t, data: t.TempDir()}
	o.start()
	game := o.server.Game("con", events.SOP)
	game.Cast("Joey", 1, 3, 3, 1)
	o.gm, o.act = game.GM.Token, game.Send(decide.Damage{Character: "joey", Amount: new(1)})
	o.ledger = []byte(o.Send("/g/con/audit/ledger/download", nil).Body)
	return o
}

// start runs a program on the office's data folder, with nothing of the last one in memory.
func (o *office) start() {
	o.server = pagetest.Serve(o.t, auditor.Section, ledgerfile.Section(o.data))
	o.Browser = pagetest.NewBrowser(o.t, o.server.URL, pagetest.AdminToken)
}

func upload(t *testing.T, b pagetest.Browser, path string, file []byte) pagetest.Answer {
	t.Helper()
	return b.Upload(path, nil, pagetest.File{Field: "file", Name: "<b>con</b>.jsonl.txt", Content: string(file)})
}

// open returns the path of a file's audit.
func (o *office) open(file []byte) string {
	o.t.Helper()
	answer := upload(o.t, o.Browser, "/open", file)
	audit := answer.Header.Get("Location")
	if !strings.HasSuffix(audit, "/audit") {
		o.t.Fatalf("got %d:\n%s", answer.Status, answer.Body)
	}
	return audit
}

func (o *office) see(path, text string) string {
	o.t.Helper()
	answer := o.Send(path, nil)
	o.Want(answer, http.StatusOK, text)
	return answer.Body
}

func (o *office) find(audit, outcome, words string) {
	o.t.Helper()
	form := url.Values{"target": {fmt.Sprint(o.act)}, "reviewer": {"Bea"}, "outcome": {outcome}, "text": {words}}
	o.Want(o.Send(audit+"/findings", form), http.StatusSeeOther, "")
}

var saveLink = regexp.MustCompile(`href="([^"]*/findings/save[^"]*)"`)

func (o *office) saved(audit string) []byte {
	o.t.Helper()
	link := saveLink.FindStringSubmatch(o.see(audit+"/findings", "Save this file"))
	return []byte(o.see(html.UnescapeString(link[1]), "larpledger findings"))
}

func TestFindingsOutliveTheProgramAndStayOutOfTheGame(t *testing.T) {
	o := newOffice(t)
	audit := o.open(o.ledger)
	o.see(audit, "Verification passed")
	o.find(audit, "questioned", "Why the wound?")
	o.see("/g/con/audit/findings", "No findings")

	o.start()
	o.see("/open", "Harbour Con")
	o.see(audit+"/report", "Why the wound?")
	if again := o.open(o.ledger); again != audit {
		t.Errorf("the same file is at %s, and then at %s", audit, again)
	}
	if page := o.see(audit+"/findings", "Why the wound?"); strings.Contains(page, o.data) {
		t.Error("the page names a folder of the laptop's")
	}

	remove := strings.TrimSuffix(audit, "g/con/audit") + "remove"
	for range 2 {
		o.Want(o.Send(remove, url.Values{}), http.StatusSeeOther, "")
	}
	o.Want(o.Send(audit, nil), http.StatusNotFound, "not kept here")
	if left, _ := os.ReadDir(filepath.Join(o.data, "reviews")); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

var link = regexp.MustCompile(`(?:href|action)="(/[^"#]*)`)

// The same game runs on this server, so a link that left the file's audit would seem to work.
func TestNoLinkLeadsFromAFileToTheRunningGame(t *testing.T) {
	o := newOffice(t)
	audit := o.open(o.ledger)
	o.find(audit, "improper", "No.")
	seen := map[string]bool{audit: true}
	for queue := []string{audit}; len(queue) > 0; queue = queue[1:] {
		answer := o.Send(queue[0], nil)
		for _, found := range link.FindAllStringSubmatch(answer.Body+`href="`+answer.Header.Get("Location"), -1) {
			path, _, _ := strings.Cut(found[1], "?")
			if strings.HasPrefix(path, "/g/") {
				t.Errorf("%s leads to %s", queue[0], path)
			} else if strings.HasPrefix(path, "/open/") && !seen[path] {
				seen[path], queue = true, append(queue, path)
			}
		}
	}
	if !seen[audit+"/report"] || !seen[audit+"/characters/joey"] {
		t.Errorf("only these were reached: %v", seen)
	}
}

func TestTheListOfFilesSaysHowEachWasVerified(t *testing.T) {
	o := newOffice(t)
	audit := o.open(o.ledger)
	o.see("/open", "passed verification")
	o.Upload(audit+"/verify", url.Values{"receipts": {events.Receipt{Seq: o.act, Hash: events.Hash{1}}.String()}})
	o.open(bytes.ReplaceAll(o.ledger, []byte("Joey"), []byte("Joel")))
	o.start()
	if page := o.see("/open", "Opened before"); strings.Count(page, "FAILS verification") != 2 || strings.Contains(page, "passed verification") {
		t.Errorf("a contradicted ledger and a broken one are listed as:\n%s", page)
	}
}

func TestFindingsFilesGoFromOneLaptopToAnother(t *testing.T) {
	o := newOffice(t)
	audit := o.open(o.ledger)
	o.find(audit, "questioned", "Why the wound?")
	earlier := o.saved(audit)
	o.find(audit, "improper", "There was no knife.")
	later := o.saved(audit)
	o.Want(upload(t, pagetest.NewBrowser(t, o.server.URL, o.gm), "/g/con/audit/findings/import", later), http.StatusOK, "that is your own act")

	o.data = t.TempDir()
	o.start()
	o.open(o.ledger)
	for _, file := range [][]byte{earlier, later, earlier} {
		o.Want(upload(t, o.Browser, audit+"/findings/load", file), http.StatusSeeOther, "")
	}
	if got := o.saved(audit); !bytes.Equal(got, later) {
		t.Errorf("got %s\nwant %s", got, later)
	}
	o.Want(upload(t, o.Browser, audit+"/findings/load", o.ledger), http.StatusUnprocessableEntity, "not a findings file")
	shorter := o.open(o.ledger[:bytes.IndexByte(o.ledger, '\n')+1])
	o.Want(upload(t, o.Browser, shorter+"/findings/load", later), http.StatusUnprocessableEntity, "an earlier copy")
	o.Want(upload(t, o.Browser, "/open", later), http.StatusUnprocessableEntity, "this is a findings file, not a ledger")
}

func TestABadFileGetsAPlainReason(t *testing.T) {
	o := newOffice(t)
	for file, reason := range map[string]string{
		"\n":                        "is empty",
		"Name,Player\nJoey,Priya":   "is not a ledger",
		"{\n  \"game\": \"con\"\n}": "is not a ledger",
		"PK\x03\x04\x14":            "unpack it first",
		"\xff\xfe{\x00\"\x00s\x00e\x00q\x00\"\x00": "UTF-16",
		string(o.ledger[:100]):                     "even at its start",
	} {
		o.Want(upload(t, o.Browser, "/open", []byte(file)), http.StatusUnprocessableEntity, reason)
	}
	o.Want(o.Send("/open", url.Values{}), http.StatusUnprocessableEntity, "choose one")
	if strings.Contains(o.see("/open", "Open and verify"), "Opened before") {
		t.Error("a refused file was kept")
	}
	changed := o.open(bytes.ReplaceAll(o.ledger, []byte("Joey"), []byte("Joel")))
	o.see(changed, "Verification failed")
	o.see(changed+"/report", "FAILS verification")
	// It is larger than any other form may be.
	o.see(o.open(append(o.ledger, bytes.Repeat([]byte("x"), 15<<20)...))+"/verify", "Verification failed")
}

func TestOnlyTheAdminOpensFiles(t *testing.T) {
	o := newOffice(t)
	audit := o.open(o.ledger)
	for status, b := range map[int]pagetest.Browser{
		http.StatusUnauthorized: pagetest.NewBrowser(t, o.server.URL),
		http.StatusForbidden:    pagetest.NewBrowser(t, o.server.URL, o.gm),
	} {
		b.Want(upload(t, b, "/open", o.ledger), status, "")
		b.Want(b.Send(audit+"/findings", url.Values{}), status, "")
		for _, path := range []string{"/open", audit, audit + "/ledger/download"} {
			b.Want(b.Send(path, nil), status, "")
		}
	}
	o.Want(o.Send(o.Send("/open/..%2Freviews/", nil).Header.Get("Location"), nil), http.StatusNotFound, "no page at this address")
	o.Want(o.Send("/open/..%5Creviews/", nil), http.StatusNotFound, "not kept here")
	o.Want(o.Send(audit+"/findings", url.Values{}, "Origin", "http://other.test"), http.StatusForbidden, "another site")
	o.data = ""
	o.start()
	o.Want(o.Send("/open", nil), http.StatusConflict, "A cluster has no folder")
}

func TestFromAFileToAPrintedReport(t *testing.T) {
	o := newOffice(t)
	d := browsertest.Open(t, o.server.URL).Laptop()
	file := filepath.Join(t.TempDir(), "larpledger-con.jsonl.txt")
	pick := func(form string, content []byte) {
		if err := os.WriteFile(file, content, 0o600); err != nil {
			t.Fatal(err)
		}
		d.Upload(form, file)
	}
	d.LogIn(pagetest.AdminToken)
	d.Visit("/open")
	pick("open-ledger", []byte("Name,Player"))
	d.Tap("Open and verify")
	d.See("is not a ledger")
	d.Look("open-refused")
	d.Reload()
	pick("open-ledger", o.ledger)
	d.Tap("Open and verify")
	d.See("Verification passed")
	d.Look("open-verified")
	d.Tap("Work through the queue")
	d.Fill("Your name", "Bea")
	d.Press("\r")
	d.Tap("Endorse")
	d.Wait(`!document.querySelector("form[data-keys]")`)
	d.Tap("Findings")
	d.See("Bea, with 1 finding", "Save this file")
	pick("load-findings", bytes.Replace(o.saved(o.open(o.ledger)), []byte("Bea"), []byte("Cy"), 1))
	d.Tap("Load it")
	d.See("Cy, with 1 finding")
	d.Look("open-findings")
	d.Tap("Report")
	d.See("Audit report", "Bea", "Cy")
	d.Tap("Close")
	d.See("Opened before", "Harbour Con")
	d.Look("open")
}
