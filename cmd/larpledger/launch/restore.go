package launch

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"time"

	"larpledger/api/restore"
)

// RestoreOptions are the arguments of "larpledger restore".
type RestoreOptions struct {
	From       string // a backup or, with AcceptLoss, a data folder
	Data       string
	AcceptLoss bool
	Log        *slog.Logger
}

// Restore rebuilds a store, and writes how far each game was kept.
func Restore(ctx context.Context, w io.Writer, options RestoreOptions) error {
	report, err := restore.Run(ctx, restore.Options{
		From: options.From, To: options.Data, AcceptLoss: options.AcceptLoss, Clock: time.Now, Log: options.Log,
	})
	if err != nil {
		return err
	}
	// A damaged backup or data folder is no place for the next backup.
	backup := options.From
	if options.AcceptLoss {
		backup = "A FOLDER ON A USB STICK"
	}
	_, err = fmt.Fprintf(w, "%s\nTo play on, run: larpledger serve --data \"%s\" --backup-dir \"%s\"\n", report, options.Data, backup)
	return err
}
