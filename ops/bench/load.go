package main

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// A request appends the bytes of one, for a connection.
type request func(dst []byte, connection int) []byte

// A result is what a load measured.
type result struct {
	rate float64 // answers a second
	p99  time.Duration
}

// load keeps connections busy, each sending its next request on the last one's
// answer, until more says to stop. It shares the cores with the server, and a
// heavy client would flatter every ratio, so it writes HTTP by hand.
func (s *server) load(connections int, next request, more func() bool) result {
	var (
		clients errgroup.Group
		mu      sync.Mutex
		times   []time.Duration
	)
	started := time.Now()
	for connection := range connections {
		clients.Go(func() error {
			own, err := s.drive(connection, next, more)
			mu.Lock()
			defer mu.Unlock()
			times = append(times, own...)
			return err
		})
	}
	check(clients.Wait())
	return result{float64(len(times)) / time.Since(started).Seconds(), percentile(times, 99)}
}

func (s *server) drive(connection int, next request, more func() bool) (times []time.Duration, err error) {
	conn, err := net.Dial("tcp", s.address)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	answers := bufio.NewReader(conn)
	for text := []byte(nil); more(); {
		text = next(text[:0], connection)
		sent := time.Now()
		if _, err := conn.Write(text); err != nil {
			return nil, err
		}
		if err := readSuccess(answers); err != nil {
			return nil, err
		}
		times = append(times, time.Since(sent))
	}
	return times, nil
}

func readSuccess(answers *bufio.Reader) error {
	response, err := http.ReadResponse(answers, nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		body, _ := io.ReadAll(response.Body)
		return fmt.Errorf("the server answered %s", body)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}

// loadFor runs a load for the benchmark's length.
func (s *server) loadFor(connections int, next request) result {
	end := time.Now().Add(s.length)
	return s.load(connections, next, func() bool { return time.Now().Before(end) })
}

func healthz(dst []byte, _ int) []byte {
	return append(dst, "GET /healthz HTTP/1.1\r\nHost: bench\r\n\r\n"...)
}

func (g game) readSheet(dst []byte, _ int) []byte {
	return fmt.Appendf(dst, "GET %s/characters/c%d HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer %s\r\n\r\n", g.path, rand.IntN(g.characters), g.gm)
}

var keys atomic.Int64

// fight is a GM's contest between two characters at random, with a key as a phone would send.
func (g game) fight(dst []byte, _ int) []byte {
	actor := rand.IntN(g.characters)
	opponent := (actor + 1 + rand.IntN(g.characters-1)) % g.characters
	body := fmt.Sprintf(`{"actor":{"character":"c%d","attribute":"warfare","weapon":"other"},"opponent":{"character":"c%d","attribute":"warfare","weapon":"other"}}`, actor, opponent)
	return g.command(dst, "/contests", body)
}

// endlessFights is [game.fight] for a load of any length and speed. Long before anyone can be knocked out, one request heals everyone.
func (g game) endlessFights() request {
	var sent atomic.Int64
	return func(dst []byte, connection int) []byte {
		if sent.Add(1)%int64(g.characters*health/4) == 0 {
			return g.command(dst, "/healing", g.healingForAll(health/2))
		}
		return g.fight(dst, connection)
	}
}

func (g game) healingForAll(amount int) string {
	everyone := make([]string, g.characters)
	for i := range everyone {
		everyone[i] = fmt.Sprintf(`"c%d"`, i)
	}
	return fmt.Sprintf(`{"characters": [%s], "amount": %d}`, strings.Join(everyone, ","), amount)
}

func (g game) command(dst []byte, path, body string) []byte {
	return fmt.Appendf(dst, "POST %s%s HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer %s\r\nIdempotency-Key: %d\r\nContent-Length: %d\r\n\r\n%s",
		g.path, path, g.gm, keys.Add(1), len(body), body)
}
