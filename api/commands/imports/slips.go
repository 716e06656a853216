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
// entries. A slip that the ledger already has counts once, unless it is void.
type Slips struct {
	upload
	Columns []spreadsheet.Choice `json:"columns,omitzero"`
	slips   *spreadsheet.Slips
	span    spreadsheet.Span
	wary    bool
}

// NewSlips reads slips that were played in a game up to now. Their faults are reported when the command is decided.
func NewSlips(file []byte, phase projections.Phase, now events.Time, columns ...spreadsheet.Choice) Slips {
	span := SpanOf(phase, now)
	slips, err := spreadsheet.ReadSlips(file, phase.Ruleset, phase.House(), span, columns...)
	c := Slips{upload: newUpload(file, err), Columns: columns, slips: cmp.Or(slips, new(spreadsheet.Slips)), span: span}
	c.Composite = c.steps
	return c
}

// Report implements [Spreadsheet].
func (c Slips) Report() spreadsheet.Report { return c.slips.Report }

// SpanOf returns the time in which a slip can have been played.
func SpanOf(phase projections.Phase, now events.Time) spreadsheet.Span {
	span := spreadsheet.Span{Zone: view.Zone(phase.Timezone), From: phase.StartsAt.UTC(), To: cmp.Or(phase.ClosedAt, now).UTC(), Now: now.UTC()}
	if phase.EndsAt != 0 {
		span.Ends = phase.EndsAt.UTC()
	}
	return span
}

// Doubtful is the code with which a [Slips.RefusingWarnings] import refuses a slip that has a warning.
const Doubtful = "doubtful"

// RefusingWarnings returns an import that refuses a slip with a warning. It is for a form, which has no preview to show the warning in.
func (c Slips) RefusingWarnings() Slips {
	c.wary = true
	c.Composite = c.steps
	return c
}

// Terms implements [decide.Command].
func (c Slips) Terms() decide.Terms {
	terms := fileTerms("import_slips", decide.Tick{})
	terms.Bulky = c.slips == nil || len(c.slips.Slips) > 1 // the paper slip's form sends one slip at a time
	return terms
}

func (c Slips) steps(t decide.Steps) error {
	if err := cmp.Or(t.NeedStart(), c.check()); err != nil {
		return err
	}
	r := &slipRecorder{Steps: t, remarks: remarks{report: &c.slips.Report}, finder: newCharacterFinder(t.Game), rows: map[int]int{}}
	byTime := func(a, b spreadsheet.Slip) int { return a.When.Compare(b.When) }
	for _, slip := range slices.SortedStableFunc(slices.Values(c.slips.Slips), byTime) {
		if r.tooMany() {
			break
		}
		if err := r.record(slip); err != nil {
			return err
		}
		if !c.wary || r.rows[slip.Number] != slip.Row {
			continue
		}
		var warnings text.Text
		for _, w := range c.warningsFor(t.Game, slip, t.Game.Slip(slip.Number)) {
			warnings = text.Sentences(warnings, w.text)
		}
		if warnings != "" {
			return problem.Conflict(Doubtful, "%s", warnings)
		}
	}
	return r.refusal()
}

// Tally implements [Import].
func (c Slips) Tally(l view.Ledger, entries []*projections.Entry) Imported {
	tally, r := Imported{Columns: columnsOf(c.Report()), Created: len(entries), Unchanged: c.slips.Rows - len(entries)}, remarks{report: &c.slips.Report}
	uncounted := map[*projections.Entry]bool{}
	for _, e := range entries {
		uncounted[e] = true
	}
	for _, slip := range c.slips.Slips {
		e := l.Reading.Slip(slip.Number)
		if e == nil {
			continue // the request is a repeat, and its times may now be read differently
		}
		row := slipRow(l, slip, e)
		if uncounted[e] {
			row.Outcome, uncounted[e] = Created, false
			if void := l.Reading.Before(e.ID).Slip(slip.Number); void != nil {
				r.add(slip.Row, spreadsheet.SlipNumber, "slip %d was in the ledger as %s, which was voided, and this row records it again: remove the row if the slip should stay void", slip.Number, decide.Cite(l.Viewer, void.ID))
			}
			for _, w := range c.warningsFor(l.Fold, slip, e) {
				r.add(slip.Row, w.column, "%s", w.text)
			}
		}
		tally.Slips = append(tally.Slips, row)
	}
	tally.Warnings = r.warnings()
	return tally
}

func slipRow(l view.Ledger, slip spreadsheet.Slip, e *projections.Entry) SlipRow {
	told, _ := l.Entry(e.ID) // staff see every entry
	row := SlipRow{Row: slip.Row, Outcome: Unchanged, Slip: slip.Number, Entry: e.ID, When: told.When.String(), OccurredAt: told.OccurredAt, Text: told.Text}
	if c := told.Contest; c != nil && c.Played != nil {
		row.Winner, row.WinnerName = c.Played.Winner, c.Side(c.Played.Winner).Label()
	}
	return row
}

// A slipRecorder turns slips into commands.
type slipRecorder struct {
	decide.Steps
	remarks
	finder characterFinder
	rows   map[int]int // the row of each slip that this file has recorded, by its number
}

// record records a slip, or adds an error for its row. It returns an error only for a fault of the server's.
func (r *slipRecorder) record(slip spreadsheet.Slip) error {
	before := len(r.found)
	command := r.command(slip)
	if len(r.found) > before {
		return nil
	}
	if e := r.Game.StandingSlip(slip.Number); e != nil {
		r.compare(slip, command, e)
		return nil
	}
	err := r.Step(command)
	if err == nil {
		r.rows[slip.Number] = slip.Row
		return nil
	}
	p, others := problem.From(err), len(r.report.Errors)+len(r.found)
	forbidden := p.Code == "unconscious" || p.Code == "not_playing"
	if forbidden {
		r.add(slip.Row, spreadsheet.Winner, "at that time the rules allow no such contest: check the time, or name the winner to record it as played (%s)", strings.TrimSuffix(p.Detail, "."))
	} else if err := r.addRefusal(slip.Row, err, func(field string) spreadsheet.Column { return slipColumn(slip, field) }); err != nil {
		return err
	}
	// The slip was judged without the other slips that have errors, and those might have changed the sheets.
	if others > 0 && (forbidden || p.Field == "cards" && p.Code == "invalid_field") {
		r.found[len(r.found)-1].Message += "; this may only follow from another row's error, so mend those first"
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

func (r *slipRecorder) command(slip spreadsheet.Slip) decide.Command {
	paper := decide.Paper{OccurredAt: events.At(slip.When), Slip: new(slip.Number)}
	if slip.Contest != nil {
		return r.contest(slip, paper)
	}
	if slip.Dispute != nil {
		return r.dispute(slip, paper)
	}
	patient := r.findID(slip.Row, spreadsheet.Patient, slip.Character)
	switch {
	case slip.Damage != nil:
		return decide.Damage{Character: patient, Amount: slip.Damage, Cause: slip.Cause, Paper: paper}
	case slip.Healing != nil:
		return decide.Heal{Character: patient, Amount: slip.Healing, Cause: slip.Cause, Paper: paper}
	}
	return decide.SetCare{Character: patient, CareChange: decide.CareChange{Care: slip.Care, Paper: paper}}
}

func (r *slipRecorder) dispute(slip spreadsheet.Slip, paper decide.Paper) decide.RaiseDispute {
	written := slip.Dispute
	c := decide.RaiseDispute{Character: r.findID(slip.Row, disputeColumns["character"], written.Actor), Question: written.Question, Coin: written.Coin, Paper: paper}
	if written.Opponent != "" {
		c.Against = r.findID(slip.Row, disputeColumns["against"], written.Opponent)
	}
	return c
}

func (r *slipRecorder) contest(slip spreadsheet.Slip, paper decide.Paper) decide.Contest {
	written := slip.Contest
	if written.Coins != nil && !r.Game.Phase().Rules().Coins {
		r.add(slip.Row, spreadsheet.Coins, "in this game only a dispute has a coin: write its question under %s, or empty this cell", spreadsheet.Question)
	}
	c := decide.Contest{Actor: r.side(slip, rules.Actor, written.Actor), Coins: written.Coins, Reason: written.Reason, Paper: paper}
	r.checkYielded(slip, r.Game.Character(c.Actor.Character))
	if o := r.obstacle(slip); o != nil {
		c.ObstacleID, c.Actor.Attribute = o.ID, cmp.Or(c.Actor.Attribute, o.Attribute)
	} else if written.Opponent.Character != "" {
		c.Opponent = &decide.Opponent{Side: r.side(slip, rules.Opponent, written.Opponent), Yield: written.Yielded}
	}
	if c.Opponent == nil && written.Opponent.Modifier != nil {
		r.add(slip.Row, spreadsheet.SideColumn(rules.Opponent, "modifier"), "only a character has a modifier: give the actor its opposite instead")
	}
	if written.Difficulty != 0 {
		c.Difficulty = &written.Difficulty
	}
	for _, round := range written.Cards {
		c.Cards = append(c.Cards, []decide.CardText{decide.CardText(round.Actor), decide.CardText(round.Opponent)})
	}
	if written.Winner != "" {
		c.Winner, c.Reason = r.winner(slip, c), cmp.Or(c.Reason, text.SlipReason(slip.Number))
	}
	return c
}

// checkYielded adds an error if a slip's yes or no to "the opponent yielded" could also mean that the actor did.
func (r *slipRecorder) checkYielded(slip spreadsheet.Slip, actor *projections.Character) {
	cell := slip.Contest.YieldedCell
	if cell == "" || actor == nil {
		return
	}
	badge, _ := spreadsheet.ParseSerial(cell) // 0 if the cell is not a number, and no badge is 0
	if r.Game.Badge(badge) == actor || slices.Contains(r.finder.byKey[plain.Key(cell)], actor) {
		r.add(slip.Row, spreadsheet.Yielded, "%q could be a yes or no, or the actor, %s: write yes if the opponent yielded; if the actor gave in, empty this cell and name the winner", cell, label(r.Game, actor))
	}
}

// namedBy returns the items whose name is in a cell. An old file may use a name that has been struck since.
func namedBy[T any](f characterFinder, cell string, all []T, name func(T) *string) []T {
	if found := plain.Closest(cell, plain.Alike, all, func(item T) plain.Name { return f.prepare(f.game.Unstruck(name(item))) }); len(found) > 0 {
		return found
	}
	return plain.Closest(cell, plain.Alike, all, func(item T) plain.Name { return f.prepare(*name(item)) })
}

// recorded returns the contest that the ledger has under a slip's number, or nil.
func (r *slipRecorder) recorded(slip spreadsheet.Slip) *projections.Contest {
	if e := r.Game.StandingSlip(slip.Number); e != nil && e.IsContest() {
		return new(r.Game.Now().Contest(e))
	}
	return nil
}

// obstacle returns the obstacle that a slip names as its opponent, or nil. A character with the same
// name comes first. It adds an error if the name could mean several obstacles.
func (r *slipRecorder) obstacle(slip spreadsheet.Slip) *projections.Obstacle {
	cell := slip.Contest.Opponent.Character
	named := namedBy(r.finder, cell, r.Game.Obstacles(), func(o *projections.Obstacle) *string { return &o.Name })
	if cell == "" || len(named) == 0 || len(r.finder.candidates(cell)) > 0 {
		return nil
	}
	if c := r.recorded(slip); c != nil && slices.Contains(named, c.Obstacle) {
		return c.Obstacle
	}
	// An obstacle is changed by withdrawing it and making it again.
	at := events.At(slip.When)
	inPlay := slices.DeleteFunc(slices.Clone(named), func(o *projections.Obstacle) bool {
		return r.Game.Now().At(at).Withdrawn(o) || r.Game.Entry(o.ID).OccurredAt > at
	})
	if len(inPlay) == 1 {
		return inPlay[0]
	}
	if len(named) > 1 {
		r.add(slip.Row, spreadsheet.SideColumn(rules.Opponent, ""), "several obstacles are called %.60q, and the time does not tell which is meant: check it, or record this try as a contest", cell)
	}
	return named[0]
}

func (r *slipRecorder) side(slip spreadsheet.Slip, side rules.Side, written spreadsheet.Side) decide.Side {
	c := r.find(slip.Row, spreadsheet.SideColumn(side, ""), written.Character)
	if c == nil {
		return decide.Side{}
	}
	s := r.withMove(events.At(slip.When), decide.Side{
		Character: c.ID, Action: written.Action, Move: written.Move, Attribute: written.Attribute, Trait: written.Trait,
		Weapon: written.Weapon, Damage: written.Damage, Modifier: written.Modifier, Why: written.Why,
	})
	if written.Power != "" {
		s.Power = r.card(slip, side, c, written.Power)
	}
	return s
}

// card returns the power card that a side showed, or adds an error. If several cards have the name, it
// returns the card that the ledger has for this slip, or else the first card that has a use left.
func (r *slipRecorder) card(slip spreadsheet.Slip, side rules.Side, holder *projections.Character, cell string) events.Seq {
	now := r.Game.Now()
	cards := namedBy(r.finder, cell, now.At(events.At(slip.When)).Powers(holder), func(p *projections.Power) *string { return &p.Name })
	if len(cards) == 0 {
		r.add(slip.Row, spreadsheet.SideColumn(side, "power"), "%s held no power card called %.60q: write its name as on the card, or issue it first", label(r.Game, holder), cell)
		return 0
	}
	if c := r.recorded(slip); c != nil && slices.Contains(cards, r.Game.Power(c.Side(side).Power)) {
		return c.Side(side).Power
	}
	return cards[max(slices.IndexFunc(cards, func(p *projections.Power) bool { return !now.UsedUp(p) }), 0)].ID
}

// winner reads the Winner cell, which names a side, such as "actor", or one of the two characters.
func (r *slipRecorder) winner(slip spreadsheet.Slip, c decide.Contest) rules.Side {
	cell := slip.Contest.Winner
	named := []rules.Side{spreadsheet.WinningSide(cell)}
	sides := map[*projections.Character]rules.Side{r.Game.Character(c.Actor.Character): rules.Actor}
	if c.Opponent != nil {
		sides[r.Game.Character(c.Opponent.Character)] = rules.Opponent
	}
	delete(sides, nil)
	candidates := r.finder.candidates(cell)
	// With only two characters to choose from, a part of a name is enough, unless it is another character's whole name.
	if named[0] == "" && plain.Number(cell) == 0 && len(plain.Closest(cell, plain.Alike, candidates, r.finder.name)) == 0 && r.Game.Character(plain.Key(cell)) == nil {
		candidates = append(candidates, plain.Closest(cell, plain.Part, slices.Collect(maps.Keys(sides)), r.finder.name)...)
	}
	for _, candidate := range candidates {
		// The word "actor" names the side, even if the opponent is called "The Actor".
		if named[0] == "" || plain.NameOf(cell).Fit(r.finder.name(candidate)) != plain.Words {
			named = append(named, sides[candidate])
		}
	}
	switch actor, opponent := slices.Contains(named, rules.Actor), slices.Contains(named, rules.Opponent); {
	case actor && opponent:
		r.add(slip.Row, spreadsheet.Winner, "%.60q could be either side: write the winner's badge", cell)
	case !actor && !opponent:
		r.add(slip.Row, spreadsheet.Winner, "%.60q is neither side of this contest: write actor, opponent, or the winner's badge or name", cell)
	}
	return cmp.Or(named...)
}

// findID returns the id of the character that [slipRecorder.find] returns, or "".
func (r *slipRecorder) findID(row int, column spreadsheet.Column, cell string) string {
	if c := r.find(row, column, cell); c != nil {
		return c.ID
	}
	return ""
}

// find returns the one character that a cell can mean, or adds an error and returns nil.
func (r *slipRecorder) find(row int, column spreadsheet.Column, cell string) *projections.Character {
	switch found := r.finder.candidates(cell); len(found) {
	case 0:
		r.add(row, column, "no character has the badge, id or name %.60q: check it against the roster", cell)
	case 1:
		return found[0]
	default:
		r.add(row, column, "%.60q could be %s or %s: write the badge, as in #%d", cell, label(r.Game, found[0]), label(r.Game, found[1]), r.Game.Now().Profile(found[0]).Badge)
	}
	return nil
}
