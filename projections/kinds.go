package projections

import (
	"larpledger/events"
	"larpledger/rules/sop"
)

var (
	gms           = []events.Role{events.GM}
	players       = []events.Role{events.Player}
	gmsAndPlayers = []events.Role{events.GM, events.Player}
)

// kinds has a row for every type of event.
var kinds = tabulate(
	// The game itself.
	&row[*events.GameCreated]{
		Kind:    Kind{everyone: true},
		advance: (*Phase).create,
		index:   func(g *Game, e *Entry, _ *events.GameCreated) { g.noteSettings(e) },
		texts:   func(d *events.GameCreated) []freeText { return settingsTexts(&d.Settings) },
		family:  func(*events.GameCreated) string { return gameFamily },
	},
	&row[*events.SettingsChanged]{
		Kind:    Kind{Senders: gms, everyone: true},
		advance: (*Phase).changeSettings,
		index:   func(g *Game, e *Entry, _ *events.SettingsChanged) { g.noteSettings(e) },
		texts:   func(d *events.SettingsChanged) []freeText { return settingsTexts(&d.Settings) },
		family:  func(*events.SettingsChanged) string { return gameFamily },
	},
	&row[*events.HouseRulesSet]{
		Kind:    Kind{Senders: gms, everyone: true},
		advance: (*Phase).setHouse,
		index:   (*Game).noteHouse,
		texts:   houseTexts,
		family:  func(*events.HouseRulesSet) string { return houseFamily },
	},
	&row[*events.LanguageSet]{Kind: Kind{Senders: gms, everyone: true}, advance: (*Phase).setLanguage},
	&row[*events.GamePaused]{Kind: Kind{Senders: gms, everyone: true}, advance: (*Phase).pause},
	&row[*events.GameResumed]{Kind: Kind{Senders: gms, everyone: true}, advance: (*Phase).resume},
	&row[*events.GameClosed]{Kind: Kind{everyone: true}, advance: (*Phase).close, index: (*Game).closeConditions},
	&row[*events.GameReopened]{Kind: Kind{everyone: true}, advance: (*Phase).reopen, index: (*Game).reopenConditions},
	&row[*events.GamePublished]{Kind: Kind{everyone: true}, advance: (*Phase).publish},
	&row[*events.GameRestored]{Kind: Kind{byServer: true, everyone: true}, advance: (*Phase).restore},

	// Its staff, its cast and their logins.
	&row[*events.StaffAdded]{
		index:  (*Game).addStaff,
		texts:  func(d *events.StaffAdded) []freeText { return []freeText{{&d.Name, staffName, d.Staff}} },
		family: func(d *events.StaffAdded) string { return staffFamily(d.Staff) },
	},
	&row[*events.StaffDismissed]{
		index:  (*Game).dismissStaff,
		family: func(d *events.StaffDismissed) string { return staffFamily(d.Staff) },
	},
	&row[*events.LoginIssued]{
		Kind:    Kind{Senders: gms, showsLogin: true},
		parties: func(d *events.LoginIssued) []string { return []string{d.Character} },
		index:   (*Game).replaceLogin,
	},
	&row[*events.LoginsShown]{
		Kind:    Kind{Senders: gms, showsLogin: true},
		parties: func(d *events.LoginsShown) []string { return d.Characters },
	},
	&row[*events.PINCrossedOff]{
		Kind:   Kind{Senders: players, WhilePaused: true, NoAct: true},
		player: anyPlayer[*events.PINCrossedOff],
		index:  (*Game).crossOffPIN,
	},
	&row[*events.CharacterCreated]{
		Kind:    Kind{Senders: gms, showsLogin: true},
		advance: func(p *Phase, e *events.Event, d *events.CharacterCreated) { p.notePlayers(e, d.HasPlayer) },
		index:   (*Game).addCharacter,
		texts:   func(d *events.CharacterCreated) []freeText { return profileTexts(d.Character, &d.Profile) },
		family:  func(d *events.CharacterCreated) string { return characterFamily(d.Character) },
	},
	&row[*events.CharacterEdited]{
		Kind:    Kind{Senders: gms},
		parties: func(d *events.CharacterEdited) []string { return []string{d.Character} },
		advance: func(p *Phase, e *events.Event, d *events.CharacterEdited) { p.notePlayers(e, d.PlayerChanged) },
		index:   func(g *Game, e *Entry, d *events.CharacterEdited) { g.changeProfile(e, &d.Profile) },
		texts:   func(d *events.CharacterEdited) []freeText { return profileTexts(d.Character, &d.Profile) },
		family:  func(d *events.CharacterEdited) string { return characterFamily(d.Character) },
	},
	&row[*events.CharacterBuilt]{
		Kind:    Kind{Senders: players},
		parties: func(d *events.CharacterBuilt) []string { return []string{d.Character} },
		player:  func(_ *Game, _ *events.Event, d *events.CharacterBuilt) string { return d.Character },
		index:   func(g *Game, e *Entry, d *events.CharacterBuilt) { g.changeProfile(e, &d.Profile) },
		texts:   func(d *events.CharacterBuilt) []freeText { return profileTexts(d.Character, &d.Profile) },
		family:  func(d *events.CharacterBuilt) string { return characterFamily(d.Character) },
	},
	&row[*events.CharacterBriefed]{
		Kind:    Kind{Senders: gms},
		parties: func(d *events.CharacterBriefed) []string { return []string{d.Character} },
		index:   (*Game).addBriefing,
		texts:   func(d *events.CharacterBriefed) []freeText { return privateTexts(&d.Text) },
		family:  func(d *events.CharacterBriefed) string { return characterFamily(d.Character) },
	},
	&row[*events.CharacterGrouped]{
		Kind:   Kind{Senders: gms},
		index:  (*Game).addGrouping,
		texts:  groupTexts,
		family: func(d *events.CharacterGrouped) string { return characterFamily(d.Character) },
	},
	&row[*events.CharacterRetired]{
		Kind:    Kind{Senders: gms},
		parties: func(d *events.CharacterRetired) []string { return []string{d.Character} },
		index:   func(g *Game, e *Entry, _ *events.CharacterRetired) { g.setRetired(e, e.OccurredAt) },
	},
	&row[*events.CharacterReinstated]{
		Kind:    Kind{Senders: gms},
		parties: func(d *events.CharacterReinstated) []string { return []string{d.Character} },
		index:   func(g *Game, e *Entry, _ *events.CharacterReinstated) { g.setRetired(e, 0) },
	},

	// Power cards.
	&row[*events.PowerIssued]{
		Kind:    Kind{Senders: gms},
		parties: func(d *events.PowerIssued) []string { return []string{d.Character} },
		index:   (*Game).issuePower,
		texts:   func(d *events.PowerIssued) []freeText { return ordinaryTexts(&d.Name, &d.Text) },
		family:  func(d *events.PowerIssued) string { return characterFamily(d.Character) },
	},
	&row[*events.PowerEffects]{Kind: Kind{Senders: gms}, follow: (*Game).addEffects},
	&row[*events.PowerGiven]{
		Kind:    Kind{Senders: gmsAndPlayers, Meeting: MeetUnlessStaffSend},
		parties: func(d *events.PowerGiven) []string { return []string{d.Character, d.To} },
		player:  func(_ *Game, _ *events.Event, d *events.PowerGiven) string { return d.Character },
		index:   (*Game).givePower,
	},
	&row[*events.PowerWithdrawn]{
		Kind:    Kind{Senders: gms},
		parties: func(d *events.PowerWithdrawn) []string { return []string{d.Character} },
		index:   (*Game).withdrawPower,
	},
	&row[*events.PowerUsed]{
		Kind:    Kind{Senders: gmsAndPlayers, Play: true, Result: FixedResult, Meeting: FirstMeetsEach},
		parties: func(d *events.PowerUsed) []string { return append([]string{d.Character}, d.ShownTo...) },
		player:  func(_ *Game, _ *events.Event, d *events.PowerUsed) string { return d.Character },
		index:   func(g *Game, e *Entry, d *events.PowerUsed) { g.noteUse(e, g.powers[d.Power]) },
	},

	// Obstacles.
	&row[*events.ObstacleCreated]{
		Kind:  Kind{Senders: gms},
		index: (*Game).addObstacle,
		texts: func(d *events.ObstacleCreated) []freeText {
			return append(ordinaryTexts(&d.Name, &d.Text), freeText{words: &d.Success, use: privateWords})
		},
	},
	&row[*events.ObstacleWithdrawn]{Kind: Kind{Senders: gms}, index: (*Game).withdrawObstacle},

	// Health.
	&row[*events.CareSet]{
		Kind:    Kind{Senders: gmsAndPlayers, Play: true, Result: FixedResult},
		parties: func(d *events.CareSet) []string { return []string{d.Character} },
		player: func(_ *Game, _ *events.Event, d *events.CareSet) string {
			if d.Care == sop.Hospital {
				return ""
			}
			return d.Character
		},
		slip:  func(d *events.CareSet) int { return d.Slip },
		index: func(g *Game, e *Entry, _ *events.CareSet) { g.addStep(e, e.Parties) },
		apply: application.setCare,
	},
	&row[*events.DamageDealt]{
		Kind:    Kind{Senders: gmsAndPlayers, Play: true, Result: AmountResult},
		parties: func(d *events.DamageDealt) []string { return []string{d.Character} },
		player:  func(_ *Game, _ *events.Event, d *events.DamageDealt) string { return d.Character },
		slip:    func(d *events.DamageDealt) int { return d.Slip },
		amount:  func(d *events.DamageDealt) int { return d.Amount },
		index:   func(g *Game, e *Entry, _ *events.DamageDealt) { g.addStep(e, e.Parties) },
		apply:   application.hurt,
		texts:   func(d *events.DamageDealt) []freeText { return ordinaryTexts(&d.Cause) },
	},
	&row[*events.HealingGiven]{
		Kind:    Kind{Senders: gmsAndPlayers, Play: true, Result: AmountResult, Meeting: AllMeet},
		parties: func(d *events.HealingGiven) []string { return []string{d.Character, d.Healer} },
		player:  func(_ *Game, _ *events.Event, d *events.HealingGiven) string { return d.Healer },
		slip:    func(d *events.HealingGiven) int { return d.Slip },
		amount:  func(d *events.HealingGiven) int { return d.Amount },
		index: func(g *Game, e *Entry, d *events.HealingGiven) {
			g.noteUse(e, g.powers[d.Power])
			g.addStep(e, g.charactersByID(d.Character))
		},
		apply: application.heal,
		texts: func(d *events.HealingGiven) []freeText { return ordinaryTexts(&d.Cause) },
	},
	&row[*events.HealingTicked]{
		Kind:    Kind{Senders: gms, byServer: true, Result: TickResult, everyone: true},
		advance: (*Phase).tick,
		index:   (*Game).addTick,
		apply:   application.tick,
	},

	// Conditions.
	&row[*events.ConditionSet]{
		Kind:    Kind{Senders: gms, Play: true, Result: FixedResult},
		parties: func(d *events.ConditionSet) []string { return []string{d.Character} },
		index:   (*Game).setCondition,
		texts:   conditionTexts,
	},
	&row[*events.ConditionEnded]{
		Kind:    Kind{Senders: gms, Play: true, Result: FixedResult},
		parties: func(d *events.ConditionEnded) []string { return []string{d.Character} },
		index:   (*Game).endCondition,
	},
	&row[*events.DoseTaken]{
		Kind:    Kind{byServer: true, Play: true, NoAct: true, Result: AmountResult},
		parties: func(d *events.DoseTaken) []string { return []string{d.Character} },
		amount:  func(d *events.DoseTaken) int { return d.Amount },
		index:   (*Game).addDose,
		apply:   application.takeDose,
	},

	// A contest. Its later events are folded by extendContest.
	&row[*events.ContestOpened]{
		Kind:    Kind{Senders: gmsAndPlayers, Play: true, Result: ContestResult, Meeting: AllMeet},
		parties: func(d *events.ContestOpened) []string { return []string{d.Actor.Character, d.Opponent.Character} },
		player:  func(_ *Game, _ *events.Event, d *events.ContestOpened) string { return d.Actor.Character },
		slip:    func(d *events.ContestOpened) int { return d.Slip },
		index:   (*Game).openContest,
		apply:   application.fight,
		texts: func(d *events.ContestOpened) []freeText {
			return append(sideTexts(&d.Actor), sideTexts(&d.Opponent)...)
		},
	},
	&row[*events.ContestModified]{Kind: Kind{Senders: gms}, texts: modifierTexts},
	&row[*events.PINUsed]{Kind: Kind{Senders: players}},
	&row[*events.ContestRefused]{Kind: Kind{Senders: players}},
	&row[*events.ContestNoted]{Kind: Kind{Senders: players}},
	&row[*events.ContestReferred]{Kind: Kind{Senders: gmsAndPlayers}},
	&row[*events.ContestAnswered]{
		Kind:   Kind{Senders: gmsAndPlayers, Play: true},
		player: (*Game).entitledToAnswer,
		texts:  func(d *events.ContestAnswered) []freeText { return sideTexts(d.Opponent) },
	},
	&row[*events.ContestLapsed]{Kind: Kind{byServer: true}},
	&row[*events.CardDrawn]{Kind: Kind{Senders: gmsAndPlayers}},
	&row[*events.CoinFlipped]{
		Kind:   Kind{Senders: gmsAndPlayers},
		follow: func(g *Game, dispute *Entry, d *events.CoinFlipped) { set(g, &dispute.Coin, d.Face) },
	},
	&row[*events.ContestResolved]{
		Kind:  Kind{Senders: gmsAndPlayers},
		texts: resolutionTexts,
	},

	// Disputes, rulings and findings.
	&row[*events.DisputeRaised]{
		Kind:    Kind{Senders: gmsAndPlayers, Meeting: AllMeet},
		player:  func(_ *Game, _ *events.Event, d *events.DisputeRaised) string { return d.Character },
		advance: func(p *Phase, _ *events.Event, _ *events.DisputeRaised) { p.Played = true },
		slip:    func(d *events.DisputeRaised) int { return d.Slip },
		index:   (*Game).addDispute,
		texts:   func(d *events.DisputeRaised) []freeText { return privateTexts(&d.Question) },
	},
	&row[*events.CoinReported]{
		Kind:   Kind{Senders: gms},
		follow: func(g *Game, dispute *Entry, d *events.CoinReported) { set(g, &dispute.Coin, d.Face) },
	},
	&row[*events.RulingIssued]{
		Kind: Kind{Senders: gms},
		advance: func(p *Phase, _ *events.Event, d *events.RulingIssued) {
			p.Played = p.Played || d.Kind == events.Adjust
		},
		index: (*Game).addRuling,
		apply: application.adjust,
		texts: rulingTexts,
	},
	&row[*events.TextStruck]{
		Kind:  Kind{Senders: gms},
		index: (*Game).addStrike,
		texts: func(d *events.TextStruck) []freeText { return rulingTexts((*events.RulingIssued)(d)) },
	},
	findingRow[*events.FindingRecorded](),
	findingRow[*events.JointFindingRecorded](),
	findingRow[*events.ComplaintAnswered](),
	&row[*events.EntriesConfirmed]{
		Kind:   Kind{Senders: players, WhilePaused: true, NoAct: true},
		player: anyPlayer[*events.EntriesConfirmed],
		index:  (*Game).addConfirmation,
	},

	// A call for a GM. Its later events are folded by extendCall.
	&row[*events.CallMade]{
		Kind:   Kind{Senders: gmsAndPlayers, WhilePaused: true, NoAct: true},
		player: anyPlayer[*events.CallMade],
		index:  (*Game).addCall,
		texts:  callTexts,
	},
	&row[*events.CallClaimed]{Kind: Kind{Senders: gms}},
	&row[*events.CallTakenOver]{Kind: Kind{Senders: gms}},
	&row[*events.CallCleared]{Kind: Kind{Senders: gmsAndPlayers, WhilePaused: true}, player: (*Game).entitledToClear},
)

func findingRow[D events.Data]() behaviour {
	return &row[D]{
		Kind:  Kind{Senders: []events.Role{events.GM, events.Auditor}, NoAct: true},
		index: func(g *Game, e *Entry, d D) { g.addFinding(e, FindingIn(d)) },
		texts: func(d D) []freeText { return findingTexts(FindingIn(d)) },
	}
}

// anyPlayer is the player function of an event that every player may send for their own character.
func anyPlayer[D events.Data](_ *Game, e *events.Event, _ D) string { return e.By.ID }
