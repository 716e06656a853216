package released

import (
	"archive/zip"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"larpledger/api/restore"
	"larpledger/api/server"
	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/audit"
	"larpledger/projections/view"
)

// releases are the commits that have a folder in testdata.
var releases = []string{"94028df", "6b876b9"}

// handedOut is what a release gave its callers while it made a data folder or a backup.
// Each has an open SOP game, con, and a closed Flip game, noir.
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

// now is the time in every test of this data, so that no tick is due and no challenge has lapsed.
func (old handedOut) now() time.Time { return old.MadeAt.Add(time.Minute) }

// An upgraded server runs today's code on a release's data.
type upgraded struct {
	*testkit.Server
	old       handedOut
	con, noir testkit.Client // as the admin
}

// upgrade starts a server on the data folder that fill makes. handedOutFile is below testdata.
func upgrade(t *testing.T, handedOutFile string, fill func(dir string, old handedOut)) upgraded {
	t.Helper()
	var old handedOut
	must(t, json.Unmarshal(contents(t, "testdata/"+handedOutFile), &old))
	s := testkit.Start(t, func(config *server.Config) {
		fill(config.Store.Dir, old)
		config.AdminToken, config.Clock = "", old.now
	})
	s.Admin = s.Admin.As(old.Admin)
	return upgraded{s, old, s.Game("con").As(old.Admin), s.Game("noir").As(old.Admin)}
}

// openStore starts a server on a copy of a release's data folder.
func openStore(t *testing.T, release string) upgraded {
	t.Helper()
	return upgrade(t, release+"/store.json", func(dir string, _ handedOut) {
		folder, err := zip.OpenReader("testdata/" + release + "/store.zip")
		must(t, err)
		defer folder.Close()
		must(t, os.CopyFS(dir, folder))
	})
}

// restoreBackup starts a server on what a release's backup restores.
func restoreBackup(t *testing.T, release, handedOutFile string) upgraded {
	t.Helper()
	return upgrade(t, release+"/"+handedOutFile, func(dir string, old handedOut) {
		_, err := restore.Run(t.Context(), restore.Options{From: copyOfBackup(t, release), To: dir, Clock: old.now, Log: slog.New(slog.DiscardHandler)})
		must(t, err)
	})
}

func copyOfBackup(t *testing.T, release string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/"+release+"/backup")))
	return dir
}

func TestAReleasedStoreOpensWhole(t *testing.T) {
	for _, release := range releases {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			s := openStore(t, release)
			s.wantFirstAnswersRepeated(t)
			for game, digest := range s.old.Ledgers {
				if ledger := s.Admin.Get("/games/%s/export", game).Want(http.StatusOK).Body; fmt.Sprintf("%x", sha256.Sum256([]byte(ledger))) != digest {
					t.Errorf("the ledger of %s has changed:\n%s", game, ledger)
				}
			}

			s.con.As(s.old.GM).Get("/characters").Want(http.StatusOK, "Tom Ashgrove", "Philippa Quennell", "Zoë Marchetti")
			s.noir.Get("/characters/vera").Want(http.StatusOK, "Mo Lindqvist")
			s.con.As(s.old.Auditor).Get("/review").Want(http.StatusOK)
			phone := pagetest.NewBrowser(t, s.URL)
			phone.Want(phone.Send("/login", url.Values{"code": {s.old.Players["joey"].Code}}), http.StatusSeeOther, "")
			phone.Want(phone.Send("/g/con/", nil), http.StatusOK, "Joey")
			desk := pagetest.NewBrowser(t, s.URL, s.old.GM)
			desk.Want(desk.Send("/g/con/print/poster", nil), http.StatusOK, "harbour.test:8080")

			s.playOnAndClose(t)
			s.strikeAndPublish(t)
		})
	}
}

func TestAReleasedBackupRestoresWhole(t *testing.T) {
	for _, c := range []struct{ release, handedOutFile string }{
		{"94028df", "backup.json"}, // of other games than its store's
		{"6b876b9", "store.json"},
	} {
		t.Run(c.release, func(t *testing.T) {
			t.Parallel()
			s := restoreBackup(t, c.release, c.handedOutFile)
			s.wantFirstAnswersRepeated(t)
			for _, game := range []string{"con", "noir"} {
				backedUp := contents(t, filepath.Join("testdata", c.release, "backup", "game-"+game, "ledger.jsonl"))
				if ledger := s.Admin.Get("/games/%s/export", game).Want(http.StatusOK).Body; !strings.HasPrefix(ledger, string(backedUp)) {
					t.Errorf("the ledger of %s does not start with the backup's:\n%s", game, ledger)
				}
			}
			s.con.As(s.old.GM).Get("/characters/sal").Want(http.StatusOK, "Philippa Quennell")
			s.playOnAndClose(t)
		})
	}
}

// wantFirstAnswersRepeated sends each command again with its idempotency key.
func (s upgraded) wantFirstAnswersRepeated(t *testing.T) {
	t.Helper()
	for _, c := range s.old.Commands {
		if got := s.Admin.As(c.Token).WithKey(c.Key).Do(http.MethodPost, c.Path, c.Body).Want(c.Status).Receipt; got != c.Receipt {
			t.Errorf("POST %s %s has the receipt %s, and had %s", c.Path, c.Body, got, c.Receipt)
		}
	}
}

// playOnAndClose plays with the old logins. The audit then shows that the new draws
// came from the seed that the ledger had committed to.
func (s upgraded) playOnAndClose(t *testing.T) {
	t.Helper()
	for _, token := range s.old.Ended {
		s.con.As(token).Get("").Refused(http.StatusUnauthorized, "unauthorized")
	}
	s.con.As(s.old.Players["joey"].Token).
		Post("/contests", `{"actor": {"attribute": "psyche"}, "opponent": {"character": "sal", "attribute": "psyche", "pin": %q}}`, s.old.Players["sal"].PIN).
		Want(http.StatusCreated, `"consent":"pin"`)
	s.noir.As(s.old.Players["vera"].Token).Get("").Want(http.StatusOK, `"state":"closed"`)
	s.noir.Post("/reopen", "").Want(http.StatusCreated)
	s.noir.Post("/contests", `{"actor": {"character": "vera"}, "difficulty": 2}`).Want(http.StatusCreated)
	for _, game := range []testkit.Client{s.con, s.noir} {
		game.Post("/close", "").Want(http.StatusCreated)
		if report, err := audit.Verify(strings.NewReader(game.Get("/export").Body), nil); err != nil || !report.Passed() {
			t.Errorf("%s fails its audit: %+v, %v", game.URL, report.Finding, err)
		}
	}
}

// strikeAndPublish checks that the closed game's old words can be struck, and its histories signed.
func (s upgraded) strikeAndPublish(t *testing.T) {
	t.Helper()
	joey := s.con.As(s.old.Players["joey"].Token)
	before := joey.Get("/characters/joey/record")
	dispute := testkit.Items[view.Dispute](joey.Get("/disputes"))[0]
	s.con.As(s.old.GM).Post("/rulings", `{"kind": "strike", "target": %d, "reason": "Private"}`, dispute.ID).Want(http.StatusCreated)
	s.con.Post("/publish", "").Want(http.StatusCreated)
	public, after := joey.Get("/export?copy=public"), joey.Get("/characters/joey/record")
	if !strings.Contains(before.Body, dispute.Question) || strings.Contains(public.Body+after.Body, dispute.Question) {
		t.Errorf("%q was not struck", dispute.Question)
	}
	public.Proves(joey.Fingerprint(), before, after)
	s.con.Get("/export").Proves(joey.Fingerprint(), before, after)
}
