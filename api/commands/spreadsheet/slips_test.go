package spreadsheet

import (
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/google/go-cmp/cmp"

	"larpledger/events"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

func newYork(tb testing.TB, from, to string) Span {
	tb.Helper()
	zone, err := time.LoadLocation("America/New_York")
	must(tb, err)
	first, err := time.ParseInLocation(time.DateTime, from, zone)
	must(tb, err)
	last, err := time.ParseInLocation(time.DateTime, to, zone)
	must(tb, err)
	return Span{Zone: zone, From: first, To: last, Now: last}
}

// weekend runs over the end of daylight saving.
func weekend(tb testing.TB) Span {
	tb.Helper()
	return newYork(tb, "2026-10-30 18:00:00", "2026-11-01 16:00:00")
}

func goodSlips(t *testing.T, file string, ruleset events.Ruleset) []Slip {
	t.Helper()
	slips, err := ReadSlips([]byte(file), ruleset, sop.Rulebook, weekend(t))
	must(t, err)
	if len(slips.Errors) > 0 || len(slips.Slips) == 0 {
		t.Fatal(slips.Errors, slips.Warnings)
	}
	return slips.Slips
}

func TestSampleSlips(t *testing.T) {
	friday := func(hour int) time.Time { return time.Date(2026, 10, 30, hour, 0, 0, 0, weekend(t).Zone) }
	fight := func(joey, sal string, cards ...sop.Round) *Contest {
		return &Contest{
			Actor:    Side{Character: joey, Attribute: sop.Strength, Weapon: sop.Fists},
			Opponent: Side{Character: sal, Attribute: sop.Warfare, Weapon: sop.Sword},
			Cards:    cards,
		}
	}
	first := fight("Joey", "12", sop.Round{Actor: "7H", Opponent: "KS"})
	want := []Slip{
		{Row: 2, Number: 101, When: friday(19), Contest: first},
		{Row: 3, Number: 102, When: friday(20), Contest: fight("11", "Sal", sop.Round{Actor: "9", Opponent: "8"}, sop.Round{Actor: "4", Opponent: "4"})},
		{Row: 4, Number: 103, When: friday(23), Character: "Sal", Damage: new(2), Cause: "Fell off the stage"},
		{Row: 5, Number: 101, When: friday(19), Contest: first},
	}
	if diff := cmp.Diff(want, goodSlips(t, sample(t, "slips.csv"), events.SOP)); diff != "" {
		t.Error(diff)
	}
}

func TestFlipSlips(t *testing.T) {
	got := goodSlips(t, "#;Day;Time;Attacker;Attacker trait;Diff;Coins;Winner\n1;Sat;14:05;Mara;Hacking;3;heads, T;success\n", events.Flip)
	want := &Contest{Actor: Side{Character: "Mara", Trait: "Hacking"}, Difficulty: 3, Coins: []flip.Face{"H", "T"}, Winner: "success"}
	if diff := cmp.Diff(want, got[0].Contest); diff != "" {
		t.Error(diff)
	}
}

func TestBadSlips(t *testing.T) {
	slips, err := ReadSlips([]byte(`Slip,When,Actor,Actor weapon,Actor card,Opponent,Opponent card,Character,Damage,Care
1,Sat 14:05,Joey,banana,K,Sal,7,,,
2,Sat 14:05,Joey,Knife,14,Sal,7,,,
3,Sat 14:05,Joey,pistol,9 4,Sal,8,,,
4,Sat 14:05,Joey,,,,,Sal,1,
5,Sat 14:05,,,,,,Sal,1,rest
6,Sat 14:05,,,,,,Sal,,
7,Sat 14:05,,,,,,,1,
8,Sat 14:05,Joey,,,,,,,
,,,,,,,Sal,1,
`), events.SOP, sop.Rulebook, weekend(t))
	must(t, err)
	wantRemarks(t, slips.Errors,
		`row 2, column Actor weapon: "banana" is not a known weapon`,
		`row 3, column Actor card: "14" is not a card`,
		"row 4, column Opponent card: the actor has 2 cards and the opponent 1",
		"row 5, column Actor: a slip is a contest, or",
		"row 6, column Care: the slip has both Damage and Care",
		"row 7, column Damage: the slip does not say what happened",
		"row 8, column Character: the slip names nobody",
		"row 9, column Opponent: the contest has no opponent",
		"row 10, column When: the slip has no time",
		"row 10, column Slip: the slip has no number",
	)
}

func TestTemplatesHaveOnlyKnownColumns(t *testing.T) {
	for _, ruleset := range []events.Ruleset{events.SOP, events.Flip} {
		slips, err := ReadSlips(SlipsTemplate(ruleset, sop.Rulebook), ruleset, sop.Rulebook, weekend(t))
		must(t, err)
		wantRemarks(t, append(slips.Errors, slips.Warnings...), "row 1: there are no slips")
		wantRemarks(t, goodRoster(t, string(WriteRoster(ruleset, sop.Rulebook, nil)), ruleset).Warnings, "row 1: there are no characters")
	}
}

func TestTimesThatMeanOneMoment(t *testing.T) {
	for want, texts := range map[string][]string{
		"2026-10-31T18:05:00Z": {
			"Sat 14:05", "yesterday 14:05", "Sat ١٤:٠٥", "2:05 pm Saturday", "sat. 2:05PM", "Saturday at 2.05 p.m.", "Sa 14h05", "Sat 14.05", "Sat 14:05:00",
			"2026-10-31 14:05", "2026-10-31T14:05:00", "2026-10-31T18:05:00.000Z", "2026-10-31T20:05+02:00", "2026-10-31T14:05-04:00", "2026-10-31 18:05 UTC",
			"10/31/2026 14:05", "31/10/26 14:05", "31.10.2026 14:05", "31.10. 14.05", "10/31 2:05\u202Fpm", "2026/10/31 14:05",
			"31-Oct-26 14:05", "Oct 31, 2026, 2:05 pm", "14:05 31 October", "Sat 31 Oct 2026 14:05 EDT", "46326.58680555",
		},
		"2026-10-30T23:00:00Z": {"Fri 7:00", "Fri 7pm"},
		"2026-10-31T16:00:00Z": {"Sat noon", "Sat 12:00", "Sat 12 pm"},
		"2026-10-31T04:00:00Z": {"Sat 0:00", "Sat 12 am"},
		"2026-10-31T21:00:00Z": {"17:00"},
		"2026-11-01T05:30:00Z": {"Sun 01:30 EDT", "Sun 1:30 am EDT", "2026-11-01 01:30:00-04:00"},
		"2026-11-01T06:30:00Z": {"Sun 01:30 EST"},
		"2026-11-01T14:30:00Z": {"11/1/2026 9:30", "1/11/2026 9:30", "Today at 9:30", "Sun 09:30"},
	} {
		for _, text := range texts {
			if got, err := weekend(t).Moment(text); err != nil || got.UTC().Format(time.RFC3339) != want {
				t.Errorf("%q: got %v, %v; want %s", text, got.UTC(), err, want)
			}
		}
	}
}

func TestTimesThatAreRefused(t *testing.T) {
	year := newYork(t, "2026-01-01 00:00:00", "2026-12-31 00:00:00")
	for _, test := range []struct {
		span       Span
		text, want string
	}{
		{weekend(t), "Sun 01:30", "could be Sun 1 Nov 2026 01:30 EDT or Sun 1 Nov 2026 01:30 EST"},
		{weekend(t), "19:00", "could be Sat 31 Oct 2026 19:00 EDT or Fri 30 Oct 2026 19:00 EDT"},
		{weekend(t), "Sat 2:05", "could be Sat 31 Oct 2026 02:05 EDT or Sat 31 Oct 2026 14:05 EDT"},
		{year, "Sat 14:05", "could be Sat 26 Dec 2026 14:05 EST or Sat 19 Dec 2026 14:05 EST"},
		{year, "3/4/2026 14:05", "could be Fri 3 Apr 2026 14:05 EDT or Wed 4 Mar 2026 14:05 EST"},
		{year, "2026-03-08 02:30", "the clocks went forward"},
		{year, "2026-02-30 12:00", "not a time"},
		{year, "29 Feb 12:00", "not within the game"},
		{weekend(t), "Fri 17:59", "not within the game, which runs from Fri 30 Oct 2026 18:00 EDT"},
		{weekend(t), "Fri 2026-10-31 14:05", "not within the game"},
		{weekend(t), "Sat 14:05 PST", "by a clock called"},
		{weekend(t), "2026-10-31", "has no time of day"},
		{weekend(t), "Oct 31 2026", "has no time of day"},
		{weekend(t), "Sat 25:00", "not a time"},
		{weekend(t), "Sat 14:05 am", "not a time"},
		{weekend(t), "Sat night 01:00", "not a time"},
		{weekend(t), "Sat 14:05-14:20", "not a time"},
		{weekend(t), "Sat 10:00-11:00", "not a time"},
		{weekend(t), "2026-10-31 10:00-11:00", "not a time"},
		{weekend(t), "Sat 2:05pm-3", "not a time"},
		{weekend(t), "Sat 14:05+1", "not a time"},
		{weekend(t), "Sat 2:05 pm -3", "by a clock called"},
		{weekend(t), "yesterday 31/10 14:05", "not a time"},
		{weekend(t), "Fri Sat 14:05", "not a time"},
	} {
		if got, err := test.span.Moment(test.text); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got %v, %v; want %q", test.text, got, err, test.want)
		}
	}
}

// An error offers times to copy, which must be read as the moments that they stand for.
func TestOfferedTimesAreReadBack(t *testing.T) {
	for _, name := range []string{"UTC", "Europe/London", "America/Sao_Paulo", "Asia/Kathmandu", "Pacific/Guam", "Australia/Lord_Howe"} {
		span := weekend(t)
		zone, err := time.LoadLocation(name)
		must(t, err)
		span.Zone = zone
		for want := span.From; want.Before(span.To); want = want.Add(95 * time.Minute) {
			if got, err := span.Moment(span.format(want)); err != nil || !got.Equal(want) {
				t.Errorf("%s was read as %v, %v", span.format(want), got, err)
			}
		}
	}
}

func TestGameLeftOpenAfterItsEnd(t *testing.T) {
	span := newYork(t, "2026-10-30 18:00:00", "2026-11-08 12:00:00")
	span.Ends = weekend(t).To
	for text, want := range map[string]string{
		"Sat 14:05": "Sat 31 Oct 2026 14:05 EDT", "Sun 17:00": "Sun 1 Nov 2026 17:00 EST", "7 Nov 14:05": "Sat 7 Nov 2026 14:05 EST",
	} {
		if got, err := span.Moment(text); err != nil || span.format(got) != want {
			t.Errorf("%q: got %v, %v; want %s", text, got, err, want)
		}
	}
	// The last day may have run over.
	for _, text := range []string{"17:00", "Wed 14:05", "Thu 10:30", "Fri 00:30"} {
		if got, err := span.Moment(text); err == nil {
			t.Errorf("%q was taken for %v", text, got)
		}
	}
}

func TestSlipFromTheGamesFirstMinute(t *testing.T) {
	span := newYork(t, "2026-10-30 18:00:37", "2026-10-30 19:00:00")
	if got, err := span.Moment("18:00"); err != nil || !got.Equal(span.From) {
		t.Errorf("got %v, %v; want the start", got, err)
	}
}
