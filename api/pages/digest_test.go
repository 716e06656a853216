package pages

import (
	"crypto/sha256"
	"reflect"
	"testing"
)

type sample struct {
	Name, Alias string
	Total       *int
	Cards       []string
	Traits      map[string]int
	Next        *sample
	hidden      bool
}

func digestOf(t *testing.T, s sample) [sha256.Size]byte {
	t.Helper()
	digest, err := new(digester).digest(reflect.ValueOf(s))
	if err != nil {
		t.Fatal(err)
	}
	return digest
}

func TestValuesThatATemplateCanTellApartHaveTheirOwnDigests(t *testing.T) {
	seen := map[[sha256.Size]byte]sample{}
	for _, s := range []sample{
		{}, {hidden: true},
		{Name: "ab"}, {Name: "a", Alias: "b"}, {Alias: "ab"},
		{Total: new(0)}, {Total: new(1)}, {Total: new(-1)},
		{Cards: []string{}}, {Cards: []string{""}}, {Cards: []string{"a", "b"}}, {Cards: []string{"b", "a"}}, {Cards: []string{"ab"}},
		{Traits: map[string]int{}}, {Traits: map[string]int{"a": 1, "b": 2}}, {Traits: map[string]int{"a": 2, "b": 1}},
		{Next: &sample{}}, {Next: &sample{Name: "ab"}},
	} {
		if other, taken := seen[digestOf(t, s)]; taken {
			t.Errorf("%+v has the digest of %+v", s, other)
		}
		seen[digestOf(t, s)] = s
	}
}

func TestEqualValuesHaveOneDigest(t *testing.T) {
	made := func() sample {
		return sample{Total: new(7), Traits: map[string]int{"a": 1, "b": 2, "c": 3, "d": 4}, Next: &sample{Name: "Sal"}}
	}
	for range 20 { // a map's order differs each time
		if first, second := made(), made(); digestOf(t, first) != digestOf(t, second) {
			t.Fatal("they differ")
		}
	}
}

func TestWhatIsNotPlainDataHasNoDigest(t *testing.T) {
	loop := new(sample)
	loop.Next = loop
	for name, value := range map[string]reflect.Value{
		"a loop":     reflect.ValueOf(loop),
		"a function": reflect.ValueOf(struct{ ask func() }{}),
		"an error":   reflect.ValueOf(struct{ cause error }{}),
	} {
		if _, err := new(digester).digest(value); err == nil {
			t.Errorf("%s has one", name)
		}
	}
}
