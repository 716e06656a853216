package launch

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/venue"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/ops/testkit/pagetest"
)

func TestReviewPrintsTheSignerOfAPublicCopy(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey")
	ctx, stop := context.WithCancel(t.Context())
	stop()
	var out strings.Builder
	err := Review(ctx, bytes.NewReader(g.PublicCopy()), ReviewOptions{Listen: "127.0.0.1:0", Out: &out, Log: slog.New(slog.DiscardHandler)})
	signer := events.ReadFile(bytes.NewReader(g.PublicCopy())).Signer.Fingerprint()
	if said := out.String(); err != nil || !strings.Contains(said, "passes") || !strings.Contains(said, signer) || !strings.Contains(said, "unconfirmed") {
		t.Errorf("review says %q, %v", said, err)
	}
}

func TestReviewAnswersOnlyToLoopbackNames(t *testing.T) {
	games := pagetest.Serve(t)
	games.Game("con", events.SOP)
	caller, err := games.Engine.Enter(t.Context(), pagetest.AdminToken, "con")
	if err != nil {
		t.Fatal(err)
	}
	var file strings.Builder
	if err := caller.Export(t.Context(), &file); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	printed, out := io.Pipe()
	go func() {
		options := ReviewOptions{Listen: "127.0.0.1:0", Out: out, Log: slog.New(slog.DiscardHandler)}
		out.CloseWithError(Review(ctx, strings.NewReader(file.String()), options))
	}()
	lines := bufio.NewReader(printed)
	verdict, _ := lines.ReadString('\n')
	where, err := lines.ReadString('\n')
	if !strings.Contains(verdict, "passes") || err != nil {
		t.Errorf("review says %q, %v", verdict, err)
	}
	for host, want := range map[string]int{"localhost": http.StatusOK, "127.0.0.1:1": http.StatusOK, "elsewhere.test": http.StatusForbidden} {
		r, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSpace(strings.TrimPrefix(where, "Its audit is at"))+"/g/con/audit", nil)
		if err != nil {
			t.Fatal(err)
		}
		r.Host = host
		w, err := http.DefaultClient.Do(r)
		if err != nil {
			t.Fatal(err)
		}
		if w.Body.Close(); w.StatusCode != want {
			t.Errorf("as %s the answer is %d, want %d", host, w.StatusCode, want)
		}
	}
	stop()
	if _, err := io.ReadAll(lines); err != nil {
		t.Errorf("review ended with %v", err)
	}
}

func TestServeTellsOfALostAddressUntilTheGameIsClosed(t *testing.T) {
	games := pagetest.Serve(t)
	game := games.Game("con", events.SOP)
	at := func(address string) venue.Here { return venue.Here{Own: func() []string { return []string{address} }} }
	before, after := at("http://192.168.8.20:8080"), at("http://10.0.0.7:8080")
	printed, err := before.Choose("192.168.8.20:8080")
	if err == nil {
		err = venue.Remember(t.Context(), games.Engine.Store, "con", printed)
	}
	if err != nil {
		t.Fatal(err)
	}
	told := func(here venue.Here) string {
		var out strings.Builder
		if err := tellLosses(t.Context(), &out, games.Engine, here); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	for _, want := range []string{"Harbour Con", "give this laptop the address 192.168.8.20", "http://10.0.0.7:8080/g/con/print/poster"} {
		if got := told(after); !strings.Contains(got, want) {
			t.Errorf("%q is not in %q", want, got)
		}
	}
	quiet := told(before)
	game.SendAs(pagetest.AdminToken, decide.Close{})
	if quiet += told(after); quiet != "" {
		t.Errorf("with nothing lost, or the game closed, serve says %q", quiet)
	}
}
