package view

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/rules"
)

// How much of a story is shown at once. A scene fits on a phone's screen, and on a sheet of paper.
const (
	stepsInPart  = 60
	stepsInScene = 10
	lanesInScene = 10
)

// A Storyboard is one part of a story, cut into scenes that can each be drawn as one picture.
type Storyboard struct {
	Scenes      []Scene
	Part, Parts int // from 1
}

// A Scene is a few steps of a story, with a lane for each who takes part.
type Scene struct {
	Lanes []Lane
	Steps []StoryStep
}

// A Lane is someone in a story, as the caller knows them. A side that hides behind a label has only a name, and so has an obstacle.
type Lane struct{ Character, Name string }

// Called returns the lane's name for a page. A label that the program chose is translated.
func (l Lane) Called() text.Text {
	if l.Name == text.Unseen {
		return text.Label(l.Name)
	}
	return Side{Character: l.Character, Name: l.Name}.Called()
}

// Lane returns the lane of a side.
func (s Side) Lane() Lane { return Lane{s.Character, s.Label()} }

// A StoryStep is one entry of a scene.
type StoryStep struct {
	Entry
	Number int // in the whole story, from 1
	About  int // the number of the step that it disputes or rules on, or 0 if that is not in the story

	// From acts on To. They are a contest's actor and opponent, a healer and the patient, or the
	// two holders of a card. From is zero if only one takes part, and both are zero if nobody does.
	From, To Lane
	// Before and After have the vitals of each of the scene's lanes whose health the caller may know. Someone whom
	// the story does not follow has them only in their own steps, since the story cannot explain their other changes.
	Before, After map[Lane]Vitals
	// Conditions are those that the step's parties are under just after it, as far as the caller may know.
	Conditions []HeldCondition
}

// Storyboard returns one part of a story with its context. A part that the story lacks gives the nearest one.
func (v Viewer) Storyboard(f StoryFilter, part int) (Storyboard, error) {
	f.WithContext = true
	entries, cast, err := v.entriesOfStory(f)
	if err != nil {
		return Storyboard{}, err
	}
	board := Storyboard{Parts: max(len(entries)-1, 0)/stepsInPart + 1}
	board.Part = min(max(part, 1), board.Parts)

	var steps []StoryStep
	for i := (board.Part - 1) * stepsInPart; i < min(board.Part*stepsInPart, len(entries)); i++ {
		step := v.storyStep(v.entry(entries[i]))
		step.Number, step.About = i+1, slices.Index(entries, v.game.Entry(step.target()))+1
		steps = append(steps, step)
	}
	var followed []Lane
	for _, c := range cast {
		followed = append(followed, v.lane(c.ID))
	}
	board.Scenes = scenesOf(steps, followed)
	for _, scene := range board.Scenes {
		for i, step := range scene.Steps {
			lanes := slices.DeleteFunc(slices.Clone(scene.Lanes), func(lane Lane) bool {
				return len(followed) > 0 && !slices.Contains(followed, lane) && lane != step.From && lane != step.To
			})
			scene.Steps[i].Before, scene.Steps[i].After = v.vitalsAround(entries[step.Number-1], lanes)
		}
	}
	return board, nil
}

// FightStoryboard is [Viewer.Storyboard] for the fight that a contest is part of.
func (v Viewer) FightStoryboard(contest events.Seq, part int) (Storyboard, error) {
	if _, err := v.find(contest, "There is no contest {id}.", (*projections.Entry).IsContest); err != nil {
		return Storyboard{}, err
	}
	return v.Storyboard(StoryFilter{Fight: contest}, part)
}

// target returns the entry that s disputes or rules on, or 0.
func (s StoryStep) target() events.Seq {
	return cmp.Or(orZero(s.Dispute).Target, orZero(s.Ruling).Target, orZero(s.Ruling).Dispute)
}

// storyStep finds a step's lanes in the caller's view of its entry, so a lane names nobody whom that view hides.
func (v Viewer) storyStep(e Entry) StoryStep {
	step := StoryStep{Entry: e, Conditions: v.conditionsAfter(v.game.Entry(e.ID))}
	switch {
	case e.Contest != nil:
		step.From, step.To = e.Contest.Actor.Lane(), e.Contest.Side(rules.Opponent).Lane()
	case e.Ruling != nil:
		step.To = v.lane(e.Ruling.Character)
	case e.Dispute != nil:
		step.To = cmp.Or(v.lane(e.Dispute.Character), Lane{Name: e.Dispute.As})
	case e.To != "":
		step.From, step.To = v.lane(e.Character), v.lane(e.To)
	case e.Healer != e.Character:
		step.From, step.To = v.lane(e.Healer), v.lane(e.Character)
	default:
		step.To = v.lane(e.Character)
	}
	return step
}

func (v Viewer) lane(character string) Lane { return Lane{character, v.nameOf(character)} }

// scenesOf cuts steps into scenes. If one scene has room for everyone, every scene has the same lanes.
func scenesOf(steps []StoryStep, followed []Lane) (scenes []Scene) {
	everyone := withLanes(lanesOf(steps), followed...)
	for len(steps) > 0 {
		n := min(len(steps), stepsInScene)
		for len(lanesOf(steps[:n])) > lanesInScene {
			n--
		}
		scene := Scene{everyone, steps[:n]}
		if len(everyone) > lanesInScene {
			scene.Lanes = lanesOf(scene.Steps)
		}
		scenes, steps = append(scenes, scene), steps[n:]
	}
	return scenes
}

// lanesOf returns those who take part in some steps, in the order that they first do.
func lanesOf(steps []StoryStep) (lanes []Lane) {
	for _, step := range steps {
		lanes = withLanes(lanes, step.From, step.To)
	}
	return lanes
}

// withLanes adds the lanes that are not there yet.
func withLanes(lanes []Lane, more ...Lane) []Lane {
	for _, lane := range more {
		if lane != (Lane{}) && !slices.Contains(lanes, lane) {
			lanes = append(lanes, lane)
		}
	}
	return lanes
}

func (v Viewer) vitalsAround(e *projections.Entry, lanes []Lane) (before, after map[Lane]Vitals) {
	before, after = map[Lane]Vitals{}, map[Lane]Vitals{}
	for _, lane := range lanes {
		if c := v.game.Character(lane.Character); c != nil && v.gate.Owns(c) {
			before[lane], after[lane] = v.vitals(c, v.r.StateBefore(c, e)), v.vitals(c, v.r.StateAfter(c, e))
		}
	}
	return before, after
}

// AsPlayed returns the sentences about a resolved contest as if no ruling had touched it.
func (c ContestWords) AsPlayed() ContestWords {
	played := *c.Contest
	played.Ruling, played.KnockedOut, played.Effective = nil, false, &Effective{c.Played.Winner, c.Played.Damage, c.Played.Absorbed}
	return played.Words()
}

// AsRuled returns the sentences about the result that now counts, without how that came about.
func (c ContestWords) AsRuled() ContestWords {
	ruled := *c.Contest
	ruled.Ruling, ruled.Played = nil, nil
	return ruled.Words()
}
