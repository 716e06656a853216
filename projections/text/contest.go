package text

import (
	"cmp"

	"larpledger/events"
)

// The sentences that tell of a whole contest are made by view.ContestWords.

// TRANSLATORS: What someone did in one step of an entry. It is shown after their name.
var (
	Recorded    = Tell("step|recorded it")
	Challenged  = Tell("step|sent the challenge")
	SentWhole   = Tell("step|sent both sides")
	LetLapse    = Tell("step|let it lapse")
	TookCall    = Tell("step|took it")
	ClearedCall = Tell("step|cleared it")

	answerVerbs = map[events.Answer]Message{
		events.Accept: "step|accepted", events.Yield: "step|yielded", events.Decline: "step|declined", events.Withdraw: "step|withdrew",
	}
)

// Answered returns the verb for an answer to a challenge, such as "accepted".
func Answered(answer events.Answer) Text { return Tell(answerVerbs[answer]) }

// InDoubt is all that a player is told of an affected contest, because the cause may lie in the other side's sheet.
var InDoubt = Tell("A correction to the past has put this result in doubt. It stands unless a GM rules on it.")

// Term gives one term of a sum, such as " − 1 wounded". It is empty for 0.
func Term(amount int, what Text) Text {
	switch {
	case amount > 0:
		return " + " + Number(amount) + " " + what
	case amount < 0:
		return " − " + Number(-amount) + " " + what
	}
	return ""
}

// Modifier tells of a modifier that a GM gave, such as "modifier +2 for “three on one”". It is empty for 0.
func Modifier(amount int, why string) Text {
	switch {
	case amount == 0:
		return ""
	case why == "":
		return Tell("modifier {amount}", With("amount", Signed(amount)))
	}
	return Tell("modifier {amount} for {reason}", With("amount", Signed(amount)), With("reason", Quote(why)))
}

// Difficulty writes a difficulty as a figure, or as "?" while a GM has yet to give it.
func Difficulty(n int) Text { return cmp.Or(If(n == 0, "?"), Number(n)) }
