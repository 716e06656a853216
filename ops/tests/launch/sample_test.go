//go:build unix

package launch

import (
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"larpledger/ops/testkit/pagetest"
	"larpledger/ops/testkit/proctest"
)

func TestTheFirstPageOffersTheSampleGame(t *testing.T) {
	l := newLaptop(t)
	program := l.click()
	origin, ticket := l.opened(1)
	admin := pagetest.NewBrowser(t, origin, ticket)
	admin.Want(admin.Send("/", nil), http.StatusOK, "Try the sample game")
	_, printed, _ := strings.Cut(l.read("window"), "/login#")
	afar := pagetest.NewProxiedBrowser(t, origin, strings.Fields(printed)[0])
	afar.Want(afar.Send("/sample", url.Values{}), http.StatusNotFound, "on the laptop itself")
	for range 2 {
		admin.Want(admin.Send("/sample", url.Values{}), http.StatusSeeOther, "")
	}
	links := regexp.MustCompile(`href="(http://[^/]+)/login#([^"]+)"`).FindAllStringSubmatch(admin.Send("/sample", nil).Body, -1)
	if len(links) == 0 {
		t.Fatal("the sample's page has no logins")
	}
	for _, link := range links {
		if !strings.Contains(link[2], ".") { // a game's logins start with its id
			t.Errorf("the sample offers its admin's login %s, which would replace the real admin in the browser", link[2])
		}
	}
	certificateOf := func(server string) string { return proctest.Run(t, "certificate", "--server", server).Want(0).Stdout }
	if certificateOf(links[0][1]) != certificateOf(origin) {
		t.Error("the sample shows another certificate than the real server, so phones would warn twice")
	}
	ann := pagetest.NewBrowser(t, links[0][1], links[0][2])
	ann.Want(ann.Send("/g/harbour/", nil), http.StatusOK, "Does the curfew cover the rooftops?")
	desk := ann.Send("/g/harbour/", nil)
	ann.Want(desk, http.StatusOK, "This is the sample game")
	ann.Want(desk, http.StatusOK, `<a href="`+origin+`">Back to your games`)
	if strings.Contains(desk.Body, "USB stick") {
		t.Error("the sample's desk asks for a stick")
	}
	admin.Want(admin.Send("/", nil), http.StatusOK, "Make the game") // it is not among the real games

	l.closeWindow(program)
	if _, err := os.Stat(l.path("larpledger-data/sample")); !os.IsNotExist(err) {
		t.Errorf("the sample's folder is left: %v", err)
	}
}
