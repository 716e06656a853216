package engine

import (
	"cmp"
	"context"
	"errors"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/events/login"
	"larpledger/projections"
	"larpledger/projections/problem"
)

var admin = events.Author{Role: events.Admin, ID: "admin"}

// A Caller is someone whose token has been checked, and the game that they are in.
type Caller struct {
	Author events.Author
	game   *game        // nil for an admin who has entered no game
	holder login.Holder // zero for the admin and the server
}

// Game returns the id of the caller's game, or "" for an admin who has entered no game.
func (c Caller) Game() string {
	if c.game == nil {
		return ""
	}
	return c.game.id
}

// Identify returns the caller that a token is for. The admin is in no game.
func (e *Engine) Identify(ctx context.Context, token string) (Caller, error) {
	if token == "" {
		return Caller{}, problem.Unauthorized("Log in first: send the header Authorization: Bearer TOKEN.")
	}
	if login.Equal(token, e.AdminToken) {
		return Caller{Author: admin}, nil
	}
	claim, ok := login.Claim(token)
	if !ok {
		return Caller{}, errBadLogin()
	}
	return e.identify(ctx, claim, func(present string) bool { return login.Equal(token, present) })
}

// A proof reports whether what a caller sent matches the present token of the login that they claim.
type proof func(present string) bool

// identify returns the caller who has proved a claim to a login.
func (e *Engine) identify(ctx context.Context, claim login.Holder, proves proof) (Caller, error) {
	h, err := e.findHandle(ctx, claim.Game)
	if h == nil {
		return Caller{}, cmp.Or(err, e.errGameAbsent(claim.Game))
	}
	if closed := e.closedLoginsOf(h); closed != nil && !closed.admit(claim, proves) {
		return Caller{}, errBadLogin()
	}
	g, err := e.find(ctx, claim.Game)
	if g == nil {
		return Caller{}, cmp.Or(err, e.errGameAbsent(claim.Game))
	}
	caller, err := g.checkClaim(claim, proves)
	if err != nil {
		// Another server may have issued the login a moment ago.
		if err := g.refresh(ctx); err != nil {
			return Caller{}, err
		}
		caller, err = g.checkClaim(claim, proves)
	}
	if err != nil {
		return Caller{}, err
	}
	g.noteUse()
	if !claim.Staff {
		g.secrets.UsedLogins.Add(caller.holder.ID, caller.holder.Generation)
	}
	return caller, nil
}

func errBadLogin() error {
	return problem.Unauthorized("That login is not valid. It may have been replaced: ask a GM for a new one.")
}

// ErrLoginSuspended is the cause of a refusal after which the same login may work again:
// its game may yet be restored on this server, or its role be put back.
var ErrLoginSuspended = errors.New("the login may work again")

// errGameAbsent refuses a login whose game this server does not have.
func (e *Engine) errGameAbsent(game string) error {
	if e.wasDeleted(game) {
		return problem.Unauthorized("That login’s game has been deleted.")
	}
	return problem.Unauthorized("This server does not have your game yet. If the game is restored here, your login will work again.").Because(ErrLoginSuspended)
}

func errRoleCut() error {
	return problem.Unauthorized("A GM has cut your role from the game. If the role is put back, your login will work again.").Because(ErrLoginSuspended)
}

// Enter is like [Engine.Identify], for a caller who must be in the given game. The admin may enter any game.
func (e *Engine) Enter(ctx context.Context, token, game string) (Caller, error) {
	caller, err := e.Identify(ctx, token)
	if err != nil {
		return Caller{}, err
	}
	return e.Admit(ctx, caller, game)
}

// Admit returns a caller in the given game, or a problem if their login is for another game.
func (e *Engine) Admit(ctx context.Context, caller Caller, game string) (_ Caller, err error) {
	switch {
	case caller.game != nil && caller.game.id == game:
		return caller, nil
	case caller.Author != admin:
		return Caller{}, problem.Forbidden("Your login is for another game, %s.", caller.Game())
	}
	if caller.game, err = e.find(ctx, game); caller.game == nil {
		return Caller{}, cmp.Or[error](err, problem.NotFound("There is no game %.64q.", game))
	}
	caller.game.noteUse()
	return caller, nil
}

// NeedAdmin returns a problem unless token is the admin's.
func (e *Engine) NeedAdmin(ctx context.Context, token string) error {
	caller, err := e.Identify(ctx, token)
	if err != nil {
		return err
	}
	return decide.AdminOnly.Permit(caller.Author.Role)
}

// checkClaim returns the caller that someone claims to be, or a problem unless they prove it.
func (g *game) checkClaim(claim login.Holder, proves proof) (Caller, error) {
	g.mu.RLock()
	defer g.mu.RUnlock()
	caller, ok := g.currentCaller(claim)
	if !ok || !proves(g.secrets.LoginKey.Token(caller.holder)) {
		return Caller{}, errBadLogin()
	}
	return caller, caller.checkRoleNotCut()
}

// currentCaller returns the caller with the latest generation of a holder's login. The caller must hold mu or be the writer.
func (g *game) currentCaller(h login.Holder) (Caller, bool) {
	caller := Caller{Author: events.Author{Role: events.Player, ID: h.ID}, game: g, holder: h}
	if c := g.fold.Character(h.ID); c != nil && !h.Staff {
		caller.holder.Generation = len(c.Logins)
		return caller, true
	}
	if m := g.fold.Member(h.ID); m != nil && h.Staff && !m.Dismissed {
		caller.Author.Role, caller.holder.Generation = m.Role, len(m.Logins)
		return caller, true
	}
	return Caller{}, false
}

// check returns a problem once the caller's login has ended, or the game is set aside. Every read and command
// goes through check, so it also notes that the game is in use. The calling goroutine must hold the game's mu or be the writer.
func (c Caller) check() error {
	c.game.noteUse()
	if p := c.game.aside.get(); p != nil {
		return p
	}
	if c.holder.ID == "" {
		return nil
	}
	if current, _ := c.game.currentCaller(c.holder); current != c {
		return errBadLogin()
	}
	return c.checkRoleNotCut()
}

// checkRoleNotCut returns a problem for a player whose role is cut. The calling goroutine must hold the game's mu or be the writer.
func (c Caller) checkRoleNotCut() error {
	if fold := c.game.fold; !c.holder.Staff && fold.Now().Retired(fold.Character(c.holder.ID)) {
		return errRoleCut()
	}
	return nil
}

// holderAt returns who held a character's login at seq.
func holderAt(game string, c *projections.Character, seq events.Seq) login.Holder {
	return login.Holder{Game: game, ID: c.ID, Generation: c.Logins.Generation(seq)}
}
