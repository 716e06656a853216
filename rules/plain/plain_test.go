package plain

import (
	"archive/zip"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestFit(t *testing.T) {
	for _, test := range []struct {
		typed, name string
		want        Fit
	}{
		{"thieves’  CANT", "Thieves' cant", Same},
		{"d´Arc", "d'Arc", Same},
		{"ΟΔΥΣΣΕΥΣ", "οδυσσευς", Same},
		{"STRASSE", "Straße", Same},
		{"\u200FSal\u200B", "Ｓａｌ", Same},
		{"anne marie", "Anne-Marie", Alike},
		{"obrien", "O’Brien", Alike},
		{"isik", "IŞIK", Alike},
		{"петр", "Пётр", Alike},
		{"محمد", "مُحَمَّد", Alike},
		{"שרה", "שָׂרָה", Alike},
		{"さくら", "サクラ", Alike},
		{"Mira Holt", "Mira van der Holt", Words},
		{"Holt, Mira", "Mira van der Holt", Words},
		{"mir hol", "Mira van der Holt", Part},
		{"annem", "Anne-Marie", Part},
		{"山田", "山田太郎", Part},
		{"-", "Anne-Marie", Part},
		{"al", "Mira Lee", NoFit},
		{"C#", "C++", NoFit},
		{"कल", "कुल", NoFit},
		{"かき", "がき", NoFit},
	} {
		if got := NameOf(test.typed).Fit(NameOf(test.name)); got != test.want {
			t.Errorf("%q fits %q at %d, want %d", test.typed, test.name, got, test.want)
		}
	}
}

func TestClosest(t *testing.T) {
	cast := []string{"Rene", "René", "Guard 2", "Guard 12"}
	for typed, want := range map[string][]string{"rené": {"René"}, "guard 2": {"Guard 2"}, "guard": {"Guard 2", "Guard 12"}, "gua": nil} {
		if got := Closest(typed, Words, cast, NameOf); !slices.Equal(got, want) {
			t.Errorf("%q found %q, want %q", typed, got, want)
		}
	}
}

func TestNearMiss(t *testing.T) {
	traits := []string{"Hacking", "Hiking", "Fortune telling", "Guns", "Взлом"}
	for typed, want := range map[string]string{
		"Hackng": "Hacking", "Hakcing": "Hacking", "hack": "Hacking", "Computer hacking": "Hacking", "fortun teling": "Fortune telling",
		"Gnus": "Guns", "взлм": "Взлом", "hiking": "", "Fortune-telling": "", "Cooking": "", "": "",
	} {
		if got := NearMiss(typed, traits); got != want {
			t.Errorf("%q is near %q, want %q", typed, got, want)
		}
	}
}

func TestNumber(t *testing.T) {
	for typed, want := range map[string]int{
		"27": 27, "#027": 27, "no. 27": 27, "№27": 27, "Badge No 27": 27, "٢٧": 27, "२७": 27, "２７": 27, "Nora 27": 0, "-27": 0, "#": 0, "99999999999": 0,
	} {
		if got := Number(typed); got != want {
			t.Errorf("%q is %d, want %d", typed, got, want)
		}
	}
}

func TestBlank(t *testing.T) {
	for text, want := range map[string]bool{"": true, "\u200B": true, "\u200D \u2060\uFE0F": true, "\u3164": true, "\u2800": true, "👩‍🚀": false, ".": false} {
		if Blank(text) != want {
			t.Errorf("%+q is blank: %t", text, !want)
		}
	}
}

func TestEveryZoneIsSpelledExactly(t *testing.T) {
	root, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	zones, err := zip.OpenReader(filepath.Join(strings.TrimSpace(string(root)), "lib", "time", "zoneinfo.zip"))
	if err != nil || len(zones.File) == 0 {
		t.Fatal("Go's zones cannot be read:", err)
	}
	defer zones.Close()
	for _, zone := range zones.File {
		if got := ZoneName(strings.ToLower(zone.Name)); got != zone.Name {
			t.Errorf("%s is spelled %s: add its words to oddZoneWords", zone.Name, got)
		}
	}
}
