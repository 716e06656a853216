package browsertest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"
)

// webdriver is a [remote] that speaks W3C WebDriver, to the driver or the session at url.
type webdriver struct{ url string }

var driverClient = http.Client{Timeout: patience, Transport: new(http.Transport)}

func ask[T any](w webdriver, method, path, body string) (T, error) {
	var answer struct{ Value T }
	request, err := http.NewRequest(method, w.url+path, bytes.NewBufferString(body))
	if err != nil {
		return answer.Value, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := driverClient.Do(request)
	if err != nil {
		return answer.Value, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		refusal, _ := io.ReadAll(response.Body) // the status alone would do
		return answer.Value, fmt.Errorf("%s %s: %s: %.500s", method, path, response.Status, refusal)
	}
	err = json.NewDecoder(response.Body).Decode(&answer)
	return answer.Value, err
}

// post sends a command whose answer says nothing. Its body is formatted with args.
func (w webdriver) post(path, body string, args ...any) error {
	_, err := ask[json.RawMessage](w, http.MethodPost, path, fmt.Sprintf(body, args...))
	return err
}

func (w webdriver) ready() bool {
	status, err := ask[struct{ Ready bool }](w, http.MethodGet, "/status", "")
	return err == nil && status.Ready
}

// begin starts a browser, and returns its session.
func (w webdriver) begin(capabilities string) (webdriver, error) {
	session, err := ask[struct{ SessionID string }](w, http.MethodPost, "/session", `{"capabilities": {"alwaysMatch": {`+capabilities+`}}}`)
	return webdriver{w.url + "/session/" + session.SessionID}, err
}

// end closes a session's browser.
func (w webdriver) end() error {
	_, err := ask[json.RawMessage](w, http.MethodDelete, "", "")
	return err
}

func (w webdriver) evaluate(expression string) (string, error) {
	return ask[string](w, http.MethodPost, "/execute/sync", `{"args": [], "script": `+quote("return "+expression)+`}`)
}

func (w webdriver) screenshot() ([]byte, error) {
	return ask[[]byte](w, http.MethodGet, "/screenshot", "")
}

func (w webdriver) open(url string) error { return w.post("/url", `{"url": %s}`, quote(url)) }

func (w webdriver) reload() error { return w.post("/refresh", `{}`) }

func (w webdriver) click(at point, _ time.Time) error {
	return w.post("/actions", `{"actions": [{"type": "pointer", "id": "finger", "actions": [
		{"type": "pointerMove", "x": %.0f, "y": %.0f, "duration": 0},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerUp", "button": 0}
	]}]}`, at.X, at.Y)
}

func (w webdriver) insert(text string) error {
	for _, letter := range text {
		err := w.post("/actions", `{"actions": [{"type": "key", "id": "keyboard", "actions": [
			{"type": "keyDown", "value": %[1]s},
			{"type": "keyUp", "value": %[1]s}
		]}]}`, quote(string(letter)))
		if err != nil {
			return err
		}
	}
	return nil
}
