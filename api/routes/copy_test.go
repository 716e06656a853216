package routes_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/projections/audit"
	"larpledger/projections/view"
)

// copyOf makes a copy with some more fields, and checks that its ledger verifies.
func (s *stage) copyOf(fields ...string) (testkit.Game, view.Game) {
	s.t.Helper()
	copied := s.server.Admin.NewGame("{" + strings.Join(append(fields, `"copy_of": "`+s.ID+`"`), ", ") + "}")
	if report, err := audit.Verify(strings.NewReader(copied.Export()), nil); err != nil || !report.Passed() {
		s.t.Errorf("the copy does not verify: %+v, %v", report.Finding, err)
	}
	return copied, testkit.As[view.Game](copied.Admin.Get(""))
}

func cardNames(sheet view.Sheet) (names []string) {
	for _, card := range sheet.Powers {
		names = append(names, card.Name)
	}
	return names
}

func TestACopyIsTheGameBeforeItWasPlayed(t *testing.T) {
	s := sopStage(t, `"timezone": "Europe/Berlin"`, `"ends_at": "2030-01-01T00:00:00Z"`, openBuilds,
		`"healing": {"day_length": "90m", "first_tick_at": "2029-01-01T00:00:00Z"}`, `"house_rules": {"totals": "shown"}`)
	issue := func(to, name string) events.Seq {
		return s.GM.Post("/characters/"+to+"/powers", `{"name": %q, "color": "red", "heals": 2}`, name).ID()
	}
	withdraw := func(card events.Seq) { s.GM.Post(fmt.Sprintf("/powers/%d/withdraw", card), "").Want(201) }
	s.Cast(`{"name": "Ghost", "unlisted": true, "human": false, "badge": 40, "player": "Rita Real", "notes": "A slur"}`)
	noted := s.Head().Seq
	taken, rude := issue("joey", "Taken in play"), issue("joey", "An insult")
	withdraw(issue("joey", "Thought better of"))
	issue("sal", "Of a cut role")

	s.GM.Post("/damage", `{"character": "joey", "amount": 2}`).Want(201)
	issue("joey", "Loot")
	withdraw(taken)
	s.GM.Post("/rulings", `{"kind": "adjust", "character": "joey", "status": "dead", "attributes": {"strength": 9}, "reason": "Cursed"}`).Want(201)
	for _, target := range []events.Seq{noted, rude} {
		s.GM.Post("/rulings", `{"kind": "strike", "target": %d, "reason": "Rude"}`, target).Want(201)
	}
	s.retire("sal", true)
	s.Admin.Post("/close", "").Want(201)
	s.server.Advance(time.Hour)
	was := testkit.As[view.Game](s.Admin.Get(""))

	again, is := s.copyOf()
	want(t, "its id and name", []string{is.ID, is.Name}, "[con-2 Con]")
	want(t, "its settings", []any{is.Timezone, is.HouseRules, is.Healing.DayLength, is.OpenBuilds}, []any{was.Timezone, was.HouseRules, was.Healing.DayLength, true})
	want(t, "its dates", []any{is.StartsAt > was.ClosedAt, is.EndsAt == 0, is.NextTickAt}, []any{true, true, is.StartsAt.Add(90 * events.Minute)})
	want(t, "its cast", sheetIDs(again.GM.Get("/characters")), "[joey ghost]")
	joey, ghost := again.Sheet("joey"), again.Sheet("ghost")
	want(t, "Joey", []any{joey.Status, joey.Current, cardNames(joey), joey.Powers[0].Heals}, "[playing {0 3 2 0} [Taken in play [struck]] 2]")
	want(t, "the ghost", []any{ghost.Badge, ghost.Unlisted, ghost.Human, ghost.Player}, "[40 true false ]")
	wantNotIn(t, again.Export(), "slur", "insult", "Rita", "has_player", was.Commitment.String())
	again.Admin.As(s.joey.Token).Get("").Want(http.StatusForbidden)
	again.GM.Post("/damage", `{"character": "joey", "amount": 1}`).Want(201)
	want(t, "the original's head", s.Head(), was.Head)

	_, is = s.copyOf(`"name": "Con 2027"`, nextYear, `"open_builds": false`, `"healing": {"mode": "manual"}`)
	want(t, "what was overridden", []any{is.ID, is.Started, is.OpenBuilds, is.Healing.Mode, is.Healing.DayLength}, []any{"con-2027", false, false, "manual", was.Healing.DayLength})

	early, _ := s.copyOf(`"starts_at": "` + s.server.Now().Add(-4*time.Hour).Format(time.RFC3339) + `"`)
	want(t, "the ticks of a copy that has started already", len(ids(early.GM.Get("/ticks"))), 2)
}

func TestACopyIsMadeOnceOrNotAtAll(t *testing.T) {
	s := newStage(t, testkit.FlipGame)
	s.Cast(`{"name": "Mira", "traits": {"Hacking": 4}}`)
	admin := s.server.Admin
	for body, field := range map[string]string{
		`{"copy_of": "nowhere"}`:                       "copy_of",
		`{"copy_of": "../noir"}`:                       "copy_of",
		`{"copy_of": "noir", "ruleset": "sop"}`:        "ruleset",
		`{"copy_of": "noir", "timezone": "Mars/Base"}`: "timezone",
	} {
		admin.Do(http.MethodPost, "/games", body).Want(422, `"field":"`+field+`"`)
	}
	admin.As(s.GM.Token).Post("/games", `{"copy_of": "noir"}`).Refused(403, "forbidden")

	first := admin.WithKey("once").Post("/games", `{"copy_of": "noir"}`).Want(201, `"id":"midnight-noir"`)
	s.Cast(`{"name": "Late"}`)
	want(t, "a retry's receipt", admin.WithKey("once").Post("/games", `{"copy_of": "noir"}`).Want(201).Receipt, first.Receipt)
	want(t, "games", len(testkit.Items[view.Stamp](admin.Get("/games"))), 2)
	admin.Get("/games/midnight-noir/characters/mira").Want(200, `"Hacking":4`)
}

func TestACopyHasFreshCardsAndObstacles(t *testing.T) {
	s := sopStage(t)
	s.Cast(`{"name": "Extra"}`)
	s.Cast(`{"name": "Numpty"}`)
	named := s.Head().Seq
	s.GM.Post("/characters/numpty/powers", `{"name": "Bell", "color": "red"}`).Want(201)
	s.GM.Post("/characters/numpty/edit", `{"name": "Sal"}`).Want(201)
	s.GM.Post("/rulings", `{"kind": "strike", "target": %d, "reason": "Rude"}`, named).Want(201)
	const charm = `{"name": %q, "color": "white", "uses": 2, "bonus": 3, "absorbs": 1, "item": true}`
	give := func(by testkit.Client, card events.Seq, to string) {
		by.Post(fmt.Sprintf("/powers/%d/give", card), `{"to": %q}`, to).Want(201)
	}
	amulet := s.GM.Post("/characters/joey/powers", charm, "Amulet").ID()
	give(s.GM, s.GM.Post("/characters/extra/powers", charm, "Heirloom").ID(), "sal")
	s.retire("extra", true)
	s.refuses(s.GM, fmt.Sprintf("/powers/%d/give", amulet), `{"to": "extra"}`, 409, "retired", "to")
	const obstacle = `{"name": %q, "success": "It opens", "attribute": "strength", "rating": 4, "tries": 2}`
	code := s.GM.Post("/obstacles", obstacle, "Vault").Want(201).Code
	s.GM.Post(fmt.Sprintf("/obstacles/%d/withdraw", s.GM.Post("/obstacles", obstacle, "Rubble").ID()), "").Want(201)
	s.joey.Post("/power-uses", `{"power": %d}`, amulet).Want(201)
	give(s.joey, amulet, "sal")

	again, _ := s.copyOf()
	card := again.Sheet("joey").Powers[0]
	want(t, "the amulet", []any{card.Name, *card.UsesLeft, card.Bonus, card.Absorbs, card.Item}, "[Amulet 2 3 1 true]")
	wantNotIn(t, strings.ToLower(again.Export()), "numpty")
	want(t, "the cards of one whose id spelled a struck name", cardNames(again.Sheet("sal-2")), "[Bell]")
	want(t, "Sal's cards", cardNames(again.Sheet("sal")), "[Heirloom]")
	wantNotIn(t, again.GM.Get("/obstacles").Want(200, "Vault", "It opens", `"tries":2`, `"code"`).Body, "Rubble", code)
}

func TestACopyKeepsWhatWasCorrectedBeforePlay(t *testing.T) {
	s := sopStage(t)
	adjust := func(who, attributes string) events.Seq {
		return s.GM.Post("/rulings", `{"kind": "adjust", "character": %q, "attributes": {%s}, "reason": "A typo"}`, who, attributes).Want(201).ID()
	}
	issue := func(to, name string) {
		s.GM.Post("/characters/"+to+"/powers", `{"name": %q, "color": "red"}`, name).Want(201)
	}
	hit := func(who string) events.Seq {
		return s.GM.Post("/damage", `{"character": %q, "amount": 1}`, who).Want(201).ID()
	}
	adjust("joey", `"strength": 2, "psyche": 1`)
	s.GM.Post("/rulings", `{"kind": "revoke", "target": %d, "reason": "Wrong"}`, adjust("joey", `"warfare": 4`)).Want(201)
	s.GM.Post("/rulings", `{"kind": "void", "target": %d, "reason": "A test"}`, hit("joey")).Want(201)
	adjust("sal", `"strength": 9`)
	issue("sal", "After the test")

	hit("joey")
	adjust("joey", `"endurance": 0`)
	s.Cast(`{"name": "Late"}`)
	issue("late", "Came with the role")
	hit("late")
	issue("late", "Loot")

	again, _ := s.copyOf()
	joey, sal := again.Sheet("joey"), again.Sheet("sal")
	want(t, "Joey", []any{joey.Current, joey.Human}, "[{0 2 2 1} true]")
	want(t, "Sal", []any{sal.Current.Strength, sal.Human, cardNames(sal)}, "[9 false [After the test]]")
	want(t, "the late role's cards", cardNames(again.Sheet("late")), "[Came with the role]")
}

func TestACopyKeepsCorrectedTraits(t *testing.T) {
	s := newStage(t, testkit.FlipGame)
	s.Cast(`{"name": "Mira", "traits": {"Hacking": 4, "Stelth": 2}}`)
	s.GM.Post("/rulings", `{"kind": "adjust", "character": "mira", "traits": {"Stelth": 0, "Stealth": 2}, "reason": "A typo"}`).Want(201)
	again, _ := s.copyOf()
	want(t, "her Traits", again.Sheet("mira").Traits, "map[Hacking:4 Stealth:2]")
}

func TestACastTooLargeForOneCommandIsCopied(t *testing.T) {
	if testing.Short() {
		t.Skip("it stores 20 MB")
	}
	s := newStage(t, testkit.FlipGame)
	const files, rows = 3, 300
	for file := range files {
		roster := []string{"Name,Notes,Groups,Briefing"}
		for row := range rows {
			roster = append(roster, fmt.Sprintf("Role %d.%d,%s,Watch,%s", file, row, strings.Repeat("n", 3900), strings.Repeat("b", 20_000)))
		}
		s.GM.Do(http.MethodPost, "/imports/roster", strings.Join(roster, "\n")).Want(201)
	}
	keyed := s.server.Admin.WithKey("once")
	first := keyed.Post("/games", `{"id": "again", "copy_of": "noir"}`).Want(201)
	want(t, "the events of the copy", first.Receipt.Seq, 1+3*files*rows)
	want(t, "a retry's receipt", keyed.Post("/games", `{"id": "again", "copy_of": "noir"}`).Want(201).Receipt, first.Receipt)
}
