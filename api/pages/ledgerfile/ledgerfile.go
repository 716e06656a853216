// Package ledgerfile lets the admin open a ledger file, and review it as
// "larpledger review" does. Each file's audit is a site of its own, below /open/ID.
package ledgerfile

import (
	"embed"
	"errors"
	"net/http"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"larpledger/api/pages"
	"larpledger/api/pages/assets"
	"larpledger/api/pages/auditor"
	"larpledger/api/review"
	"larpledger/events"
	"larpledger/projections/problem"
)

// maxInMemory is how many files' audits stay in memory. Any other file is read again when it is next asked for.
const maxInMemory = 2

//go:embed static
var files embed.FS

var static = assets.MustLoad(files)

// closeLink adds to each file's audit a link back to the list of files.
var closeLink = pages.Section{
	Assets: static,
	Nav:    []pages.NavLink{{Label: "Close", Icon: "log-out", Path: "close", Roles: pages.Staff}},
	Routes: func(site pages.Router) {
		site.For(pages.Staff...).GET("/g/:game/close", func(r *pages.Request) error { return r.Redirect("/open") })
	},
}

// A reader serves the audits of the files that were opened.
type reader struct {
	opened *review.OpenedFiles

	mu     sync.Mutex // guards audits, and is held while a file is read
	audits []audit    // the last used comes last
}

type audit struct {
	id   string
	site *pages.Site
}

func openedFilesIn(dataDir string) *review.OpenedFiles {
	return &review.OpenedFiles{Dir: filepath.Join(dataDir, "reviews"), Clock: time.Now}
}

// Section returns the pages. They keep their files in the data folder, which a cluster lacks.
func Section(dataDir string) pages.Section {
	rd := &reader{opened: openedFilesIn(dataDir)}
	return pages.Section{Assets: static, Routes: func(site pages.Router) {
		route, unread := site.For(events.Admin), site.For(events.Admin).UnreadBody()
		if dataDir == "" {
			unread.Any("/open", func(*pages.Request) error {
				return problem.Conflict("no_folder", "A cluster has no folder to keep a file’s findings in. Start larpledger on your own computer, and open the file there.")
			})
			return
		}
		route.GET("/open", func(r *pages.Request) error { return r.Render(openPage(r, rd.opened.List())) })
		unread.POST("/open", rd.add)
		route.POST("/open/:file/remove", rd.remove)
		unread.Any("/open/:file/*", rd.review)
	}}
}

func (rd *reader) add(r *pages.Request) error {
	ledger, name, err := r.LargeFile("file", review.MaxLedger)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return problem.TooLarge("That is too large: a ledger file may have %d MiB here. The command “larpledger review” takes a file of any size.", review.MaxLedger>>20)
	} else if err != nil {
		return err
	}
	file, err := rd.opened.Add(name, ledger)
	if err != nil {
		return err
	}
	// Verify the file now: that takes a while if it is large, and the script waits longer for an upload than for a page.
	if _, err := rd.auditOf(r, file.ID); err != nil {
		return err
	}
	return r.Done(pathOf(file.ID)+pages.GameURL(file.Game, "audit"), "")
}

func pathOf(id string) string { return "/open/" + id }

func (rd *reader) review(r *pages.Request) error {
	site, err := rd.auditOf(r, r.Param("file"))
	if err != nil {
		return err
	}
	r.PassTo(site)
	return nil
}

func (rd *reader) auditOf(r *pages.Request, id string) (*pages.Site, error) {
	rd.mu.Lock()
	defer rd.mu.Unlock()
	site := rd.take(id)
	file, err := rd.opened.Find(id) // it may have been deleted with its game
	if err != nil {
		return nil, err
	}
	if site == nil {
		session, err := rd.opened.Open(file)
		if err != nil {
			return nil, err
		}
		if site, err = auditor.ReviewWithin(pathOf(id), session, r.Site.Log, closeLink); err != nil {
			return nil, err
		}
		if err := rd.opened.NoteGrade(file, site.Grade); err != nil {
			r.Site.Log.Warn("could not keep how a ledger file was verified", "error", err) // the file can be reviewed all the same
		}
	}
	rd.audits = append(slices.Delete(rd.audits, 0, max(len(rd.audits)+1-maxInMemory, 0)), audit{id, site})
	return site, nil
}

// take removes a file's audit from memory, and returns it if it was there. The caller holds mu.
func (rd *reader) take(id string) (site *pages.Site) {
	if i := slices.IndexFunc(rd.audits, func(a audit) bool { return a.id == id }); i >= 0 {
		site = rd.audits[i].site
		rd.audits = slices.Delete(rd.audits, i, i+1)
	}
	return site
}

func (rd *reader) remove(r *pages.Request) error {
	rd.mu.Lock()
	defer rd.mu.Unlock()
	rd.take(r.Param("file"))
	file, err := rd.opened.Find(r.Param("file"))
	if err == nil {
		err = rd.opened.Remove(file)
	}
	// A file that is gone already is no failure: the form may be sent twice.
	if err != nil && problem.From(err).Status != http.StatusNotFound {
		return err
	}
	return r.Done("", "The copy and its findings are removed.")
}
