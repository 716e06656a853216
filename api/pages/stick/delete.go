package stick

import (
	"net/http"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/api/pages/ledgerfile"
	"larpledger/projections/problem"
)

type deleteData struct {
	HasBackup     bool
	Opened        bool             // its ledger was opened as a file, which is not deleted, since its findings may be nowhere else
	BackupProblem *problem.Problem // what keeps the game from being deleted from the backup
}

func showDelete(r *pages.Request) error {
	r.Still = true // a refresh would show "Nothing here" just before the answer came
	e := r.Site.Engine
	data := deleteData{HasBackup: e.Backup().Dir != "", Opened: ledgerfile.HasCopyOf(e.Store.DataDir(), r.Game.ID)}
	if err := e.CheckBackupOf(r.Context(), r.Game.ID); err != nil {
		data.BackupProblem = problem.From(err)
	}
	return r.Render(deletePage(r, data))
}

// deleteGame is outside the game's own paths, so that a form whose answer was lost can still be answered.
func deleteGame(r *pages.Request) error {
	e, game := r.Site.Engine, r.Param("id")
	admin, err := e.Enter(r.Context(), r.Login.Token(), game)
	if err == nil {
		err = e.Delete(r.Context(), admin, decide.DeleteGame{Name: r.Fields.Text("name")})
	}
	if err != nil && problem.From(err).Status != http.StatusNotFound {
		return err
	}
	r.ForgetGame(game)
	if ledgerfile.HasCopyOf(e.Store.DataDir(), game) {
		return r.Done("/open", "The game is deleted. Its ledger is still kept here as a file, until you remove that too.")
	}
	return r.Done("/", "The game is deleted.")
}
