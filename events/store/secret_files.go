package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"larpledger/events/durable"
)

const secretSuffix = ".secret"

// secretFiles keeps an embedded store's secrets, in a folder with a file for each.
//
// A bucket would not do. JetStream marks a message as deleted before it overwrites the
// message, so a crash in between leaves a real name on disk that nothing can erase. And if
// the overwrite fails, the stream takes no more writes until a restart. Replacing a file has neither fault.
type secretFiles struct {
	dir string
	log *slog.Logger

	writing sync.Mutex // held for the whole of a write or an erasure; taken before mu
	latest  uint64     // the highest revision so far; guarded by writing

	mu      sync.RWMutex      // never held while waiting for the disk, so reads are always quick
	secrets map[string]secret // what the files hold; changed under both locks, and read under either
}

func (s *Store) openSecretFiles(ctx context.Context, dir string) (*secretFiles, error) {
	f := &secretFiles{dir: dir, log: s.log, secrets: map[string]secret{}}
	if err := f.load(ctx); err != nil {
		return nil, fmt.Errorf("opening the secrets: %w", err)
	}
	if err := s.retireBucket(ctx, f); err != nil {
		return nil, fmt.Errorf("moving the secrets to %s: %w", dir, err)
	}
	return f, nil
}

// load reads the files. It leaves out a damaged file, so that only the game which needs that secret is set aside.
func (f *secretFiles) load(ctx context.Context) error {
	if err := os.MkdirAll(f.dir, 0o700); err != nil {
		return err
	}
	durable.SyncName(f.dir)
	files, err := os.ReadDir(f.dir)
	for _, file := range files {
		path := filepath.Join(f.dir, file.Name())
		if strings.HasSuffix(path, durable.DraftSuffix) {
			_ = durable.Remove(ctx, path) // if the draft cannot be removed, the next write to its key reports why
		}
		escaped, isSecret := strings.CutSuffix(file.Name(), secretSuffix)
		key, misnamed := url.PathUnescape(escaped)
		if !isSecret || misnamed != nil {
			continue
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if stored, whole := decodeSecret(text); whole {
			f.secrets[key], f.latest = stored, max(f.latest, stored.revision)
		} else {
			f.log.Error("a secret's file is damaged", "file", path)
		}
	}
	return err
}

// encode returns the text of a secret's file. The first line is the SHA-256 of
// all that follows, in hex. The second line is the revision, and the rest is the value.
func (s secret) encode() []byte {
	rest := fmt.Appendf(nil, "%d\n%s", s.revision, s.value)
	return fmt.Appendf(nil, "%x\n%s", sha256.Sum256(rest), rest)
}

func decodeSecret(text []byte) (s secret, whole bool) {
	parts := bytes.SplitN(text, []byte("\n"), 3)
	if len(parts) < 3 {
		return secret{}, false
	}
	revision, err := strconv.ParseUint(string(parts[1]), 10, 64)
	s = secret{parts[2], revision}
	return s, err == nil && bytes.Equal(s.encode(), text)
}

func (s secret) clone() secret { return secret{append([]byte{}, s.value...), s.revision} }

func (f *secretFiles) read(_ context.Context, key string) (secret, error) {
	f.mu.RLock()
	defer f.mu.RUnlock()
	if stored, ok := f.secrets[key]; ok {
		return stored.clone(), nil
	}
	return secret{}, ErrNotFound
}

func (f *secretFiles) after(_ context.Context, revision uint64) (map[string]secret, error) {
	f.mu.RLock()
	defer f.mu.RUnlock()
	later := map[string]secret{}
	for key, stored := range f.secrets {
		if stored.revision > revision {
			later[key] = stored.clone()
		}
	}
	return later, nil
}

func (f *secretFiles) replace(ctx context.Context, key string, revision uint64, value []byte, _ disposal) error {
	f.writing.Lock()
	defer f.writing.Unlock()
	if f.secrets[key].revision != revision {
		return errOutdated
	}
	next := secret{value, f.latest + 1}.clone()
	err := durable.At(f.dir).Write(ctx, url.PathEscape(key)+secretSuffix, func(draft io.Writer) error {
		_, err := draft.Write(next.encode())
		f.log.Debug("stored", "step", "a secret's draft", "key", key)
		return err
	})
	if err != nil {
		return err
	}
	f.log.Debug("stored", "step", "a secret", "key", key)

	f.mu.Lock()
	defer f.mu.Unlock()
	f.secrets[key], f.latest = next, next.revision
	return nil
}

// erase lists the folder and not the map of secrets, so that damaged files and drafts are removed too.
func (f *secretFiles) erase(ctx context.Context, prefix string) error {
	f.writing.Lock()
	defer f.writing.Unlock()
	files, err := os.ReadDir(f.dir)
	for _, file := range files {
		if strings.HasPrefix(file.Name(), url.PathEscape(prefix)) {
			err = errors.Join(err, durable.At(f.dir).Remove(ctx, file.Name()))
			f.log.Debug("stored", "step", "a secret's erasure", "file", file.Name())
		}
	}

	f.mu.Lock()
	defer f.mu.Unlock()
	maps.DeleteFunc(f.secrets, func(key string, _ secret) bool { return strings.HasPrefix(key, prefix) })
	return err
}
