package chance_test

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"larpledger/rules/chance"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

func TestKnownDraws(t *testing.T) {
	var file struct {
		Seed, Commitment string
		Cases            []struct {
			Game, Rounds, Coins string
			Entry               int64
			ActorNonce          string `json:"actor_nonce"`
			OpponentNonce       string `json:"opponent_nonce"`
		}
	}
	text, err := os.ReadFile("testdata/draws.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, &file); err != nil || len(file.Cases) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	var seed chance.Seed
	if _, err := hex.Decode(seed[:], []byte(file.Seed)); err != nil {
		t.Fatal(err)
	}
	if got := seed.Commitment(); hex.EncodeToString(got[:]) != file.Commitment {
		t.Errorf("commitment = %x, want %s", got, file.Commitment)
	}
	for _, c := range file.Cases {
		stream := chance.NewStream(seed, c.Game, c.Entry, c.ActorNonce, c.OpponentNonce)
		for i, want := range strings.Fields(c.Rounds) {
			if round := sop.Deal(stream.Below); string(round.Actor+"/"+round.Opponent) != want {
				t.Errorf("%s %d: round %d = %v, want %s", c.Game, c.Entry, i+1, round, want)
			}
		}
		stream = chance.NewStream(seed, c.Game, c.Entry, c.ActorNonce, c.OpponentNonce)
		for i, want := range c.Coins {
			if face := flip.Toss(stream.Below); face != flip.Face(want) {
				t.Errorf("%s %d: coin %d = %s, want %c", c.Game, c.Entry, i+1, face, want)
			}
		}
	}
}

func TestEveryDeckHasItsJokers(t *testing.T) {
	byValue := map[int]int{}
	for entry := range int64(54_000) {
		byValue[sop.Deal(chance.NewStream(chance.Seed{1}, "con", entry, "", "").Below).Actor.Value()]++
	}
	// The margins are four standard deviations.
	if jokers := byValue[13]; jokers < 1825 || jokers > 2175 {
		t.Errorf("%d jokers in 54,000 first cards, want about 2,000", jokers)
	}
	if faces := byValue[11]; faces < 11_610 || faces > 12_390 {
		t.Errorf("%d face cards in 54,000 first cards, want about 12,000", faces)
	}
}
