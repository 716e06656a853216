package main

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"larpledger/api/restore"
)

type restoreCommand struct {
	Dir        string `arg:"" type:"path" help:"The folder that was given to --backup-dir."`
	Data       string `default:"${data}" type:"path" placeholder:"NEW" help:"A new or empty folder for the games (${default})."`
	AcceptLoss bool   `help:"Keep the good beginning of whatever is damaged. The folder may then be a damaged data folder."`
}

func (c *restoreCommand) Run(ctx context.Context, log *slog.Logger) error {
	report, err := restore.Run(ctx, restore.Options{From: c.Dir, To: c.Data, AcceptLoss: c.AcceptLoss, Clock: time.Now, Log: log})
	if err != nil {
		return err
	}
	backup := c.Dir
	if c.AcceptLoss { // the next backup must not go into a damaged backup or data folder
		backup = "A FOLDER ON A USB STICK"
	}
	_, err = fmt.Printf("%s\nTo play on, run: larpledger serve --data \"%s\" --backup-dir \"%s\"\n", report, c.Data, backup)
	return err
}
