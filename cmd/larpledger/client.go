package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/go-json-experiment/json"

	"larpledger/api/certificate"
	"larpledger/api/venue"
	"larpledger/projections/problem"
)

// client holds the flags and the first argument of the commands that call a running server.
type client struct {
	Game       string `arg:"" help:"The game's id."`
	Server     string `default:"http://localhost:8080" placeholder:"URL" help:"Where the server is (${default})."`
	Token      string `required:"" help:"A login's token: the part of its link after the #."`
	ServerCert string `type:"path" placeholder:"FILE" help:"The certificate that the server made for itself, as “larpledger certificate” saves it."`
}

// Validate is called by kong.
func (c *client) Validate() error {
	if c.ServerCert != "" && !strings.HasPrefix(c.Server, "https://") {
		return fmt.Errorf("--server-cert needs a --server that starts with https://, not %q", c.Server)
	}
	return checkWebAddress("--server", c.Server)
}

// call sends a request to one of the game's routes. The caller closes the answer.
func (c *client) call(ctx context.Context, method, route string, body io.Reader) (io.ReadCloser, error) {
	address := strings.TrimRight(c.Server, "/") + "/api/v1/games/" + url.PathEscape(c.Game) + route
	request, err := http.NewRequestWithContext(ctx, method, address, body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+c.Token)
	web, err := c.httpClient()
	if err != nil {
		return nil, err
	}
	response, err := web.Do(request)
	if err != nil {
		return nil, c.explain(err)
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response.Body, nil
	}
	defer response.Body.Close()
	refused := new(problem.Problem)
	if json.UnmarshalRead(response.Body, refused) != nil || refused.Detail == "" {
		return nil, fmt.Errorf("%s answered %s, and is not a larpledger", c.Server, response.Status)
	}
	if refused.Code == venue.HTTPSRequired {
		return nil, fmt.Errorf("%s takes plain HTTP only from its own machine, so start --server with https://. %s", c.Server, certificateAdvice)
	}
	return nil, refused
}

const certificateAdvice = "If the server made its own certificate, run “larpledger certificate -o server.pem” on the server's machine, " +
	"copy that file here, and add --server-cert server.pem"

func (c *client) httpClient() (*http.Client, error) {
	if c.ServerCert == "" {
		return http.DefaultClient, nil
	}
	file, err := os.ReadFile(c.ServerCert)
	if err != nil {
		return nil, fmt.Errorf("reading --server-cert: %w", err)
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	if transport.TLSClientConfig, err = certificate.Expect(file); err != nil {
		return nil, fmt.Errorf("reading %s: %w", c.ServerCert, err)
	}
	return &http.Client{Transport: transport}, nil
}

// explain says what to do about a request that got no answer.
func (c *client) explain(err error) error {
	if unknown, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("nothing was sent, because the certificate of %s is not trusted (%w). %s", c.Server, unknown.Err, certificateAdvice)
	}
	if errors.Is(err, certificate.ErrOther) {
		return fmt.Errorf("nothing was sent, because %s shows another certificate than %s. Either it is another server, "+
			"or it has made a new certificate: save that with “larpledger certificate” on the server's machine", c.Server, c.ServerCert)
	}
	return fmt.Errorf("no answer from %s; is the server running there? %w", c.Server, err)
}
