package venue

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"larpledger/events/secrets"
	"larpledger/events/store"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

// A Stamp is a digest of what a login slip says, to tell later whether the slip is out of date.
type Stamp struct {
	Login   string `json:"login"`
	Address string `json:"address"`
	Wifi    string `json:"wifi"`
}

// Stamper returns a function that gives the stamp of a character's slip as it would be printed now. v must be a view for staff.
func Stamper(v view.Viewer, address string, wifi Wifi) func(view.Sheet) Stamp {
	key, addressDigest, wifiDigest := fmt.Sprintf("%x", v.Game().Key), digest(address), digest(wifi.Code())
	return func(s view.Sheet) Stamp {
		login := fmt.Sprintf("%q %d %d %s", s.Name, s.Badge, v.LoginGeneration(s.ID), key)
		return Stamp{Login: digest(login), Address: addressDigest, Wifi: wifiDigest}
	}
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:6])
}

// A Slip is what is known of one character's login slip.
type Slip struct {
	Shown   Stamp `json:"shown"`            // the last version that was on a GM's screen
	Printed Stamp `json:"printed,omitzero"` // the last version that a GM said was on paper
}

// Slips are a game's login slips, by character.
type Slips map[string]Slip

// RecallSlips returns what is known of a game's login slips.
func RecallSlips(ctx context.Context, s *store.Store, game string) (Slips, error) {
	slips, err := storedSlips(s, game).Load(ctx)
	return slips, problem.OfStore(err)
}

// NoteShown notes the slips that a GM was given to print, by character.
func NoteShown(ctx context.Context, s *store.Store, game string, shown map[string]Stamp) error {
	return reviseSlips(ctx, s, game, func(slips Slips) {
		for character, stamp := range shown {
			slips[character] = Slip{Shown: stamp, Printed: slips[character].Printed}
		}
	})
}

// NotePrinted notes that the slips which were last shown for some characters are on paper.
// Only a GM can know: a browser does not say whether its print dialog was cancelled.
func NotePrinted(ctx context.Context, s *store.Store, game string, characters []string) error {
	return reviseSlips(ctx, s, game, func(slips Slips) {
		for _, character := range characters {
			if slip, shown := slips[character]; shown {
				slips[character] = Slip{Shown: slip.Shown, Printed: slip.Shown}
			}
		}
	})
}

func reviseSlips(ctx context.Context, s *store.Store, game string, change func(Slips)) error {
	return problem.OfStore(secrets.ReviseMap(ctx, storedSlips(s, game), change))
}

func storedSlips(s *store.Store, game string) secrets.Value[Slips] {
	return secrets.Value[Slips]{Store: s, Key: secrets.LoginSlipsKey(game), Impersonal: true}
}
