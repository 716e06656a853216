package decide

import (
	"maps"
	"slices"
	"strings"

	"larpledger/events"
	"larpledger/projections"
)

// An Original is what a copy takes from another game. It has the words as that game now shows them,
// so struck words are not copied. It shares no memory with that game's fold.
type Original struct {
	ruleset  events.Ruleset
	settings events.Settings
	setup    [][]events.Data // the copy's entries that follow game.created
}

// OriginalOf reads a game as it was set up.
func OriginalOf(game *projections.Game) *Original {
	o := &Original{ruleset: game.Phase().Ruleset, settings: game.Phase().Settings}
	now, ids := game.Now(), idsInCopy(game)
	for _, c := range game.Characters() {
		if !now.Retired(c) {
			o.addCharacter(ids[c], *now.Profile(c))
		}
	}
	o.addCards(game, ids)
	for _, obstacle := range game.Obstacles() {
		if !now.Withdrawn(obstacle) {
			o.add(new(*obstacle.ObstacleCreated))
		}
	}
	return o
}

// idsInCopy returns each character's id in the copy. An id is kept unless it spells a name that has been struck.
func idsInCopy(game *projections.Game) map[*projections.Character]string {
	ids, made := map[*projections.Character]string{}, map[string]bool{}
	for _, c := range game.Characters() {
		ids[c] = c.ID
		first := game.Now().Before(c.Created).Profile(c)
		stem := idStem(game.Unstruck(&first.Name), "")
		if first.Name == projections.Struck && stem != "" && strings.HasPrefix(c.ID, stem[:min(len(stem), maxID/2)]) {
			ids[c], _ = nextID(idStem(game.Now().Profile(c).Name, "character"), 0, func(id string) bool { return made[id] || game.Character(id) != nil })
			made[ids[c]] = true
		}
	}
	return ids
}

func (o *Original) add(entry ...events.Data) { o.setup = append(o.setup, entry) }

func (o *Original) addCharacter(id string, profile events.Profile) {
	profile.HasPlayer, profile.Traits = false, maps.Clone(profile.Traits)
	if profile.Attributes != nil {
		profile.Attributes = new(*profile.Attributes)
	}
	o.add(&events.CharacterCreated{Character: id, Profile: profile})
}

// addCards copies the cards that were in the game when its first entry was played. Each card goes to its
// first holder. If that role is cut, the card goes to whoever held it at that first play.
func (o *Original) addCards(game *projections.Game, ids map[*projections.Character]string) {
	entries, now := game.Entries(), game.Now()
	if first := slices.IndexFunc(entries, func(e *projections.Entry) bool { return e.Kind().Play }); first >= 0 {
		entries = entries[:first]
	}
	unplayed := now.Before(entries[len(entries)-1].ID + 1)
	for _, e := range entries {
		card := game.Power(e.ID)
		if card == nil || unplayed.Holder(card) == nil {
			continue
		}
		holders := []*projections.Character{game.Character(card.Character), unplayed.Holder(card)}
		if holders = slices.DeleteFunc(holders, now.Retired); len(holders) == 0 {
			continue
		}
		issued := *card.PowerIssued
		if issued.Character = ids[holders[0]]; card.PowerEffects == (events.PowerEffects{}) {
			o.add(&issued)
		} else {
			o.add(&issued, new(card.PowerEffects))
		}
	}
}

// copy makes a game with the original's cast. The cast is not checked as new commands would be, so that
// a rule which has since become stricter cannot keep a game from being run again.
func (c CreateGame) copy(t *turn) error {
	if err := t.step(emptyGame{c}); err != nil {
		return err
	}
	// A game that starts in the past may have ticks due, and those must be recorded before anything else.
	admin := t.By
	for t.By = ByServer; TickIsDue(t.phase, t.Now); {
		if err := t.step(DueTick{}); err != nil {
			return err
		}
	}
	t.By = admin
	for _, entry := range c.Original.setup {
		t.begin(t.Now, entry...)
	}
	return nil
}

// emptyGame is the first step of a copy.
type emptyGame struct{ CreateGame }

func (c emptyGame) decide(t *turn) error { return c.recordCreation(t) }
