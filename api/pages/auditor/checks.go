package auditor

import (
	"cmp"
	"slices"
	"sync"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/api/review"
	"larpledger/events"
	"larpledger/projections/proof"
	"larpledger/projections/text"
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
	check := review.Check{Remarks: remarks}
	if a.session == nil {
		check.By = r.Login.ID
	}
	return a.changeChecks(r, func(all review.Checks, now events.Time) review.Checks {
		check.At = now
		return all.With(check)
	})
}

// setReceiptAside takes a reviewer's word that a receipt which did not pass was mistyped.
func (a *auditing) setReceiptAside(r *pages.Request) (err error) {
	aside := review.SetAside{Receipt: r.Fields.Seq("line"), By: r.Login.ID}
	if a.session != nil {
		aside.By, err = decide.CheckReviewer(r.Fields.Text("reviewer"))
	}
	if err = cmp.Or(r.Fields.Err(), err); err != nil {
		return err
	}
	unsaved, err := a.changeChecks(r, func(all review.Checks, now events.Time) review.Checks {
		aside.At = now
		return all.SettingAside(aside)
	})
	if err != nil {
		return err
	}
	return r.Done(r.URL("audit", "report"), "The receipt is set aside."+text.If(unsaved, " That could not be saved, so it lasts only until larpledger is stopped."))
}

func (a *auditing) changeChecks(r *pages.Request, change func(review.Checks, events.Time) review.Checks) (unsaved bool, err error) {
	if a.session != nil {
		return !a.session.ChangeChecks(change), nil
	}
	now, err := pages.Read(r, func(v view.Viewer) (events.Time, error) { return v.Now, nil })
	if err != nil {
		return false, err
	}
	a.checks.mu.Lock()
	defer a.checks.mu.Unlock()
	a.checks.byGame[keyOf(r.Game)] = change(a.checks.byGame[keyOf(r.Game)], now)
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

// lookOfChecks shows the worst of the ledger's own grade and its checks. It says that the ledger fails only if the ledger is to blame.
func lookOfChecks(own proof.Grade, checks review.Checks) gradeLook {
	look, failures := gradeLooks[own.With(checks.Grade())], checks.Failures()
	if own == proof.Failed || len(failures) == 0 || slices.ContainsFunc(failures, func(r proof.Remark) bool { return r.BlamesLedger }) {
		return look
	}
	receipt := slices.ContainsFunc(failures, proof.Remark.IsFailedReceipt)
	history := slices.ContainsFunc(failures, func(r proof.Remark) bool { return r.Character != "" })
	switch {
	case receipt && history:
		look.headline = "A receipt and a player’s history do not match the ledger"
	case receipt:
		look.headline = "A receipt does not match the ledger"
	case history:
		look.headline = "A player’s history does not match the ledger"
	default:
		look.headline = "Something that a player kept does not match the ledger"
	}
	look.inReport = look.headline + ". The ledger passes by itself, and nothing shows which is wrong."
	return look
}
