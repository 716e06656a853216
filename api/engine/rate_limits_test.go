package engine_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"larpledger/ops/testkit"
)

// untilRefused calls round until the server asks it to slow down, and returns how many rounds went through.
// The clock moves just enough to keep a round of two commands within the limit on commands.
func untilRefused(t *testing.T, s *testkit.Server, words string, round func() testkit.Answer) int {
	t.Helper()
	for rounds := range 200 {
		s.Advance(200 * time.Millisecond)
		if a := round(); a.Status != http.StatusCreated {
			a.Want(http.StatusTooManyRequests, "too_many", words)
			return rounds
		}
	}
	t.Fatal("the loop has no end")
	return 0
}

func TestAPlayersTypedTextIsLimited(t *testing.T) {
	t.Parallel()
	s := testkit.Start(t)
	g := s.Admin.NewGame(testkit.SOPGame)
	sal, joey := g.Cast(testkit.Sal), g.Cast(testkit.Joey)
	long := fmt.Sprintf(`{"character": "%%s", "amount": 0, "cause": %q}`, strings.Repeat("😀", 4000))

	first := sal.WithKey("first").Post("/damage", long, "sal").Want(http.StatusCreated).ID()
	if more := untilRefused(t, s, "too much text", func() testkit.Answer { return sal.Post("/damage", long, "sal") }); more != 16 {
		t.Errorf("%d texts of 16,000 bytes went through, want 17", 1+more)
	}
	if again := sal.WithKey("first").Post("/damage", long, "sal").Want(http.StatusCreated).ID(); again != first {
		t.Errorf("a repeat got entry %d, want %d", again, first)
	}
	sal.Post("/damage", `{"amount": 0}`).Want(http.StatusCreated)
	joey.Post("/damage", long, "joey").Want(http.StatusCreated)
	for range 20 {
		g.GM.Post("/damage", long, "sal").Want(http.StatusCreated)
	}
	s.Advance(16 * time.Second)
	sal.Post("/damage", long, "sal").Want(http.StatusCreated)
}

const challenge = `{"actor": {"attribute": "warfare"}, "opponent": {"character": "joey"}}`

func TestOneSidedLoopsCoolDown(t *testing.T) {
	t.Parallel()
	for name, prepare := range map[string]func(g testkit.Game, sal testkit.Client) func() testkit.Answer{
		"challenge and withdraw": func(_ testkit.Game, sal testkit.Client) func() testkit.Answer {
			return func() testkit.Answer {
				a := sal.Post("/contests", challenge)
				if a.Status == http.StatusCreated {
					sal.Post(fmt.Sprintf("/contests/%d/answer", a.ID()), `{"answer": "withdraw"}`).Want(http.StatusCreated)
				}
				return a
			}
		},
		"attack the unconscious": func(g testkit.Game, sal testkit.Client) func() testkit.Answer {
			g.GM.Post("/damage", `{"character": "joey", "amount": 5}`).Want(http.StatusCreated)
			return func() testkit.Answer { return sal.Post("/contests", challenge) }
		},
		"show a card": func(g testkit.Game, sal testkit.Client) func() testkit.Answer {
			card := g.GM.Post("/characters/sal/powers", `{"name": "Glare", "color": "red", "text": "Look away."}`).Want(http.StatusCreated).ID()
			return func() testkit.Answer { return sal.Post("/power-uses", `{"power": %d, "shown_to": ["joey"]}`, card) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := testkit.Start(t)
			g := s.Admin.NewGame(testkit.SOPGame)
			g.Cast(testkit.Joey)
			round := prepare(g, g.Cast(testkit.Sal))
			if rounds := untilRefused(t, s, "did not answer", round); rounds != 60 {
				t.Errorf("%d rounds went through, want 60", rounds)
			}
			s.Advance(15 * time.Second)
			round().Want(http.StatusCreated)
			round().Want(http.StatusTooManyRequests)
		})
	}
}

func TestChallengesThatAreAnsweredNeedNoCoolDown(t *testing.T) {
	t.Parallel()
	s := testkit.Start(t)
	g := s.Admin.NewGame(testkit.SOPGame)
	sal, joey := g.Cast(testkit.Sal), g.Cast(testkit.Joey)
	for range 70 {
		s.Advance(100 * time.Millisecond)
		id := sal.Post("/contests", challenge).Want(http.StatusCreated).ID()
		joey.Post(fmt.Sprintf("/contests/%d/answer", id), `{"answer": "decline"}`).Want(http.StatusCreated)
	}
}

func TestCallingAndCancellingCoolsDown(t *testing.T) {
	t.Parallel()
	s := testkit.Start(t)
	g := s.Admin.NewGame(testkit.SOPGame)
	sal := g.Cast(testkit.Sal)
	call := func(clearer testkit.Client) testkit.Answer {
		a := sal.Post("/calls", `{"place": "The bar"}`)
		if a.Status == http.StatusCreated {
			clearer.Post(fmt.Sprintf("/calls/%d/clear", a.ID()), "").Want(http.StatusCreated)
		}
		return a
	}
	for range 15 {
		call(g.GM).Want(http.StatusCreated) // a call that a GM has dealt with costs nothing
	}
	if rounds := untilRefused(t, s, "cancelled a lot of calls", func() testkit.Answer { return call(sal) }); rounds != 10 {
		t.Errorf("%d calls went through, want 10", rounds)
	}
	s.Advance(time.Minute)
	call(sal).Want(http.StatusCreated)
}
