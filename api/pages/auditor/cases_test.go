package auditor_test

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/auditor"
	"larpledger/api/pages/gm"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/rules/sop"
)

const concernPage = "/concern?by=ann&character=corwin&direction=for"

var (
	skipLink = regexp.MustCompile(`href="/g/con/audit([^"]*)" data-key="s"`)
)

// A crew is a game with two GMs and an auditor.
type crew struct {
	game            *pagetest.Game
	ann, bob, olive reader
	players         map[string]string // their tokens, by character
}

func newCrew(t *testing.T) crew {
	t.Helper()
	t.Parallel()
	server := pagetest.Serve(t, gm.Section, auditor.Section)
	g := server.Game("con", events.SOP)
	staff := func(token string) reader { return reader{pagetest.NewBrowser(t, server.URL, token), t} }
	s := crew{game: g, ann: staff(g.GM.Token), players: map[string]string{}}
	s.bob = staff(g.Login(decide.AddStaff{Name: "Bob", Role: events.GM}).Token)
	s.olive = staff(g.Login(decide.AddStaff{Name: "Olive", Role: events.Auditor}).Token)
	for _, name := range []string{"Corwin", "Sal", "Nell", "Pip"} {
		login := g.Cast(name, 0, 2, 20, 0)
		s.players[login.Character] = login.Token
	}
	return s
}

// rig has Ann type in high cards for Corwin, against Sal, Nell and Pip in turn.
func (s crew) rig(times int) (fights []events.Seq) {
	fists := func(character string) decide.Side {
		return decide.Side{Character: character, Attribute: sop.Strength, Weapon: sop.Fists}
	}
	for i := range times {
		opponent := &decide.Opponent{Side: fists([]string{"sal", "nell", "pip"}[i%3])}
		fights = append(fights, s.game.Send(decide.Contest{Actor: fists("corwin"), Opponent: opponent, Cards: [][]decide.CardText{{"KS", "2H"}}}))
	}
	return fights
}

// submit sends the finding's form that comes first on a page.
func (r reader) submit(page, fields string) {
	r.t.Helper()
	r.find(http.StatusOK, "", "target=%s&%s", url.QueryEscape(formTarget.FindStringSubmatch(page)[1]), fields)
}

// fileOf opens a game's export for review, under a name.
func (s crew) fileOf(t *testing.T, folder, name string) reader {
	t.Helper()
	r := reader{pagetest.NewBrowser(t, reviewIn(t, folder, s.olive.read("/ledger/download"))), t}
	r.read("/queue", "Who is reviewing?")
	r.Send("/g/con/audit/reviewer", url.Values{"reviewer": {name}})
	return r
}

func TestAConcernIsJudgedAndAnsweredAsOneCase(t *testing.T) {
	s := newCrew(t)
	fights := s.rig(18)
	s.game.SendAs(s.players["sal"], decide.RaiseDispute{Target: fights[0], Question: "I drew the king."})

	page := s.olive.read("/queue", "1 concern, then 1 appeal", "may have favoured", "not reviewed", "Your finding on all 18 entries", "disputed", "I drew the king.", "drew K")
	if strings.Count(page, "data-line") != 18 || strings.Index(page, `value="endorsed"`) < strings.LastIndex(page, "data-line") {
		t.Errorf("the case has %d lines, or its form comes before them", strings.Count(page, "data-line"))
	}
	s.olive.read(html.UnescapeString(skipLink.FindStringSubmatch(page)[1]), "Was the act right?")
	s.ann.read("/queue", "Nothing waits for you", "Your own acts (2)")
	s.ann.read(concernPage, `value="reply"`, `!value="endorsed"`)

	s.olive.submit(page, "outcome=improper&text=No+deck+does+that.")
	s.olive.read("/queue", "0 left", "!may have favoured")
	if desk := s.ann.readAt("/g/con/", "See the 18 acts that still stand", "See your 18 acts"); strings.Count(desk, `value="reply"`) != 1 {
		t.Errorf("the desk asks for %d replies", strings.Count(desk, `value="reply"`))
	}
	s.ann.submit(s.ann.read("/queue", "1 left", "may have favoured", "No deck does that.", "Void it"), "outcome=reply&text=Lucky+night.")
	s.ann.read("/queue", "Nothing waits for you")

	s.rig(1)
	s.bob.read("/queue", "This concern has gained 1 entry since that finding.", "new since the finding", "Lucky night.", "all 19 entries")
	s.olive.Want(s.olive.Send("/g/con/audit/concern?by=bob&character=corwin&direction=for", nil), http.StatusNotFound, "no such concern")
}

func TestFromAFileAGMsQueueIsWhatWasQuestioned(t *testing.T) {
	s, folder := newCrew(t), t.TempDir()
	s.rig(18)
	s.game.Send(decide.Damage{Character: "pip", Amount: new(1), Cause: "A trapdoor"})
	priya := s.fileOf(t, folder, "Priya")
	priya.submit(priya.read("/queue", "may have favoured"), "outcome=questioned&text=Whose+deck%3F&reviewer=Priya")
	priya.submit(priya.read("/queue", "A trapdoor"), "outcome=questioned&text=Which+door%3F&reviewer=Priya")

	ann := s.fileOf(t, folder, "Ann")
	ann.submit(ann.read("/queue", "2 findings on your own acts", "Which door?"), "outcome=reply&text=The+cellar.&reviewer=Ann")
	ann.submit(ann.read("/queue", "1 left", "Whose deck?", "may have favoured"), "outcome=reply&text=Mine.&reviewer=Ann")
	ann.read("/queue", "Nothing waits for you")
	priya.read(concernPage, "Mine.", "questioned")
}

func TestTheCaseOfAnAppealShowsItsFightBeforeTheForm(t *testing.T) {
	s := newCrew(t)
	fight := s.rig(1)[0]
	ruling := s.game.Send(decide.Rule{Kind: events.Void, Target: fight, Reason: "Out of bounds."})
	appeal := s.game.SendAs(s.players["corwin"], decide.RaiseDispute{Target: ruling, Question: "We were inside."})
	answer := s.game.Send(decide.Rule{Kind: events.Decree, Dispute: appeal, Reason: "I saw the line."})
	for _, id := range []events.Seq{fight, ruling, appeal, answer} {
		page := s.olive.read(fmt.Sprint("/entries/", id), "real cards", "Out of bounds.", "We were inside.", "I saw the line.", "The story of this fight")
		evidence, rest, _ := strings.Cut(page, `id="proof"`)
		s.olive.wantAll("the evidence", evidence, `!value="endorsed"`, `!class="receipt"`)
		s.olive.wantAll("the proof and the form", rest, `value="endorsed"`, fmt.Sprintf("Receipt for no. %d: <code>", fight))
		s.bob.readAt(fmt.Sprint("/g/con/entries/", id), fmt.Sprint("/entries/", fight), "Out of bounds.", "We were inside.", "I saw the line.")
		if id == ruling {
			s.olive.wantAll("the ruling's case", page, "<h1>Ann’s ruling on Corwin’s fight with Sal</h1>")
		}
	}
}

func TestEachImproperActHasARemedyOrCanBeMarked(t *testing.T) {
	s, folder := newCrew(t), t.TempDir()
	card := s.game.Send(decide.IssuePower{Character: "sal", PowerCard: decide.PowerCard{Name: "Marque", Color: "red"}})
	moved := s.game.Send(decide.GivePower{Power: card, Gift: decide.Gift{To: "corwin"}})
	s.olive.find(http.StatusOK, "", "target=%d&outcome=improper&text=A+gift.", moved)
	back := regexp.MustCompile(`action="([^"]*/give)"[^>]*><input type="hidden" name="to" value="(\d+)"`).FindStringSubmatch(s.bob.readAt("/g/con/", "Move the card back"))
	s.bob.Want(s.bob.Send(back[1], url.Values{"to": {back[2]}}), http.StatusSeeOther, "")
	s.bob.readAt("/g/con/", "!still standing")

	attack := decide.Contest{Actor: decide.Side{Character: "sal", Attribute: sop.Strength}, Opponent: &decide.Opponent{Side: decide.Side{Character: "corwin"}}}
	var declines [2]events.Seq
	for i, attacker := range []string{"sal", "nell"} {
		attack.Actor.Character = attacker
		declines[i] = s.game.SendAs(s.players[attacker], attack)
		s.game.Send(decide.AnswerContest{Contest: declines[i], Reply: decide.Reply{Answer: events.Decline}})
		s.olive.find(http.StatusOK, "", "target=%d&outcome=improper&text=He+was+there.", declines[i])
	}
	s.game.SendAs(pagetest.AdminToken, decide.Close{})
	first, second := fmt.Sprintf(`id="improper-%d"`, declines[0]), fmt.Sprintf(`id="improper-%d"`, declines[1])
	s.ann.readAt("/g/con/", first, second, "Someone who had no hand in it", `!value="dealt_with"`)
	s.bob.readAt("/g/con/", first, `value="dealt_with"`)
	s.bob.find(http.StatusOK, "dealt with", "target=%d&outcome=dealt_with&text=Sal+had+an+apology.", declines[0])
	s.ann.readAt("/g/con/", "!"+first, second)

	// A mark travels in a findings file.
	priya, page := s.fileOf(t, folder, "Priya"), fmt.Sprint("/entries/", declines[1])
	priya.read(page, `value="dealt_with"`)
	priya.find(http.StatusOK, "", "target=%d&outcome=dealt_with&text=Nell+too.&reviewer=Priya", declines[1])
	priya.read(page, "Nell too.", `!value="dealt_with"`)
	file, err := os.ReadFile(filepath.Join(folder, "game.priya.findings.json"))
	if err != nil {
		t.Fatal(err)
	}
	s.ann.Want(s.ann.upload(file), http.StatusOK, "your own act")
	s.bob.Want(s.bob.upload(file), http.StatusOK, "<dt>New</dt><dd>1<")
	s.ann.readAt("/g/con/", "!still standing")
}

func TestAGMWhoHearsAnAppealAgainstAStrikeIsOfferedTheWords(t *testing.T) {
	s := newCrew(t)
	const words = "Ann takes bribes."
	dispute := s.game.SendAs(s.players["sal"], decide.RaiseDispute{Question: words})
	strike := s.game.Send(decide.Rule{Kind: events.Strike, Target: dispute, Reason: "Rude."})
	s.bob.read(fmt.Sprint("/entries/", strike), "!Show the struck words")
	page := fmt.Sprint("/entries/", s.game.SendAs(s.players["sal"], decide.RaiseDispute{Target: strike, Question: "It was fair comment."}))
	s.bob.read("/queue", "Show the struck words", "!"+words)
	s.bob.read(page+"?struck=shown", words)
	s.ann.read(page, "!Show the struck words")
	s.ann.Want(s.ann.Send("/g/con/audit"+page+"?struck=shown", nil), http.StatusForbidden, "")
}

func TestAConcernIsJudgedOnAPhone(t *testing.T) {
	s := newCrew(t)
	fights := s.rig(12)
	s.game.SendAs(s.players["nell"], decide.Confirm{Entries: fights[1:2]})
	s.game.SendAs(s.players["sal"], decide.RaiseDispute{Target: fights[0], Question: "I drew the king."})
	ruling := s.game.Send(decide.Rule{Kind: events.Void, Target: fights[2], Reason: "Out of bounds."})
	appeal := s.game.SendAs(s.players["corwin"], decide.RaiseDispute{Target: ruling, Question: "We were inside."})
	d := browsertest.Open(t, reviewIn(t, t.TempDir(), s.olive.read("/ledger/download"))).Phone()
	d.Visit("/g/con/audit/queue")
	d.Fill("Your name", "Priya")
	d.Tap("Review under this name")
	d.See("Ann may have favoured Corwin", "Sal disputed", "Reviewing as Priya")
	d.Look("case-concern")
	d.Fill("Why", "No deck does that.")
	d.Tap("Improper")
	d.See("Was the act right?")
	d.Visit(fmt.Sprint("/g/con/audit/entries/", appeal))
	d.Tap("Proof of this case")
	d.See("How it began", "A receipt is the number")
	d.Look("case-chain")
}
