package printing

import "testing"

func TestALongWordIsBrokenAndNotShrunk(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{"Sal": "pt22", "Featherstonehaugh": "pt14", "Wolfeschlegelsteinhausenbergerdorff": "pt19"} {
		if got := badgeBox.fit(name); got != want {
			t.Errorf("%s is printed in %s, want %s", name, got, want)
		}
	}
}
