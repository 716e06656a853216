package player_test

import (
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

func TestOutOfRangeAPhoneShowsItsSheetBadgeAndCards(t *testing.T) {
	s := newScene(t, events.SOP)
	login := s.Cast("Vesper", 1, 3, 2, 0)
	s.issue("vesper", decide.PowerCard{Name: "Cloak of Night", Color: sop.Red, Text: "You cannot be seen."})
	phone := s.phone(login)
	phone.Tap("Disputes")
	phone.Wait(`window.neverReloaded = location.pathname.endsWith("/disputes")`)
	phone.Tap("Play")
	phone.Tap("I was hurt")
	phone.Fill("Cause", "half typed")
	s.issue("vesper", decide.PowerCard{Name: "Healing Hands", Color: sop.White, Heals: 1})
	s.Send(decide.Damage{Character: "vesper", Amount: new(1), Cause: "a splinter"})
	phone.See("a splinter")

	// It has never opened the pages of its cards or its badge.
	phone.Wifi(browsertest.Offline)
	phone.Tap("Cards")
	phone.See("Out of range. This is as of", "under a minute ago", "Cloak of Night", "Healing Hands")
	phone.Look("offline-cards")
	phone.Tap("You cannot be seen")
	phone.SeeNo("Healing Hands")
	phone.SeeNo("Vesper")
	phone.Look("offline-card")
	phone.Tap("Badge")
	phone.Wait(`document.querySelector("#offline .qr")`)
	phone.Look("offline-badge")
	phone.Wait("offlineSheet.held.clocks.wall -= 12 * 60000")
	phone.Tap("Sheet")
	phone.See("Vesper", "Endurance", "12 minutes ago")
	phone.Wait(`document.querySelector("#offline .pips").ariaLabel === "Health 4 of 5"`)
	phone.Look("offline-sheet")

	// No link loses the page, whatever answers in the server's place.
	phone.Tap("Close")
	phone.Tap("History")
	phone.See("That page could not be reached")
	phone.Tap("OK")
	phone.Wifi(browsertest.Portal)
	phone.Tap("Cast")
	phone.Wait(`document.querySelector("#offline .qr")`)
	phone.Tap("Close")
	phone.Wait(`window.neverReloaded && document.querySelector("[name=cause]").value === "half typed"`)

	phone.Tap("My sheet")
	s.Send(decide.Damage{Character: "vesper", Amount: new(1)})
	phone.Wifi(browsertest.Online)
	phone.See("Back in range")
	phone.Wait(`document.querySelector("#offline .pips").ariaLabel === "Health 3 of 5"`)
	phone.Tap("Close")

	phone.Tap("Playing as")
	phone.Tap("Log out")
	phone.Tap("Log out Vesper")
	phone.See("Take your seat")
	phone.Wifi(browsertest.Offline)
	phone.Back()
	left := phone.Stored() + browsertest.Eval[string](phone, "document.documentElement.outerHTML + JSON.stringify(offlineSheet.held)")
	if strings.Contains(left, "Vesper") || strings.Contains(left, "Cloak") || !strings.HasSuffix(left, "null") {
		t.Errorf("after the logout the phone still has …%s", left[len(left)-500:])
	}
}

func TestTheOfflineSheetIsThatOfTheLoginOnScreen(t *testing.T) {
	s := newScene(t, events.Flip)
	phone := s.phone(s.CastFlip("Guard", flip.Traits{"Bribery": 3}), s.CastFlip("Cook", flip.Traits{"Poison": 4}))
	phone.Tap("Playing as")
	phone.Tap("Guard")
	phone.See("Bribery")
	phone.Tap("History")
	phone.SeeNo("Bribery")

	phone.Wifi(browsertest.Offline)
	phone.Tap("Play")
	phone.See("Out of range", "Bribery")
	phone.SeeNo("Poison")
	phone.SeeNo("Cards")
}

func TestTheOfflineSheetStandsInForARequestThatHangs(t *testing.T) {
	s := newScene(t, events.SOP)
	phone := s.phone(s.Cast("Vesper", 1, 3, 2, 0))
	phone.See("Endurance")
	phone.Wait("Boolean(window.fetch = () => new Promise(() => {}))")
	phone.Tap("Cards")
	phone.See("Out of range", "You hold none")
}

func TestALogoutEmptiesTheOfflineSheetOfAnotherTab(t *testing.T) {
	s := newScene(t, events.SOP)
	phone := s.phone(s.Cast("Vesper", 1, 3, 2, 0))
	phone.See("Endurance")
	phone.Wait(`Boolean(window.other ??= open("/logout"))`)
	phone.Wait(`other.document.readyState === "complete" && other.document.querySelector("#logout button") !== null`)
	phone.Wait(`(other.document.querySelector("#logout").requestSubmit(), true)`)
	phone.Wait("offlineSheet.held === null")
}

func TestAnAnswerThatKeepsArrivingIsWaitedFor(t *testing.T) {
	s := newScene(t, events.SOP)
	phone := s.phone(s.Cast("Vesper", 1, 3, 2, 0))
	// Timers fire in order however slow the machine is, so each part comes before the patience of 300 ms runs out.
	const trickle = `(async (parts) => {
		const real = fetch;
		window.fetch = async (_, { signal }) => new Response(new ReadableStream({ async start(body) {
			for (const part of new TextEncoder().encode("<p>é</p>").slice(0, parts)) {
				await sleep(100);
				if (signal.aborted) return body.error();
				body.enqueue(Uint8Array.of(part));
			}
			if (parts === Infinity) body.close();
			else signal.onabort = () => body.error();
		} }), { headers: { "Larp-Page": "1", "Content-Type": "text/html" } });
		const answer = ask("/", {}, 300);
		window.fetch = real;
		return (await answer).html?.body.textContent ?? "given up";
	})`
	if whole, cut := browsertest.Eval[string](phone, trickle+"(Infinity)"), browsertest.Eval[string](phone, trickle+"(2)"); whole != "é" || cut != "given up" {
		t.Errorf("a slow answer was %q, and one that stopped was %q", whole, cut)
	}
}

func TestTakingAPhoneBackReachesItsOtherTab(t *testing.T) {
	s := newScene(t, events.SOP)
	login := s.Cast("Joey", 0, 5, 5, 0)
	s.Cast("Sal", 0, 5, 5, 0)
	phone := s.phone(login)
	phone.Fill("Their badge", "2")
	phone.Tap("On one phone")
	phone.Tap("Punch")
	phone.See("Take this phone back")
	phone.Wait(`Boolean(window.other ??= open("/g/con/"))`)
	phone.Wait(`other.document.readyState === "complete" && other.document.forms["taking-back-by-slip"] !== undefined`)
	phone.Wait(`(window.form = other.document.forms["taking-back-by-slip"], form.elements.code.value = "` + login.Code + `", form.requestSubmit(), true)`)
	phone.Wait(`other.document.getElementById("take-back") === null && (other.close(), true)`)
	phone.SeeNo("Take this phone back")
}
