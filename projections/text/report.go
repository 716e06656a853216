package text

import "larpledger/events"

// What a sample is of.
const (
	Cards Text = "cards"
	Coins Text = "coins"
)

// TooFew says that a sample is too small to test.
func TooFew(what Text, needed, count int) Text {
	return Say("Too few to tell: it takes %d %s, and there are %d.", needed, what, count)
}

// Unusual says that a sample strays further than chance usually does.
func Unusual(what Text) Text {
	return Say("Unusual: fair %s stray this far in fewer than 1 game in 100. That is a reason to look, not proof.", what)
}

// AsExpected says that a sample is normal for fair draws. p is the probability of straying at least as far.
func AsExpected(what Text, p float64) Text {
	return Say("As expected: fair %s stray this far in about %.0f games in 100.", what, 100*p)
}

// Wait rounds a wait as people would say it.
func Wait(d events.Duration) Text {
	switch minutes := int((d + events.Minute/2) / events.Minute); {
	case d < events.Minute:
		return "under a minute"
	case minutes < 60:
		return Say("%d min", minutes)
	case minutes < 48*60:
		return Say("%d h %d min", minutes/60, minutes%60)
	default:
		return Say("%d days", (minutes+12*60)/(24*60))
	}
}

// StaffOnly heads a history that was downloaded by staff.
const StaffOnly Text = "This is staff’s copy, with notes and names that the player may not know. Give them the player’s copy instead."
