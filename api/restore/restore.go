// Package restore rebuilds a store from a backup, or from the undamaged part of a damaged store.
package restore

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"time"

	"larpledger/api/engine"
	"larpledger/events"
	"larpledger/events/backup"
	"larpledger/events/store"
	"larpledger/projections"
	"larpledger/projections/audit"
)

// Options are the arguments of "larpledger restore".
type Options struct {
	From, To   string
	AcceptLoss bool
	// RecoveryCode opens the backup's secrets. If they are not encrypted, it becomes the new data folder's code.
	RecoveryCode string
	Clock        func() time.Time
	Log          *slog.Logger
}

// A restoration is one call of [Run].
type restoration struct {
	options   Options
	contents  backup.Contents
	store     *store.Store
	report    strings.Builder
	backupDir string
}

// An Outcome is what [Run] did.
type Outcome struct {
	Report string
	// BackupDir is where the restored games' backup can go on. It is "" if the folder that was restored may be damaged, or be no backup.
	BackupDir string
}

// Run builds a new data folder. After a failure it leaves nothing behind.
func Run(ctx context.Context, options Options) (Outcome, error) {
	r := &restoration{options: options}
	closeSource, err := r.openSource(ctx)
	if err != nil {
		return Outcome{}, err
	}
	defer closeSource()
	if err := r.acceptLocked(); err != nil {
		return Outcome{}, err
	}
	for _, fault := range r.contents.Faults {
		if err := r.acceptLoss("%v", fault); err != nil {
			return Outcome{}, err
		}
	}
	target, err := prepareTarget(ctx, r.options.To)
	if err != nil {
		return Outcome{}, err
	}
	if err := r.build(ctx); err != nil {
		return Outcome{}, errors.Join(err, target.abandon(context.WithoutCancel(ctx)))
	}
	return Outcome{r.report.String(), r.backupDir}, target.finish(ctx)
}

// acceptLocked reports what a restore loses without the recovery code. Without --accept-loss it returns an error instead.
func (r *restoration) acceptLocked() error {
	const lost = "every login, the players' real names, the wifi, the server's certificate, and the seed that proves the draws of an open game"
	switch {
	case !r.contents.Locked:
	case !r.options.AcceptLoss:
		return errors.New("nothing was restored, because the backup needs its recovery code: give that with --recovery-code. " +
			"If the code is lost, add --accept-loss. That keeps all the play, but loses " + lost)
	default:
		r.reportf("Loss accepted: without the recovery code, these are lost: %s.", lost)
	}
	return nil
}

// acceptLoss adds a loss to the report. Without --accept-loss it returns an error instead.
func (r *restoration) acceptLoss(format string, args ...any) error {
	if !r.options.AcceptLoss {
		return fmt.Errorf("nothing was restored, because %s. Use another copy, or add --accept-loss to keep what is whole", fmt.Sprintf(format, args...))
	}
	r.reportf("Loss accepted: "+format+".", args...)
	return nil
}

func (r *restoration) reportf(format string, args ...any) {
	fmt.Fprintf(&r.report, format+"\n", args...)
}

func (r *restoration) build(ctx context.Context) (err error) {
	if r.store, err = store.Open(ctx, store.Options{Dir: r.options.To, Log: r.options.Log}); err != nil {
		return err
	}
	defer r.store.Close()
	if err := r.contents.RestoreServer(ctx, r.store); err != nil {
		return err
	}
	if r.contents.Key == nil {
		if err := backup.GiveCode(ctx, r.store, r.options.RecoveryCode); err != nil {
			return err
		}
	}
	for _, game := range r.contents.Games {
		if err := r.restoreGame(ctx, game); err != nil {
			return err
		}
	}
	if len(r.contents.Games) == 0 {
		r.reportf("There were no games in %s.", r.options.From)
	}
	if r.contents.Locked {
		r.startBackupBeside(ctx)
	} else if !r.options.AcceptLoss {
		r.backupDir = r.options.From
	}
	return nil
}

// startBackupBeside leaves a locked backup as it is. A stick that cannot take another backup is no reason to give up the restore.
func (r *restoration) startBackupBeside(ctx context.Context) {
	r.reportf("The backup in %s is left as it is, in case its code turns up.", r.options.From)
	dir, err := backup.StartBeside(ctx, r.store, r.options.From)
	if err != nil {
		r.reportf("Warning: no backup could be started beside it: %v.", err)
		return
	}
	r.backupDir = dir
	r.reportf("Another is started in %s. The server prints its new recovery code.", dir)
}

func (r *restoration) restoreGame(ctx context.Context, c backup.Copy) error {
	extent, err := c.Examine()
	if errors.Is(err, events.ErrNewer) {
		return fmt.Errorf("nothing was restored, because of %s, %w. Restore with that release: --accept-loss will not cut what may be whole", c.Game, err)
	} else if err != nil {
		return fmt.Errorf("reading the ledger of %s: %w", c.Game, err)
	}
	if d := extent.Damage; d != nil {
		if err := r.acceptLoss("the ledger of %s is damaged at seq %d: %v", c.Game, d.Line, d.Err); err != nil {
			return err
		}
	}
	fold, slots, err := r.copyLedger(ctx, c, extent.Good)
	if err != nil {
		return fmt.Errorf("copying the ledger of %s: %w", c.Game, err)
	}
	kept := fold.Chain()
	if c.Reached > kept.Head.Seq {
		r.reportf("Loss accepted: %s had reached seq %d or more.", c.Game, c.Reached)
	}
	if slots == 0 {
		r.reportf("%s is left out: not even its first command is whole.", c.Game)
		return nil
	}
	if err := r.warnIfVerifyFails(c, kept.Head.Seq); err != nil {
		return fmt.Errorf("checking the ledger of %s: %w", c.Game, err)
	}
	restored, err := engine.FinishRestore(ctx, r.store, fold, slots, r.contents.Secrets, r.options.Clock())
	if err == nil && restored.Lost.LoginKey {
		err = r.acceptLoss("the login key of %s is gone, so all its players and staff need new logins, and it signs with a new key: keep an old slip, whose fingerprint checks the histories downloaded so far", c.Game)
	}
	if err == nil && restored.Lost.RealNames {
		err = r.acceptLoss("the real names of %s's players are gone", c.Game)
	}
	if err == nil && restored.Lost.Seed {
		err = r.acceptLoss("the seed of %s is gone, so its draws so far can never be checked, and “larpledger verify” will say so", c.Game)
	}
	r.reportf("%s is restored up to seq %d, which was recorded at %s. Anything later must be entered again.", c.Game, kept.Head.Seq, kept.RecordedAt)
	if restored.ClockAhead {
		r.reportf("This computer's clock says %s, which is long after. Check it: %s is held until a GM resumes it.", events.At(r.options.Clock()), c.Game)
	}
	return err
}

// warnIfVerifyFails reports any fault that "larpledger verify" finds in the part of a copy that is kept. Such a
// fault is no reason to cut the copy, because a restore must keep whatever was played.
func (r *restoration) warnIfVerifyFails(c backup.Copy, kept events.Seq) error {
	file, err := c.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	report, err := audit.Verify(file, nil)
	if f := report.Finding; f != nil && f.Seq <= kept {
		r.reportf("Warning: “larpledger verify” objects to %s at seq %d: %s. Its chain is unbroken there, so nothing is cut for that.", c.Game, f.Seq, f.Text)
	}
	return err
}

// copyLedger stores the commands that end at or before a seq, byte for byte, and folds them.
func (r *restoration) copyLedger(ctx context.Context, c backup.Copy, good events.Seq) (fold *projections.Game, slots uint64, err error) {
	fold = projections.New()
	out := committer{store: r.store, game: c.Game}
	err = eachCommand(c, good, func(command []events.Event, lines []byte) error {
		fold.Apply(command)
		return out.add(ctx, lines)
	})
	if err == nil {
		err = out.flush(ctx)
	}
	return fold, out.slots, err
}

// eachCommand calls take with each command that ends at or before the seq good, and with its lines as they were hashed.
func eachCommand(c backup.Copy, good events.Seq, take func(command []events.Event, lines []byte) error) error {
	if good < 1 {
		return nil
	}
	file, err := c.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	var read bytes.Buffer // the parser reads ahead, so this buffer always has the lines of the command that the parser yields
	for command, err := range events.Commands(io.TeeReader(file, &read)) {
		if err != nil {
			return err
		}
		last := command[len(command)-1].Seq
		if last > good {
			break
		}
		var lines []byte
		for range command {
			line, _ := read.ReadBytes('\n') // the file's last line may lack its line end
			lines = append(append(lines, events.TrimLine(line)...), '\n')
		}
		if err := take(command, lines); err != nil || last == good {
			return err
		}
	}
	return nil
}
