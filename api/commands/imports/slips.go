package imports

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/spreadsheet"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules"
	"larpledger/rules/plain"
)

// Slips records a file of paper slips, in order of time, as back-dated
// entries. A slip that the ledger already has counts once.
type Slips struct {
	upload
	slips *spreadsheet.Slips
	span  spreadsheet.Span
	wary  bool
}

// NewSlips reads a file for a game that is in a phase at now. What is
// wrong with it comes out when the command is decided.
func NewSlips(file []byte, phase projections.Phase, now events.Time) Slips {
	span := SpanOf(phase, now)
	slips, err := spreadsheet.ReadSlips(file, phase.Ruleset, span)
	c := Slips{upload: newUpload(file, err), slips: slips, span: span}
	c.Composite = c.steps
	return c
}

// SpanOf returns the time in which a slip can have been played.
func SpanOf(phase projections.Phase, now events.Time) spreadsheet.Span {
	span := spreadsheet.Span{Zone: view.Zone(phase.Timezone), From: phase.StartsAt.UTC(), To: cmp.Or(phase.ClosedAt, now).UTC(), Now: now.UTC()}
	if phase.EndsAt != 0 {
		span.Ends = phase.EndsAt.UTC()
	}
	return span
}

// Doubtful is the code of the refusal of a [Slips.Wary] command.
const Doubtful = "doubtful"

// Wary returns c for where there is no preview: a slip that would get a warning is refused with it.
func (c Slips) Wary() Slips {
	c.wary = true
	c.Composite = c.steps
	return c
}

// Terms implements [decide.Command].
func (Slips) Terms() decide.Terms { return fileTerms("import_slips", decide.Tick{}) }

func (c Slips) steps(t decide.Steps) error {
	if err := cmp.Or(t.NeedStart(), c.check()); err != nil {
		return err
	}
	k := &clerk{Steps: t, remarks: remarks{report: &c.slips.Report}, cast: newCast(t.Game), rows: map[int]int{}}
	byTime := func(a, b spreadsheet.Slip) int { return a.When.Compare(b.When) }
	for _, slip := range slices.SortedStableFunc(slices.Values(c.slips.Slips), byTime) {
		if err := k.record(slip); err != nil {
			return err
		}
		if !c.wary || k.rows[slip.Number] != slip.Row {
			continue
		}
		var warnings text.Text
		for _, d := range c.doubts(t.Game, slip, t.Game.Slip(slip.Number)) {
			warnings = text.Sentences(warnings, d.warning)
		}
		if warnings != "" {
			return problem.Conflict(Doubtful, "%s", warnings)
		}
	}
	return k.verdict()
}

// Tally implements [Import].
func (c Slips) Tally(l view.Ledger, entries []*projections.Entry) Tally {
	tally, r := Tally{Created: len(entries), Unchanged: c.slips.Rows - len(entries)}, remarks{report: &c.slips.Report}
	uncounted := map[*projections.Entry]bool{}
	for _, e := range entries {
		uncounted[e] = true
	}
	for _, slip := range c.slips.Slips {
		e := l.Fold.Slip(slip.Number)
		if e == nil {
			continue // a request that is repeated may be read otherwise than at first
		}
		row := slipRow(l, slip, e)
		if uncounted[e] {
			row.Outcome, uncounted[e] = Created, false
			for _, d := range c.doubts(l.Fold, slip, e) {
				r.add(slip.Row, d.column, "%s", d.warning)
			}
		}
		tally.Slips = append(tally.Slips, row)
	}
	tally.Warnings = r.warnings()
	return tally
}

func slipRow(l view.Ledger, slip spreadsheet.Slip, e *projections.Entry) SlipRow {
	told, _ := l.Entry(e.ID) // staff see every entry
	row := SlipRow{Row: slip.Row, Outcome: Unchanged, Slip: slip.Number, Entry: e.ID, When: told.When, OccurredAt: told.OccurredAt, Text: told.Text}
	if c := told.Contest; c != nil && c.Played != nil {
		row.Winner, row.WinnerName = c.Played.Winner, c.Side(c.Played.Winner).Label()
	}
	return row
}

// A clerk turns slips into commands.
type clerk struct {
	decide.Steps
	remarks
	cast cast
	rows map[int]int // by slip number, for those recorded from this file
}

// record returns only an error that is not the slip's fault.
func (k *clerk) record(slip spreadsheet.Slip) error {
	before := len(k.found)
	command := k.command(slip)
	if len(k.found) > before {
		return nil
	}
	if e := k.Game.Slip(slip.Number); e != nil {
		k.compare(slip, command, e)
		return nil
	}
	err := k.Step(command)
	if err == nil {
		k.rows[slip.Number] = slip.Row
		return nil
	}
	p, others := problem.From(err), len(k.report.Errors)+len(k.found)
	forbidden := p.Code == "unconscious" || p.Code == "not_playing"
	if forbidden {
		k.add(slip.Row, spreadsheet.Winner, "at that time the rules allow no such contest: check the time, or name the winner to record it as played (%s)", strings.TrimSuffix(p.Detail, "."))
	} else if err := k.refused(slip.Row, err, func(field string) spreadsheet.Column { return slipColumn(slip, field) }); err != nil {
		return err
	}
	// It was judged on sheets that lack the slips in error.
	if others > 0 && (forbidden || p.Field == "cards" && p.Code == "invalid_field") {
		k.found[len(k.found)-1].Message += "; this may only follow from another row's error, so mend those first"
	}
	return nil
}

var disputeColumns = map[string]spreadsheet.Column{
	"character": spreadsheet.SideColumn(rules.Actor, ""),
	"against":   spreadsheet.SideColumn(rules.Opponent, ""),
	"question":  spreadsheet.Question,
	"coin":      spreadsheet.Coins,
}

// slipColumn returns the column that a field of a slip's command comes from.
func slipColumn(slip spreadsheet.Slip, field string) spreadsheet.Column {
	switch side, part, _ := strings.Cut(field, "."); {
	case part != "":
		return spreadsheet.SideColumn(rules.Side(side), strings.TrimPrefix(part, "character"))
	case slip.Dispute != nil && disputeColumns[field] != "":
		return disputeColumns[field]
	case field == "cards":
		return spreadsheet.SideColumn(rules.Actor, "card")
	case field == "occurred_at" || field == "":
		return spreadsheet.When
	case field == "amount" && slip.Healing != nil:
		return spreadsheet.Healing
	case field == "amount":
		return spreadsheet.Damage
	}
	return rosterColumn(field)
}

func (k *clerk) command(slip spreadsheet.Slip) decide.Command {
	paper := decide.Paper{OccurredAt: events.At(slip.When), Slip: new(slip.Number)}
	if slip.Contest != nil {
		return k.contest(slip, paper)
	}
	if slip.Dispute != nil {
		return k.dispute(slip, paper)
	}
	patient := k.findID(slip.Row, spreadsheet.Patient, slip.Character)
	switch {
	case slip.Damage != nil:
		return decide.Damage{Character: patient, Amount: slip.Damage, Cause: slip.Cause, Paper: paper}
	case slip.Healing != nil:
		return decide.Heal{Character: patient, Amount: slip.Healing, Cause: slip.Cause, Paper: paper}
	}
	return decide.SetCare{Character: patient, CareChange: decide.CareChange{Care: slip.Care, Paper: paper}}
}

func (k *clerk) dispute(slip spreadsheet.Slip, paper decide.Paper) decide.RaiseDispute {
	written := slip.Dispute
	c := decide.RaiseDispute{Character: k.findID(slip.Row, disputeColumns["character"], written.Actor), Question: written.Question, Coin: written.Coin, Paper: paper}
	if written.Opponent != "" {
		c.Against = k.findID(slip.Row, disputeColumns["against"], written.Opponent)
	}
	return c
}

func (k *clerk) contest(slip spreadsheet.Slip, paper decide.Paper) decide.Contest {
	written := slip.Contest
	if written.Coins != nil && !k.Game.Phase().Rules().Coins {
		k.add(slip.Row, spreadsheet.Coins, "in this game only a dispute has a coin: write its question under %s, or empty this cell", spreadsheet.Question)
	}
	c := decide.Contest{Actor: k.side(slip, rules.Actor, written.Actor), Coins: written.Coins, Reason: written.Reason, Paper: paper}
	if o := k.obstacle(slip); o != nil {
		c.ObstacleID, c.Actor.Attribute = o.ID, cmp.Or(c.Actor.Attribute, o.Attribute)
	} else if written.Opponent.Character != "" {
		c.Opponent = &decide.Opponent{Side: k.side(slip, rules.Opponent, written.Opponent), Yield: written.Yielded}
	}
	if written.Difficulty != 0 {
		c.Difficulty = &written.Difficulty
	}
	for _, round := range written.Cards {
		c.Cards = append(c.Cards, []decide.CardText{decide.CardText(round.Actor), decide.CardText(round.Opponent)})
	}
	if written.Winner != "" {
		c.Winner, c.Reason = k.winner(slip, c), cmp.Or(c.Reason, text.SlipReason(slip.Number))
	}
	return c
}

// called returns those of all that a cell names. An old file may use a name that has been struck since.
func called[T any](game *projections.Game, cell string, all []T, name func(T) *string) []T {
	if found := plain.Closest(cell, plain.Alike, all, func(item T) plain.Name { return plain.NameOf(game.Unstruck(name(item))) }); len(found) > 0 {
		return found
	}
	return plain.Closest(cell, plain.Alike, all, func(item T) plain.Name { return plain.NameOf(*name(item)) })
}

// recorded returns the contest that the ledger has under a slip's number, or nil.
func (k *clerk) recorded(slip spreadsheet.Slip) *projections.Contest {
	if e := k.Game.Slip(slip.Number); e != nil && e.IsContest() {
		return new(k.Game.Now().Contest(e))
	}
	return nil
}

// obstacle returns the one that a slip has for its opponent, if that is no character's name. It reports a cell that could mean several.
func (k *clerk) obstacle(slip spreadsheet.Slip) *projections.Obstacle {
	cell := slip.Contest.Opponent.Character
	named := called(k.Game, cell, k.Game.Obstacles(), func(o *projections.Obstacle) *string { return &o.Name })
	if cell == "" || len(named) == 0 || len(k.cast.candidates(cell)) > 0 {
		return nil
	}
	if c := k.recorded(slip); c != nil && slices.Contains(named, c.Obstacle) {
		return c.Obstacle
	}
	// An obstacle is changed by withdrawing it and making it again.
	at := events.At(slip.When)
	inPlay := slices.DeleteFunc(slices.Clone(named), func(o *projections.Obstacle) bool {
		return k.Game.Now().At(at).Withdrawn(o) || k.Game.Entry(o.ID).OccurredAt > at
	})
	if len(inPlay) == 1 {
		return inPlay[0]
	}
	if len(named) > 1 {
		k.add(slip.Row, spreadsheet.SideColumn(rules.Opponent, ""), "several obstacles are called %.60q, and the time does not tell which is meant: check it, or record this try as a contest", cell)
	}
	return named[0]
}

func (k *clerk) side(slip spreadsheet.Slip, side rules.Side, written spreadsheet.Side) decide.Side {
	c := k.find(slip.Row, spreadsheet.SideColumn(side, ""), written.Character)
	if c == nil {
		return decide.Side{}
	}
	s := decide.Side{Character: c.ID, Action: written.Action, Attribute: written.Attribute, Trait: written.Trait, Weapon: written.Weapon, Damage: written.Damage}
	if written.Power != "" {
		s.Power = k.card(slip, side, c, written.Power)
	}
	return s
}

// card returns the power card that a side showed, or reports its cell. Of several
// with one name it is the one already recorded, or else the first that has a use left.
func (k *clerk) card(slip spreadsheet.Slip, side rules.Side, holder *projections.Character, cell string) events.Seq {
	now := k.Game.Now()
	cards := called(k.Game, cell, now.At(events.At(slip.When)).Powers(holder), func(p *projections.Power) *string { return &p.Name })
	if len(cards) == 0 {
		k.add(slip.Row, spreadsheet.SideColumn(side, "power"), "%s held no power card called %.60q: write its name as on the card, or issue it first", label(k.Game, holder), cell)
		return 0
	}
	if c := k.recorded(slip); c != nil && slices.Contains(cards, k.Game.Power(c.Side(side).Power)) {
		return c.Side(side).Power
	}
	return cards[max(slices.IndexFunc(cards, func(p *projections.Power) bool { return !now.UsedUp(p) }), 0)].ID
}

// winner reads a side's name, or one of the two characters.
func (k *clerk) winner(slip spreadsheet.Slip, c decide.Contest) rules.Side {
	cell := slip.Contest.Winner
	named := []rules.Side{spreadsheet.WinningSide(cell)}
	sides := map[*projections.Character]rules.Side{k.Game.Character(c.Actor.Character): rules.Actor}
	if c.Opponent != nil {
		sides[k.Game.Character(c.Opponent.Character)] = rules.Opponent
	}
	delete(sides, nil)
	candidates := k.cast.candidates(cell)
	// Between two, a part of a name will do, unless it is all of someone else's.
	if named[0] == "" && plain.Number(cell) == 0 && len(plain.Closest(cell, plain.Alike, candidates, k.cast.name)) == 0 && k.Game.Character(plain.Key(cell)) == nil {
		candidates = append(candidates, plain.Closest(cell, plain.Part, slices.Collect(maps.Keys(sides)), k.cast.name)...)
	}
	for _, candidate := range candidates {
		// A word for a side is not a part of a name, such as "The Actor".
		if named[0] == "" || plain.NameOf(cell).Fit(k.cast.name(candidate)) != plain.Words {
			named = append(named, sides[candidate])
		}
	}
	switch actor, opponent := slices.Contains(named, rules.Actor), slices.Contains(named, rules.Opponent); {
	case actor && opponent:
		k.add(slip.Row, spreadsheet.Winner, "%.60q could be either side: write the winner's badge", cell)
	case !actor && !opponent:
		k.add(slip.Row, spreadsheet.Winner, "%.60q is neither side of this contest: write actor, opponent, or the winner's badge or name", cell)
	}
	return cmp.Or(named...)
}

// findID is [clerk.find] for the id, which is "" for a cell that it reports.
func (k *clerk) findID(row int, column spreadsheet.Column, cell string) string {
	if c := k.find(row, column, cell); c != nil {
		return c.ID
	}
	return ""
}

// find returns the one character that a cell can mean, or reports the cell.
func (k *clerk) find(row int, column spreadsheet.Column, cell string) *projections.Character {
	switch found := k.cast.candidates(cell); len(found) {
	case 0:
		k.add(row, column, "no character has the badge, id or name %.60q: check it against the roster", cell)
	case 1:
		return found[0]
	default:
		k.add(row, column, "%.60q could be %s or %s: write the badge, as in #%d", cell, label(k.Game, found[0]), label(k.Game, found[1]), k.Game.Now().Profile(found[0]).Badge)
	}
	return nil
}
