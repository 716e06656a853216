package backup

import (
	"context"
	"errors"
	"os"
	"time"
)

// taskWait is how long a caller waits for a stick that may have hung.
const taskWait = 5 * time.Second

var errHung = errors.New("the stick is too slow, or has hung")

// A task is work on the backup's folder, for the keeper to do between passes.
type task struct {
	work func(*os.Root) error
	done chan error
}

// send has the keeper's goroutine do some work, and waits for the result. After errHung the work may still be done later.
func (k *keeper) send(ctx context.Context, work func(*os.Root) error) error {
	ctx, cancel := context.WithTimeout(ctx, taskWait)
	defer cancel()
	t := task{work, make(chan error, 1)}
	select {
	case k.tasks <- t:
	case <-ctx.Done():
		return errHung
	}
	select {
	case err := <-t.done:
		return err
	case <-ctx.Done():
		return errHung
	}
}

func (k *keeper) runTask(ctx context.Context, t task) {
	root, err := k.open(ctx)
	if err == nil {
		err = t.work(root)
		root.Close()
	}
	t.done <- err
}
