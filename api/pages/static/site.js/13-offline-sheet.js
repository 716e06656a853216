// The offline sheet shows a player their sheet, badge and power cards when the server
// cannot, and takes a late fight. A self-made certificate allows no service worker, so they come with each page,
// and are kept only in this tab's memory, for the login on screen.

const offlineSheet = {
  patience: 2000, // at the edge of the wifi a request hangs, and does not fail
  signal: "larpledger.forget",
  held: null,
  begun: null, // the part with the form, once it has been shown: it keeps what is typed in it
  begunIsOld: false, // the moves or cards may have changed since, so it is replaced once it is off the screen
  showing: "", // the path of the page that the offline sheet stands in for
  scrolled: 0, // how far the page beneath it was
  shared: null, // whether the last page was a shared phone's
  caughtUp: false, // the server has answered since it was opened

  // take keeps the offline sheet that came with a page. If the page has none, the login's last sheet stays.
  take(html) {
    const template = html.getElementById("offline-contents");
    const earlier = offlineSheet.held;
    if (offlineSheet.held?.as !== page.data.as) offlineSheet.begun = null;
    if (template) offlineSheet.held = { parts: template.content, as: page.data.as, time: page.data.time, clocks: lateFights.readClocks(html) };
    template?.remove();
    if (offlineSheet.held?.as !== page.data.as) offlineSheet.forget();
    offlineSheet.keepLasting(earlier);
    const wasShared = offlineSheet.shared;
    offlineSheet.shared = "shared" in page.data;
    if (offlineSheet.shared && wasShared === false) offlineSheet.forgetEverywhere();
    else if (wasShared && !offlineSheet.shared) offlineSheet.tellOtherTabs(); // the phone was taken back
    if (!offlineSheet.showing) return;
    offlineSheet.caughtUp = true;
    // A challenge must not wait unseen beneath it.
    if (document.querySelector("[data-urgent]") || !offlineSheet.show(offlineSheet.showing)) offlineSheet.close();
  },

  // keepLasting carries the badge, the briefing and the form for a late fight over, since the server leaves them out while they stay the same.
  keepLasting(earlier) {
    const lastingIn = (held) => held?.parts.getElementById("lasting");
    const [was, is] = [lastingIn(earlier), lastingIn(offlineSheet.held)];
    if (was?.dataset.version !== is?.dataset.version) {
      offlineSheet.begunIsOld = true;
      if (!is?.children.length) is?.remove(); // the page was asked for with parts that have since been erased
    } else if (is && is !== was) is.replaceWith(was);
    page.lasting = lastingIn(offlineSheet.held)?.dataset.version;
  },

  forget() {
    offlineSheet.held = offlineSheet.begun = page.lasting = null;
    offlineSheet.close();
  },

  // forgetEverywhere is for a logout, and for a phone that has just been shared.
  forgetEverywhere() {
    offlineSheet.forget();
    byId("announcer").replaceChildren();
    offlineSheet.tellOtherTabs();
  },

  // tellOtherTabs has this browser's other tabs erase their offline sheets and their pages, and fetch what they may now show.
  tellOtherTabs() {
    storage.attempt(() => {
      localStorage.setItem(offlineSheet.signal, "1");
      localStorage.removeItem(offlineSheet.signal);
    });
  },

  partFor: (path) => [...(offlineSheet.held?.parts.querySelectorAll("[data-for]") ?? [])].find((part) => part.dataset.for === path),

  home: () => offlineSheet.held?.parts.querySelector("[data-for]").dataset.for,

  // ways returns the buttons that lead to the offline sheet, for a note in the tray.
  ways() {
    if (!offlineSheet.held) return {};
    const fight = offlineSheet.held.parts.querySelector("[data-late]")?.closest("[data-for]").dataset.for;
    return { [say("My sheet")]: () => offlineSheet.choose(offlineSheet.home()), ...(fight && { [say("Note a fight")]: () => offlineSheet.choose(fight) }) };
  },

  // show opens the part that stands in for the page at path, and reports whether there is such a part.
  show(path) {
    const source = offlineSheet.partFor(path);
    if (!source) return false;
    const copy = document.importNode(source, true);
    if (offlineSheet.begunIsOld && !offlineSheet.begun?.isConnected) Object.assign(offlineSheet, { begun: null, begunIsOld: false });
    const part = copy.querySelector("form") ? (offlineSheet.begun ??= copy) : copy;
    part.classList.toggle("shown", source.parentElement?.matches(".held") ?? false);
    guard.during(() => {
      if (!byId("offline")) {
        offlineSheet.scrolled = scrollY;
        byId("tray").before(document.importNode(offlineSheet.held.parts.getElementById("offline"), true));
        document.body.classList.add("showing-offline");
        byId("offline").focus();
        offlineSheet.caughtUp = false;
        offlineSheet.clock = setInterval(offlineSheet.sayAge, 1000);
      }
      if (!part.isConnected) byId("offline-part").replaceChildren(part);
      marks.draw();
    });
    if (path !== offlineSheet.showing) byId("offline-part").parentElement.scrollTop = 0;
    offlineSheet.showing = path;
    for (const tab of byId("offline").querySelectorAll("nav button")) {
      if (tab.dataset.show === path) tab.setAttribute("aria-current", "page");
      else tab.removeAttribute("aria-current");
    }
    offlineSheet.sayAge();
    return true;
  },

  // age says how old the offline sheet is.
  age() {
    const { time, clocks } = offlineSheet.held;
    const minutes = Math.floor((Date.now() - clocks.wall) / 60000);
    if (minutes < 1) return say("Out of range. This is as of {time}, under a minute ago.", { time });
    if (minutes < 120) return sayCount(minutes, "Out of range. This is as of {time}, {count} minute ago.", "Out of range. This is as of {time}, {count} minutes ago.", { time });
    return sayCount(Math.floor(minutes / 60), "Out of range. This is as of {time}, {count} hour ago.", "Out of range. This is as of {time}, {count} hours ago.", { time });
  },

  sayAge() {
    const back = offlineSheet.caughtUp && !live.doubted;
    const words = back ? say("Back in range, and up to date. Close this to play on.") : offlineSheet.age();
    const note = byId("offline-age");
    note.className = `notice ${back ? "good" : "warn"}`;
    if (note.lastChild.textContent !== words) note.lastChild.textContent = words;
  },

  close() {
    if (!offlineSheet.showing) return;
    offlineSheet.showing = "";
    clearInterval(offlineSheet.clock);
    guard.during(() => {
      byId("offline").remove();
      document.body.classList.remove("showing-offline");
      scrollTo(0, offlineSheet.scrolled);
    });
    byId("main").focus({ preventScroll: true });
  },

  // follow is like page.follow, but shows the offline sheet if the link's page does not come.
  async follow(url) {
    if (url.pathname.endsWith("/call")) return page.follow(url, "pushState", say("No GM can be called from here. If it is urgent, shout, and go and find one."));
    if (!offlineSheet.partFor(url.pathname)) return page.follow(url);
    tray.hide("unreached");
    const visiting = page.visit(url);
    const visit = page.visits;
    const standIn = () => visit === page.visits && !offlineSheet.showing && offlineSheet.show(url.pathname);
    const timer = setTimeout(standIn, live.doubted || !navigator.onLine ? 0 : offlineSheet.patience);
    if (!(await visiting)) standIn();
    clearTimeout(timer);
  },

  // choose shows another part, or with no path goes back to the page. A visit that is still on its way is dropped.
  choose(path) {
    page.visits++;
    page.setLeaving(false);
    if (!offlineSheet.show(path)) offlineSheet.close();
  },
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#offline [data-show]");
  if (button) offlineSheet.choose(button.dataset.show);
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && offlineSheet.showing && offlineSheet.choose(""));

document.addEventListener("submit", ({ target }) => target.getAttribute("id") === "logout" && offlineSheet.forgetEverywhere());

addEventListener("storage", ({ key }) => {
  if (key !== offlineSheet.signal || !(offlineSheet.held || offlineSheet.shared)) return;
  offlineSheet.forget();
  offlineSheet.shared = null; // a tab that was told does not tell the others
  byId("page").hidden = true;
  byId("main").replaceChildren();
  live.refresh();
});

offlineSheet.take(document);
