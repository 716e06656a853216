// Package deployment has only tests, which check the files in ops with the tools that read them.
package deployment_test

import (
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"go.yaml.in/yaml/v3"

	"larpledger/ops/testkit/proctest"
)

func TestMain(m *testing.M) {
	// The deployment files name each other by paths from their own folder.
	if err := os.Chdir("../../../ops"); err != nil {
		panic(err)
	}
	proctest.Main(m)
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func readYAML[T any](t *testing.T, path string) (value T) {
	t.Helper()
	if err := yaml.Unmarshal(read(t, path), &value); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return value
}

func write(t *testing.T, name string, text []byte) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// run returns what a tool printed, with nothing in its environment but PATH.
func run(t *testing.T, tool string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), tool, args...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH")}
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", tool, strings.Join(args, " "), err, out)
	}
	return string(out)
}

type (
	ruleFile struct{ Groups []ruleGroup }

	ruleGroup struct {
		Name  string
		Rules []rule
	}
	rule struct{ Alert, Expr string }
)

func alerts(t *testing.T) []rule {
	t.Helper()
	return readYAML[ruleFile](t, "prometheus/alerts.yml").Groups[0].Rules
}

// panels returns the dashboard's queries as rules, which promtool can parse.
func panels(t *testing.T) (rules []rule) {
	t.Helper()
	var dashboard struct {
		Panels []struct{ Targets []struct{ Expr string } }
	}
	if err := json.Unmarshal(read(t, "grafana/dashboard.json"), &dashboard, json.MatchCaseInsensitiveNames(true)); err != nil {
		t.Fatal(err)
	}
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			rules = append(rules, rule{"Panel", strings.ReplaceAll(target.Expr, "$__rate_interval", "1m")})
		}
	}
	if len(rules) == 0 {
		t.Fatal("the dashboard has no queries")
	}
	return rules
}

func TestPrometheusTakesItsFiles(t *testing.T) {
	t.Parallel()
	proctest.Need(t, "promtool", "prometheus")
	run(t, "promtool", "check", "config", "prometheus/prometheus.yml")
	run(t, "promtool", "test", "rules", "prometheus/alerts_test.yml")
	queries, err := yaml.Marshal(ruleFile{[]ruleGroup{{"dashboard", panels(t)}}})
	if err != nil {
		t.Fatal(err)
	}
	run(t, "promtool", "check", "rules", "--lint=none", write(t, "panels.yml", queries))
}

func TestEveryAlertIsTestedAndExplained(t *testing.T) {
	t.Parallel()
	tests, manual := string(read(t, "prometheus/alerts_test.yml")), string(read(t, "../docs/operations.md"))
	for _, r := range alerts(t) {
		if !strings.Contains(tests, "alertname: "+r.Alert+"\n") || !strings.Contains(manual, "`"+r.Alert+"`") {
			t.Errorf("%s needs a test in alerts_test.yml, and a row in docs/operations.md", r.Alert)
		}
	}
}

var (
	selector = regexp.MustCompile(`\b((?:larpledger|go|process)_\w+)(?:\{(.*?)\})?`)
	matcher  = regexp.MustCompile(`(\w+)=~?"(.*?)"`)
)

func TestEveryMetricNamedExists(t *testing.T) {
	t.Parallel()
	s := proctest.Serve(t)
	s.API().Post("/games", `{"name": "Con", "ruleset": "sop"}`).Want(http.StatusCreated)
	scrape := s.Get("/metrics").Want(http.StatusOK).Body
	for _, r := range slices.Concat(alerts(t), panels(t)) {
		selectors := selector.FindAllStringSubmatch(r.Expr, -1)
		if selectors == nil && !strings.Contains(r.Expr, "up{") {
			t.Errorf("%s names no metric of ours", r.Expr)
		}
		for _, found := range selectors {
			wanted := []string{found[1] + `[ {]`}
			for _, m := range matcher.FindAllStringSubmatch(found[2], -1) {
				for value := range strings.SplitSeq(m[2], "|") {
					if m[1] != "job" { // which Prometheus adds
						wanted = append(wanted, found[1]+`\{.*\b`+m[1]+`="`+value+`"`)
					}
				}
			}
			for _, series := range wanted {
				if !regexp.MustCompile(`(?m)^` + series).MatchString(scrape) {
					t.Errorf("the server has no series %s, for %s", series, r.Expr)
				}
			}
		}
	}
}

func TestSystemdTakesTheUnit(t *testing.T) {
	t.Parallel()
	proctest.Need(t, "systemd-analyze", "systemd")
	unit := strings.Replace(string(read(t, "larpledger.service")), "=/usr/local/bin/larpledger", "="+proctest.Command(t).Path, 1)
	// It only warns of a setting that it does not know.
	if said := run(t, "systemd-analyze", "verify", write(t, "larpledger.service", []byte(unit))); strings.Contains(said, "larpledger.service") {
		t.Error(said)
	}
}

func TestTheUnitOutlivesACrashAndAMissingStick(t *testing.T) {
	t.Parallel()
	settings := map[string][]string{}
	for line := range strings.Lines(string(read(t, "larpledger.service"))) {
		name, value, _ := strings.Cut(line, "=")
		settings[name] = append(settings[name], strings.Fields(value)...)
	}
	if !slices.Equal(settings["Restart"], []string{"always"}) || settings["RestartPreventExitStatus"] != nil {
		t.Error("the unit must be restarted after any exit: a Go program that crashes exits with 2")
	}
	required := func(path string) bool { return !strings.HasPrefix(path, "-") }
	if paths := settings["ReadWritePaths"]; len(paths) == 0 || slices.ContainsFunc(paths, required) {
		t.Errorf("ReadWritePaths is %q: systemd starts no unit that lacks a path without a dash", paths)
	}
}

const composeFile = "../docker-compose.yml"

type service struct {
	Image, User string
	Build       struct{ Target string }
	Healthcheck struct{ Test []string }
	Command     []string
	Environment map[string]string
	Volumes     []string
	DependsOn   yaml.Node `yaml:"depends_on"`
}

func services(t *testing.T) map[string]service {
	t.Helper()
	return readYAML[struct{ Services map[string]service }](t, composeFile).Services
}

func TestComposeTakesItsFileWithNoEnv(t *testing.T) {
	t.Parallel()
	proctest.Need(t, "docker-compose", "docker-compose")
	empty := write(t, "env", nil)
	if said := run(t, "docker-compose", "-f", composeFile, "--env-file", empty, "config", "--quiet"); said != "" {
		t.Error(said)
	}
	said := run(t, "docker-compose", "-f", composeFile, "--env-file", empty, "--profile", "cluster", "config", "--services")
	if got, want := slices.Sorted(strings.FieldsSeq(said)), slices.Sorted(maps.Keys(services(t))); !slices.Equal(got, want) {
		t.Errorf("the cluster's services are %v, want %v", got, want)
	}
}

func TestImagesArePinnedCheckedAndNotRoot(t *testing.T) {
	t.Parallel()
	pinned, notRoot := regexp.MustCompile(`:v?\d+\.\d+\.\d+`), regexp.MustCompile(`^[1-9]\d*:`)
	stages := map[string]string{}
	for _, stage := range strings.Split(string(read(t, "Dockerfile")), "\nFROM ")[1:] {
		words := strings.Fields(stage)
		if stages[words[2]] = stage; !pinned.MatchString(words[0]) {
			t.Errorf("%s is not pinned", words[0])
		}
	}
	for name, s := range services(t) {
		checked := len(s.Healthcheck.Test) > 0 || name == "passwords" // which ends at once
		if stage, built := stages[s.Build.Target]; built {
			_, s.User, _ = strings.Cut(stage, "\nUSER ")
			s.Image, checked = strings.Fields(stage)[0], strings.Contains(stage, "\nHEALTHCHECK ")
		}
		if !pinned.MatchString(s.Image) || !notRoot.MatchString(s.User) || !checked {
			t.Errorf("%s must have a pinned image, a user who is not root, and a health check", name)
		}
		for _, volume := range s.Volumes {
			if source, _, _ := strings.Cut(volume, ":"); strings.HasPrefix(source, "./") {
				if _, err := os.Stat(filepath.Join("..", source)); err != nil {
					t.Errorf("%s mounts %v", name, err)
				}
			}
		}
	}
	tested := regexp.MustCompile(`nats-server/v2 v(\S+)`).FindSubmatch(read(t, "../go.mod"))[1]
	if !strings.HasPrefix(stages["nats"], "nats:"+string(tested)+"-") {
		t.Errorf("the NATS image must be %s, which is what the tests run", tested)
	}
}

func TestClusterNeedsItsPasswords(t *testing.T) {
	t.Parallel()
	proctest.Need(t, "sh", "dash")
	if found := regexp.MustCompile(`\$\{\w*(PASSWORD|TOKEN):?-[^}]`).Find(read(t, composeFile)); found != nil {
		t.Errorf("%s is a default password", found)
	}
	all := services(t)
	for _, name := range []string{"nats1", "nats2", "nats3", "grafana"} {
		var needs map[string]struct{ Condition string }
		if err := new(all[name].DependsOn).Decode(&needs); err != nil || needs["passwords"].Condition != "service_completed_successfully" {
			t.Errorf("%s does not wait for the passwords to be checked: %v", name, err)
		}
	}
	guard := all["passwords"]
	check := func(env ...string) ([]byte, error) {
		cmd := exec.Command("sh", "-c", strings.ReplaceAll(guard.Command[2], "$$", "$"))
		for name := range guard.Environment {
			cmd.Env = append(cmd.Env, name+"=0123456789abcdef")
		}
		cmd.Env = append(cmd.Env, env...)
		return cmd.CombinedOutput()
	}
	if said, err := check(); err != nil {
		t.Errorf("good passwords are refused: %v: %s", err, said)
	}
	for name := range guard.Environment {
		for _, bad := range []string{"", "admin", "0123456789abcdef@,"} {
			if said, err := check(name + "=" + bad); err == nil || !strings.Contains(string(said), name) {
				t.Errorf("%s=%s: got %v: %s", name, bad, err, said)
			}
		}
	}
}
