// The pocket shows a player their sheet, badge and power cards when the server
// cannot. Plain HTTP allows no service worker, so they come with each page, and
// are kept only in this tab's memory, for the login on screen.

const pocket = {
  patience: 2000, // at the edge of the wifi a request hangs, and does not fail
  logoutSignal: "larpledger.logout",
  held: null,
  showing: "", // the path of the page that it stands in for
  scrolled: 0, // how far the page beneath it was
  caughtUp: false, // the server has answered since it was opened

  // take keeps the pocket of a page that has just been shown. One without it leaves its login's last.
  take(html) {
    const template = html.getElementById("pocket-contents");
    template?.remove();
    if (template) pocket.held = { parts: template.content, as: page.data.as, time: page.data.time, at: Date.now() };
    if (pocket.held?.as !== page.data.as) pocket.forget();
    if (!pocket.showing) return;
    pocket.caughtUp = true;
    // A challenge must not wait unseen beneath it.
    if (document.querySelector("[data-urgent]") || !pocket.show(pocket.showing)) pocket.close();
  },

  forget() {
    pocket.held = null;
    pocket.close();
  },

  partFor: (path) => [...(pocket.held?.parts.querySelectorAll("[data-for]") ?? [])].find((part) => part.dataset.for === path),

  home: () => pocket.held?.parts.querySelector("[data-for]").dataset.for,

  // show reports whether it has anything in place of the page at path.
  show(path) {
    const source = pocket.partFor(path);
    if (!source) return false;
    const part = document.importNode(source, true);
    part.classList.toggle("shown", source.parentElement?.matches(".held") ?? false);
    guard.during(() => {
      if (!byId("pocket")) {
        pocket.scrolled = scrollY;
        byId("tray").before(document.importNode(pocket.held.parts.getElementById("pocket"), true));
        document.body.classList.add("pocketed");
        byId("pocket").focus();
        pocket.caughtUp = false;
        pocket.clock = setInterval(pocket.sayAge, 1000);
      }
      byId("pocket-part").replaceChildren(part);
    });
    if (path !== pocket.showing) byId("pocket-part").parentElement.scrollTop = 0;
    pocket.showing = path;
    for (const tab of byId("pocket").querySelectorAll("nav button")) {
      if (tab.dataset.show === path) tab.setAttribute("aria-current", "page");
      else tab.removeAttribute("aria-current");
    }
    pocket.sayAge();
    return true;
  },

  sayAge() {
    const minutes = Math.floor((Date.now() - pocket.held.at) / 60000);
    const [count, unit] = minutes < 120 ? [minutes, "minute"] : [Math.floor(minutes / 60), "hour"];
    const age = count < 1 ? "under a minute" : `${count} ${unit}${count === 1 ? "" : "s"}`;
    const back = pocket.caughtUp && !live.doubted;
    const words = back ? "Back in range, and up to date. Close this to play on." : `Out of range. This is as of ${pocket.held.time}, ${age} ago.`;
    const note = byId("pocket-age");
    note.className = `notice ${back ? "good" : "warn"}`;
    if (note.lastChild.textContent !== words) note.lastChild.textContent = words;
  },

  close() {
    if (!pocket.showing) return;
    pocket.showing = "";
    clearInterval(pocket.clock);
    guard.during(() => {
      byId("pocket").remove();
      document.body.classList.remove("pocketed");
      scrollTo(0, pocket.scrolled);
    });
    byId("main").focus({ preventScroll: true });
  },

  // follow is page.follow for a link that it may have to stand in for.
  async follow(url) {
    if (url.pathname.endsWith("/call")) return page.follow(url, "pushState", "No GM can be called from here. If it is urgent, shout, and go and find one.");
    if (!pocket.partFor(url.pathname)) return page.follow(url);
    tray.hide("unreached");
    const visiting = page.visit(url);
    const visit = page.visits;
    const standIn = () => visit === page.visits && !pocket.showing && pocket.show(url.pathname);
    const timer = setTimeout(standIn, live.doubted || !navigator.onLine ? 0 : pocket.patience);
    if (!(await visiting)) standIn();
    clearTimeout(timer);
  },

  // choose shows another part, or with no path goes back to the page. A visit that is still on its way is dropped.
  choose(path) {
    page.visits++;
    page.setLeaving(false);
    if (!pocket.show(path)) pocket.close();
  },
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#pocket [data-show]");
  if (button) pocket.choose(button.dataset.show);
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && pocket.showing && pocket.choose(""));

// A logout empties the pockets of this browser's other tabs too. Those that still have a login fill theirs again.
document.addEventListener("submit", ({ target }) => {
  if (target.getAttribute("id") !== "logout") return;
  pocket.forget();
  kept.forget();
  byId("announcer").replaceChildren();
  storage.attempt(() => {
    localStorage.setItem(pocket.logoutSignal, "1");
    localStorage.removeItem(pocket.logoutSignal);
  });
});

addEventListener("storage", ({ key }) => {
  if (key !== pocket.logoutSignal || !pocket.held) return;
  pocket.forget();
  kept.forget();
  live.refresh();
});

pocket.take(document);
