package engine

import (
	"context"

	"larpledger/events/login"
	"larpledger/projections/problem"
	"larpledger/projections/view"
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
	games := e.gamesForCodes()
	right, allowed := e.codeGuesses.Try(badge, e.Clock(), func() bool {
		for _, redeem := range games {
			if token = redeem(badge, code); token != "" {
				return true
			}
		}
		return false
	})
	switch {
	case !allowed:
		return "", problem.TooMany("That is too many wrong codes for badge %d. Wait a minute, or scan the slip's QR code.", badge)
	case !right:
		return "", problem.Unauthorized("That code is not right. Check it against your login slip, or ask a GM for a new one.").In("code")
	}
	return token, nil
}

// A redeemer returns the token for a badge's code, or "" if the code is wrong.
type redeemer func(badge int, code string) (token string)

// gamesForCodes returns a redeemer for each game that a typed code may be for, and loads no closed game. It reads
// the closed games' logins only if no game is open, so that a code mistyped during play does not wait for them.
func (e *Engine) gamesForCodes() (games []redeemer) {
	handles, anyOpen := e.allHandles(), false
	for _, h := range handles {
		state := h.listing().State
		anyOpen = anyOpen || state != view.Closed && state != SetAside && state != ""
	}
	for _, h := range handles {
		if anyOpen && h.closed.Load() != nil && h.game.Load() == nil {
			continue
		}
		if closed := e.closedLoginsOf(h); closed != nil {
			games = append(games, closed.redeem)
		} else if g, err := e.load(h); err == nil {
			games = append(games, g.redeem)
		}
	}
	return games
}

func (g *game) redeem(badge int, code string) (token string) {
	g.mu.RLock()
	defer g.mu.RUnlock()
	if c := g.fold.Badge(badge); c != nil && !g.fold.Now().Retired(c) {
		return g.secrets.LoginKey.Redeem(holderAt(g.id, c, g.fold.Chain().Head.Seq), badge, code)
	}
	return ""
}
