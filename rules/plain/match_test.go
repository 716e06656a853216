package plain

import (
	"strings"
	"testing"
)

func TestARepeatedWordIsComparedOnce(t *testing.T) {
	typed := NameOf(strings.Repeat("mar anne ", 5000))
	if fit := typed.Fit(NameOf("Anne-Marie du Pré")); fit != Part || len(typed.words) != 2 {
		t.Errorf("the fit is %d, from %d words; want %d, from 2", fit, len(typed.words), Part)
	}
}
