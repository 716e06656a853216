package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/go-json-experiment/json"
)

// client holds the flags and the first argument of the commands that call a running server.
type client struct {
	Game   string `arg:"" help:"The game's id."`
	Server string `default:"http://localhost:8080" placeholder:"URL" help:"Where the server is (${default})."`
	Token  string `required:"" help:"A login's token: the part of its link after the #."`
}

// Validate is called by kong.
func (c *client) Validate() error { return checkWebAddress("--server", c.Server) }

// A refusal holds the parts of the server's error answer that a command prints.
type refusal struct {
	Detail string   `json:"detail"`
	Errors []remark `json:"errors"` // the bad rows of an imported file
}

func (r *refusal) Error() string { return r.Detail }

// call sends a request to one of the game's routes. The caller closes the answer.
func (c *client) call(ctx context.Context, method, route string, body io.Reader) (io.ReadCloser, error) {
	address := strings.TrimRight(c.Server, "/") + "/api/v1/games/" + url.PathEscape(c.Game) + route
	request, err := http.NewRequestWithContext(ctx, method, address, body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+c.Token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, fmt.Errorf("no answer from %s; is the server running there? %w", c.Server, err)
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response.Body, nil
	}
	defer response.Body.Close()
	refused := new(refusal)
	if json.UnmarshalRead(response.Body, refused) != nil || refused.Detail == "" {
		return nil, fmt.Errorf("%s answered %s, and is not a larpledger", c.Server, response.Status)
	}
	return nil, refused
}
