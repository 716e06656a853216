package main

import (
	"context"
	"log/slog"
	"os"

	"larpledger/cmd/larpledger/launch"
)

type restoreCommand struct {
	Dir        string `arg:"" type:"path" help:"The folder that was given to --backup-dir."`
	Data       string `default:"${data}" type:"path" placeholder:"NEW" help:"A new or empty folder for the games (${default})."`
	AcceptLoss bool   `help:"Keep the good beginning of whatever is damaged. The folder may then be a damaged data folder."`
}

func (c *restoreCommand) Run(ctx context.Context, log *slog.Logger) error {
	return launch.Restore(ctx, os.Stdout, launch.RestoreOptions{From: c.Dir, Data: c.Data, AcceptLoss: c.AcceptLoss, Log: log})
}
