package engine

import (
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"larpledger/events"
	"larpledger/events/login"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
)

// The limit on one player's commands, whether they are stored or not.
const (
	commandsASecond = 10
	commandBurst    = 50
)

// The budgets for one player's wrong guesses.
const (
	// A guess has twenty chances in a million to be one of an opponent's PINs. So a player who
	// guesses for a whole weekend, against anyone, has less than one chance in a hundred.
	wrongPINsAtOnce, wrongPINRefill = 50, 10 * time.Minute
	// Whoever keeps a shared phone for half an hour has one chance in four hundred to take it back.
	wrongTakeBacksAtOnce, wrongTakeBackRefill = 10, 2 * time.Minute
)

// An allowance limits something that a player can store again and again, and that others must then read.
// Only stored events use it up, so a refusal or a repeat costs nothing.
type allowance struct {
	atOnce  int
	refill  rate.Limit
	stops   func(events.Data) bool // the event must wait while the allowance is used up
	cost    func(events.Data) int
	refusal text.Message
}

// allowances are far above what honest play needs. None of them keeps a player from withdrawing or cancelling.
var allowances = [...]allowance{
	{
		atOnce: 256 << 10, refill: 1 << 10,
		stops:   func(data events.Data) bool { return projections.TypedBytes(data) > 0 },
		cost:    projections.TypedBytes,
		refusal: "That is too much text in a short time. Wait a moment, and send it again.",
	},
	{
		atOnce: 60, refill: rate.Every(15 * time.Second),
		stops:   func(data events.Data) bool { return is[*events.ContestOpened](data) || showsCard(data) },
		cost:    oneFor(isOneSided),
		refusal: "You have done a lot to other characters that they did not answer. Wait a moment, and send it again.",
	},
	{
		atOnce: 10, refill: rate.Every(time.Minute),
		stops:   is[*events.CallMade],
		cost:    oneFor(is[*events.CallCleared]),
		refusal: "You have cancelled a lot of calls. Wait a minute before you call again, or go and find a GM.",
	},
	{
		atOnce: projections.UnusedPINs * 2, refill: rate.Every(time.Minute),
		stops:   is[*events.PINCrossedOff],
		cost:    oneFor(is[*events.PINCrossedOff]),
		refusal: "You have crossed off a lot of PINs. Wait a minute, or ask a GM to replace your login.",
	},
}

func is[D events.Data](data events.Data) bool {
	_, ok := data.(D)
	return ok
}

func oneFor(counts func(events.Data) bool) func(events.Data) int {
	return func(data events.Data) int {
		if counts(data) {
			return 1
		}
		return 0
	}
}

func showsCard(data events.Data) bool {
	used, ok := data.(*events.PowerUsed)
	return ok && len(used.ShownTo) > 0
}

// isOneSided reports whether an event adds to another character's history with no answer from its player.
func isOneSided(data events.Data) bool {
	switch d := data.(type) {
	case *events.ContestAnswered:
		return d.Answer == events.Withdraw
	case *events.ContestRefused:
		return true
	case *events.ContestResolved:
		return d.Consent == events.ConsentHelpless
	}
	return showsCard(data)
}

// rateLimits limit each player. They go by character, because all the phones at a venue may share one address.
type rateLimits struct {
	mu      sync.Mutex               // guards players
	players map[string]*playerLimits // by character
}

type playerLimits struct {
	commands   *rate.Limiter
	allowances [len(allowances)]*rate.Limiter

	wrongPINs, wrongTakeBacks *login.Budget
}

func (l *rateLimits) of(character string) *playerLimits {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.players == nil {
		l.players = map[string]*playerLimits{}
	}
	if l.players[character] == nil {
		p := &playerLimits{
			commands:       rate.NewLimiter(commandsASecond, commandBurst),
			wrongPINs:      login.NewBudget(wrongPINsAtOnce, wrongPINRefill),
			wrongTakeBacks: login.NewBudget(wrongTakeBacksAtOnce, wrongTakeBackRefill),
		}
		for i, a := range allowances {
			p.allowances[i] = rate.NewLimiter(a.refill, a.atOnce)
		}
		l.players[character] = p
	}
	return l.players[character]
}

// admit counts a command that has arrived, and returns a problem if its sender is a player who has sent too many.
func (l *rateLimits) admit(by events.Author, now time.Time) error {
	if by.Role == events.Player && !l.of(by.ID).commands.AllowN(now, 1) {
		return problem.TooMany("That is too many commands at once. Wait a moment, and send it again.")
	}
	return nil
}

// check returns a problem if a command's events must wait for one of their sender's allowances.
func (l *rateLimits) check(command []events.Event, now time.Time) error {
	by := command[0].By
	if by.Role != events.Player {
		return nil
	}
	for i, left := range l.of(by.ID).allowances {
		a := allowances[i]
		if left.TokensAt(now) < 1 && slices.ContainsFunc(command, func(e events.Event) bool { return a.stops(e.Data) }) {
			return problem.TooMany("%s", a.refusal)
		}
	}
	return nil
}

// spend takes a stored command from its sender's allowances. An allowance may go below zero, and then takes longer to come back.
func (l *rateLimits) spend(command []events.Event, now time.Time) {
	by := command[0].By
	if by.Role != events.Player {
		return
	}
	for i, left := range l.of(by.ID).allowances {
		for _, e := range command {
			left.ReserveN(now, allowances[i].cost(e.Data))
		}
	}
}
