package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// A browser makes requests as one does: with its cookies, and taking gzip. Real ones do not
// run on the laptop, so it is kept light, and writes HTTP by hand as [server.load] does.
type browser struct {
	ctx     context.Context
	address string
	reuse   bool // of connections

	mu      sync.Mutex
	cookies map[string]string
	idle    []*connection
}

type connection struct {
	net.Conn
	answers *bufio.Reader
	forget  func() bool // stops the browser's end from closing it
}

func (c *connection) close() {
	c.forget()
	c.Close()
}

func newBrowser(ctx context.Context, address string, reuseConnections bool) *browser {
	return &browser{ctx: ctx, address: address, reuse: reuseConnections, cookies: map[string]string{}}
}

// request returns the bytes of one, which is a POST if it has a form. Each line of headers ends in CRLF.
func (b *browser) request(path string, form url.Values, headers string) []byte {
	method, body := http.MethodGet, form.Encode()
	if form != nil {
		method = http.MethodPost
		headers += fmt.Sprintf("Content-Type: application/x-www-form-urlencoded\r\nContent-Length: %d\r\n", len(body))
	}
	text := fmt.Appendf(make([]byte, 0, 512), "%s %s HTTP/1.1\r\nHost: %s\r\nAccept-Encoding: gzip\r\n%sCookie: ", method, path, b.address, headers)
	b.mu.Lock()
	defer b.mu.Unlock()
	for name, value := range b.cookies {
		text = fmt.Appendf(text, "%s=%s; ", name, value)
	}
	return fmt.Appendf(bytes.TrimSuffix(text, []byte("; ")), "\r\n\r\n%s", body)
}

// connect returns an idle connection, or else a new one.
func (b *browser) connect() (c *connection, wasIdle bool, err error) {
	b.mu.Lock()
	if last := len(b.idle) - 1; last >= 0 {
		c, b.idle = b.idle[last], b.idle[:last]
	}
	if b.mu.Unlock(); c != nil {
		return c, true, nil
	}
	conn, err := net.Dial("tcp", b.address)
	if err != nil {
		return nil, false, err
	}
	return &connection{conn, bufio.NewReader(conn), context.AfterFunc(b.ctx, func() { conn.Close() })}, false, nil
}

// exchange sends a request, and has read take all of its answer.
func (b *browser) exchange(request []byte, read func(*http.Response) error) error {
	c, wasIdle, err := b.connect()
	if err != nil {
		return err
	}
	var response *http.Response
	if _, err = c.Write(request); err == nil {
		response, err = http.ReadResponse(c.answers, nil) //nolint:bodyclose // its connection is kept or closed
	}
	if err != nil {
		if c.close(); wasIdle { // the server had closed it, which a browser would have noticed
			return b.exchange(request, read)
		}
		return err
	}
	b.mu.Lock()
	for _, cookie := range response.Cookies() {
		b.cookies[cookie.Name] = cookie.Value
	}
	b.mu.Unlock()
	if err = read(response); err != nil || response.Close || !b.reuse {
		c.close()
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.idle = append(b.idle, c)
	return nil
}

var errBusy = errors.New("the server asked to be tried again")

const scriptHeader = "Larp-Script: 1\r\n"

// usualPage is room for the Play page, unpacked, so that reading one seldom copies it.
const usualPage = 20 << 10

var unpackers = sync.Pool{New: func() any { return new(gzip.Reader) }}

// ask is the script's function of that name. An error means that it is worth asking again.
func (b *browser) ask(path string, form url.Values, headers string) ([]byte, error) {
	var answer bytes.Buffer
	err := b.exchange(b.request(path, form, scriptHeader+headers), func(response *http.Response) error {
		body := io.Reader(response.Body)
		if response.Header.Get("Content-Encoding") == "gzip" {
			unpacker := unpackers.Get().(*gzip.Reader)
			defer unpackers.Put(unpacker)
			if err := unpacker.Reset(body); err != nil {
				return err
			}
			body = unpacker
		}
		answer.Grow(usualPage)
		switch _, err := answer.ReadFrom(body); {
		case err != nil:
			return err
		case response.StatusCode == http.StatusServiceUnavailable, response.StatusCode == http.StatusTooManyRequests:
			return errBusy
		case response.StatusCode != http.StatusOK:
			panic(fmt.Errorf("%s answered %s", path, regexp.MustCompile(`(?s)class="problem".*?</p>`).Find(answer.Bytes())))
		}
		return nil
	})
	return answer.Bytes(), err
}

// attribute returns the value that follows the first of some markup, such as `data-seq="`.
func attribute(html []byte, before string) string {
	_, rest, _ := bytes.Cut(html, []byte(before))
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(value)
}
