package events

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
)

// A Key is a game's public Ed25519 key. Its text is hex; zero means none.
type Key [ed25519.PublicKeySize]byte

// MarshalText implements [encoding.TextMarshaler].
func (k Key) MarshalText() ([]byte, error) { return Hash(k).MarshalText() }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (k *Key) UnmarshalText(text []byte) error { return (*Hash)(k).UnmarshalText(text) }

// FingerprintBytes is how many bytes of a key's SHA-256 make its fingerprint.
const FingerprintBytes = 12

// Fingerprint returns the start of k's SHA-256, for people to compare or type.
func (k Key) Fingerprint() string {
	sum := sha256.Sum256(k[:])
	return FormatFingerprint(sum[:FingerprintBytes])
}

// FormatFingerprint writes the bytes of a fingerprint as groups of four hex digits.
func FormatFingerprint(fingerprint []byte) string {
	var groups []string
	for group := range slices.Chunk(fingerprint, 2) {
		groups = append(groups, hex.EncodeToString(group))
	}
	return strings.Join(groups, "-")
}
