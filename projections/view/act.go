package view

import (
	"slices"

	"larpledger/events"
)

// An Act is a kind of thing that staff do.
type Act string

// The acts that are not kinds of ruling.
const (
	ActWinner         Act = "winner"
	ActDamage         Act = "damage"
	ActHealing        Act = "healing"
	ActHospital       Act = "hospital"
	ActTick           Act = "tick"
	ActPowerIssued    Act = "power_issued"
	ActPowerWithdrawn Act = "power_withdrawn"
	ActTableDraw      Act = "table_draw"
	ActBackdated      Act = "backdated"
	ActLoginReissued  Act = "login_reissued"
	ActLoginsShown    Act = "logins_shown"
	ActYield          Act = "yield"
	ActAnswer         Act = "answer"
	ActSpecialDamage  Act = "special_damage"
	ActCare           Act = "care"
	ActSchedule       Act = "schedule"
	ActContest        Act = "contest"
	ActPowerUse       Act = "power_use"
	ActDispute        Act = "dispute"
	ActCasting        Act = "casting"
	ActSettings       Act = "settings"
	ActPause          Act = "pause"
	ActResume         Act = "resume"
	ActClose          Act = "close"
	ActReopen         Act = "reopen"
	ActPublish        Act = "publish"
	ActPowerMoved     Act = "power_moved"
	ActRating         Act = "rating"
	ActObstacle       Act = "obstacle"
	ActModifier       Act = "modifier"
	ActSetup          Act = "setup"
	ActCondition      Act = "condition"
	ActConditionEnded Act = "condition_ended"
	ActMoves          Act = "moves"
)

// acts lists every act with its name for people. The acts up to ActWinner are always in the
// override log, and the rest are only in the wide log. An entry that is several acts is
// labelled by the first in this list, so add new acts at the end.
var acts = []struct {
	act   Act
	label string
}{
	{Act(events.Override), "override"},
	{Act(events.Void), "void"},
	{Act(events.Uphold), "uphold"},
	{Act(events.Adjust), "adjust"},
	{Act(events.Decree), "announcement"},
	{Act(events.Revoke), "revoke"},
	{Act(events.Strike), "strike"},
	{ActWinner, "winner named"},
	{ActDamage, "direct damage"},
	{ActHealing, "direct healing"},
	{ActHospital, "sent to hospital"},
	{ActTick, "daily healing by hand"},
	{ActCondition, "condition given"},
	{ActConditionEnded, "condition ended"},
	{ActPowerIssued, "power card issued"},
	{ActPowerWithdrawn, "power card withdrawn"},
	{ActTableDraw, "draw typed in"},
	{ActBackdated, "back-dated"},
	{ActLoginReissued, "login reissued"},
	{ActLoginsShown, "logins shown"},
	{ActYield, "yielded for a player"},
	{ActAnswer, "answered for a player"},
	{ActSpecialDamage, "damage not the weapon’s"},
	{ActCare, "rest set or ended"},
	{ActSchedule, "schedule changed"},
	{ActContest, "contest run"},
	{ActPowerUse, "power card’s use noted"},
	{ActDispute, "dispute entered"},
	{ActCasting, "cast changed in play"},
	{ActSettings, "settings changed"},
	{ActPause, "game paused"},
	{ActResume, "game resumed"},
	{ActClose, "game closed"},
	{ActReopen, "game reopened"},
	{ActPublish, "game published"},
	{ActSetup, "setting up"},
	{ActPowerMoved, "power card moved"},
	{ActRating, "action rated"},
	{ActObstacle, "obstacle set or withdrawn"},
	{ActModifier, "modifier given"},
	{ActMoves, "moves changed"},
}

// Acts lists every kind that the override log can be filtered by.
var Acts = func() (all []Act) {
	for _, a := range acts {
		all = append(all, a.act)
	}
	return all
}()

// Label returns what people call a.
func (a Act) Label() string {
	if i := slices.Index(Acts, a); i >= 0 {
		return acts[i].label
	}
	return string(a)
}

func (a Act) onlyInWideLog() bool { return slices.Index(Acts, a) > slices.Index(Acts, ActWinner) }
