package view

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
)

// A Kind says what an entry is.
type Kind string

// The kinds. A notice is a change to the game, its staff or its cast.
const (
	KindContest        Kind = "contest"
	KindDamage         Kind = "damage"
	KindHealing        Kind = "healing"
	KindCare           Kind = "care"
	KindTick           Kind = "tick"
	KindPowerUse       Kind = "power_use"
	KindPowerIssued    Kind = "power_issued"
	KindPowerWithdrawn Kind = "power_withdrawn"
	KindPowerGiven     Kind = "power_given"
	KindObstacle       Kind = "obstacle"
	KindDispute        Kind = "dispute"
	KindRuling         Kind = "ruling"
	KindNotice         Kind = "notice"
	KindFinding        Kind = "finding"
	KindCall           Kind = "call"
	KindCondition      Kind = "condition"
	KindConditionEnded Kind = "condition_ended"
)

// A style says how one kind of entry is shown.
type style struct {
	kind       Kind
	group      *Group
	icon, tone string
	rows       []row // one for each type of event that starts such an entry
}

var (
	contests   = &Group{Key: "contest", Label: "Contests"}
	health     = &Group{Key: "health", Label: "Health", in: func(r projections.Ruleset) bool { return r.Health }}
	ticks      = &Group{Key: "tick", Label: "Daily healing", in: func(r projections.Ruleset) bool { return r.Health }}
	powers     = &Group{Key: "power", Label: "Power cards", in: func(r projections.Ruleset) bool { return r.Powers }}
	conditions = &Group{Key: "condition", Label: "Conditions"}
	disputes   = &Group{Key: "dispute", Label: "Disputes"}
	rulings    = &Group{Key: "ruling", Label: "Rulings"}
	findings   = &Group{Key: "finding", Label: "Findings"}
	calls      = &Group{Key: "call", Label: "Calls"}
	notices    = &Group{Key: "notice", Label: "Game and cast"}
)

// The table of how each type of event is shown. It is filled in init because the functions in
// it read the table, which Go would refuse as an initialization cycle.
func init() {
	tabulate(
		style{KindContest, contests, "swords", "", []row{entryRow(Viewer.showContest, Viewer.contestActions)}},
		style{KindDamage, health, "heart-crack", "bad", []row{entryRow(Viewer.showDamage, judgement(ActDamage)), entryRow(Viewer.showDose, nil)}},
		style{KindHealing, health, "heart-pulse", "good", []row{entryRow(Viewer.showHealing, judgement(ActHealing))}},
		style{KindCare, health, "bed", "", []row{entryRow(Viewer.showCare, Viewer.careActions)}},
		style{KindTick, ticks, "sunrise", "good", []row{entryRow(Viewer.showTick, judgement(ActTick))}},
		style{KindPowerUse, powers, "sparkles", "", []row{entryRow(Viewer.showPowerUsed, clerical(ActPowerUse))}},
		style{KindPowerIssued, powers, "sparkles", "", []row{entryRow(Viewer.showPowerIssued, judgementInPlay(ActPowerIssued))}},
		style{KindPowerWithdrawn, powers, "sparkles", "", []row{entryRow(Viewer.showPowerWithdrawn, judgementInPlay(ActPowerWithdrawn))}},
		style{KindPowerGiven, powers, "sparkles", "", []row{entryRow(Viewer.showPowerGiven, judgementInPlay(ActPowerMoved))}},
		style{KindCondition, conditions, "hourglass", "warn", []row{entryRow(Viewer.showConditionSet, judgement(ActCondition))}},
		style{KindConditionEnded, conditions, "hourglass", "", []row{entryRow(Viewer.showConditionEnded, judgement(ActConditionEnded))}},
		style{KindDispute, disputes, "question", "warn", []row{entryRow(Viewer.showDispute, clerical(ActDispute))}},
		style{KindRuling, rulings, "gavel", "info", []row{
			entryRow(showRuling[*events.RulingIssued], Viewer.rulingActions), entryRow(showRuling[*events.TextStruck], Viewer.rulingActions),
		}},
		style{KindFinding, findings, "shield-check", "info", []row{
			entryRow(showFinding[*events.FindingRecorded], nil), entryRow(showFinding[*events.JointFindingRecorded], nil),
			entryRow(showFinding[*events.ComplaintAnswered], nil),
		}},
		style{KindCall, calls, "bell", "warn", []row{entryRow(Viewer.showCall, nil)}},
		style{KindObstacle, notices, "key", "", []row{
			entryRow(Viewer.showObstacleCreated, Viewer.obstacleActions), entryRow(Viewer.showObstacleWithdrawn, Viewer.obstacleActions),
		}},
		style{KindNotice, notices, "flag", "", []row{
			noticeRow(clerical(ActSetup), func(n noticeFacts, d *events.GameCreated) text.Text {
				if d.Undated() {
					return text.UndatedGameCreated(n.by)
				}
				return text.GameCreated(n.by, n.When(d.StartsAt))
			}),
			noticeRow(Viewer.settingsActions, func(n noticeFacts, _ *events.SettingsChanged) text.Text { return text.SettingsChanged(n.by) }),
			noticeRow(Viewer.houseActions, noticeFacts.houseRulesSet),
			noticeRow(clerical(ActSettings), noticeFacts.languageSet),
			noticeRow(clerical(ActPause), func(n noticeFacts, _ *events.GamePaused) text.Text { return text.GamePaused(n.by) }),
			noticeRow(Viewer.resumeActions, func(n noticeFacts, d *events.GameResumed) text.Text { return text.GameResumed(n.by, d.Ticks) }),
			noticeRow(clerical(ActClose), func(n noticeFacts, _ *events.GameClosed) text.Text { return text.GameClosed(n.by) }),
			noticeRow(clerical(ActPublish), func(n noticeFacts, _ *events.GamePublished) text.Text { return text.GamePublished(n.by) }),
			noticeRow(clerical(ActReopen), func(n noticeFacts, _ *events.GameReopened) text.Text { return text.GameReopened(n.by) }),
			noticeRow(clerical(ActSetup), func(noticeFacts, *events.GameRestored) text.Text { return text.GameRestored }),
			noticeRow(clerical(ActSetup), func(_ noticeFacts, d *events.StaffAdded) text.Text { return text.StaffAdded(text.Name(d.Name), d.Role) }),
			noticeRow(clerical(ActSetup), func(n noticeFacts, d *events.StaffDismissed) text.Text {
				return text.StaffDismissed(n.by, n.member(d.Staff))
			}),
			inHistory(noticeRow(judgementInPlay(ActLoginReissued), func(n noticeFacts, d *events.LoginIssued) text.Text {
				return text.LoginIssued(n.by, cmp.Or(n.who(), n.member(d.Staff)))
			})),
			inHistory(noticeRow(judgementInPlay(ActLoginsShown), func(n noticeFacts, _ *events.LoginsShown) text.Text { return text.LoginsShown(n.by, n.parties) })),
			noticeRow(Viewer.castingActions, func(n noticeFacts, _ *events.CharacterCreated) text.Text { return text.CharacterCreated(n.by, n.who()) }),
			noticeRow(Viewer.castingActions, noticeFacts.edited),
			noticeRow(Viewer.castingActions, noticeFacts.built),
			noticeRow(Viewer.castingActions, noticeFacts.briefed),
			noticeRow(Viewer.castingActions, noticeFacts.grouped),
			noticeRow(nil, func(n noticeFacts, d *events.EntriesConfirmed) text.Text {
				return text.Confirmed(n.who(), len(d.Entries))
			}),
			noticeRow(nil, func(n noticeFacts, _ *events.PINCrossedOff) text.Text { return text.PINCrossedOff(n.who()) }),
			inHistory(noticeRow(Viewer.retirementActions, func(n noticeFacts, _ *events.CharacterRetired) text.Text {
				return text.CharacterRetired(n.by, n.who())
			})),
			inHistory(noticeRow(Viewer.retirementActions, func(n noticeFacts, _ *events.CharacterReinstated) text.Text {
				return text.CharacterReinstated(n.by, n.who())
			})),

			// These types are the later events of an entry. They start an entry only in a forged ledger.
			forgedRow[*events.ContestAnswered](), forgedRow[*events.ContestLapsed](), forgedRow[*events.ContestResolved](), forgedRow[*events.ContestRefused](), forgedRow[*events.PINUsed](),
			forgedRow[*events.ContestModified](), forgedRow[*events.CardDrawn](), forgedRow[*events.CoinFlipped](), forgedRow[*events.ContestReferred](), forgedRow[*events.PowerEffects](),
			forgedRow[*events.ContestNoted](), forgedRow[*events.CoinReported](), forgedRow[*events.CallClaimed](), forgedRow[*events.CallTakenOver](), forgedRow[*events.CallCleared](),
		}},
	)
}
