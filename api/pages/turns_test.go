package pages

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"

	"larpledger/projections/text"

	"github.com/labstack/echo/v4"
)

func TestARefreshHoldsItsTurnOnlyUntilItIsSent(t *testing.T) {
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
	request.Header.Set("Larp-Seq", "7")
	for _, failure := range []error{nil, errors.New("no such entry")} {
		err := InTurn(func(r *Request) error {
			if len(refreshing) != 1 {
				t.Errorf("%d turns are held while the page is made", len(refreshing))
			}
			if failure == nil {
				if r.send(http.StatusOK, nil); len(refreshing) != 0 {
					t.Error("the turn is held while the page is sent")
				}
			}
			return failure
		})(newRequest(&Site{Config: Config{Languages: new(text.NewLanguages())}}, echo.New().NewContext(request, httptest.NewRecorder()), nil))
		if !errors.Is(err, failure) || len(refreshing) != 0 {
			t.Errorf("got %v, want %v, with %d turns still held", err, failure, len(refreshing))
		}
	}
}
