package auditor

import (
	"sync"

	"larpledger/api/pages"
	"larpledger/api/review"
	"larpledger/events"
	"larpledger/projections/proof"
	"larpledger/projections/view"
)

// gameChecks remembers the checks that were made of a server's games, until the server stops. Any goroutine may use it.
type gameChecks struct {
	mu     sync.Mutex // guards byGame
	byGame map[gameKey]review.Checks
}

// A gameKey tells a game from a deleted one that had the same id.
type gameKey struct{ id, fingerprint string }

func keyOf(game view.Game) gameKey { return gameKey{game.ID, game.Fingerprint} }

// keepCheck keeps a check's result for the report. For a ledger file, it reports whether the result could not be saved.
func (a *auditing) keepCheck(r *pages.Request, result proof.Result) (unsaved bool, err error) {
	remarks := result.Remarks()
	if len(remarks) == 0 {
		return false, nil
	}
	if a.session != nil {
		return !a.session.AddCheck(remarks), nil
	}
	now, err := pages.Read(r, func(v view.Viewer) (events.Time, error) { return v.Now, nil })
	if err != nil {
		return false, err
	}
	a.checks.mu.Lock()
	defer a.checks.mu.Unlock()
	a.checks.byGame[keyOf(r.Game)] = a.checks.byGame[keyOf(r.Game)].With(review.Check{At: now, By: r.Login.ID, Remarks: remarks})
	return false, nil
}

// checksOf returns the checks that were made of r's ledger. It must not be called inside a read.
func (a *auditing) checksOf(r *pages.Request) review.Checks {
	if a.session != nil {
		return a.session.Checks()
	}
	a.checks.mu.Lock()
	defer a.checks.mu.Unlock()
	return a.checks.byGame[keyOf(r.Game)]
}

// A gradeLook is how a grade is shown.
type gradeLook struct {
	tone, icon string
	headline   string
	inReport   string // the report's sentence
}

var gradeLooks = map[proof.Grade]gradeLook{
	proof.Passed: {"good", "shield-check", "Verification passed", "The ledger passes verification."},
	proof.InPart: {
		"warn", "triangle-alert", "The facts agree, but not everything could be checked",
		"No fault was found in the ledger, but the wording of a history could not be confirmed.",
	},
	proof.Unsettled: {
		"warn", "triangle-alert", "No fault was found in the ledger, but some of what was given did not pass",
		"No fault was found in the ledger, but some of what players kept did not pass.",
	},
	proof.EndsEarly: {
		"warn", "triangle-alert", "This is not the whole ledger, if the histories are true",
		"The ledger ends before a player’s history does, so it may not be whole.",
	},
	proof.Failed: {"bad", "triangle-alert", "Verification failed", "The ledger fails verification."},
}
