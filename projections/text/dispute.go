package text

import (
	"cmp"

	"larpledger/events"
	"larpledger/rules/flip"
)

// A Dispute is what a reader may know of a dispute.
type Dispute struct {
	Raiser, Against Text
	Target          events.Seq
	About           Text // the title of Target
	Question        string
	Coin            flip.Face
	RealCoin        bool
	Answer          *Ruling // nil until a ruling answers it
	ActStands       *bool   // nil unless it is an appeal that has been heard
}

// TRANSLATORS: {fall} is a whole clause, such as "The coin fell heads". The dispute is settled in favour of {name} for the time being.
const (
	coinUntilRuled Message = "{fall}, so it went the way of {name} until a GM ruled."
	coinUntilHeard Message = "{fall}, so it went the way of {name} until the appeal was heard."
	coinForNow     Message = "{fall}, so it goes the way of {name} for now."
)

// Story tells the dispute.
func (d Dispute) Story() Text {
	raised := Citing(d.raised(), d.Question)
	switch {
	case d.Answer != nil:
		answer := Tell("a dispute|Ruling {number} ({name}) answers it", With("number", d.Answer.ID), With("name", d.Answer.By))
		return Sentences(raised, d.coin(coinUntilRuled), Citing(answer, d.Answer.Reason), d.act())
	case d.ActStands != nil:
		return Sentences(raised, d.coin(coinUntilHeard), Tell("The appeal has been heard."), d.act())
	}
	return Sentences(raised, d.coin(coinForNow))
}

func (d Dispute) raised() Text {
	switch name, other, title, number := With("name", d.Raiser), With("opponent", d.Against), With("title", d.About), With("number", d.Target); {
	case d.Against != "" && d.Target != 0:
		return Tell("{name} raised a dispute with {opponent} about {title} (entry {number})", name, other, title, number)
	case d.Against != "":
		return Tell("{name} raised a dispute with {opponent}", name, other)
	case d.Target != 0:
		return Tell("{name} raised a dispute about {title} (entry {number})", name, title, number)
	default:
		return Tell("{name} raised a dispute", name)
	}
}

// act tells whether the act that was appealed against stands. It must not sound like the finding, which may not be shared.
func (d Dispute) act() Text {
	switch {
	case d.ActStands == nil:
		return ""
	case *d.ActStands:
		return Tell("So far, no ruling has undone what the GM did.")
	}
	return Tell("What the GM did no longer stands.")
}

// coin tells how the coin fell, and whom that favours, in a sentence that takes {fall} and {name}.
func (d Dispute) coin(sentence Message) Text {
	if d.Coin == "" {
		return ""
	}
	favoured := cmp.Or(d.Against, Tell("in place of a name|the other side"))
	if d.Coin == flip.Heads {
		favoured = d.Raiser
	}
	fall := Tell("The coin fell {face}", With("face", FaceName(d.Coin)))
	if d.RealCoin {
		fall = Tell("A real coin fell {face}", With("face", FaceName(d.Coin)))
	}
	return Tell(sentence, With("fall", fall), With("name", favoured))
}
