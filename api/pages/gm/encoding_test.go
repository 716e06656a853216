package gm_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
)

// polishRoster has Łucja Żółć and Michał, as Excel saves them in Poland.
const polishRoster = "Name;Strength\r\n\xa3ucja \xaf\xf3\xb3\xe6;3\r\nMicha\xb3;2\r\n"

// choose uploads a file, and returns the page that follows, which must show texts.
func (c clerk) choose(kind, content string, texts ...string) pagetest.Answer {
	c.t.Helper()
	page := c.Upload("/g/con/record/import/"+kind, nil, pagetest.File{Field: "file", Name: "obsada.csv", Content: content})
	return c.check(kind, page, http.StatusOK, texts)
}

// pick taps one encoding in a list of them.
func (c clerk) pick(list pagetest.Answer, kind, charset string, texts ...string) pagetest.Answer {
	c.t.Helper()
	c.Want(list, http.StatusOK, `name="charset" value="`+charset+`"`)
	form := hiddenIn(list)
	form.Add("charset", charset)
	return c.ask("record/import/"+kind, form, http.StatusOK, texts)
}

func TestImportAsksWhichSpellingIsRight(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	list := ann.choose("roster", polishRoster, "Which spelling is right?", "!Import the roster",
		"£ucja ¯ó³æ, Micha³ Western European (Windows)", "Łucja Żółć, Michał Central European (Windows)")
	wrong := ann.pick(list, "roster", "windows-1252", "Micha³", "Pick another spelling")
	list = ann.ask("record/import/roster/encoding", hiddenIn(wrong), http.StatusOK, []string{"Which spelling is right?"})
	right := ann.pick(list, "roster", "windows-1250", "obsada.csv", "Łucja Żółć", "!Micha³")
	s.wantLast("The admin cast Sal.")

	ann.post("record/import/roster/confirm", hiddenIn(right).Encode(), "2 new")
	ann.see("cast", "Łucja Żółć", "Michał")

	// In the wrong encoding, slips name nobody in the cast.
	list = ann.choose("slips", "Slip;When;Character;Damage\r\n1;Fri 21:30;Micha\xb3;1\r\n")
	wrong = ann.pick(list, "slips", "windows-1252", "This file cannot be imported", "Pick another spelling")
	list = ann.ask("record/import/slips/encoding", hiddenIn(wrong), http.StatusOK, nil)
	ann.post("record/import/slips/confirm", hiddenIn(ann.pick(list, "slips", "windows-1250")).Encode())
	s.wantLast("Michał took 1 damage")
}

func TestImportGuessesNoEncoding(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	ann.choose("roster", "Name\nMichał\n", "Import the roster", "Michał", "!spel")
	const noMark = "N\x00a\x00m\x00e\x00\n\x00Z\x00o\x00\xeb\x00"
	ann.pick(ann.choose("roster", noMark, "Zoë Unicode (UTF-16", "!Western"), "roster", "UTF-16LE", "Import the roster", "Zoë")
	ann.choose("roster", noMark+"\n", "Its letters cannot be read", "CSV UTF-8", "!Which spelling")

	content := hiddenIn(ann.choose("roster", polishRoster))["content"]
	for _, charset := range []string{"", "klingon"} {
		form := url.Values{"content": content, "charset": {charset}}
		ann.refused("record/import/roster/confirm", form.Encode(), http.StatusUnprocessableEntity, "Nothing was imported")
	}
	s.wantLast("The admin cast Sal.")
}

func TestSpellingIsPickedOnAPhone(t *testing.T) {
	s := newScene(t, events.SOP)
	phone, path := s.phone(), filepath.Join(t.TempDir(), "obsada.csv")
	if err := os.WriteFile(path, []byte(polishRoster), 0o600); err != nil {
		t.Fatal(err)
	}
	phone.Visit("/g/con/record/import")
	phone.Upload("roster", path)
	phone.Tap("Preview the roster")
	phone.See("Which spelling is right?")
	phone.Look("import-spelling")
	phone.Tap("£ucja ¯ó³æ, Micha³ Western European (Windows)")
	phone.Tap("Pick another spelling")
	phone.Tap("Łucja Żółć, Michał Central European (Windows)")
	phone.See("The characters, as read", "Łucja Żółć")
	phone.Look("import-spelt")
	phone.Tap("Import the roster")
	phone.See("Not logged in", "Łucja Żółć", "Michał")
}
