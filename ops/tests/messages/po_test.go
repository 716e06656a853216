package messages

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/leonelquinteros/gotext"

	"larpledger/projections/text"
)

var update = flag.Bool("update", false, "rewrite the translators' template, and bring each language's file in line with it")

const (
	languagesFolder = root + "projections/text/languages"
	templateFile    = languagesFolder + "/messages.pot"
	templateHeader  = `# Everything that larpledger says to players, in gettext's format. docs/languages.md says how to translate it.
# Keep each {name}, each printf verb such as %d, and each HTML tag. They can move: to reorder verbs, number them all, as in %[2]d.
# In a refusal, {field} is the name of a field, of any gender or number. So start with "{field}: ", and let nothing agree with it.
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"
`
)

// A poFile is the template, or one language's translations.
type poFile struct {
	name     string
	header   string
	forms    int // how many wordings a message has if it depends on a number
	wordings map[text.Message][]string
}

var formsInHeader = regexp.MustCompile(`nplurals=(\d)`)

func readPO(t *testing.T, name string) poFile {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	po := gotext.NewPo()
	po.Parse(content)
	forms := formsInHeader.FindStringSubmatch(po.PluralForms)
	if forms == nil || po.Language+".po" != filepath.Base(name) || po.Headers.Get("X-Language-Name") == "" {
		t.Fatalf("the header of %s needs its Language, X-Language-Name and Plural-Forms", name)
	}
	header, _, _ := strings.Cut(strings.ReplaceAll(string(content), "\r\n", "\n"), "\n\n")
	f := poFile{name: name, header: strings.TrimSpace(header) + "\n", wordings: map[text.Message][]string{}}
	f.forms, _ = strconv.Atoi(forms[1]) // the pattern admits only a digit
	f.take("", po.GetDomain().GetTranslations())
	for context, translations := range po.GetDomain().GetCtxTranslations() {
		f.take(context+"|", translations)
	}
	return f
}

func (f poFile) take(prefix string, translations map[string]*gotext.Translation) {
	delete(translations, "") // the header
	for id, translation := range translations {
		wordings := make([]string, len(translation.Trs))
		for i := range wordings {
			wordings[i] = translation.Trs[i]
		}
		f.wordings[text.Message(prefix+id)] = wordings
	}
}

func languageFiles(t *testing.T) (files []poFile) {
	t.Helper()
	names, _ := filepath.Glob(languagesFolder + "/*.po") // the pattern is well formed
	for _, name := range names {
		files = append(files, readPO(t, name))
	}
	if len(files) == 0 {
		t.Fatal("there is no language")
	}
	return files
}

// wording returns one form of a message's translation, or "".
func (f poFile) wording(m *message, form int) string {
	if wordings := f.wordings[m.id]; form < len(wordings) {
		return wordings[form]
	}
	return ""
}

// with returns the file's text with exactly these messages.
func (f poFile) with(messages []*message) string {
	var b strings.Builder
	b.WriteString(f.header)
	for _, m := range messages {
		b.WriteString("\n")
		for _, comment := range m.comments {
			fmt.Fprintf(&b, "#. %s\n", comment)
		}
		fmt.Fprintf(&b, "#: %s\n", strings.Join(m.files, " "))
		if m.printf && verb.MatchString(string(m.id)) {
			b.WriteString("#, go-format\n")
		}
		context, words := m.id.Split()
		if context != "" {
			fmt.Fprintf(&b, "msgctxt %s\n", quote(context))
		}
		fmt.Fprintf(&b, "msgid %s\n", quote(words))
		if m.plural == "" {
			fmt.Fprintf(&b, "msgstr %s\n", quote(f.wording(m, 0)))
			continue
		}
		fmt.Fprintf(&b, "msgid_plural %s\n", quote(m.plural))
		for form := range f.forms {
			fmt.Fprintf(&b, "msgstr[%d] %s\n", form, quote(f.wording(m, form)))
		}
	}
	return b.String()
}

// quote is not strconv's, which writes \u escapes that gettext lacks.
func quote(words string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(words) + `"`
}

func TestTheTranslatorsFileIsCurrent(t *testing.T) {
	messages, template := extract(t), poFile{name: templateFile, header: templateHeader, forms: 2}
	if *update {
		for _, f := range append(languageFiles(t), template) {
			if err := os.WriteFile(f.name, []byte(f.with(messages)), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	got, err := os.ReadFile(templateFile)
	if diff := cmp.Diff(template.with(messages), string(got)); diff != "" {
		t.Errorf("the messages changed, so run this test with -update (%v):\n%.3000s", err, diff)
	}
}

func TestAnUpdateKeepsTranslationsAndDropsWhatIsGone(t *testing.T) {
	const header = "msgid \"\"\nmsgstr \"Language: pl\\nX-Language-Name: Polski\\nPlural-Forms: nplurals=3; plural=0;\\n\"\n"
	kept := []*message{{id: "coin|heads"}, {id: "heads"}, {id: `Say "%d"`, printf: true}, {id: "A day", plural: "{count} days"}}
	want := map[text.Message][]string{"coin|heads": {"orzeł"}, "heads": {"głowy"}, `Say "%d"`: {`"%d" \ już`}, "A day": {"a", "b", "c"}, "Gone": {"x"}}
	f := poFile{name: filepath.Join(t.TempDir(), "pl.po"), header: header, forms: 3, wordings: want}
	for _, messages := range [][]*message{append(kept, &message{id: "Gone"}), append(kept, &message{id: "New"})} {
		if err := os.WriteFile(f.name, []byte(f.with(messages)), 0o644); err != nil {
			t.Fatal(err)
		}
		f = readPO(t, f.name)
	}
	delete(want, "Gone")
	want["New"] = []string{""}
	if diff := cmp.Diff(want, f.wordings); diff != "" || f.header != header {
		t.Errorf("the header is %q, and the translations differ:\n%s", f.header, diff)
	}
}
