package printing_test

import (
	"html"
	"image"
	"image/color"
	"image/draw"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/imports"
	"larpledger/api/commands/spreadsheet"
	"larpledger/api/engine"
	"larpledger/api/pages/gm"
	"larpledger/api/pages/printing"
	"larpledger/api/venue"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

const (
	address  = "http://192.168.8.20:8080"
	markup   = `<b>Zoë</b> & "co"`
	realName = "Priya Raman"
	unlisted = "The Grey Smuggler"
)

// A room is a game of three characters, whose GM is at the printer.
type room struct {
	pagetest.Browser
	t      *testing.T
	server *pagetest.Server
	game   *pagetest.Game
	cast   []engine.Login
	own    *atomic.Value // the laptop's address
}

func newRoom(t *testing.T, ruleset events.Ruleset) room {
	t.Helper()
	t.Parallel()
	r := room{t: t, own: new(atomic.Value)}
	r.own.Store(address)
	here := venue.Here{SelfMade: true, Own: func() []string { return []string{r.own.Load().(string), "http://127.0.0.1:8080"} }}
	r.server = pagetest.Serve(t, gm.Section, printing.Section(here))
	r.game = r.server.Game("con", ruleset)
	for _, casting := range []decide.Casting{
		{Name: new("Sal"), Player: new(realName), Notes: new("The traitor.")},
		{Name: new(markup)},
		{Name: new(unlisted), Unlisted: new(true)},
	} {
		if ruleset == events.SOP {
			casting.Attributes = &events.SomeAttributes{Warfare: new(2), Strength: new(1), Endurance: new(2)}
		}
		r.cast = append(r.cast, r.game.Login(decide.CreateCharacter{Casting: casting}))
	}
	r.Browser = pagetest.NewBrowser(t, r.server.URL, r.game.GM.Token)
	return r
}

func (r room) addressed() room {
	r.t.Helper()
	r.Want(r.Send("/g/con/print/address", url.Values{"address": {"192.168.8.20:8080"}}), http.StatusSeeOther, "")
	return r
}

// print returns a page, which must have each of texts.
func (r room) print(page string, form url.Values, texts ...string) string {
	r.t.Helper()
	answer := r.Send("/g/con/print/"+page, form)
	for _, text := range append(texts, "") {
		r.Want(answer, http.StatusOK, text)
	}
	return answer.Body
}

var (
	drawnCode = regexp.MustCompile(`class="qr".*?viewBox="0 0 (\d+).*? d="([^"]*)"`)
	drawnRun  = regexp.MustCompile(`m(-?\d+) (\d+)h(\d+)`)
)

// scan reads a page's QR codes as a camera would.
func scan(t *testing.T, page string) []string {
	t.Helper()
	pixels := func(modules string) int { n, _ := strconv.Atoi(modules); return 4 * n }
	var texts []string
	for _, code := range drawnCode.FindAllStringSubmatch(page, -1) {
		picture := image.NewGray(image.Rect(0, 0, pixels(code[1]), pixels(code[1])))
		draw.Draw(picture, picture.Rect, image.NewUniform(color.White), image.Point{}, draw.Src)
		var x, y int // each run starts relative to the end of the one before
		for _, run := range drawnRun.FindAllStringSubmatch(code[2], -1) {
			x, y = x+pixels(run[1])+pixels(run[3]), y+pixels(run[2])
			draw.Draw(picture, image.Rect(x-pixels(run[3]), y, x, y+pixels("1")), image.NewUniform(color.Black), image.Point{}, draw.Src)
		}
		bitmap, err := gozxing.NewBinaryBitmapFromImage(picture)
		if err != nil {
			t.Fatal(err)
		}
		result, err := qrcode.NewQRCodeReader().Decode(bitmap, map[gozxing.DecodeHintType]any{gozxing.DecodeHintType_PURE_BARCODE: true})
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, result.GetText())
	}
	return texts
}

func (r room) wantCodes(page string, want ...string) {
	r.t.Helper()
	if got := scan(r.t, page); !slices.Equal(got, want) {
		r.t.Errorf("the QR codes are %q, want %q", got, want)
	}
}

func (r room) wantNone(page string, secrets ...string) {
	r.t.Helper()
	for _, secret := range secrets {
		if strings.Contains(page, secret) {
			r.t.Errorf("%q is in:\n%s", secret, page)
		}
	}
}

func TestBadgesArePublic(t *testing.T) {
	r := newRoom(t, events.SOP)
	r.wantCodes(r.print("badges", nil, "Where will phones find the game?", `value="`+address+`"`))
	r.addressed()

	sheet := r.print("badges", nil, "Sal", html.EscapeString(markup))
	r.wantCodes(sheet, address+"/g/con/badge/1", address+"/g/con/badge/2")
	r.wantNone(sheet, unlisted, "smuggler", realName, markup, r.cast[0].Token, r.cast[0].Code)
	r.wantCodes(r.print("badges?character=sal", nil), address+"/g/con/badge/1")

	code := pagetest.Read(r.game, func(v view.Viewer) (string, error) { return v.BadgeCode("the-grey-smuggler") })
	r.wantNone(sheet, code)
	for _, query := range []string{"character=the-grey-smuggler", "unlisted=yes"} {
		r.wantCodes(r.print("badges?"+query, nil, unlisted, code), address+"/g/con/code/"+code)
	}
	r.Want(r.Send("/g/con/print/badges?character=nobody", nil), http.StatusNotFound, "no character")
}

func TestLoginSlipsAreOnRecord(t *testing.T) {
	r := newRoom(t, events.SOP).addressed()
	shown := func() []view.Ruling {
		return pagetest.Read(r.game, func(v view.Viewer) (view.Page[view.Ruling], error) {
			return v.Rulings(view.RulingFilter{Kind: view.ActLoginsShown}, view.Paging{})
		}).Items
	}
	sal := r.cast[0]
	offer := r.print("logins", nil, "the ledger will record")
	r.wantCodes(offer)
	r.wantNone(offer, sal.Code)
	if log := shown(); len(log) != 0 {
		t.Errorf("following a link stored %+v", log)
	}

	commitment := pagetest.Read(r.game, func(v view.Viewer) (events.Hash, error) { return v.Game().Commitment, nil })
	all := r.print("logins", url.Values{}, sal.Code, sal.PIN, sal.PINs[19], address, commitment.String(), unlisted)
	r.wantCodes(all, address+"/login#"+sal.Token, address+"/login#"+r.cast[1].Token, address+"/login#"+r.cast[2].Token)
	r.wantNone(all, realName)

	fresh := r.game.Login(decide.ReissueLogin{Character: "sal"})
	r.wantCodes(r.print("logins", url.Values{"character": {"sal"}}, fresh.Code), address+"/login#"+fresh.Token)
	if log := shown(); len(log) != 2 || log[1].By.Name != "Ann" || !slices.Equal(log[1].Characters, []string{"sal"}) {
		t.Errorf("the ledger says %+v", log)
	}
}

func TestOnlyGMsPrint(t *testing.T) {
	r := newRoom(t, events.SOP).addressed()
	olive := r.game.Login(decide.AddStaff{Name: "Olive", Role: events.Auditor})
	for _, token := range []string{r.cast[0].Token, olive.Token} {
		b := pagetest.NewBrowser(t, r.server.URL, token)
		for _, page := range []string{"", "/badges", "/logins", "/sheets", "/cards", "/status", "/rules", "/poster"} {
			b.Want(b.Send("/g/con/print"+page, nil), http.StatusForbidden, "")
		}
		for _, form := range []string{"/address", "/logins", "/slips"} {
			b.Want(b.Send("/g/con/print"+form, url.Values{"address": {address}, "pages": {"1"}}), http.StatusForbidden, "")
		}
	}
}

func TestSheetsAndCards(t *testing.T) {
	r := newRoom(t, events.SOP)
	r.game.Send(decide.Damage{Character: "sal", Amount: new(2)})
	issue := func(holder, name string, color sop.Color) events.Seq {
		return r.game.Send(decide.IssuePower{Character: holder, PowerCard: decide.PowerCard{Name: name, Color: color}})
	}
	fog := issue("sal", "Sea fog", sop.Red)
	issue("sal", "Salve", sop.White)
	issue("the-grey-smuggler", "Night sight", sop.White)

	// The server's clock says Saturday 02:00.
	sheet := r.print("sheets?character=sal", nil, "Health 1 of 3", "wounded", "Sea fog", ">Fri 22:00, 30 Oct<")
	r.wantNone(sheet, realName, "traitor", unlisted)
	head := pagetest.Read(r.game, func(v view.Viewer) (events.Receipt, error) { return v.Game().Head, nil })
	status := r.print("status", nil, head.String(), unlisted, "Health 1 of 3", "Heals 1 next time.", ">Fri 22:00, 30 Oct<", ">Sat 21:00, 31 Oct<")
	r.wantNone(status, realName, markup)

	r.print("cards", nil, "red card", "white card", "Night sight")
	r.wantNone(r.print("cards?character=sal", nil, "Sea fog", "Salve"), "Night sight")
	r.wantNone(r.print("cards?card="+strconv.Itoa(int(fog)), nil, "Sea fog"), "Salve")
}

func TestSlipNumbersNeverRepeat(t *testing.T) {
	r := newRoom(t, events.SOP)
	page := url.Values{"pages": {"1"}}
	r.print("slips", page, "Fight slips 1001 to 1004")
	r.print("slips", url.Values{"pages": {"2"}}, "Fight slips 1005 to 1012")
	for _, used := range []int{1014, 1018, decide.MaxSlip} {
		r.game.Send(decide.Damage{Character: "sal", Amount: new(0), Paper: decide.Paper{Slip: &used}})
	}
	r.print("slips", page, "Fight slips 1019 to 1022", "</small> 1019<", "</small> 1022<")
	for _, bad := range []string{"", "0", "251", "many"} {
		r.Want(r.Send("/g/con/print/slips", url.Values{"pages": {bad}}), http.StatusUnprocessableEntity, "pages")
	}
	r.print("slips", page, "Fight slips 1023 to 1026")
}

func TestSlipsHaveTheFieldsOfTheImport(t *testing.T) {
	label := regexp.MustCompile(`<(?:b|th)(?: [^>]*)?>(\w+)<|<small>Fight (slip)<`)
	for _, ruleset := range []events.Ruleset{events.SOP, events.Flip} {
		t.Run(string(ruleset), func(t *testing.T) {
			page := newRoom(t, ruleset).print("slips", url.Values{"pages": {"1"}})
			var printed, imported []string
			for _, match := range label.FindAllStringSubmatch(page, -1) {
				if name := strings.ToLower(match[1] + match[2]); name != "badge" { // the column of a side's character has the side's name
					printed = append(printed, name)
				}
			}
			header := strings.TrimPrefix(string(spreadsheet.SlipsTemplate(ruleset, sop.Rulebook)), spreadsheet.ByteOrderMark)
			imported = regexp.MustCompile(`\w+`).FindAllString(strings.ToLower(header), -1)
			slices.Sort(printed)
			slices.Sort(imported)
			if printed, imported = slices.Compact(printed), slices.Compact(imported); !slices.Equal(printed, imported) {
				t.Errorf("a slip has %q, and the import %q", printed, imported)
			}
		})
	}
}

func TestTheImportKnowsTheHeadingOfAFightSlip(t *testing.T) {
	r := newRoom(t, events.SOP)
	span := pagetest.Read(r.game, func(v view.Viewer) (spreadsheet.Span, error) { return imports.SpanOf(v.Phase(), v.Now), nil })
	file := spreadsheet.CSV([]string{"Fight slip", "When", "Character", "Damage"}, []string{"1001", "Fri 21:30", "Sal", "1"})
	if read, err := spreadsheet.ReadSlips(file, events.SOP, sop.Rulebook, span); err != nil || read.Columns[0].Field != spreadsheet.SlipNumber {
		t.Errorf("the file was read as %+v, with the error %v", read, err)
	}
}

func TestTheRulesAreTheGames(t *testing.T) {
	r := newRoom(t, events.SOP)
	r.print("rules", nil, "as it is now", "total is hidden", ">Sat 21:00, 31 Oct<",
		">0</th>", ">1–2<", ">31–49<", ">50+<", "<td>½</td><td>1</td><td>2</td><td>3</td><td>4</td><td>5</td><td>6</td><td>7</td>")

	r.game = r.server.Game("noir", events.Flip)
	b := pagetest.NewBrowser(t, r.server.URL, r.game.GM.Token)
	odds := regexp.MustCompile(`<td>(\w+)</td><td>(\d in \d|always|never)`).FindAllStringSubmatch(b.Send("/g/noir/print/rules", nil).Body, -1)
	var got []string
	for _, row := range odds {
		got = append(got, row[1]+" "+row[2])
	}
	want := []string{"nobody always", "actor 7 in 8", "actor 3 in 4", "actor 1 in 2", "opponent 1 in 4", "opponent 1 in 8", "nobody never"}
	if !slices.Equal(got, want) {
		t.Errorf("the coin table is %q, want %q", got, want)
	}
}

func TestTheDeskTellsOfALostAddress(t *testing.T) {
	const moved, notice = "http://10.0.0.7:8080", "The address has changed"
	r := newRoom(t, events.SOP).addressed()
	r.Want(r.Send("/g/con/print/address", url.Values{"address": {"the big laptop"}}), http.StatusUnprocessableEntity, "must be like")
	r.wantNone(r.Send("/g/con/", nil).Body, notice)
	r.wantCodes(r.print("poster", nil, "Take your seat"), address+"/login")

	r.own.Store(moved)
	for _, text := range []string{notice, "give this laptop the address 192.168.8.20", "It is now at " + moved, `href="/g/con/print/poster"`} {
		r.Want(r.Send("/g/con/", nil), http.StatusOK, text)
	}
	r.print("badges", nil, notice)
	r.wantCodes(r.print("poster", nil, "The game has moved", moved), moved+"/login")

	saved := r.Send("/g/con/print/address", url.Values{"address": {moved}, "next": {"https://elsewhere.example"}})
	if next := saved.Header.Get("Location"); next != "/g/con/print" {
		t.Errorf("the form leads to %q", next)
	}
	r.wantNone(r.Send("/g/con/", nil).Body, notice)
	r.wantCodes(r.print("badges?character=sal", nil), moved+"/g/con/badge/1")
}
