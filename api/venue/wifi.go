package venue

import (
	"context"
	"encoding/hex"
	"strings"
	"unicode"
	"unicode/utf8"

	"larpledger/events/secrets"
	"larpledger/events/store"
	"larpledger/projections/problem"
)

// The limits of 802.11, in bytes. A password may also be a whole key, in hexadecimal.
const (
	maxWifiName     = 32
	minWifiPassword = 8
	maxWifiPassword = 63
	wifiKeyBytes    = 32
)

// A Wifi is the network that players join. The zero Wifi means that no network is named.
type Wifi struct {
	Name     string `json:"name"`
	Password string `json:"password"` // "" for an open network
	Hidden   bool   `json:"hidden,omitzero"`
}

// check refuses what no router would have. It never quotes the password.
func (w Wifi) check() error {
	unprintable := func(s string) bool { return !utf8.ValidString(s) || strings.ContainsFunc(s, unicode.IsControl) }
	key, notHex := hex.DecodeString(w.Password)
	isKey := notHex == nil && len(key) == wifiKeyBytes
	switch {
	case w == Wifi{}:
		return nil
	case strings.TrimSpace(w.Name) == "":
		return problem.Missing("wifi_name", "type it as phones list it")
	case len(w.Name) > maxWifiName || unprintable(w.Name):
		return problem.Invalid("wifi_name", "must be one line of up to %d letters, or fewer if they have accents", maxWifiName)
	case w.Password != "" && !isKey && (len(w.Password) < minWifiPassword || len(w.Password) > maxWifiPassword || unprintable(w.Password)):
		return problem.Invalid("wifi_password", "must be one line of %d to %d characters, or empty if the wifi has none", minWifiPassword, maxWifiPassword)
	}
	return nil
}

// Padded reports whether the name or the password has a space at an end. That is allowed, but seldom meant.
func (w Wifi) Padded() bool {
	return w.Name != strings.TrimSpace(w.Name) || w.Password != strings.TrimSpace(w.Password)
}

var escapeWifi = strings.NewReplacer(`\`, `\\`, `;`, `\;`, `,`, `\,`, `:`, `\:`, `"`, `\"`).Replace

// Code returns the text of a QR code that joins the network, in ZXing's format. The format suggests quotes
// around a value that looks like hexadecimal, but iPhones take the quotes for part of the value, so there are none.
func (w Wifi) Code() string {
	code := "WIFI:T:nopass;S:" + escapeWifi(w.Name) + ";"
	if w.Password != "" {
		code = "WIFI:T:WPA;S:" + escapeWifi(w.Name) + ";P:" + escapeWifi(w.Password) + ";"
	}
	if w.Hidden {
		code += "H:true;"
	}
	return code + ";"
}

// RememberWifi keeps a game's wifi beside its ledger, never in it.
func RememberWifi(ctx context.Context, s *store.Store, game string, w Wifi) error {
	if err := w.check(); err != nil {
		return err
	}
	return problem.OfStore(storedWifi(s, game).Save(ctx, w))
}

// RecallWifi returns what [RememberWifi] kept, if anything.
func RecallWifi(ctx context.Context, s *store.Store, game string) (Wifi, error) {
	w, err := storedWifi(s, game).Load(ctx)
	return w, problem.OfStore(err)
}

func storedWifi(s *store.Store, game string) secrets.Value[Wifi] {
	return secrets.Value[Wifi]{Store: s, Key: secrets.WifiKey(game)}
}
