package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"testing"

	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/ops/testkit/pagetest"
)

var reviewOfStandardInput = reviewCommand{ledgerFile: ledgerFile{standardInput}, Listen: "127.0.0.1:0"}

func TestReviewPrintsTheSignerOfAPublicCopy(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey")
	ctx, stop := context.WithCancel(t.Context())
	stop()
	var out strings.Builder
	err := reviewOfStandardInput.serve(ctx, g.PublicCopy(), &out, slog.New(slog.DiscardHandler))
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
	var file bytes.Buffer
	if err := caller.Export(t.Context(), &file); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	printed, out := io.Pipe()
	go func() {
		out.CloseWithError(reviewOfStandardInput.serve(ctx, file.Bytes(), out, slog.New(slog.DiscardHandler)))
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
