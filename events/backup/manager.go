package backup

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"larpledger/events/host"
	"larpledger/events/secrets"
	"larpledger/events/store"
)

// A choice is the folder that the admin picked, or that a restore started a backup in.
type choice struct {
	Dir string `json:"dir"`
	// InsteadOf is the folder of a backup that was restored without its recovery code. If --backup-dir gives that folder, Dir is used.
	InsteadOf string `json:"instead_of,omitzero"`
}

func (c choice) save(ctx context.Context, s *store.Store) error {
	if err := saveDataFile(ctx, s, choiceFile, c); err != nil {
		return fmt.Errorf("%w: %w", ErrNotSaved, err)
	}
	return nil
}

// These are the reasons why the backup cannot be moved as the admin asked.
var (
	ErrFixed        = errors.New("--backup-dir decides where the backup is kept")
	ErrNoDataDir    = errors.New("there is no data folder in which to remember a choice")
	ErrInDataDir    = errors.New("the folder is inside the data folder")
	ErrNotSaved     = errors.New("the choice could not be saved")
	ErrStillWriting = errors.New("the backup is stopping, but the stick is still being written to")
)

// A FolderError says why the folder that the admin chose cannot take the backup.
type FolderError struct{ Err error }

func (e FolderError) Error() string { return e.Err.Error() }
func (e FolderError) Unwrap() error { return e.Err }

// A Manager keeps a server's backup in the folder that --backup-dir gave, or else
// in the folder that the admin has chosen, if any. Any goroutine may use it.
type Manager struct {
	config   Config
	holds    *holds
	choosing sync.Mutex             // held while the keeper is replaced, so that two keepers never start together
	current  atomic.Pointer[keeper] // nil with no backup; reading it needs no lock
}

// Start returns a manager, and starts the backup if there is a folder for it.
func Start(config Config) *Manager {
	if config.Drives == nil {
		config.Drives = host.Drives
	}
	m, chosen := &Manager{config: config, holds: loadHolds(config)}, loadDataFile[choice](config.Store, choiceFile)
	if config.FixedDir != "" && config.FixedDir != chosen.InsteadOf {
		chosen.Dir = config.FixedDir
	}
	m.keepIn(chosen.Dir)
	return m
}

// Close brings the backup up to date once more, and stops it. The choice of folder is kept for the next start.
func (m *Manager) Close() {
	m.choosing.Lock()
	defer m.choosing.Unlock()
	if k := m.current.Swap(nil); k != nil {
		k.finish()
	}
}

// Status returns the backup's status, which is zero if there is no backup. It never waits for the stick.
func (m *Manager) Status() Status {
	if k := m.current.Load(); k != nil {
		return k.status()
	}
	return Status{}
}

// Await returns once the stick has synced all that was stored before the call: every commit and every secret.
// It waits 250 ms at most, and not at all while the stick is behind or there is no backup. The caller must hold no game's lock.
func (m *Manager) Await() {
	if k := m.current.Load(); k != nil {
		k.waiters.wait()
	}
}

// ConfirmCode notes that the admin has typed the recovery code back, or else returns [ErrWrongCode].
func (m *Manager) ConfirmCode(ctx context.Context, typed string) error {
	m.choosing.Lock() // so that the key is not replaced meanwhile
	defer m.choosing.Unlock()
	key, err := KeyOf(ctx, m.config.Store)
	if err != nil {
		return err
	}
	if !key.hasCode(typed) {
		return ErrWrongCode
	}
	if err := key.confirm(ctx, m.config.Store); err != nil {
		return err
	}
	if k := m.current.Load(); k != nil {
		k.confirmed.Store(true)
		k.waiters.wantPass()
	}
	return nil
}

// Drives lists the drives that are plugged in. If a drive has hung, the call may never return.
func (m *Manager) Drives() []host.Drive { return m.config.Drives() }

// StoreID returns the id that this store's backups carry.
func (m *Manager) StoreID(ctx context.Context) (string, error) {
	return establishID(ctx, m.config.Store)
}

// CanChoose returns [ErrFixed] or [ErrNoDataDir] if the admin may not choose the backup's folder.
func (m *Manager) CanChoose() error {
	switch {
	case m.config.FixedDir != "":
		return ErrFixed
	case !m.config.Store.HasDataDir():
		return ErrNoDataDir
	}
	return nil
}

// Choose starts a backup in place, which is the full path of a drive or a folder,
// and remembers the choice. The files of any earlier backup are left as they are.
func (m *Manager) Choose(ctx context.Context, place string) error {
	if err := m.CanChoose(); err != nil {
		return err
	}
	const separator = string(filepath.Separator)
	place = filepath.Clean(place)
	if data, _ := filepath.Abs(m.config.Store.DataDir()); strings.HasPrefix(place+separator, data+separator) {
		return ErrInDataDir
	}
	m.choosing.Lock()
	defer m.choosing.Unlock()
	dir, err := prepare(ctx, m.config.Store, place)
	if err != nil {
		return err
	}
	if now := m.Status(); now.Dir == dir && now.Failure == nil {
		return nil // a second tap must not start a second keeper beside one that is slow to stop
	}
	return m.moveTo(ctx, dir)
}

// Stop stops the backup that the admin chose, and forgets the choice. The backup's files are left as they are.
func (m *Manager) Stop(ctx context.Context) error {
	if err := m.CanChoose(); err != nil {
		return err
	}
	m.choosing.Lock()
	defer m.choosing.Unlock()
	return m.moveTo(ctx, "")
}

// Adopt makes another laptop's backup this store's own, so that a spare laptop goes on with the same stick, the same
// recovery code and the same certificate. Only the admin's token stays this store's. The backup is in dir, and must not be
// locked. Adopt does nothing if this store has a backup elsewhere, which would no longer match the store's id.
func (m *Manager) Adopt(ctx context.Context, dir string, c Contents) error {
	m.choosing.Lock()
	defer m.choosing.Unlock()
	if !m.CanAdopt(dir) {
		return nil
	}
	c.Secrets = maps.Clone(c.Secrets)
	delete(c.Secrets, secrets.AdminTokenKey)
	if err := c.RestoreServer(ctx, m.config.Store); err != nil {
		return err
	}
	if c.Key != nil {
		m.config.Log.Warn("the recovery code is now the one that unlocked the restored backup; any other code that was printed above is of no use")
	}
	if m.config.FixedDir != "" {
		return nil
	}
	return m.moveTo(ctx, dir)
}

// CanAdopt reports whether [Manager.Adopt] would adopt the backup in dir.
func (m *Manager) CanAdopt(dir string) bool {
	own := m.Status().Dir
	inFull, _ := filepath.Abs(own) // Abs fails only if there is no working folder
	return own == "" || own == dir || inFull == dir
}

// moveTo remembers dir as the admin's choice, and moves the backup there. The caller must hold choosing.
func (m *Manager) moveTo(ctx context.Context, dir string) error {
	if err := (choice{Dir: dir}).save(ctx, m.config.Store); err != nil {
		return err
	}
	return m.switchTo(dir)
}

// switchTo replaces the keeper with one in dir. The caller must hold choosing.
func (m *Manager) switchTo(dir string) error {
	old := m.current.Load()
	finished := old == nil || old.finish()
	if m.keepIn(dir); !finished && dir == "" {
		return ErrStillWriting
	}
	return nil
}

// keepIn starts a keeper in dir, or leaves the server with no backup if dir is "".
func (m *Manager) keepIn(dir string) {
	var k *keeper
	if dir != "" {
		k = startKeeper(m.config, m.holds, dir)
	}
	m.current.Store(k)
}
