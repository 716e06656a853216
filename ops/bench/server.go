package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"larpledger/events"
)

const adminToken = "bench"

// A server is a process that listens on loopback.
type server struct {
	*bench
	address string
	cmd     *exec.Cmd
}

// start runs a server that prints its address first.
func (b *bench) start(program string, args ...string) *server {
	s := &server{bench: b, cmd: exec.CommandContext(b.ctx, program, args...)}
	s.cmd.Stderr = os.Stderr
	out := bufio.NewReader(must(s.cmd.StdoutPipe()))
	check(s.cmd.Start())
	_, s.address, _ = strings.Cut(strings.TrimSpace(must(out.ReadString('\n'))), "http://")
	go func() { _, _ = io.Copy(io.Discard, out) }()
	return s
}

// serve returns a larpledger once it is ready.
func (b *bench) serve(data string, flags ...string) *server {
	return b.serveAt("127.0.0.1:0", data, flags...)
}

func (b *bench) serveAt(address, data string, flags ...string) *server {
	s := b.start(b.binary, append([]string{"serve", "--listen", address, "--data", data, "--admin-token", adminToken}, flags...)...)
	b.await(func() bool {
		response, err := http.Get("http://" + s.address + "/readyz")
		check(err)
		defer response.Body.Close()
		return response.StatusCode == http.StatusOK
	})
	return s
}

func (b *bench) await(done func() bool) {
	for !done() {
		check(b.ctx.Err())
		time.Sleep(5 * time.Millisecond)
	}
}

func (b *bench) folder() string { return must(os.MkdirTemp(b.dir, "")) }

// origin returns where phones reach the server.
func (s *server) origin() string { return "https://" + s.address }

func (s *server) stop() {
	if s.cmd.Process.Signal(os.Interrupt) == nil {
		_ = s.cmd.Wait() // it was only measured
	}
}

// open sends a request as the admin, which must succeed. With a body it is a command.
func (s *server) open(path, body string) io.ReadCloser {
	method := map[bool]string{true: http.MethodGet, false: http.MethodPost}[body == ""]
	request := must(http.NewRequestWithContext(s.ctx, method, "http://"+s.address+path, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+adminToken)
	response := must(http.DefaultClient.Do(request)) //nolint:bodyclose // the caller does
	if response.StatusCode >= http.StatusMultipleChoices {
		panic(fmt.Errorf("%s answered %s", path, must(io.ReadAll(response.Body))))
	}
	return response.Body
}

func (s *server) text(path, body string) string {
	answer := s.open(path, body)
	defer answer.Close()
	return string(must(io.ReadAll(answer)))
}

func (s *server) metric(name string) float64 {
	line := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(name) + ` (\S+)$`).FindStringSubmatch(s.text("/metrics", ""))
	if line == nil {
		return 0 // the process's own are missing on some systems
	}
	return must(strconv.ParseFloat(line[1], 64))
}

// settle waits for the feed, so that no load pays for the one before, and returns how long that took.
func (s *server) settle() time.Duration {
	return timed(func() {
		s.await(func() bool { return s.metric(`larpledger_projection_lag_events{projection="feed"}`) == 0 })
	})
}

// health is how many hits each character can take.
const health = 200

// A game has characters c0, c1 and so on.
type game struct {
	*server
	path, home string // in the API, and among the pages
	gm         string // a token
	characters int
}

func (s *server) newGame(id string, characters int) game {
	g := game{server: s, path: "/api/v1/games/" + id, home: "/g/" + id + "/", characters: characters}
	s.text("/api/v1/games", fmt.Sprintf(`{"id": %q, "name": "Bench", "ruleset": "sop", "healing": {"mode": "manual"}}`, id))
	const perRoster = 5000
	for first := 0; first < characters; first += perRoster {
		var roster strings.Builder
		roster.WriteString("Id,Name,Human,Warfare,Strength,Endurance\n")
		for i := first; i < min(first+perRoster, characters); i++ {
			fmt.Fprintf(&roster, "c%d,Character %d,no,%d,%d,%d\n", i, i, i%4, health/2, health/2)
		}
		s.text(g.path+"/imports/roster", roster.String())
	}
	g.gm = decode[login](s.text(g.path+"/staff", `{"name": "Ann", "role": "gm"}`)).Token
	return g
}

func decode[T any](text string) (value T) {
	check(json.Unmarshal([]byte(text), &value))
	return value
}

// The parts of answers that the benchmark reads.
type (
	entry struct {
		ID events.Seq `json:"id"`
	}
	login struct {
		Token string `json:"token"`
	}
)

// logins returns each character's.
func (g game) logins() []login {
	return decode[struct {
		Logins []login `json:"logins"`
	}](g.text(g.path+"/logins", "{}")).Logins
}

func (g game) head() events.Seq {
	return decode[struct {
		Head events.Receipt `json:"head"`
	}](g.text(g.path, "")).Head.Seq
}
