package main

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/gzip"
)

// A browser makes requests as one does that has been past the warning about the server's certificate:
// on one HTTP/2 connection of its own, with its cookies, and taking gzip.
type browser struct {
	lasting atomic.Pointer[string] // the version of the offline sheet's parts that the script holds

	origin    string
	transport *http.Transport

	mu      sync.Mutex
	cookies map[string]string
}

// newBrowser returns a browser that hangs up when ctx ends.
func newBrowser(ctx context.Context, origin string) *browser {
	// A phone resumes its TLS session with a server that has not been restarted.
	config := &tls.Config{InsecureSkipVerify: true, ClientSessionCache: tls.NewLRUClientSessionCache(1)}
	transport := &http.Transport{TLSClientConfig: config, ForceAttemptHTTP2: true, DisableCompression: true}
	context.AfterFunc(ctx, transport.CloseIdleConnections)
	return &browser{origin: origin, transport: transport, cookies: map[string]string{}}
}

// request returns one with the browser's own headers added. It is a POST if it has a form.
func (b *browser) request(ctx context.Context, path string, form url.Values, header http.Header) *http.Request {
	method, body := http.MethodGet, io.Reader(nil)
	if form != nil {
		method, body = http.MethodPost, strings.NewReader(form.Encode())
		header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	request := must(http.NewRequestWithContext(ctx, method, b.origin+path, body))
	request.Header = header
	header.Set("Accept-Encoding", "gzip")
	b.mu.Lock()
	defer b.mu.Unlock()
	for name, value := range b.cookies {
		request.AddCookie(&http.Cookie{Name: name, Value: value})
	}
	return request
}

// exchange sends a request, and has read take all of its answer.
func (b *browser) exchange(request *http.Request, read func(*http.Response) error) error {
	response, err := b.transport.RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	b.mu.Lock()
	for _, cookie := range response.Cookies() {
		b.cookies[cookie.Name] = cookie.Value
	}
	b.mu.Unlock()
	return read(response)
}

var errBusy = errors.New("the server asked to be tried again")

// An unpacker is pooled, because the phones share the cores with the server.
type unpacker struct {
	gzip     gzip.Reader
	unpacked bytes.Buffer
}

var unpackers = sync.Pool{New: func() any { return new(unpacker) }}

func readBody(response *http.Response) ([]byte, error) {
	if response.Header.Get("Content-Encoding") != "gzip" {
		return io.ReadAll(response.Body)
	}
	u := unpackers.Get().(*unpacker)
	defer unpackers.Put(u)
	if err := u.gzip.Reset(response.Body); err != nil {
		return nil, err
	}
	u.unpacked.Reset()
	_, err := u.unpacked.ReadFrom(&u.gzip)
	return bytes.Clone(u.unpacked.Bytes()), err
}

// An answer has no body if a request waited for a change, and there was none.
type answer struct {
	body   []byte
	header http.Header
}

// ask is the script's function of that name. An error means that it is worth asking again.
func (b *browser) ask(ctx context.Context, path string, form url.Values, header http.Header) (a answer, err error) {
	header.Set("Larp-Script", "1")
	if version := b.lasting.Load(); version != nil {
		header.Set("Larp-Lasting", *version)
	}
	err = b.exchange(b.request(ctx, path, form, header), func(response *http.Response) error {
		if a.header = response.Header; response.StatusCode == http.StatusNoContent {
			return nil
		}
		switch a.body, err = readBody(response); {
		case err != nil:
			return err
		case response.StatusCode == http.StatusServiceUnavailable, response.StatusCode == http.StatusTooManyRequests:
			return errBusy
		case response.StatusCode != http.StatusOK:
			panic(fmt.Errorf("%s answered %s", path, regexp.MustCompile(`(?s)class="problem".*?</p>`).Find(a.body)))
		}
		return nil
	})
	return a, err
}

// attribute returns the value that follows the first of some markup, such as `data-seq="`.
func attribute(html []byte, before string) string {
	_, rest, _ := bytes.Cut(html, []byte(before))
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(value)
}
