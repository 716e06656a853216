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
)

// A style says how one kind of entry is shown.
type style struct {
	kind       Kind
	group      *Group
	icon, tone string
	rows       []row // one for each type of event that starts such an entry
}

var (
	contests = &Group{Key: "contest", Label: "Contests"}
	health   = &Group{Key: "health", Label: "Health", in: func(r projections.Ruleset) bool { return r.Health }}
	ticks    = &Group{Key: "tick", Label: "Ticks", in: func(r projections.Ruleset) bool { return r.Health }}
	powers   = &Group{Key: "power", Label: "Power cards", in: func(r projections.Ruleset) bool { return r.Powers }}
	disputes = &Group{Key: "dispute", Label: "Disputes"}
	rulings  = &Group{Key: "ruling", Label: "Rulings"}
	findings = &Group{Key: "finding", Label: "Findings"}
	calls    = &Group{Key: "call", Label: "Calls"}
	notices  = &Group{Key: "notice", Label: "Game and cast"}
)

// The table of how each type of event is shown. It is filled in here, and not
// where it is declared, because the functions that it names read it.
func init() {
	tabulate(
		style{KindContest, contests, "swords", "", []row{shown(Viewer.showContest, Viewer.contestDeeds)}},
		style{KindDamage, health, "heart-crack", "bad", []row{shown(Viewer.showDamage, judgement(ActDamage))}},
		style{KindHealing, health, "heart-pulse", "good", []row{shown(Viewer.showHealing, judgement(ActHealing))}},
		style{KindCare, health, "bed", "", []row{shown(Viewer.showCare, Viewer.careDeeds)}},
		style{KindTick, ticks, "sunrise", "good", []row{shown(Viewer.showTick, judgement(ActTick))}},
		style{KindPowerUse, powers, "sparkles", "", []row{shown(Viewer.showPowerUsed, clerical(ActPowerUse))}},
		style{KindPowerIssued, powers, "sparkles", "", []row{shown(Viewer.showPowerIssued, judgementInPlay(ActPowerIssued))}},
		style{KindPowerWithdrawn, powers, "sparkles", "", []row{shown(Viewer.showPowerWithdrawn, judgementInPlay(ActPowerWithdrawn))}},
		style{KindPowerGiven, powers, "sparkles", "", []row{shown(Viewer.showPowerGiven, judgementInPlay(ActPowerMoved))}},
		style{KindDispute, disputes, "question", "warn", []row{shown(Viewer.showDispute, clerical(ActDispute))}},
		style{KindRuling, rulings, "gavel", "info", []row{
			shown(showRuling[*events.RulingIssued], Viewer.rulingDeeds), shown(showRuling[*events.TextStruck], Viewer.rulingDeeds),
		}},
		style{KindFinding, findings, "shield-check", "info", []row{shown(Viewer.showFinding, nil)}},
		style{KindCall, calls, "bell", "warn", []row{shown(Viewer.showCall, nil)}},
		style{KindObstacle, notices, "key", "", []row{
			shown(Viewer.showObstacleCreated, Viewer.obstacleDeeds), shown(Viewer.showObstacleWithdrawn, Viewer.obstacleDeeds),
		}},
		style{KindNotice, notices, "flag", "", []row{
			notice(clerical(ActSetup), func(n noticeFacts, d *events.GameCreated) text.Text {
				return text.GameCreated(n.by, n.When(d.StartsAt))
			}),
			notice(Viewer.settingsDeeds, func(n noticeFacts, _ *events.SettingsChanged) text.Text { return text.SettingsChanged(n.by) }),
			notice(clerical(ActPause), func(n noticeFacts, _ *events.GamePaused) text.Text { return text.GamePaused(n.by) }),
			notice(Viewer.resumeDeeds, func(n noticeFacts, d *events.GameResumed) text.Text { return text.GameResumed(n.by, d.Ticks) }),
			notice(clerical(ActClose), func(n noticeFacts, _ *events.GameClosed) text.Text { return text.GameClosed(n.by) }),
			notice(clerical(ActPublish), func(n noticeFacts, _ *events.GamePublished) text.Text { return text.GamePublished(n.by) }),
			notice(clerical(ActReopen), func(n noticeFacts, _ *events.GameReopened) text.Text { return text.GameReopened(n.by) }),
			notice(clerical(ActSetup), func(noticeFacts, *events.GameRestored) text.Text { return text.GameRestored }),
			notice(clerical(ActSetup), func(_ noticeFacts, d *events.StaffAdded) text.Text { return text.StaffAdded(text.Name(d.Name), d.Role) }),
			notice(clerical(ActSetup), func(n noticeFacts, d *events.StaffDismissed) text.Text {
				return text.StaffDismissed(n.by, n.member(d.Staff))
			}),
			inHistory(notice(judgementInPlay(ActLoginReissued), func(n noticeFacts, d *events.LoginIssued) text.Text {
				return text.LoginIssued(n.by, cmp.Or(n.who(), n.member(d.Staff)))
			})),
			inHistory(notice(judgementInPlay(ActLoginsShown), func(n noticeFacts, _ *events.LoginsShown) text.Text { return text.LoginsShown(n.by, n.parties) })),
			notice(Viewer.castingDeeds, func(n noticeFacts, _ *events.CharacterCreated) text.Text { return text.CharacterCreated(n.by, n.who()) }),
			notice(Viewer.castingDeeds, noticeFacts.edited),
			notice(Viewer.castingDeeds, noticeFacts.built),
			inHistory(notice(Viewer.retirementDeeds, func(n noticeFacts, _ *events.CharacterRetired) text.Text {
				return text.CharacterRetired(n.by, n.who())
			})),
			inHistory(notice(Viewer.retirementDeeds, func(n noticeFacts, _ *events.CharacterReinstated) text.Text {
				return text.CharacterReinstated(n.by, n.who())
			})),

			// These are the later events of an entry, and start one only in a forged ledger.
			stray[*events.ContestAnswered](), stray[*events.ContestLapsed](), stray[*events.ContestResolved](),
			stray[*events.CardDrawn](), stray[*events.CoinFlipped](), stray[*events.ContestReferred](), stray[*events.PowerEffects](),
			stray[*events.CoinReported](), stray[*events.CallClaimed](), stray[*events.CallCleared](),
		}},
	)
}
