// Package manual is only tests, which keep the manual true.
package manual

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/parser"

	"larpledger/ops/testkit"
	"larpledger/ops/testkit/proctest"
)

const root = "../../.."

func TestMain(m *testing.M) { proctest.Main(m) }

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// The commands of the page's console blocks run in one shell, and must print what the page shows.
func TestTheAPIWalkThrough(t *testing.T) {
	for _, program := range []string{"bash", "curl", "jq"} {
		proctest.Need(t, program, program)
	}
	var script, shown strings.Builder
	for _, block := range regexp.MustCompile("(?s)```console\n(.*?)```").FindAllStringSubmatch(read(t, root+"/docs/api.md"), -1) {
		for line := range strings.Lines(block[1]) {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				script.WriteString(command)
			} else {
				shown.WriteString(line)
			}
		}
	}
	server := proctest.Serve(t)
	shell := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", script.String())
	binaries := t.TempDir()
	if err := os.Symlink(proctest.Command(t).Path, filepath.Join(binaries, "larpledger")); err != nil {
		t.Fatal(err)
	}
	shell.Env = append(os.Environ(), "SERVER="+server.URL, "ADMIN="+server.Token, "PATH="+binaries+string(os.PathListSeparator)+os.Getenv("PATH"))
	printed, err := shell.CombinedOutput()
	if diff := cmp.Diff(shown.String(), string(printed)); err != nil || diff != "" || shown.Len() == 0 {
		t.Errorf("the walk-through ended with %v (-shown +printed):\n%s", err, diff)
	}
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	pages, _ := filepath.Glob(root + "/docs/*.md")
	readme := read(t, root+"/README.md")
	for _, page := range pages {
		if !strings.Contains(readme, "(docs/"+filepath.Base(page)+")") {
			t.Errorf("the README does not list %s", page)
		}
	}
	for _, page := range append(pages, root+"/README.md", root+"/CHANGELOG.md") {
		for _, link := range regexp.MustCompile(`(?:\]\(|src=")([^)#":]*)(?:#([^)"]+))?[)"]`).FindAllStringSubmatch(read(t, page), -1) {
			target, heading := page, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if heading != "" && !hasHeading(t, target, heading) {
				t.Errorf("%s: %s has no heading #%s", page, target, heading)
			}
		}
	}
}

// hasHeading reports whether a page has a heading with this id, when it is made into a web page as for a release.
func hasHeading(t *testing.T, page, id string) bool {
	t.Helper()
	var html strings.Builder
	if err := goldmark.New(goldmark.WithParserOptions(parser.WithAutoHeadingID())).Convert([]byte(read(t, page)), &html); err != nil {
		t.Fatal(err)
	}
	return strings.Contains(html.String(), ` id="`+id+`">`)
}

func TestTheDemoHasAllThatAnAuditLooksFor(t *testing.T) {
	demo := proctest.Demo(t)
	links := regexp.MustCompile(`(?m)^  (.+?) +http\S+/login#(\S+)$`).FindAllStringSubmatch(demo.Output(), -1)
	var roles []string
	for _, link := range links {
		roles = append(roles, testkit.As[struct {
			Role string `json:"role"`
		}](demo.As(link[2]).API().Get("/me").Want(200)).Role)
	}
	if got, want := strings.Join(roles, " "), "gm player player auditor player player admin"; got != want {
		t.Fatalf("its links are for %s, want %s", got, want)
	}
	demo.Token = links[len(links)-1][2]
	harbour := demo.Game("harbour")
	for path, part := range map[string]string{
		"/disputes?state=open": `"coin":"`, "/disputes?state=ruled": `"ruled_at"`, "/contests?affected=true": `"affected":true`,
		"/rulings?kind=override&by=ann": `"stands":true`, "/rulings?kind=override&by=ben": `"stands":true`,
		"/rulings?kind=void": `"revoked_by"`, "/rulings?kind=backdated": `"slip":103`, "/ticks": `"scheduled":true`,
	} {
		harbour.Get("%s", path).Want(200, part)
	}
	for _, game := range []string{"harbour", "noir"} {
		demo.Audit(game, demo.Game(game).Post("/close", "").Want(201).Receipt)
	}
	if exit := demo.Stop(); exit != 0 {
		t.Errorf("it stopped with exit code %d", exit)
	}
}
