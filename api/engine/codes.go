package engine

import (
	"larpledger/events"
	"larpledger/events/login"
	"larpledger/projections"
	"larpledger/projections/gate"
	"larpledger/projections/problem"
)

// printedCodes makes and reads the codes on a game's obstacles and badges. Its caller must be free to read fold.
type printedCodes struct {
	game *game
	fold *projections.Game // the game's own, or its replica's
}

// Obstacle implements [view.Codes].
func (p printedCodes) Obstacle(id events.Seq) string {
	return p.game.secrets.LoginKey.ObstacleCode(p.game.id, int64(id))
}

// Badge implements [view.Codes].
func (p printedCodes) Badge(character string) string {
	return p.game.secrets.LoginKey.BadgeCode(p.game.id, character)
}

// Scan implements both [view.Codes] and [decide.Secrets], so reads and commands share one limit on wrong codes.
func (p printedCodes) Scan(by events.Author, typed string) (found gate.Scanned, err error) {
	_, allowed := p.game.codeGuesses.Try(by, p.game.clock.now(), func() bool {
		found = p.find(login.ParsePrinted(typed))
		return found != gate.Scanned{}
	})
	if !allowed {
		return found, problem.TooMany("That is too many wrong codes. Wait a minute, and look at the code again.")
	}
	return found, nil
}

func (p printedCodes) find(code string) gate.Scanned {
	for _, o := range p.fold.Obstacles() {
		if login.Equal(code, p.Obstacle(o.ID)) {
			return gate.Scanned{Obstacle: o}
		}
	}
	// A character who was once unlisted may still wear the badge that was printed then.
	for _, c := range p.fold.Characters() {
		if c.EverUnlisted() && !p.fold.Now().Retired(c) && login.Equal(code, p.Badge(c.ID)) {
			return gate.Scanned{Wearer: c}
		}
	}
	return gate.Scanned{}
}
