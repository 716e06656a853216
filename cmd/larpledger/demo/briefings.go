package demo

import "larpledger/api/commands/decide"

// harbourGroups are the groups of the harbour's characters, by name.
var harbourGroups = map[string][]string{
	"Joey": {"Dockers"}, "Sal": {"Smugglers"}, "Zoë d’Arc": {"Smugglers"}, "Bosun Kell": {"Ship’s crew", "Dockers"},
	"Dr. Okafor": {"Ship’s crew"}, "Li Wei": {"Dockers"}, "Pike": {"Dockers", "Smugglers"}, "The Purser": {"Ship’s crew"},
	"The Grey Smuggler": {"Smugglers"},
}

// harbourBriefings are the briefings of the harbour's characters, by name.
var harbourBriefings = map[string]string{
	"Joey": `You have carried crates on this quay since you were twelve, and nobody lifts more. Last winter your brother took a night job for the smugglers, and did not come home.

What you want:
– Find out who rowed the boat that night.
– Keep the dockers together. The Purser means to cut their pay.

What you know: Sal was wearing your brother’s coat on Tuesday.`,
	"Sal": `You run the small boats for the Grey Smuggler, whose face you have never seen. Joey’s brother is alive. You put him on a ship yourself, and he paid you with his coat.

What you want:
– Get the crate marked with a heron out of the customs house before Sunday.
– Keep your promise to say nothing to Joey.`,
	"Dr. Okafor": `You are the ship’s surgeon, and you patch up anyone, whichever side they fight on. That is how you hear things.

What you want: the quinine that is locked in the customs house. Three of the crew will not last the voyage without it.`,
}

// briefed returns a new character of the harbour with its briefing and groups, if it has any.
func briefed(character decide.CreateCharacter) decide.CreateCharacter {
	character.Briefing, character.Groups = new(harbourBriefings[*character.Name]), harbourGroups[*character.Name]
	return character
}
