package pages

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"larpledger/projections/text"

	"github.com/labstack/echo/v4"
)

func TestAQRCodeHasTheAddressThatThePhoneUsed(t *testing.T) {
	for _, c := range []struct{ atStart, used, proxied, want string }{
		{"http://10.0.0.7:8080", "http://192.168.8.20:8080", "", "http://192.168.8.20:8080"},
		{"http://10.0.0.7:8080", "http://localhost:8080", "", "http://10.0.0.7:8080"},
		{"http://10.0.0.7:8080", "http://con.example", "https", "https://con.example"},
		{"https://con.example", "http://con.example", "", "https://con.example"},
	} {
		r := newRequest(&Site{Config: Config{Languages: new(text.NewLanguages()), PublicURL: c.atStart}}, echo.New().NewContext(httptest.NewRequestWithContext(t.Context(), http.MethodGet, c.used, nil), nil), nil)
		r.Header.Set("X-Forwarded-Proto", c.proxied)
		if got := r.Absolute("/badge"); got != c.want+"/badge" {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}
