package decide

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules/flip"
	"larpledger/rules/plain"
	"larpledger/rules/sop"
)

// Casting is a change to a character's profile, or to whether its role is cut. A field that is left out stays as it was.
type Casting struct {
	Name       *string                `json:"name,omitzero"`
	Badge      *int                   `json:"badge,omitzero" doc:"The number that the player wears. If left out, a new character gets the next free number."`
	Human      *bool                  `json:"human,omitzero" doc:"True by default. A human must keep to the house rules' budget of points."`
	Unlisted   *bool                  `json:"unlisted,omitzero" doc:"The character is hidden from players until they meet it."`
	Player     *string                `json:"player,omitzero" doc:"A real name, kept outside the ledger. An empty one erases it."`
	Notes      *string                `json:"notes,omitzero" doc:"For staff. Kept for ever."`
	Briefing   *string                `json:"briefing,omitzero" doc:"For its player and staff: up to 20,000 characters. An empty one removes it."`
	Groups     []string               `json:"groups,omitzero" doc:"For staff: the names of up to 20 groups. They replace the character's present groups."`
	Attributes *events.SomeAttributes `json:"attributes,omitzero" doc:"SOP. An attribute that is left out stays as it is. A new character's is 0."`
	Traits     flip.Traits            `json:"traits,omitzero" doc:"Flip: each Trait's rating, from 1 to 5. They replace the character's present Traits."`
	Retired    *bool                  `json:"retired,omitzero" doc:"Cut the role: players do not see it, it is not printed, and its login stops. Send false to put it back."`
}

// CreateCharacter adds a character.
type CreateCharacter struct {
	ID string `json:"id,omitzero" doc:"Made from the name if left out."`
	// OpaqueID says that if ID is left out, the id that is made must not spell the name. See [turn.opaqueStem].
	OpaqueID bool `json:"-"`
	Casting
}

// Terms implements [Command].
func (CreateCharacter) Terms() Terms {
	return Terms{Kind: "create_character", Roles: sendersOf[*events.CharacterCreated]()}
}

func (c CreateCharacter) decide(t *turn) error {
	blank := events.Profile{Human: true, Badge: len(t.Game.Characters()) + 1}
	for c.Badge == nil && (t.Game.Badge(blank.Badge) != nil || t.reserved.Badges[blank.Badge] != 0) {
		blank.Badge++
	}
	if t.ruleset.Attributes {
		blank.Attributes = new(events.Attributes)
	}
	profile, err := t.checkCasting(blank, &c.Casting)
	if err != nil {
		return err
	}
	id, err := t.characterID(c, &profile)
	if err = cmp.Or(err, t.checkBadge(profile.Badge, nil), t.checkRoomInCast()); err != nil {
		return err
	}
	if profile.HasPlayer {
		t.setRealName(id, *c.Player)
	}
	t.begin(t.Now, &events.CharacterCreated{Character: id, Profile: profile})
	if err := t.setBriefingAndGroups(id, c.Casting); err != nil {
		return err
	}
	if c.Retired != nil && *c.Retired {
		t.begin(t.Now, &events.CharacterRetired{Character: id})
	}
	return nil
}

func (t *turn) checkRoomInCast() error {
	if len(t.Game.Characters()) >= maxCharacters {
		return problem.Invalid("name", "would be one character too many: a game can have %d", maxCharacters)
	}
	return nil
}

// EditCharacter changes the parts of a profile that it names, and cuts the role or puts it back.
type EditCharacter struct {
	Character string `json:"character"`
	Casting

	// After is the head at which the sender read the character. The edit is overtaken if one of its fields was changed since.
	After *events.Seq `json:"-"`
}

// Terms implements [Command]. A closed game takes an edit, so that a real name can be erased after the game.
func (EditCharacter) Terms() Terms {
	roles := slices.Concat(sendersOf[*events.CharacterEdited](), sendersOf[*events.CharacterBuilt]())
	return Terms{Kind: "edit_character", Roles: roles, AfterClose: true}
}

func (c EditCharacter) decide(t *turn) error {
	if t.isPlayer() {
		return c.build(t)
	}
	character, err := t.characterInPath(c.Character)
	if err != nil {
		return err
	}
	old := t.unstruckProfile(character)
	if c.Notes != nil && *c.Notes == t.Game.Now().Profile(character).Notes {
		c.Notes = &old.Notes
	}
	sheet := firstSent(sent{"attributes", c.Attributes != nil && t.ruleset.Attributes}, sent{"traits", c.Traits != nil && t.ruleset.Traits})
	if sheet != "" && t.started() {
		return problem.Conflict("already_started", "The game has started, so %s can only change by an adjust ruling.", text.Field(sheet)).In(sheet)
	}
	profile, err := t.checkCasting(old, &c.Casting)
	if err = cmp.Or(err, t.checkBadge(profile.Badge, character)); err != nil {
		return err
	}
	if t.phase.Closed() && !reflect.DeepEqual(c.Casting, Casting{Player: c.Player}) {
		return errClosed()
	}
	playerChanged := c.Player != nil && (*c.Player != t.Secrets.Player(character.ID) || profile.HasPlayer != old.HasPlayer)
	if playerChanged {
		t.setRealName(character.ID, *c.Player)
	}
	if playerChanged || !reflect.DeepEqual(profile, old) {
		t.begin(t.Now, &events.CharacterEdited{Character: character.ID, Profile: profile, PlayerChanged: playerChanged})
	}
	if err := t.setBriefingAndGroups(character.ID, c.Casting); err != nil {
		return err
	}
	if c.Retired != nil {
		t.setRetired(character, *c.Retired)
	}
	if len(t.Events) == 0 {
		return nil
	}
	return c.checkRivalEdits(t, character)
}

// unstruckProfile returns the profile that an edit starts from. Struck notes are copied with
// their original words, so that revoking the strike brings them back.
func (t *turn) unstruckProfile(c *projections.Character) events.Profile {
	shown := t.Game.Now().Profile(c)
	profile := *shown
	profile.Notes = t.Game.Unstruck(&shown.Notes)
	return profile
}

func (t *turn) setRealName(character, name string) {
	if t.Players == nil {
		t.Players = map[string]string{}
	}
	t.Players[character] = name
}

// checkCasting returns p with c's changes applied, or a problem if the result is not valid. It trims c.Player.
func (t *turn) checkCasting(p events.Profile, c *Casting) (events.Profile, error) {
	was := p.Name
	p.Name, p.Notes, p.Badge = *cmp.Or(c.Name, &p.Name), *cmp.Or(c.Notes, &p.Notes), *cmp.Or(c.Badge, &p.Badge)
	p.Human, p.Unlisted = *cmp.Or(c.Human, &p.Human), *cmp.Or(c.Unlisted, &p.Unlisted)
	err := cmp.Or(
		needNewName("name", &p.Name, was),
		checkText("notes", p.Notes),
		checkRange("badge", c.Badge, 1, maxBadge),
		t.checkSheet(c.Attributes, c.Traits),
	)
	if err == nil && c.Player != nil {
		c.Player = new(*c.Player)
		err = checkName("player", c.Player)
		p.HasPlayer = *c.Player != ""
	}
	if err == nil && c.Traits != nil {
		p.Traits, err = checkTraits(c.Traits, flip.MinRating)
	}
	if err != nil || p.Attributes == nil {
		return p, err
	}
	if c.Attributes != nil {
		p.Attributes = new(c.Attributes.Over(*p.Attributes))
	}
	switch a, house := sop.Attributes(*p.Attributes), t.phase.House(); {
	case !p.Human || house.Allows(a):
		return p, nil
	case a.Points() > house.Budget:
		return p, problem.Invalid("attributes", "add up to %d, and a human has %d points to spend: lower them, or mark the character as not human", a.Points(), house.Budget)
	default:
		return p, problem.Invalid("attributes."+string(a.Best()), "is %d, and a human can have %d at most: lower it, or mark the character as not human", a.Of(a.Best()), house.Most)
	}
}

func (t *turn) checkBadge(number int, wearer *projections.Character) error {
	if other := t.Game.Badge(number); other != nil && other != wearer && !t.reserved.Rebadged[other] {
		return problem.Conflict("badge_taken", "Badge %d is worn by %s.", number, text.Name(t.Game.Now().Profile(other).Name)).In("badge")
	}
	return nil
}

// checkSheet checks that attributes or Traits fit the rule set, and each attribute's range.
func (t *turn) checkSheet(a *events.SomeAttributes, traits flip.Traits) error {
	err := cmp.Or(t.onlyIf(t.ruleset.Attributes, sent{"attributes", a != nil}), t.onlyIf(t.ruleset.Traits, sent{"traits", traits != nil}))
	if err != nil || a == nil {
		return err
	}
	house := t.phase.House()
	for id, value := range a.All() {
		if !house.Has(id) {
			return errNoAttribute("attributes.", id, house)
		}
		if err := checkRange("attributes."+string(id), &value, 0, sop.MaxAttribute); err != nil {
			return err
		}
	}
	return nil
}

// checkTraits returns traits with their names trimmed, or nil for none.
func checkTraits(traits flip.Traits, leastRating int) (flip.Traits, error) {
	if len(traits) == 0 {
		return nil, nil
	}
	if err := checkTraitCount(traits); err != nil && leastRating > 0 {
		return nil, err
	}
	trimmed, seen := flip.Traits{}, map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(traits)) {
		rating := traits[name]
		if err := needName("traits", &name); err != nil {
			return nil, err
		}
		if err := checkRange("traits."+name, &rating, leastRating, flip.MaxRating); err != nil {
			return nil, err
		}
		if twin, ok := seen[plain.Key(name)]; ok {
			return nil, problem.Invalid("traits", "has %q and %q, which are one Trait: keep one", twin, name)
		}
		trimmed[name], seen[plain.Key(name)] = rating, name
	}
	return trimmed, nil
}

func checkTraitCount(traits flip.Traits) error {
	if len(traits) > maxTraits {
		return problem.Invalid("traits", "would number %d, and a character can have %d", len(traits), maxTraits)
	}
	return nil
}
