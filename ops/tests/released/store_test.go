package released

import (
	"archive/zip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"larpledger/api/server"
	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/audit"
	"larpledger/projections/view"
)

// handedOut is what the release gave its callers while it made testdata/store.zip,
// a data folder with an open game, con, and a closed one, noir.
type handedOut struct {
	MadeAt  time.Time `json:"made_at"`
	Admin   string    `json:"admin"`
	GM      string    `json:"gm"`
	Auditor string    `json:"auditor"`
	Players map[string]struct {
		Token string `json:"token"`
		PIN   string `json:"pin"`
		Code  string `json:"code"`
	} `json:"players"`
	Ended    []string          `json:"ended"`   // tokens that were replaced or dismissed
	Ledgers  map[string]string `json:"ledgers"` // the SHA-256 of each export
	Commands []struct {        // one of every kind, and one that changed nothing
		Token   string         `json:"token"`
		Key     string         `json:"key"`
		Path    string         `json:"path"`
		Body    string         `json:"body"`
		Status  int            `json:"status"`
		Receipt events.Receipt `json:"receipt"`
	} `json:"commands"`
}

func TestAReleasedStoreOpensWhole(t *testing.T) {
	t.Parallel()
	var old handedOut
	must(t, json.Unmarshal(contents(t, "testdata/94028df/store.json"), &old))
	folder, err := zip.OpenReader("testdata/94028df/store.zip")
	must(t, err)
	defer folder.Close()
	s := testkit.Start(t, func(config *server.Config) {
		must(t, os.CopyFS(config.Store.Dir, folder))
		config.AdminToken = ""
		config.Clock = func() time.Time { return old.MadeAt.Add(time.Hour) }
	})
	api := s.Admin.As(old.Admin)
	con, noir := s.Game("con").As(old.Admin), s.Game("noir").As(old.Admin)

	// Every key gets its first answer, and nothing is stored again.
	for _, c := range old.Commands {
		if got := api.As(c.Token).WithKey(c.Key).Do(http.MethodPost, c.Path, c.Body).Want(c.Status).Receipt; got != c.Receipt {
			t.Errorf("POST %s %s has the receipt %s, and had %s", c.Path, c.Body, got, c.Receipt)
		}
	}
	for game, digest := range old.Ledgers {
		if ledger := api.Get("/games/%s/export", game).Want(http.StatusOK).Body; fmt.Sprintf("%x", sha256.Sum256([]byte(ledger))) != digest {
			t.Errorf("the ledger of %s has changed:\n%s", game, ledger)
		}
	}

	con.As(old.GM).Get("/characters").Want(http.StatusOK, "Tom Ashgrove", "Philippa Quennell", "Zoë Marchetti")
	noir.Get("/characters/vera").Want(http.StatusOK, "Mo Lindqvist")
	con.As(old.Auditor).Get("/review").Want(http.StatusOK)
	noir.As(old.Players["vera"].Token).Get("").Want(http.StatusOK, `"state":"closed"`)
	for _, token := range old.Ended {
		con.As(token).Get("").Refused(http.StatusUnauthorized, "unauthorized")
	}

	phone := pagetest.NewBrowser(t, s.URL)
	phone.Want(phone.Send("/login", url.Values{"code": {old.Players["joey"].Code}}), http.StatusSeeOther, "")
	phone.Want(phone.Send("/g/con/", nil), http.StatusOK, "Joey")
	desk := pagetest.NewBrowser(t, s.URL, old.GM)
	desk.Want(desk.Send("/g/con/print/poster", nil), http.StatusOK, "harbour.test:8080")

	// Play goes on, and its draws are those of the seed that the release committed to.
	con.As(old.Players["joey"].Token).
		Post("/contests", `{"actor": {"attribute": "psyche"}, "opponent": {"character": "sal", "attribute": "psyche", "pin": %q}}`, old.Players["sal"].PIN).
		Want(http.StatusCreated, `"consent":"pin"`)
	noir.Post("/reopen", "").Want(http.StatusCreated)
	noir.Post("/contests", `{"actor": {"character": "vera"}, "difficulty": 2}`).Want(http.StatusCreated)
	for _, game := range []testkit.Client{con, noir} {
		game.Post("/close", "").Want(http.StatusCreated)
		if report, err := audit.Verify(strings.NewReader(game.Get("/export").Body), nil); err != nil || !report.Passed() {
			t.Errorf("%s fails its audit: %+v, %v", game.URL, report.Finding, err)
		}
	}

	// It can be signed for, struck and published.
	joey := con.As(old.Players["joey"].Token)
	before := joey.Get("/characters/joey/record")
	dispute := testkit.Items[view.Dispute](joey.Get("/disputes"))[0]
	con.As(old.GM).Post("/rulings", `{"kind": "strike", "target": %d, "reason": "Private"}`, dispute.ID).Want(http.StatusCreated)
	con.Post("/publish", "").Want(http.StatusCreated)
	public, after := joey.Get("/export?copy=public"), joey.Get("/characters/joey/record")
	if !strings.Contains(before.Body, dispute.Question) || strings.Contains(public.Body+after.Body, dispute.Question) {
		t.Errorf("%q was not struck", dispute.Question)
	}
	public.Proves(joey.Fingerprint(), before, after)
	con.Get("/export").Proves(joey.Fingerprint(), before, after)
}
