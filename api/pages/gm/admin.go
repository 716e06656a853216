package gm

import (
	"cmp"
	"path"
	"strings"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/api/pages/stick"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

func adminRoutes(route pages.Router) {
	route.GET("/", showGames)
	route.GET("/new", showNewGame)
	route.POST("/new", createGame)
	route.POST("/g/:game/game/join", join)
	route.GET("/g/:game/game/again", showRunAgain)
	route.POST("/g/:game/game/again", runAgain)
	route.GET("/g/:game/game/rehearse", showRehearse)
	route.POST("/g/:game/game/rehearse", rehearse)
	route.POST("/g/:game/game/close", closeGame)
	route.POST("/g/:game/game/reopen", sendAndStay(always(decide.Reopen{})))
	route.POST("/g/:game/game/publish", sendAndSay("The game is published.", always(decide.Publish{})))
	route.POST("/g/:game/game/staff", sendAndHandOver(readAddStaff))
	route.POST("/g/:game/game/staff/:id/login", sendAndHandOver(readReissueStaff))
	route.POST("/g/:game/game/staff/:id/dismiss", sendAndStay(readDismiss))
}

// showGames is where the link that the server prints leads. With no game yet, it offers to make one, unless a stick has games to restore.
func showGames(r *pages.Request) error {
	games, err := r.Site.Engine.Games(r.Context(), r.Login.Token())
	if err != nil {
		return err
	}
	if len(games) == 0 && stick.Offered(r) {
		return r.Redirect("/restore")
	}
	if len(games) == 0 {
		return r.Render(newGamePage(r, true))
	}
	return r.Render(gamesPage(r, games, stick.OwnBackupHasMore(r)))
}

func showNewGame(r *pages.Request) error { return r.Render(newGamePage(r, false)) }

func createGame(r *pages.Request) error {
	create := readNewGame(r.Fields, events.Ruleset(r.Fields.Text("ruleset")))
	return makeGame(r, create, "setup", "The game is made.")
}

// makeGame makes a game, and makes the admin its first GM, so that the ledger says who ruled. It then leads to a page of the new game.
func makeGame(r *pages.Request, create decide.CreateGame, page string, notice text.Text) error {
	if !r.Fields.Bool("gm") {
		r.Fields.Fail(problem.Missing("gm", "the ledger says who made each ruling"))
	}
	if err := r.Fields.Err(); err != nil {
		return err
	}
	create.OpaqueID = true
	game, err := r.Site.Engine.Create(r.Context(), r.Login.Token(), create, r.Key())
	if err != nil {
		return err
	}
	admin := r.Login
	if admin.Caller, err = r.Site.Engine.Enter(r.Context(), admin.Token(), game.ID); err != nil {
		return err
	}
	admin.Game = game.ID
	// If the GM's name is refused, the desk asks for it again. An error here would have the admin make a second game.
	if err := becomeGM(r.As(admin).Step("gm"), r.Fields.Text("gm")); err != nil && problem.From(err).Field != "name" {
		return err
	}
	return r.Done(pages.GameURL(game.ID, page), notice)
}

// readNewGame leaves a game with an empty start waiting for a GM. If it began at once, each correction to the cast would be a ruling.
func readNewGame(f *pages.Fields, ruleset events.Ruleset) decide.CreateGame {
	create := decide.CreateGame{ID: f.Text("id"), Ruleset: ruleset, Settings: readSettings(f)}
	create.StartsAt = cmp.Or(create.StartsAt, events.NoStartDate)
	if !projections.RulesetOf(create.Ruleset).Health {
		create.Healing, create.OpenBuilds = decide.Healing{}, nil
	} else if f.Bool("hour") {
		create.Healing.FirstTickAt = firstAtHour(f, create.StartsAt)
	}
	return create
}

// hourLayout is the layout of <input type="time">.
const hourLayout = "15:04"

// firstAtHour returns the first time after start that the game's clocks show the healing hour.
func firstAtHour(f *pages.Fields, start events.Time) events.Time {
	hour, err := time.Parse(hourLayout, f.Text("hour"))
	if err != nil {
		f.Fail(problem.Invalid("hour", "must be a time of day, like 06:00"))
		return 0
	}
	return decide.NextAtHour(start, hour, f.Zone)
}

// join gives a GM's login to an admin whose browser has none for this game, and leads back to the page that asked.
func join(r *pages.Request) error {
	var err error
	if id := r.Fields.Text("staff"); id != "" {
		err = sendAndLogIn(r.Naming(id), decide.ReissueStaffLogin{Staff: id})
	} else {
		err = becomeGM(r, r.Fields.Text("name"))
	}
	if err != nil {
		return err
	}
	next := r.Fields.Text("next")
	if !strings.HasPrefix(path.Clean(next), r.URL()) {
		next = r.URL()
	}
	return r.Done(next, "Welcome.")
}

func becomeGM(r *pages.Request, name string) error {
	return sendAndLogIn(r.Naming(string(events.Admin)), decide.AddStaff{Name: name, Role: events.GM, Distinct: true, OpaqueID: true})
}

// sendAndLogIn commits a command, and gives the browser the login that the command made.
func sendAndLogIn(r *pages.Request, command decide.Command) error {
	login, err := pages.Send(r, command, func(_ view.Viewer, done engine.Done) (engine.Login, error) { return done.Logins()[0], nil })
	if err == nil {
		_, err = r.LogIn(login.Token)
	}
	return err
}
