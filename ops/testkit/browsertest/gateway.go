package browsertest

import (
	"bytes"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strconv"
	"strings"
	"testing"
)

// WebDriver can neither put a script into each page nor read the console, so a gateway does both.
const (
	probePath  = "/browsertest/probe.js"
	faultsPath = "/browsertest/faults"
	// The prelude takes nothing away, as old_safari.js does, because the drivers' own scripts need it all.
	prelude = `{
		window.newer = Element.prototype;
		const tell = (fault) => navigator.sendBeacon("` + faultsPath + `", fault);
		addEventListener("error", (event) => tell(event.message + " at " + event.filename + ":" + event.lineno));
		addEventListener("unhandledrejection", ({ reason }) => tell(reason + "\n" + reason?.stack));
		addEventListener("securitypolicyviolation", (event) => tell(event.violatedDirective + " forbids " + event.blockedURI));
	}`
)

// newGateway starts a browser's proxy, and returns its address. It leads to a
// device's wifi under the venue's name, and nowhere else.
func newGateway(t *testing.T, w *wifi) string {
	t.Helper()
	front := &url.URL{Scheme: "http", Host: w.front.Listener.Addr().String()}
	venue := http.NewServeMux()
	venue.HandleFunc(host+probePath, func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		_, _ = io.WriteString(out, prelude+probe)
	})
	venue.HandleFunc(host+faultsPath, func(_ http.ResponseWriter, r *http.Request) {
		fault, _ := io.ReadAll(r.Body) // the test fails with or without it
		t.Errorf("the page's script failed: %s", fault)
	})
	venue.Handle(host+"/", &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(front)
			r.Out.Host = r.In.Host
			r.Out.Header.Del("Accept-Encoding")
		},
		ModifyResponse: addProbe,
		ErrorLog:       log.New(io.Discard, "", 0),
		ErrorHandler:   w.proxy.ErrorHandler,
	})
	gateway := httptest.NewServer(venue)
	t.Cleanup(func() {
		gateway.CloseClientConnections()
		gateway.Close()
	})
	return gateway.Listener.Addr().String()
}

func addProbe(answer *http.Response) error {
	if !strings.HasPrefix(answer.Header.Get("Content-Type"), "text/html") {
		return nil
	}
	defer answer.Body.Close()
	html, err := io.ReadAll(answer.Body)
	html = bytes.Replace(html, []byte("<head>"), []byte(`<head><script src="`+probePath+`"></script>`), 1)
	answer.Body = io.NopCloser(bytes.NewReader(html))
	answer.Header.Set("Content-Length", strconv.Itoa(len(html)))
	return err
}
