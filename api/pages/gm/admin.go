package gm

import (
	"cmp"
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

var (
	gamesPage   = pages.NewPage[[]engine.Listing](kit, "games")
	newGamePage = pages.NewPage[newGame](kit, "new")
)

// A newGame is the form that makes one.
type newGame struct {
	Settings events.Settings
	First    bool // the server has no game, so this is its first page
}

// showGames is where the printed link leads. On a first run there is only one thing to do.
func showGames(r *pages.Request) error {
	games, err := r.Site.Engine.Games(r.Context(), r.Login.Token())
	if err != nil {
		return err
	}
	if len(games) == 0 && stick.Offered(r) {
		return r.Redirect("/restore")
	}
	if len(games) == 0 {
		return newGamePage.Render(r, newGame{First: true})
	}
	return gamesPage.Render(r, games)
}

func showNewGame(r *pages.Request) error { return newGamePage.Render(r, newGame{}) }

func createGame(r *pages.Request) error {
	create := readNewGame(r.Fields, events.Ruleset(r.Fields.Text("ruleset")), r.Site.Engine.Clock())
	return makeGame(r, create, "setup", "The game is made.")
}

// makeGame makes a game, and the admin its first GM, so that the ledger says who ruled. It goes on to a page of that game.
func makeGame(r *pages.Request, create decide.CreateGame, page string, notice text.Text) error {
	if !r.Fields.Bool("gm") {
		r.Fields.Fail(problem.Missing("gm", "the ledger says who made each ruling"))
	}
	if err := r.Fields.Err(); err != nil {
		return err
	}
	game, err := r.Site.Engine.Create(r.Context(), r.Login.Token(), create, r.Key())
	if err != nil {
		return err
	}
	admin := r.Login
	if admin.Caller, err = r.Site.Engine.Enter(r.Context(), admin.Token(), game.ID); err != nil {
		return err
	}
	admin.Game = game.ID
	// A name that is refused must not lead to a second game: the desk asks for it again.
	if err := becomeGM(r.As(admin).Step("gm"), r.Fields.Text("gm")); err != nil && problem.From(err).Field != "name" {
		return err
	}
	return r.Done(pages.GameURL(game.ID, page), notice)
}

func readNewGame(f *pages.Fields, ruleset events.Ruleset, now time.Time) decide.CreateGame {
	create := decide.CreateGame{ID: f.Text("id"), Ruleset: ruleset, Settings: readSettings(f)}
	if !projections.RulesetOf(create.Ruleset).Health {
		create.Healing, create.HouseRules, create.OpenBuilds = decide.Healing{}, decide.HouseRules{}, nil
	} else if f.Bool("hour") {
		create.Healing.FirstTickAt = firstAtHour(f, cmp.Or(create.StartsAt, events.At(now)))
	}
	return create
}

// hourLayout is that of <input type="time">.
const hourLayout = "15:04"

// firstAtHour returns the first time after start that the game's clocks show the healing hour.
func firstAtHour(f *pages.Fields, start events.Time) events.Time {
	hour, err := time.Parse(hourLayout, f.Text("hour"))
	if err != nil {
		f.Fail(problem.Invalid("hour", "must be a time of day, like 06:00"))
		return 0
	}
	year, month, day := start.UTC().In(f.Zone).Date()
	for ; ; day++ {
		if tick := events.At(time.Date(year, month, day, hour.Hour(), hour.Minute(), 0, 0, f.Zone)); tick > start {
			return tick
		}
	}
}

// join names an admin who has come to a game in a browser that has no GM's login.
func join(r *pages.Request) error {
	var err error
	if id := r.Fields.Text("staff"); id != "" {
		err = logInBy(r.Naming(id), decide.ReissueStaffLogin{Staff: id})
	} else {
		err = becomeGM(r, r.Fields.Text("name"))
	}
	if err != nil {
		return err
	}
	return r.Done(r.URL(), "Welcome.")
}

func becomeGM(r *pages.Request, name string) error {
	return logInBy(r.Naming(string(events.Admin)), decide.AddStaff{Name: name, Role: events.GM, Distinct: true})
}

// logInBy gives the browser the login that a command makes.
func logInBy(r *pages.Request, command decide.Command) error {
	login, err := pages.Send(r, command, func(_ view.Viewer, done engine.Done) (engine.Login, error) { return done.Logins()[0], nil })
	if err == nil {
		_, err = r.LogIn(login.Token)
	}
	return err
}
