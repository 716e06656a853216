package projections

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"larpledger/events"
)

// notTyped are the fields of plain strings that a strike leaves: ids, nonces, and what is checked against a list.
var notTyped = []string{"Character", "Staff", "Healer", "Against", "Characters", "ShownTo", "To", "Nonce", "Timezone", "Language"}

// typedFields fills in v's pointers, and returns its free texts by name.
func typedFields(v reflect.Value, name string, found map[*string]string) {
	switch {
	case slices.Contains(notTyped, name):
	case v.Type() == reflect.TypeFor[string]():
		found[v.Addr().Interface().(*string)] = name
	case v.Kind() == reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		typedFields(v.Elem(), name, found)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		typedFields(v.Index(0), name, found)
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				typedFields(value, field.Name, found)
			}
		}
	}
}

func TestEveryFreeTextCanBeStruck(t *testing.T) {
	for _, name := range events.Types() {
		e, err := events.Parse(fmt.Appendf(nil,
			`{"v":1,"game":"con","type":%q,"recorded_at":"2026-10-30T22:00:00Z","occurred_at":"2026-10-30T22:00:00Z","data":{"rules":1}}`, name))
		if err != nil {
			t.Fatal(err)
		}
		missing := map[*string]string{}
		typedFields(reflect.ValueOf(e.Data), "", missing)
		for _, text := range kinds[name].behaviour.textsOf(e.Data) {
			delete(missing, text.words)
		}
		for _, field := range missing {
			t.Errorf("%s of %s is not among its texts in kinds.go, so a strike would leave it", field, name)
		}
	}
}
