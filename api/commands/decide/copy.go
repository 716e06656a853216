package decide

import (
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/rules/sop"
)

// An Original is what a copy takes from another game. It has the words as that game now shows them,
// so struck words are not copied. It shares no memory with that game's fold.
type Original struct {
	Contents CopyContents

	ruleset  events.Ruleset
	settings events.Settings
	house    *events.HouseRulesSet
	language string
	pieces   []piece
}

// A piece is the entries that make one role with its briefing, groups and cards, or one obstacle.
type piece [][]events.Data

// CopyContents counts what a copy takes, and names what it leaves behind.
type CopyContents struct {
	Characters, Cards, Obstacles int

	CutRoles, WithdrawnObstacles []text.Text
	LaterChanges                 []text.Text // the characters whose attributes or Traits were adjusted during play
	LaterBriefings               []text.Text // the characters whose briefing or groups were changed during play
	LaterCards                   []text.Text
}

// OriginalOf reads a game as it was set up.
func OriginalOf(game *projections.Game) *Original {
	o := &Original{ruleset: game.Phase().Ruleset, settings: game.Phase().Settings, house: game.Phase().OwnRules(), language: game.Phase().Language}
	now, ids, playBegins := game.Now(), idsInCopy(game), beginningsOfPlay(game)
	cards := o.cardsByHolder(game, ids, playBegins)
	for _, c := range game.Characters() {
		if now.Retired(c) {
			o.Contents.CutRoles = append(o.Contents.CutRoles, text.Name(now.Profile(c).Name))
			continue
		}
		created := &events.CharacterCreated{Character: ids[c], Profile: o.correctedProfile(now, c, playBegins[c])}
		o.pieces = append(o.pieces, slices.Concat(piece{{created}}, o.firstBriefing(now, c, ids[c], playBegins[c]), cards[c]))
		o.Contents.Characters++
	}
	for _, obstacle := range game.Obstacles() {
		if now.Withdrawn(obstacle) {
			o.Contents.WithdrawnObstacles = append(o.Contents.WithdrawnObstacles, text.Name(obstacle.Name))
			continue
		}
		o.pieces = append(o.pieces, piece{{new(*obstacle.ObstacleCreated)}})
		o.Contents.Obstacles++
	}
	return o
}

// beginningsOfPlay returns the entry at which each character's setting up ends. That is the game's first play that stands,
// so a test that was voided does not count. For a role that was added later, it is that role's own first play.
func beginningsOfPlay(game *projections.Game) map[*projections.Character]events.Seq {
	const never = math.MaxInt64
	now := game.Now()
	firstPlay := func(entries []*projections.Entry) events.Seq {
		for _, e := range entries {
			if e.Kind().Play && now.HasResult(e) && !now.Effect(e).Void {
				return e.ID
			}
		}
		return never
	}
	first, begins := firstPlay(game.Entries()), map[*projections.Character]events.Seq{}
	for _, c := range game.Characters() {
		if begins[c] = first; c.Created > first {
			begins[c] = firstPlay(c.Entries())
		}
	}
	return begins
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

// correctedProfile returns a character's profile with the adjustments that were ruled before play began.
func (o *Original) correctedProfile(now projections.Reading, c *projections.Character, playBegins events.Seq) events.Profile {
	profile := *now.Profile(c)
	profile.HasPlayer, profile.Traits = false, maps.Clone(profile.Traits)
	if profile.Attributes != nil {
		profile.Attributes = new(*profile.Attributes)
	}
	for _, e := range c.Entries() {
		d := e.Ruling()
		if d == nil || d.Kind != events.Adjust || d.Character != c.ID || d.Attributes == nil && len(d.Traits) == 0 || now.Revocation(e) != nil {
			continue
		}
		if e.ID > playBegins {
			o.Contents.LaterChanges = append(o.Contents.LaterChanges, text.Name(profile.Name))
			break
		}
		if d.Attributes != nil && profile.Attributes != nil {
			*profile.Attributes = d.Attributes.Over(*profile.Attributes)
		}
		if len(d.Traits) > 0 {
			profile.Traits = profile.Traits.Merge(d.Traits)
		}
	}
	// A ruling may give a human more points than a human can be cast with.
	if profile.Attributes != nil && !o.house.House().Allows(sop.Attributes(*profile.Attributes)) {
		profile.Human = false
	}
	return profile
}

// firstBriefing returns the entries that give a character the briefing and the groups that it began to play with.
// What was written later may tell of this game's plot.
func (o *Original) firstBriefing(now projections.Reading, c *projections.Character, id string, playBegins events.Seq) piece {
	first := briefingAndGroupsOf(now.Before(playBegins), c, id)
	if !reflect.DeepEqual(first, briefingAndGroupsOf(now, c, id)) {
		o.Contents.LaterBriefings = append(o.Contents.LaterBriefings, text.Name(now.Profile(c).Name))
	}
	return first
}

// cardsByHolder returns the entries that issue the cards which were in the game when play began. Each card goes
// to its first holder. If that role is cut, the card goes to whoever held it when play began.
func (o *Original) cardsByHolder(game *projections.Game, ids map[*projections.Character]string, playBegins map[*projections.Character]events.Seq) map[*projections.Character]piece {
	now, cards := game.Now(), map[*projections.Character]piece{}
	for _, e := range game.Entries() {
		card := game.Power(e.ID)
		if card == nil {
			continue
		}
		first := game.Character(card.Character)
		if e.ID > playBegins[first] {
			o.Contents.LaterCards = append(o.Contents.LaterCards, text.Say("%s (%s)", text.Name(card.Name), text.Name(now.Profile(first).Name)))
			continue
		}
		last := now.Before(playBegins[first]).Holder(card)
		if last == nil {
			continue
		}
		holders := slices.DeleteFunc([]*projections.Character{first, last}, now.Retired)
		if len(holders) == 0 {
			continue
		}
		issued := *card.PowerIssued
		issued.Character = ids[holders[0]]
		entry := []events.Data{&issued}
		if card.PowerEffects != (events.PowerEffects{}) {
			entry = append(entry, new(card.PowerEffects))
		}
		cards[holders[0]] = append(cards[holders[0]], entry)
		o.Contents.Cards++
	}
	return cards
}

// recordCopy makes a game with the original's cast. The cast is not checked as new commands would be, so that
// a rule which has since become stricter cannot keep a game from being run again.
func (c CreateGame) recordCopy(t *turn) error {
	if err := t.step(emptyGame{c}); err != nil {
		return err
	}
	// A game that starts in the past may have ticks due, and those must be recorded before anything else.
	admin := t.By
	for t.By = ByServer; tickIsDue(t.phase, t.Now); {
		if err := t.step(DueTick{}); err != nil {
			return err
		}
	}
	t.By = admin
	return CopyMore{c.Original.pieces}.decide(t)
}

// emptyGame is the first step of a copy.
type emptyGame struct{ CreateGame }

func (c emptyGame) decide(t *turn) error { return c.recordCreation(t) }
