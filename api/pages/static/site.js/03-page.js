// Pages are fetched and merged into the one on screen. So a refresh keeps what
// is being typed, and a link that fails leaves a page, not the browser's error.

const parsePage = (text) => new DOMParser().parseFromString(text, "text/html");

// readBody resolves to a response's text, and calls onPart as each part of it arrives.
async function readBody(response, onPart) {
  const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
  let text = "";
  for (let part; !(part = await reader.read()).done; onPart()) text += decoder.decode(part.value, { stream: true });
  return text;
}

// ask resolves to the server's answer. The answer's field "again" is true if the request should be repeated.
// It gives up once nothing has arrived for as long as patience, so a long printout still comes over slow wifi.
async function ask(url, options = {}, patience = 12000) {
  const abort = new AbortController();
  let timer;
  const waitAgain = () => {
    clearTimeout(timer);
    timer = setTimeout(() => abort.abort(), patience);
  };
  waitAgain();
  options.signal?.addEventListener("abort", () => abort.abort());
  try {
    const headers = { "Larp-Script": "1", "Larp-Lasting": page.lasting ?? "", ...options.headers };
    // Through its cache, Chromium would hold this request behind one that waits at the same address.
    const response = await fetch(url, { ...options, headers, cache: "no-store", signal: abort.signal });
    if (!response.headers.has("Larp-Page")) return { again: true }; // a hotel's portal, or a proxy
    const type = response.headers.get("Content-Type") ?? "";
    const answer = { ok: response.ok, status: response.status, url: response.url, again: [408, 429, 503].includes(response.status) };
    answer.waited = Number(response.headers.get("Larp-Waited"));
    if (type.startsWith("application/json")) answer.result = JSON.parse(await readBody(response, waitAgain));
    else if (type.startsWith("text/html")) answer.html = parsePage(await readBody(response, waitAgain));
    else if (response.status !== 204) abort.abort();
    return answer;
  } catch {
    return { again: true };
  } finally {
    clearTimeout(timer);
  }
}

const page = {
  address: location.pathname + location.search, // of what is on screen
  steps: new Map(), // the whole address of each step in the history, by its state
  shownAt: Date.now(),
  touched: new WeakSet(), // controls that the user has changed
  visits: 0, // an answer to an earlier visit is dropped
  leaving: false,
  lasting: byId("offline-contents")?.content.getElementById("lasting").dataset.version, // of the offline sheet's parts that this tab holds

  get data() {
    return byId("page").dataset;
  },

  // isAt reports whether url is the page on screen. A page that answers a form has no address.
  isAt: (url) => url.pathname + url.search === page.address && !("still" in page.data),

  // step returns the whole address of the present step in the history.
  step: () => new URL(page.steps.get(history.state) ?? location.href),

  // wordless returns url without the words that were typed to search its page, html.
  // They may be a real name, which nobody could erase from the browser's history.
  wordless(url, html) {
    const bare = new URL(url);
    for (const { name } of html.querySelectorAll("[data-instant]:not([data-instant=public]), [type=search]")) {
      if (/\p{L}/u.test(bare.searchParams.get(name) ?? "")) bare.searchParams.delete(name);
    }
    return bare;
  },

  // record makes url a step in the history. The words of a search are kept only in memory, where Back finds them.
  record(url, html, how) {
    const state = Math.random(); // a count would start again after a reload
    const bare = page.wordless(url, html);
    page.steps.set(state, url.href);
    history[bare.href === location.href ? "replaceState" : how](state, "", bare);
  },

  // fetch asks as this tab's login, even if another tab has switched to a different one.
  fetch: (url, options = {}, patience) => ask(url, { ...options, headers: { "Larp-As": page.data.as ?? "", ...options.headers } }, patience),

  // visit goes to url, and reports whether the server answered. html is the page there, if a form's answer has carried it.
  async visit(url, how = "pushState", html) {
    const visit = ++page.visits;
    page.setLeaving(true);
    const answer = html ? { html, url: new URL(url, location) } : await page.fetch(url);
    if (visit !== page.visits) return true;
    page.setLeaving(false);
    if (answer.again) return false;
    if (!page.fits(answer.html)) {
      const whole = page.wordless(new URL(url, location), answer.html ?? document);
      const as = answer.html?.getElementById("page")?.dataset.as;
      if (as) whole.searchParams.set("as", as);
      storage.carryNotice();
      location[how === "pushState" ? "assign" : "replace"](whole);
      return true;
    }
    const target = new URL(answer.url);
    target.hash = new URL(url, location).hash;
    target.searchParams.delete("as");
    page.record(target, answer.html, how);
    page.replace(answer.html);
    return true;
  },

  async follow(url, how, excuse = say("That page could not be reached."), html) {
    tray.hide("unreached");
    if (await page.visit(url, how, html)) return;
    tray.show("unreached", "warn", excuse, {
      [say("Try again")]: () => page.follow(url, how, excuse),
      [say("OK")]: () => tray.hide("unreached"),
    });
  },

  setLeaving(leaving) {
    page.leaving = leaving;
    document.body.classList.toggle("leaving", leaving);
    live.restart();
  },

  // fits reports whether html needs just the style sheets and scripts that are loaded.
  fits(html) {
    const needs = (doc) => [...doc.querySelectorAll("link[rel=stylesheet], script[src]")]
      .map((asset) => asset.getAttribute("href") ?? asset.getAttribute("src")).join();
    return Boolean(html?.getElementById("page")) && needs(html) === needs(document);
  },

  replace(html) {
    offlineSheet.close();
    scanner.close();
    swaps.forget();
    guard.during(() => {
      page.visits++;
      drafts.held.clear();
      tray.hide("kept-in-part");
      const { pathname, search } = page.step();
      page.address = pathname + search;
      byId("page").replaceWith(document.importNode(html.getElementById("page"), true));
      page.settle(html);
      const anchor = byId(location.hash.slice(1));
      if (anchor) anchor.scrollIntoView();
      else scrollTo(0, 0);
      (document.querySelector("[autofocus]") ?? byId("main")).focus({ preventScroll: true });
    });
    guard.renew(byId("page"));
  },

  merge(html) {
    const announced = () => [...document.querySelectorAll("[data-announce]")];
    const known = new Set(announced().map((item) => item.dataset.announce));
    const ours = ["open", "aria-busy", "aria-disabled", "aria-invalid", ...marks.names];
    const callbacks = {
      beforeNodeMorphed(old, fresh) {
        // Idiomorph may reuse a control for another field, or for another choice in the same field.
        if (page.touched.has(old) && (old.name !== fresh.name || (forms.isBox(old) && old.value !== fresh.value))) page.touched.delete(old);
        if (page.touched.has(old) && old.options) page.renewOptions(old, fresh);
        return !page.touched.has(old);
      },
      beforeNodeRemoved: (old) => old.id !== "refusal",
      beforeAttributeUpdated: (name) => !ours.includes(name),
    };
    guard.during(() => {
      drafts.across(() => Idiomorph.morph(byId("page"), html.getElementById("page"), { callbacks }));
      page.settle(html);
      page.announce(announced().filter((item) => !known.has(item.dataset.announce)));
    });
  },

  // renewOptions has a list that the user has picked from offer what its fresh copy does. If the pick has gone, nothing is picked.
  renewOptions(list, fresh) {
    const offer = ({ options }) => JSON.stringify([...options].map(({ value, text }) => [value, text]));
    if (offer(list) === offer(fresh)) return;
    const picked = list.selectedOptions[0]?.value;
    list.replaceChildren(...document.importNode(fresh, true).childNodes);
    list.selectedIndex = [...list.options].findIndex(({ value }) => value === picked);
  },

  // touch keeps refreshes from undoing a change to control.
  touch(control) {
    const group = control.type === "radio" && control.form ? [...control.form.elements].filter(({ name }) => name === control.name) : [control];
    group.forEach((member) => page.touched.add(member));
    if (forms.afterOf(control.form)) page.touched.add(forms.afterOf(control.form));
    if (!control.matches("[data-instant]")) return;
    const url = new URL(page.address, location);
    url.searchParams.set(control.name, control.value);
    page.address = url.pathname + url.search;
    try {
      page.record(url, document, "replaceState");
    } catch {
      // Safari allows 100 of these in 30 seconds, which a quick typist passes.
    }
    live.showOwnChange();
  },

  // say has a screen reader speak words.
  say(words) {
    const spoken = byId("announcer").appendChild(element("p", {}, words));
    setTimeout(() => spoken.remove(), 10000);
  },

  announce(news) {
    if (!news.length) return;
    const words = news.map((item) => item.dataset.announce).join(" ");
    page.say(words);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
    const urgent = news.find((item) => item.matches("[data-urgent]"));
    const top = urgent?.getBoundingClientRect().top ?? 0;
    const below = top > innerHeight - 100; // the navigation covers the foot of the screen
    if (top >= 0 && !below) return;
    if (below || document.activeElement.matches("input, textarea, select")) tray.flash("info", words);
    else scrollTo(0, 0);
  },

  settle(html) {
    document.title = html.title;
    page.shownAt = Date.now();
    offlineSheet.take(html);
    document.dispatchEvent(new Event("page"));
  },
};

document.addEventListener("input", ({ target }) => page.touch(target));

document.addEventListener("reset", ({ target }) => [...target.elements].forEach((control) => page.touched.delete(control)));

document.addEventListener("click", (event) => {
  document.querySelectorAll("details.menu[open]").forEach((menu) => (menu.open = menu.contains(event.target)));
  if (event.target.closest("[data-print]")) return print();
  if (event.target.closest("a[download]") && byId("stale")) {
    event.preventDefault(); // some browsers would put their error in place of the page
    return tray.flash("warn", say("That file cannot be fetched until the connection is back."));
  }
  const link = event.target.closest("a[href]:not([download], [target])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const url = new URL(link.getAttribute("href"), location);
  if (url.origin !== location.origin || (url.hash && page.isAt(url))) return;
  event.preventDefault();
  if (link.getAttribute("href").startsWith("#")) return byId(url.hash.slice(1))?.focus(); // a step in the history would end a still page
  tray.dropSuccess();
  offlineSheet.follow(url);
});

document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector("details.menu[open]");
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

addEventListener("popstate", () => {
  if (!page.isAt(page.step())) page.follow(page.step(), "replaceState");
});

// A form's answer may show a login. The browser must not keep it for Back.
addEventListener("pagehide", () => "still" in page.data && byId("main").replaceChildren());
addEventListener("pageshow", ({ persisted }) => persisted && "still" in page.data && location.reload());
