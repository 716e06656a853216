package text

// Why nothing can be played, as a player is told.
const (
	PlayClosed  Text = "The game is over. You can still read your history, and raise a dispute."
	PlayPaused  Text = "A GM has paused the game."
	PlayHeld    Text = "The game is on hold until a GM resumes it."
	PlayEjected Text = "You have been ejected from the game, and can only read. A GM can enter a dispute for you."
)

// PlayStarts tells when play begins. start is a time, as [When] writes it.
func PlayStarts(start string) Text { return Say("The game starts %s.", start) }

// Turn tells a player of a challenge, or of an answer to their own. whom is empty for the reader.
func Turn(who, whom Text, answers bool) Text {
	if whom == "" {
		whom = "you"
	}
	if answers {
		return Say("%s answers %s", who, whom)
	}
	return Say("%s challenges %s", who, whom)
}

// WearsBadge tells which badge a new character was given.
func WearsBadge(who Text, badge int) Text { return Say("%s wears badge %d.", who, badge) }

// Rated tells a Trait's rating.
func Rated(rating int) Text { return Say("rated %d", rating) }

// Wakes tells the unconscious how many ticks it takes to wake them. at is a time,
// as [When] writes it, or is empty if that tick is not scheduled.
func Wakes(ticks int, at string) Text {
	tick := Text("the next tick")
	if ticks > 1 { // the slowest heal half a point a day
		tick = "the tick after next"
	}
	if at == "" {
		return Say("You wake at %s, which a GM must call.", tick)
	}
	return Say("You wake at %s: %s.", tick, at)
}

// Unseen is the label of one who hides, and chooses no other.
const Unseen = "Someone unseen"
