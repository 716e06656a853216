package gm

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/text"
)

// copyContents returns what a copy of r's game would take and leave. That reads the whole
// ledger, so the page that shows it does not refresh itself.
func copyContents(r *pages.Request) (decide.CopyContents, error) {
	r.Still, r.AsksName = true, true
	original, err := r.Login.Caller.Original()
	if err != nil {
		return decide.CopyContents{}, err
	}
	return original.Contents, nil
}

func showRehearse(r *pages.Request) error {
	contents, err := copyContents(r)
	if err != nil {
		return err
	}
	return r.Render(rehearsePage(r, contents))
}

func showRunAgain(r *pages.Request) error {
	contents, contentsErr := copyContents(r)
	games, gamesErr := r.Site.Engine.Games(r.Context(), r.Login.Token())
	if err := cmp.Or(contentsErr, gamesErr); err != nil {
		return err
	}
	return r.Render(runAgainPage(r, contents, nameOfNextRun(r.Game.Name, games)))
}

var runNumber = regexp.MustCompile(`, run \d+$`)

// nameOfNextRun returns a name that tells a new run of a game from all the games that there are.
func nameOfNextRun(original string, games []engine.Listing) string {
	for run := 2; ; run++ {
		name := fmt.Sprint(runNumber.ReplaceAllString(original, ""), ", run ", run)
		if !slices.ContainsFunc(games, func(game engine.Listing) bool { return game.Name == name }) {
			return name
		}
	}
}

// gmInBrowser returns the name of a GM of r's game who is logged in in this browser, or "".
func gmInBrowser(r *pages.Request) string {
	for _, login := range r.Logins {
		if login.Role == events.GM {
			return login.Name
		}
	}
	return ""
}

func runAgain(r *pages.Request) error {
	create := readNewGame(r.Fields, r.Game.Ruleset)
	create.CopyOf = r.Game.ID
	return makeGame(r, create, "setup", "The game is made. Its logins are new, so print the login slips again.")
}

// rehearse makes a copy that starts at once.
func rehearse(r *pages.Request) error {
	name := text.Rehearsal(r.Game.Name, decide.MaxName)
	create := decide.CreateGame{CopyOf: r.Game.ID, Settings: decide.Settings{Name: &name}}
	return makeGame(r, create, "", "This is the copy. Nothing that you do here touches the real game.")
}
