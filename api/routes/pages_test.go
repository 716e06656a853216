package routes_test

import (
	"fmt"
	"html"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"larpledger/ops/testkit"
	"larpledger/ops/testkit/pagetest"
)

var (
	wildcard = regexp.MustCompile(`:\w+|\*`)
	link     = regexp.MustCompile(`href="(/g/[^"#]*)`)
	tag      = regexp.MustCompile(`<[^>]*>`)
)

// crawl returns, by path, the HTML and the words of every page that a caller can open:
// each route of every role, with every id that there is, and all that those link to.
func (s *stage) crawl(caller testkit.Client, skip func(path string) bool) map[string]string {
	s.t.Helper()
	values := []string{"joey", "sal"}
	for _, id := range ids(s.GM.Get("/entries")) { // the first few are badges too
		values = append(values, fmt.Sprint(id))
	}
	// No link leads to a search, or to a story of several characters. Nearly every entry has an "e" in it.
	game := "/g/" + s.ID
	paths := []string{game + "/entries?q=e", game + "/audit/entries?q=e", game + "/audit/story?character=joey&character=sal", game + "/audit/story?from=2000-01-01T00:00"}
	for _, route := range s.pageRoutes() {
		for _, value := range values {
			paths = append(paths, wildcard.ReplaceAllString(route, value))
		}
	}
	phone, asked, opened := pagetest.NewBrowser(s.t, s.server.URL, caller.Token), map[string]string{}, 0
	for ; len(paths) > 0; paths = paths[1:] {
		if asked[paths[0]] != "" || skip(paths[0]) {
			continue
		}
		page := phone.Send(paths[0], nil)
		if page.Status == http.StatusOK {
			opened++
		} else if page.Status >= http.StatusInternalServerError {
			phone.Want(page, http.StatusOK, "")
		}
		asked[paths[0]] = fmt.Sprintln(page.Header.Get("Location"), html.UnescapeString(page.Body), wordsOf(page.Body))
		if strings.Contains(paths[0], "/audit") && strings.Contains(paths[0], "?") { // its filters and clocks combine without end
			continue
		}
		for _, found := range link.FindAllStringSubmatch(page.Body, -1) {
			paths = append(paths, html.UnescapeString(found[1]))
		}
	}
	if opened < 10 {
		s.t.Fatalf("only %d of %d pages opened, so the search has lost its way", opened, len(asked))
	}
	return asked
}

// pageRoutes asks the router for the pages, so that a new page is searched without being listed.
func (s *stage) pageRoutes() (paths []string) {
	notPage := regexp.MustCompile(`^/(api|assets)/`)
	for _, route := range s.server.Running().Handler.Routes() {
		if route.Method == http.MethodGet && !notPage.MatchString(route.Path) {
			paths = append(paths, strings.ReplaceAll(route.Path, ":game", s.ID))
		}
	}
	slices.Sort(paths)
	return paths
}

// wordsOf returns a page's text, with a space for each tag.
func wordsOf(page string) string { return html.UnescapeString(tag.ReplaceAllString(page, " ")) }
