package stick

import (
	"cmp"
	"net/http"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/api/pages/ledgerfile"
	"larpledger/projections/problem"
)

type deleteData struct {
	HasBackup     bool
	Copies        []ledgerfile.Copy // deleted with the game
	BackupProblem *problem.Problem  // what keeps the game from being deleted from the backup
}

func showDelete(r *pages.Request) error {
	r.Still = true // a refresh would show "Nothing here" just before the answer came
	e := r.Site.Engine
	copies, err := openedCopies(e, r.Login.Caller)
	if err != nil {
		return err
	}
	data := deleteData{HasBackup: e.Backup().Dir != "", Copies: copies}
	if err := e.CheckBackupOf(r.Context(), r.Game.ID); err != nil {
		data.BackupProblem = problem.From(err)
	}
	return r.Render(deletePage(r, data))
}

func openedCopies(e *engine.Engine, admin engine.Caller) ([]ledgerfile.Copy, error) {
	made, err := engine.Read(admin, ledgerfile.MadeAt)
	if err != nil {
		return nil, err
	}
	return ledgerfile.CopiesOf(e.Store.DataDir(), admin.Game(), made)
}

// deleteGame is outside the game's own paths, so that a form whose answer was lost can still be answered.
func deleteGame(r *pages.Request) error {
	game := r.Param("id")
	if err := deleteWithCopies(r, game); err != nil && !isGone(err) {
		return err
	}
	r.ForgetGame(game)
	return r.Done("/", "The game is deleted.")
}

func deleteWithCopies(r *pages.Request, game string) error {
	e := r.Site.Engine
	admin, err := e.Enter(r.Context(), r.Login.Token(), game)
	if err != nil {
		return err
	}
	copies, err := openedCopies(e, admin)
	if err != nil {
		return err
	}
	err = e.Delete(r.Context(), admin, decide.DeleteGame{Name: r.Fields.Text("name")})
	// A deletion can fail after the game is gone, such as when the stick is pulled out.
	if _, absent := e.Enter(r.Context(), r.Login.Token(), game); err == nil || isGone(absent) {
		return cmp.Or(ledgerfile.Remove(e.Store.DataDir(), copies), err)
	}
	return err
}

func isGone(err error) bool { return err != nil && problem.From(err).Status == http.StatusNotFound }
