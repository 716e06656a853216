package backup

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"

	"filippo.io/age"
	"github.com/go-json-experiment/json"

	"larpledger/events/secrets"
	"larpledger/events/store"
)

// These are scrypt's work factors. A code that a person chose might be guessed, so each guess is made to
// take a second and 256 MB, which is age's default. A code of the server's is too random to be guessed.
const (
	givenCodeWork = 18
	madeCodeWork  = 10
)

// A Key opens the secrets of a backup. The server keeps it among its own secrets, and the
// backup has it only wrapped in the recovery code. A Key never changes once it is made.
type Key struct {
	Code      string `json:"code"`
	Confirmed bool   `json:"confirmed"` // the admin has typed the code back, or gave it
	Identity  string `json:"identity"`  // age's secret key
	Wrapped   []byte `json:"wrapped"`   // Identity, encrypted with Code

	identity *age.HybridIdentity
}

// Is reports whether k and other open the same backups, even if their codes differ.
func (k *Key) Is(other *Key) bool { return k.Identity == other.Identity }

// id tells one key from another, and gives nothing away. Every pass needs the id, so it is a hash
// and not the public key, which is slow to work out.
func (k *Key) id() string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(k.Identity))) }

func wrapKey(identity *age.HybridIdentity, code string, work int) (*Key, error) {
	recipient, err := age.NewScryptRecipient(plainCode(code))
	if err != nil {
		return nil, err
	}
	recipient.SetWorkFactor(work)
	wrapped, err := encrypt([]byte(identity.String()), recipient)
	return &Key{Code: shownCode(code), Identity: identity.String(), Wrapped: wrapped, identity: identity}, err
}

// unwrapKey returns the key that a code wraps, or else [ErrWrongCode] or errDamaged.
func unwrapKey(wrapped []byte, code string) (*Key, error) {
	passphrase, err := age.NewScryptIdentity(plainCode(code))
	if err != nil {
		return nil, ErrWrongCode
	}
	passphrase.SetMaxWorkFactor(givenCodeWork) // or else a stranger's stick could ask for gigabytes
	text, err := decrypt(wrapped, passphrase)
	if _, wrong := errors.AsType[*age.NoIdentityMatchError](err); wrong {
		return nil, ErrWrongCode
	} else if err != nil {
		return nil, errDamaged
	}
	identity, err := age.ParseHybridIdentity(string(text))
	if err != nil {
		return nil, errDamaged
	}
	return &Key{Code: shownCode(code), Confirmed: true, Identity: identity.String(), Wrapped: wrapped, identity: identity}, nil
}

func encrypt(value []byte, to age.Recipient) ([]byte, error) {
	encrypted, err := age.EncryptReader(bytes.NewReader(value), to)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(encrypted)
}

func decrypt(text []byte, with age.Identity) ([]byte, error) {
	value, err := age.Decrypt(bytes.NewReader(text), with)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(value)
}

func decodeKey(stored []byte) (k *Key, err error) {
	k = new(Key)
	if err = json.Unmarshal(stored, k); err == nil {
		k.identity, err = age.ParseHybridIdentity(k.Identity)
	}
	if err != nil {
		return nil, errors.New("the stored recovery key cannot be read") // the cause might quote the key
	}
	return k, nil
}

// keep makes k the key of a store's backups.
func (k *Key) keep(ctx context.Context, s *store.Store) error {
	return secrets.Value[*Key]{Store: s, Key: secrets.RecoveryKey}.Save(ctx, k)
}

// KeyOf returns the key of a store's backups. It makes the key and its code on first use.
func KeyOf(ctx context.Context, s *store.Store) (*Key, error) {
	stored, err := s.Secret(ctx, secrets.RecoveryKey)
	if errors.Is(err, store.ErrNotFound) {
		stored, err = establishKey(ctx, s)
	}
	if err != nil {
		return nil, err
	}
	return decodeKey(stored)
}

func establishKey(ctx context.Context, s *store.Store) ([]byte, error) {
	identity, err := age.GenerateHybridIdentity()
	if err != nil {
		return nil, err
	}
	key, err := wrapKey(identity, newCode(), madeCodeWork)
	if err != nil {
		return nil, err
	}
	fresh, err := json.Marshal(key)
	if err != nil {
		return nil, err
	}
	return s.Establish(ctx, secrets.RecoveryKey, fresh)
}

// GiveCode makes code the recovery code of a store, in place of any other, and counts it as confirmed. The key stays
// the same, so the backup's secrets need not be written again. A new code takes a second. An empty code changes nothing.
func GiveCode(ctx context.Context, s *store.Store, code string) error {
	if code == "" {
		return nil
	}
	if err := CheckCode(code); err != nil {
		return err
	}
	key, err := KeyOf(ctx, s)
	if err == nil && !key.hasCode(code) {
		key, err = wrapKey(key.identity, code, givenCodeWork)
	}
	if err != nil {
		return err
	}
	return key.confirm(ctx, s)
}

func (k *Key) hasCode(typed string) bool { return plainCode(typed) == plainCode(k.Code) }

// confirm stores k as a store's key, and notes that the admin has its code.
func (k *Key) confirm(ctx context.Context, s *store.Store) error {
	if k.Confirmed {
		return nil
	}
	confirmed := *k
	confirmed.Confirmed = true
	return confirmed.keep(ctx, s)
}
