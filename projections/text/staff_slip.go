package text

import "larpledger/events"

// SlipTwice warns that a slip is much like an earlier entry. otherSlip is that entry's slip number, or 0.
func SlipTwice(slip, otherSlip int, other events.Seq, contest bool) Text {
	twin, same := Say("entry %d", other), Text("character and effect")
	if otherSlip != 0 {
		twin = Say("slip %d (entry %d)", otherSlip, other)
	}
	if contest {
		same = "people and draw"
	}
	this := Text("This")
	if slip != 0 {
		this = Say("Slip %d", slip)
	}
	return Say("%s has the same minute, %s as %s. If both tell of the same thing, it would count twice.", this, same, twin)
}

// LongAfterEnd warns of a slip whose date may be wrong.
func LongAfterEnd(slip int) Text {
	return Say("Slip %d is dated more than a day after the game’s end.", slip)
}

// TakenFor says which character a partial name was taken to mean.
func TakenFor(typed, name string, badge int) Text {
	return Say("%s is taken for %s (badge %d).", Quote(typed), Name(name), badge)
}
