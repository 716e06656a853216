package engine

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"strings"

	"larpledger/events"
	"larpledger/events/login"
)

// A browser holds a cookie in place of a token. A cookie names its holder, and ends in a seal: an HMAC
// whose key is the holder's token. So the token cannot be worked out from the cookie, the cookie ends when
// the token does, and any server that knows the token can check the cookie, as a restored spare must.

const (
	cookieSeparator = "~" // no id has it
	staffKind       = "staff"
)

// Cookie returns the cookie for c's token. The seal also covers place, which says where the cookie may be used.
func (c Caller) Cookie(token, place string) string {
	if c.Author.Role == events.Admin {
		return seal(token, place)
	}
	kind := string(events.Player)
	if c.holder.Staff {
		kind = staffKind
	}
	return strings.Join([]string{c.holder.Game, kind, c.holder.ID, seal(token, place)}, cookieSeparator)
}

// OpenCookie returns the caller that a cookie was made for, at a place, and their token. The token must never be sent to the cookie's holder.
func (e *Engine) OpenCookie(ctx context.Context, cookie, place string) (caller Caller, token string, err error) {
	switch parts := strings.Split(cookie, cookieSeparator); {
	case len(parts) == 1 && login.Equal(cookie, seal(e.AdminToken, place)):
		return Caller{Author: admin}, e.AdminToken, nil
	case len(parts) == 4:
		claim := login.Holder{Game: parts[0], Staff: parts[1] == staffKind, ID: parts[2]}
		caller, err = e.identify(ctx, claim, func(present string) bool {
			token = present
			return login.Equal(parts[3], seal(present, place))
		})
		if err != nil {
			return Caller{}, "", err
		}
		return caller, token, nil
	}
	return Caller{}, "", errBadLogin()
}

// Seal encrypts text for the caller's browser to hold. Only the server can read it, with [Caller.Unseal].
func (c Caller) Seal(text string) string { return c.game.secrets.LoginKey.Seal(c.holder, text) }

// Unseal returns the text that was sealed for the caller, or "".
func (c Caller) Unseal(sealed string) string { return c.game.secrets.LoginKey.Unseal(c.holder, sealed) }

func seal(token, place string) string {
	mac := hmac.New(sha256.New, []byte(token))
	mac.Write([]byte("larpledger cookie for " + place))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}
