package engine

import (
	"context"

	"larpledger/events/login"
	"larpledger/projections/problem"
)

// Redeem returns the token for a player's typed code, from whichever game accepts the code.
func (e *Engine) Redeem(ctx context.Context, typed string) (token string, err error) {
	badge, code, ok := login.ParseCode(typed)
	if !ok {
		return "", problem.Invalid("code", "must be a badge number and six letters or digits, like 12-K7Q-M3X")
	}
	if err := e.deployment.refreshAll(ctx, e); err != nil {
		return "", err
	}
	token = e.findToken(badge, code)
	right, allowed := e.codeGuesses.Try(badge, e.Clock(), func() bool { return token != "" })
	switch {
	case !allowed:
		return "", problem.TooMany("That is too many wrong codes for badge %d. Wait a minute, or scan the slip's QR code.", badge)
	case len(e.allHandles()) == 0:
		return "", problem.Unauthorized("This server has no game yet. If a GM is restoring yours, try again in a minute.").In("code")
	case !right:
		return "", problem.Unauthorized("That code is not right. Check it against your login slip, or ask a GM for a new one.").In("code")
	}
	// The code of a role that is cut is right, and is refused with that reason.
	if _, err := e.Identify(ctx, token); err != nil {
		return "", err
	}
	return token, nil
}

// findToken returns the token for a badge's code, or "" if no game accepts the code. It loads no closed game.
// The games in memory are tried first, so that a right code during play does not wait for closed games' logins to be read.
func (e *Engine) findToken(badge int, code string) (token string) {
	for _, g := range e.loadedGames() {
		if token = g.redeem(badge, code); token != "" {
			return token
		}
	}
	for _, h := range e.allHandles() {
		if closed := e.closedLoginsOf(h); closed != nil {
			token = closed.redeem(badge, code)
		} else if g, err := e.load(h); err == nil {
			token = g.redeem(badge, code)
		}
		if token != "" {
			return token
		}
	}
	return ""
}

func (g *game) redeem(badge int, code string) (token string) {
	g.mu.RLock()
	defer g.mu.RUnlock()
	if c := g.fold.Badge(badge); c != nil {
		return g.secrets.LoginKey.Redeem(holderAt(g.id, c, g.fold.Chain().Head.Seq), badge, code)
	}
	return ""
}
