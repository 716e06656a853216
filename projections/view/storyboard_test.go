package view_test

import (
	"fmt"
	"slices"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/view"
)

func storyboardOf(t *testing.T, v view.Viewer, f view.StoryFilter, part int) view.Storyboard {
	t.Helper()
	board, err := v.Storyboard(f, part)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func TestAPlayersLanesKeepLabelsAndHideOthersHealth(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	masked := gametest.Beats("joey", "sal")
	masked.Actor.As = "Someone unseen"
	first := g.Must(gametest.Ann, gametest.Beats("joey", "sal"))
	g.Must(gametest.Ann, masked)

	scene := storyboardOf(t, g.View(gametest.Player("sal")), view.StoryFilter{Fight: first}, 1).Scenes[0]
	sal := view.Lane{Character: "sal", Name: "Sal"}
	if want := []view.Lane{{Character: "joey", Name: "Joey"}, sal, {Name: "Someone unseen"}}; !slices.Equal(scene.Lanes, want) {
		t.Errorf("Sal's lanes are %v, want %v", scene.Lanes, want)
	}
	for _, step := range scene.Steps {
		if len(step.Before) != 1 || len(step.After) != 1 || step.After[sal].Left() != step.Before[sal].Left()-1 {
			t.Errorf("step %d goes from %v to %v, want only Sal's health, down by 1", step.Number, step.Before, step.After)
		}
	}
}

func TestALongStoryIsCutIntoPartsAndScenes(t *testing.T) {
	var names []string
	for i := range 14 {
		names = append(names, fmt.Sprint("c", i))
	}
	g := gametest.Open(t, events.SOP, names...)
	g.Wait(events.Minute)
	f := view.StoryFilter{From: g.Now}
	var hits []events.Seq
	for i := range 70 {
		hits = append(hits, g.Must(gametest.Ann, decide.Damage{Character: names[i%len(names)], Amount: new(1)}))
	}
	f.To = g.Now
	g.Wait(events.Hour)
	g.Must(gametest.Bob, decide.Rule{Kind: events.Void, Target: hits[2], Reason: "Typed twice"})

	var steps []view.StoryStep
	for part := 1; part <= 2; part++ {
		for _, scene := range storyboardOf(t, g.View(gametest.Olive), f, part).Scenes {
			for _, step := range scene.Steps {
				if steps = append(steps, step); step.Number != len(steps) || step.Ruling == nil && !slices.Contains(scene.Lanes, step.To) || len(scene.Lanes) > 10 {
					t.Errorf("step %d is numbered %d, and is for %v among the lanes %v", len(steps), step.Number, step.To, scene.Lanes)
				}
			}
		}
	}
	if last := steps[len(steps)-1]; len(steps) != 71 || last.About != 3 {
		t.Errorf("the story has %d steps, the last about step %d: want 71, with the later ruling on step 3", len(steps), last.About)
	}
	if board := storyboardOf(t, g.View(gametest.Olive), f, 99); board.Part != 2 || board.Parts != 2 {
		t.Errorf("part 99 gives part %d of %d, want the last of 2", board.Part, board.Parts)
	}
}

func TestSomeoneWhoIsNotFollowedHasHealthOnlyInTheirOwnSteps(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	g.Must(gametest.Ann, gametest.Beats("joey", "sal"))
	g.Must(gametest.Ann, decide.Damage{Character: "joey", Amount: new(1)})

	steps := storyboardOf(t, g.View(gametest.Olive), view.StoryFilter{Characters: []string{"joey"}}, 1).Scenes[0].Steps
	if contest, damage := steps[len(steps)-2], steps[len(steps)-1]; len(contest.After) != 2 || len(damage.After) != 1 {
		t.Errorf("the contest has the health %v, and the damage %v: want both characters, and then only Joey", contest.After, damage.After)
	}
}
