package concern_test

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"testing"

	"larpledger/events"
	"larpledger/projections/concern"
)

var (
	games     = flag.Int("games", 4, "how many games to play for each trick, direction and rule set; ten times as many are honest")
	only      = flag.String("trick", "", "play only the tricks whose names match this regular expression")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first game")
)

const cheats = 20

// cheated plays a game in which one GM uses a trick, and reports whether that GM and character are the first concern.
func cheated(t *testing.T, tr trick, ruleset events.Ruleset, direction concern.Direction, seed uint64) (found bool) {
	t.Helper()
	c := newConvention(t, ruleset, seed)
	gm, mark := pick(c, gms), pick(c, c.cast)
	concerns := c.play(cheats, func() {
		f := fix{c, gm, mark, c.someoneBut(mark), mark}
		if direction == concern.Against {
			f.winner, f.loser = f.loser, f.winner
		}
		c.wake(f.winner, f.loser)
		if entry := tr.play(f); entry != 0 {
			c.confirm(entry, 0.1, f.winner, f.loser) // a hurried victim confirms now and then
		}
	})
	found = len(concerns) > 0 && concerns[0].By.ID == gm.ID && concerns[0].Character == mark.id && concerns[0].Direction == direction
	if !found {
		t.Logf("missed in %s game %d: %s, %s %s, among %d concerns", ruleset, seed, gm.ID, direction, mark.id, len(concerns))
	}
	return found
}

// docs/audit.md gives the rates from a longer run, and its command.
func TestSimulationFindsTheCheat(t *testing.T) {
	if testing.Short() {
		t.Skip("plays some hundreds of games")
	}
	t.Parallel()
	seed, found, played := *firstSeed, 0, 0
	for _, tr := range slices.Concat(tunedTricks, laterTricks, brawlTricks, lateTricks, []trick{mixedTricks}) {
		if !regexp.MustCompile(*only).MatchString(tr.name) {
			continue
		}
		foundByTrick, playedByTrick, parts := 0, 0, ""
		for _, ruleset := range tr.rulesets {
			for _, direction := range []concern.Direction{concern.For, concern.Against} {
				if tr.only != "" && tr.only != direction {
					continue
				}
				before := foundByTrick
				for range *games {
					if seed, playedByTrick = seed+1, playedByTrick+1; cheated(t, tr, ruleset, direction, seed) {
						foundByTrick++
					}
				}
				parts += fmt.Sprintf(", %s %s %d", ruleset, direction, foundByTrick-before)
			}
		}
		t.Logf("%s: found in %d of %d games%s", tr.name, foundByTrick, playedByTrick, parts)
		if 2*foundByTrick < playedByTrick {
			t.Errorf("a GM who %s was found in only %d of %d games", tr.name, foundByTrick, playedByTrick)
		}
		found, played = found+foundByTrick, played+playedByTrick
	}
	if t.Logf("found in %d of %d games", found, played); 100*found < 90*played {
		t.Error("want the cheat found in at least 90% of games")
	}
}

func TestSimulationLeavesHonestGMsAlone(t *testing.T) {
	if testing.Short() {
		t.Skip("plays many games")
	}
	t.Parallel()
	accused, played := 0, 0
	for _, ruleset := range bothRules {
		for i := range 10 * *games {
			concerns := newConvention(t, ruleset, *firstSeed+1<<32+uint64(i)).play(0, nil)
			if played++; len(concerns) > 0 {
				accused++
				t.Logf("%s, game %d: %s", ruleset, i, concerns[0].Text)
			}
		}
	}
	if t.Logf("a concern in %d of %d honest games", accused, played); 100*accused > 5*played {
		t.Error("want a concern in at most 5% of honest games")
	}
}
