package events

import (
	"maps"
	"slices"
)

// A Type is the stored name of a kind of event, such as "card.drawn".
type Type string

// Types returns every type that this package reads, sorted.
func Types() []Type { return slices.Sorted(maps.Keys(types)) }

// types has, for each type of event, a function that makes empty data to parse into.
var types = byType(
	newData[GameCreated],
	newData[SettingsChanged],
	newData[HouseRulesSet],
	newData[LanguageSet],
	newData[GamePaused],
	newData[GameResumed],
	newData[GameClosed],
	newData[GameReopened],
	newData[GameRestored],
	newData[StaffAdded],
	newData[StaffDismissed],
	newData[LoginIssued],
	newData[LoginsShown],
	newData[CharacterCreated],
	newData[CharacterEdited],
	newData[CharacterBuilt],
	newData[CharacterBriefed],
	newData[CharacterGrouped],
	newData[CharacterRetired],
	newData[CharacterReinstated],
	newData[PowerIssued],
	newData[PowerEffects],
	newData[PowerGiven],
	newData[PowerWithdrawn],
	newData[PowerUsed],
	newData[CareSet],
	newData[DamageDealt],
	newData[HealingGiven],
	newData[HealingTicked],
	newData[ConditionSet],
	newData[ConditionEnded],
	newData[DoseTaken],
	newData[ObstacleCreated],
	newData[ObstacleWithdrawn],
	newData[ContestOpened],
	newData[ContestModified],
	newData[ContestReferred],
	newData[ContestNoted],
	newData[ContestAnswered],
	newData[ContestLapsed],
	newData[CardDrawn],
	newData[CoinFlipped],
	newData[CoinReported],
	newData[ContestResolved],
	newData[DisputeRaised],
	newData[RulingIssued],
	newData[FindingRecorded],
	newData[JointFindingRecorded],
	newData[ComplaintAnswered],
	newData[TextStruck],
	newData[GamePublished],
	newData[CallMade],
	newData[CallClaimed],
	newData[CallTakenOver],
	newData[CallCleared],
	newData[EntriesConfirmed],
	newData[ContestRefused],
	newData[PINUsed],
	newData[PINCrossedOff],
)

func newData[T any, P interface {
	*T
	Data
}]() Data {
	return P(new(T))
}

func byType(makers ...func() Data) map[Type]func() Data {
	types := make(map[Type]func() Data, len(makers))
	for _, empty := range makers {
		types[empty().Type()] = empty
	}
	return types
}

// Type implements [Data].
func (*GameCreated) Type() Type { return "game.created" }

// Type implements [Data].
func (*SettingsChanged) Type() Type { return "game.settings_changed" }

// Type implements [Data].
func (*HouseRulesSet) Type() Type { return "game.house_rules_set" }

// Type implements [Data].
func (*LanguageSet) Type() Type { return "game.language_set" }

// Type implements [Data].
func (*GamePaused) Type() Type { return "game.paused" }

// Type implements [Data].
func (*GameResumed) Type() Type { return "game.resumed" }

// Type implements [Data].
func (*GameClosed) Type() Type { return "game.closed" }

// Type implements [Data].
func (*GameReopened) Type() Type { return "game.reopened" }

// Type implements [Data].
func (*GameRestored) Type() Type { return "game.restored" }

// Type implements [Data].
func (*StaffAdded) Type() Type { return "staff.added" }

// Type implements [Data].
func (*StaffDismissed) Type() Type { return "staff.dismissed" }

// Type implements [Data].
func (*LoginIssued) Type() Type { return "login.issued" }

// Type implements [Data].
func (*LoginsShown) Type() Type { return "login.shown" }

// Type implements [Data].
func (*CharacterCreated) Type() Type { return "character.created" }

// Type implements [Data].
func (*CharacterEdited) Type() Type { return "character.edited" }

// Type implements [Data].
func (*CharacterRetired) Type() Type { return "character.retired" }

// Type implements [Data].
func (*CharacterReinstated) Type() Type { return "character.reinstated" }

// Type implements [Data].
func (*CharacterBuilt) Type() Type { return "character.built" }

// Type implements [Data].
func (*CharacterBriefed) Type() Type { return "character.briefed" }

// Type implements [Data].
func (*CharacterGrouped) Type() Type { return "character.grouped" }

// Type implements [Data].
func (*PowerIssued) Type() Type { return "power.issued" }

// Type implements [Data].
func (*PowerEffects) Type() Type { return "power.effects" }

// Type implements [Data].
func (*PowerGiven) Type() Type { return "power.given" }

// Type implements [Data].
func (*PowerWithdrawn) Type() Type { return "power.withdrawn" }

// Type implements [Data].
func (*PowerUsed) Type() Type { return "power.used" }

// Type implements [Data].
func (*CareSet) Type() Type { return "care.set" }

// Type implements [Data].
func (*DamageDealt) Type() Type { return "damage.dealt" }

// Type implements [Data].
func (*HealingGiven) Type() Type { return "healing.given" }

// Type implements [Data].
func (*HealingTicked) Type() Type { return "healing.ticked" }

// Type implements [Data].
func (*ConditionSet) Type() Type { return "condition.set" }

// Type implements [Data].
func (*ConditionEnded) Type() Type { return "condition.ended" }

// Type implements [Data].
func (*DoseTaken) Type() Type { return "dose.taken" }

// Type implements [Data].
func (*ObstacleCreated) Type() Type { return "obstacle.created" }

// Type implements [Data].
func (*ObstacleWithdrawn) Type() Type { return "obstacle.withdrawn" }

// Type implements [Data].
func (*ContestOpened) Type() Type { return "contest.opened" }

// Type implements [Data].
func (*ContestModified) Type() Type { return "contest.modified" }

// Type implements [Data].
func (*ContestReferred) Type() Type { return "contest.referred" }

// Type implements [Data].
func (*ContestNoted) Type() Type { return "contest.noted" }

// Type implements [Data].
func (*ContestAnswered) Type() Type { return "contest.answered" }

// Type implements [Data].
func (*ContestLapsed) Type() Type { return "contest.lapsed" }

// Type implements [Data].
func (*CardDrawn) Type() Type { return "card.drawn" }

// Type implements [Data].
func (*CoinFlipped) Type() Type { return "coin.flipped" }

// Type implements [Data].
func (*CoinReported) Type() Type { return "coin.reported" }

// Type implements [Data].
func (*ContestResolved) Type() Type { return "contest.resolved" }

// Type implements [Data].
func (*DisputeRaised) Type() Type { return "dispute.raised" }

// Type implements [Data].
func (*RulingIssued) Type() Type { return "ruling.issued" }

// Type implements [Data].
func (*FindingRecorded) Type() Type { return "finding.recorded" }

// Type implements [Data].
func (*JointFindingRecorded) Type() Type { return "finding.recorded_jointly" }

// Type implements [Data].
func (*ComplaintAnswered) Type() Type { return "complaint.answered" }

// Type implements [Data].
func (*TextStruck) Type() Type { return "text.struck" }

// Type implements [Data].
func (*GamePublished) Type() Type { return "game.published" }

// Type implements [Data].
func (*CallMade) Type() Type { return "call.made" }

// Type implements [Data].
func (*CallClaimed) Type() Type { return "call.claimed" }

// Type implements [Data].
func (*CallTakenOver) Type() Type { return "call.taken_over" }

// Type implements [Data].
func (*CallCleared) Type() Type { return "call.cleared" }

// Type implements [Data].
func (*EntriesConfirmed) Type() Type { return "entries.confirmed" }

// Type implements [Data].
func (*ContestRefused) Type() Type { return "contest.refused" }

// Type implements [Data].
func (*PINUsed) Type() Type { return "pin.used" }

// Type implements [Data].
func (*PINCrossedOff) Type() Type { return "pin.crossed_off" }
