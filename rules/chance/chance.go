// Package chance derives every server draw from a game's secret seed, so that
// anyone can derive the draws again once the seed is revealed.
package chance

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"strconv"
)

// A Seed is the secret behind a game's draws.
type Seed [32]byte

// Commitment returns the hash that is published while s is still secret.
func (s Seed) Commitment() [32]byte { return sha256.Sum256(s[:]) }

// A Stream yields the draws of one entry, in order.
type Stream struct {
	seed   Seed
	label  []byte
	block  int64
	unread []byte
}

// NewStream returns the draws of an entry. The nonces come from the players' own devices, and either nonce may be empty.
func NewStream(seed Seed, game string, entry int64, actorNonce, opponentNonce string) *Stream {
	label := fmt.Appendf(nil, "larpledger/v1|%s|%d|%s|%s|", game, entry, actorNonce, opponentNonce)
	return &Stream{seed: seed, label: label}
}

// Below returns a number from 0 to n-1, each equally likely. It panics unless
// n is from 1 to 256.
func (s *Stream) Below(n int) int {
	if n < 1 || n > 256 {
		panic("chance: Below needs a bound from 1 to 256")
	}
	// Bytes past the last whole multiple of n would favour the low numbers.
	fair := 256 - 256%n
	for {
		if b := int(s.next()); b < fair {
			return b % n
		}
	}
}

func (s *Stream) next() byte {
	if len(s.unread) == 0 {
		mac := hmac.New(sha256.New, s.seed[:])
		mac.Write(strconv.AppendInt(s.label, s.block, 10))
		s.unread = mac.Sum(nil)
		s.block++
	}
	b := s.unread[0]
	s.unread = s.unread[1:]
	return b
}
