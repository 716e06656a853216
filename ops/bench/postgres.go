package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

const schema = `
DROP TABLE IF EXISTS games, events;
CREATE TABLE games (id int PRIMARY KEY, head bigint NOT NULL DEFAULT 0);
CREATE TABLE events (game int, seq bigint, line text NOT NULL, PRIMARY KEY (game, seq));
INSERT INTO games (id) SELECT generate_series(0, 63);`

// postgres is a fresh PostgreSQL with its default durability.
type postgres struct {
	*bench
	bin, dir, port string
	contest        []string
}

func (b *bench) startPostgres(contest []string) (*postgres, error) {
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // Debian keeps it off the PATH
	if onPath, err := exec.LookPath("initdb"); err == nil && found == nil {
		found = append(found, onPath)
	}
	if len(found) == 0 {
		return nil, errors.New("it needs initdb and pgbench (apt-get install postgresql)")
	}
	free := must(net.Listen("tcp", "127.0.0.1:0"))
	_, port, _ := net.SplitHostPort(free.Addr().String())
	check(free.Close())
	p := &postgres{b, filepath.Dir(found[len(found)-1]), must(os.MkdirTemp("", "larpledger-bench-postgres-")), port, contest}
	if os.Geteuid() == 0 {
		run(exec.Command("chown", "nobody", p.dir))
	}
	p.own("initdb", "-D", "data", "-U", "bench", "-A", "trust")
	p.own("pg_ctl", "-D", "data", "-l", "log", "-w", "start", "-o", "-h 127.0.0.1 -k '' -p "+port)
	return p, nil
}

// own runs one of the server's programs, which refuse to be root.
func (p *postgres) own(program string, args ...string) {
	cmd := exec.Command(filepath.Join(p.bin, program), args...)
	if os.Geteuid() == 0 {
		cmd = exec.Command("runuser", append([]string{"-u", "nobody", "--"}, cmd.Args...)...)
	}
	cmd.Dir = p.dir
	run(cmd)
}

func (p *postgres) call(program string, args ...string) string {
	return run(exec.CommandContext(p.ctx, filepath.Join(p.bin, program), append(args, "-h", "127.0.0.1", "-p", p.port, "-U", "bench", "postgres")...))
}

func (p *postgres) stop() {
	p.own("pg_ctl", "-D", "data", "-m", "immediate", "stop")
	check(os.RemoveAll(p.dir))
}

// contestsASecond runs one transaction for each contest, which locks its game's
// row and inserts the same lines. It decides nothing, and has no HTTP in front.
func (p *postgres) contestsASecond(games int) float64 {
	p.call("psql", "-c", schema)
	// The lines are in a function, since pgbench would take their colons for variables.
	p.call("psql", "-c", fmt.Sprintf(`CREATE OR REPLACE FUNCTION contest() RETURNS text[] IMMUTABLE RETURN ARRAY[$l$%s$l$]`, strings.Join(p.contest, "$l$, $l$")))
	script := filepath.Join(p.bench.dir, "contest.sql")
	check(os.WriteFile(script, fmt.Appendf(nil, `\set game :client_id %% %d
BEGIN;
UPDATE games SET head = head + %d WHERE id = :game RETURNING head \gset
INSERT INTO events SELECT :game, :head + 1 - n, line FROM unnest(contest()) WITH ORDINALITY AS lines (line, n);
COMMIT;
`, games, len(p.contest)), 0o600))
	out := p.call("pgbench", "-n", "-M", "prepared", "-c", strconv.Itoa(connections), "-j", "2", "-T", strconv.Itoa(max(int(p.length.Seconds()), 1)), "-f", script)
	return must(strconv.ParseFloat(regexp.MustCompile(`tps = ([0-9.]+)`).FindStringSubmatch(out)[1], 64))
}
