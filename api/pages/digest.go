package pages

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
)

// deepest is more than any view nests, so that a value which leads back to itself is refused.
const deepest = 32

// A digester tells values apart by all that a template could read of them: pointers
// are followed, and unexported fields count, since methods read those.
type digester struct {
	spelled []byte // kept, so that a digest allocates nothing
}

// digest returns the hash of a value, its type and some labels.
func (d *digester) digest(value reflect.Value, labels ...string) ([sha256.Size]byte, error) {
	d.spelled = d.spelled[:0]
	for _, label := range labels {
		d.text(label)
	}
	if value.IsValid() {
		d.text(value.Type().String())
	}
	err := d.spell(value, deepest)
	return sha256.Sum256(d.spelled), err
}

func (d *digester) number(n int) { d.spelled = binary.AppendVarint(d.spelled, int64(n)) }

func (d *digester) text(s string) {
	d.number(len(s))
	d.spelled = append(d.spelled, s...)
}

func (d *digester) flag(set bool) bool {
	if d.spelled = append(d.spelled, 0); set {
		d.spelled[len(d.spelled)-1] = 1
	}
	return set
}

// spell appends v so that no other value of its type is spelled the same.
func (d *digester) spell(v reflect.Value, depth int) (err error) {
	switch kind := v.Kind(); {
	case depth == 0:
		return fmt.Errorf("a %s is nested too deeply to be reused", v.Type())
	case kind == reflect.Invalid:
	case kind == reflect.String:
		d.text(v.String())
	case kind == reflect.Bool:
		d.flag(v.Bool())
	case v.CanInt():
		d.spelled = binary.AppendVarint(d.spelled, v.Int())
	case v.CanUint():
		d.spelled = binary.AppendUvarint(d.spelled, v.Uint())
	case kind == reflect.Pointer:
		if d.flag(!v.IsNil()) {
			return d.spell(v.Elem(), depth-1)
		}
	case kind == reflect.Struct:
		for i, n := 0, v.NumField(); i < n && err == nil; i++ {
			err = d.spell(v.Field(i), depth-1)
		}
	case kind == reflect.Array, kind == reflect.Slice:
		d.flag(kind == reflect.Slice && v.IsNil())
		d.number(v.Len())
		for i, n := 0, v.Len(); i < n && err == nil; i++ {
			err = d.spell(v.Index(i), depth-1)
		}
	case kind == reflect.Map && v.Type().Key().Kind() == reflect.String:
		d.flag(v.IsNil())
		d.number(v.Len())
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) })
		for _, key := range keys {
			d.text(key.String())
			err = cmp.Or(err, d.spell(v.MapIndex(key), depth-1))
		}
	default:
		return fmt.Errorf("a %s cannot be reused: it is not plain data", v.Type())
	}
	return err
}
