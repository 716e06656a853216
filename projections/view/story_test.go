package view_test

import (
	"slices"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/view"
)

func storyOf(t *testing.T, v view.Viewer, f view.StoryFilter) (beats []view.Beat, ids []events.Seq) {
	t.Helper()
	story, err := v.Story(f, view.Paging{})
	if err != nil {
		t.Fatal(err)
	}
	for _, beat := range story.Items {
		ids = append(ids, beat.ID)
	}
	return story.Items, ids
}

func TestAFightSpreadsThroughSharedParties(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal", "Nell", "Pip", "Rex")
	after := func(minutes events.Duration, contest decide.Contest) events.Seq {
		g.Wait(minutes * events.Minute)
		return g.Must(gametest.Ann, contest)
	}
	masked := gametest.Beats("nell", "sal")
	masked.Actor.As = "Someone unseen"
	earlier := after(0, gametest.Beats("joey", "sal"))
	first := after(11, gametest.Beats("joey", "sal"))
	second := after(10, masked)
	aside := after(0, gametest.Beats("pip", "rex"))
	healing := g.Must(gametest.Ann, decide.Heal{Character: "sal", Amount: new(1)})
	third := after(11, gametest.Beats("rex", "joey"))
	g.Now = g.Now.Add(events.Minute)
	late := gametest.Beats("nell", "joey")
	late.OccurredAt = g.Now.Add(-6 * events.Minute)
	bridge := g.Must(gametest.Ann, late)
	g.Wait(events.Hour)
	void := g.Must(gametest.Bob, decide.Rule{Kind: events.Void, Target: first, Reason: "Typed twice"})

	staff := g.View(gametest.Olive)
	beats, ids := storyOf(t, staff, view.StoryFilter{Fight: second})
	if want := []events.Seq{first, second, bridge, third}; !slices.Equal(ids, want) {
		t.Fatalf("the fight is %v, want %v", ids, want)
	}
	if sal := beats[1].After[1]; sal.Character != "sal" || *sal.Damage != 2 {
		t.Errorf("after the second round Sal is %+v, want 2 damage: one round was void", sal)
	}
	if _, ids := storyOf(t, staff, view.StoryFilter{Fight: second, WithContext: true}); !slices.Equal(ids, []events.Seq{first, second, aside, healing, bridge, third, void}) {
		t.Errorf("the fight in its context is %v, want all that happened to its fighters meanwhile, and the void", ids)
	}

	beats, ids = storyOf(t, g.View(gametest.Player("sal")), view.StoryFilter{Fight: second})
	if !slices.Equal(ids, []events.Seq{first, second}) || len(beats[1].After) != 1 || beats[1].After[0].Character != "sal" {
		t.Errorf("Sal reads the fight %v, with %+v: want her own rounds and her own health", ids, beats[1].After)
	}
	if _, ids := storyOf(t, g.View(gametest.Player("sal")), view.StoryFilter{Characters: []string{"nell"}}); len(ids) > 0 {
		t.Errorf("asking for Nell tells Sal that Nell was behind %v", ids)
	}
	if _, ids := storyOf(t, staff, view.StoryFilter{Characters: []string{"sal", "joey"}, To: gametest.Start.Add(15 * events.Minute)}); !slices.Equal(ids, []events.Seq{earlier, first}) {
		t.Errorf("the first quarter of an hour is %v, want each entry once", ids)
	}
}

func TestASearchFindsOnlyWhatTheCallerMayRead(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	fall := g.Must(gametest.Ann, decide.Damage{Character: "sal", Amount: new(1), Cause: "A fall from the Café roof"})
	ruling := g.Must(gametest.Ann, decide.Rule{Kind: events.Uphold, Target: fall, Reason: "It was high", Note: "She was warned"})
	want := func(caller events.Author, words string, want ...events.Seq) {
		t.Helper()
		page, _ := g.View(caller).Entries(view.EntryFilter{Words: words}, view.Paging{})
		var ids []events.Seq
		for _, e := range page.Items {
			ids = append(ids, e.ID)
		}
		if !slices.Equal(ids, want) {
			t.Errorf("%s finds %v for %q, want %v", caller.ID, ids, words, want)
		}
	}
	want(gametest.Player("sal"), "ROOF cafe", fall)
	want(gametest.Player("joey"), "roof")
	want(gametest.Olive, "warned", ruling)
	want(gametest.Player("sal"), "warned")
	g.Strike(fall)
	want(gametest.Olive, "roof")
}
