package text

import "larpledger/events"

// The sentences that tell of a whole contest are made by view.ContestWords.

// What was done in one step of an entry.
const (
	Recorded   Text = "recorded it"
	Challenged Text = "sent the challenge"
	SentWhole  Text = "sent both sides"
	LetLapse   Text = "let it lapse"
)

var answerVerbs = map[events.Answer]Text{events.Accept: "accepted", events.Yield: "yielded", events.Decline: "declined", events.Withdraw: "withdrew"}

// Answered returns the verb for an answer to a challenge, such as "accepted".
func Answered(answer events.Answer) Text { return answerVerbs[answer] }

// InDoubt is all that a player is told of an affected contest, because the cause may lie in the other side's sheet.
const InDoubt Text = "A correction to the past has put this result in doubt. It stands unless a GM rules on it."
