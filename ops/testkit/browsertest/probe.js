// probe is put into every page under test, to find things as a user would.
window.probe = (() => {
  const plain = (text) => (text ?? "").replace(/\s+/g, " ").trim().toLowerCase();
  const visible = (node) => newer.checkVisibility.call(node);
  const all = (selector, root = document) => [...root.querySelectorAll(selector)].filter(visible);

  function nameOf(node) {
    const label = node.labels?.[0];
    const words = label?.querySelector(":scope > span:first-child") ?? label ?? node;
    return plain(node.getAttribute("aria-label") ?? words.innerText ?? words.textContent);
  }

  function find(selector, path) {
    const [words, scope] = path.split(" > ").map(plain).reverse();
    const roots = !scope ? [document] : all("form, fieldset, section, article, details, tr, li")
      .filter((root) => plain(root.innerText).includes(scope))
      .sort((a, b) => a.innerText.length - b.innerText.length);
    for (const root of roots) {
      const nodes = all(selector, root).filter((node) => !node.disabled && !(node.matches("button") && node.closest("[aria-busy=true]")));
      const found = nodes.find((node) => nameOf(node) === words)
        ?? nodes.find((node) => nameOf(node).startsWith(words))
        ?? nodes.find((node) => nameOf(node).includes(words));
      if (found) return found;
    }
    return null;
  }

  // A page that is loaded whole leaves the old one on screen meanwhile, with its own words and fields.
  let unloading = false;
  addEventListener("beforeunload", () => (unloading = true));
  addEventListener("pageshow", () => (unloading = false));

  // arrived reports whether the page on screen is whole, and no other is on its way.
  const arrived = () => document.readyState === "complete" && !unloading && !document.querySelector(".leaving");

  // On stalled wifi nobody waits for what they have sent.
  const settled = (stalled) => arrived() && (stalled || !document.querySelector(".note.busy"));

  // A user reads before they tap, so the probe waits out the pages' guard against stray taps.
  // No wait frees a button that was swapped for one like it: that takes a tap.
  const heldUntil = (click) => (typeof swaps === "undefined" ? 0 : swaps.heldUntil(click));
  const swapped = (click) => heldUntil(click) === Infinity;
  const guarded = (click) => typeof guard !== "undefined" && (guard.dropsClick(click) || (!swapped(click) && click.timeStamp < heldUntil(click)));

  // A live page can move between aiming and tapping. A tap that misses does nothing, and is tried again.
  let aimed = null;
  let outcome = "hit";
  addEventListener("click", (event) => {
    if (!aimed) return;
    if (aimed.node.contains(event.target) && nameOf(aimed.node) === aimed.name && !guarded(event)) {
      aimed = null;
      outcome = swapped(event) ? "held" : "hit";
    } else {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }, true);

  // reached is the game's seq when a thumb set out, and the time when a refresh had drawn a later one.
  let reached = null;
  document.addEventListener("page", () => queueMicrotask(() => reached && reached.seq !== page.data.seq && (reached.changedAt ??= Date.now())));

  // A notice is up for four seconds, which a test on a busy machine can sleep through.
  const notices = new Set();
  new MutationObserver(() => notices.add(plain(document.getElementById("flash")?.textContent))).observe(document, { childList: true, subtree: true });

  const shows = (text) => plain(all("body > :not(#announcer)").map((part) => part.innerText).join(" ")).includes(plain(text));

  return {
    // The offline sheet is there to be read while a page is on its way.
    sees: (text) => (arrived() || document.body.matches(".showing-offline")) && (shows(text) || [...notices].some((notice) => notice.includes(plain(text)))),

    lacks: (text) => arrived() && !shows(text),

    aim(words, stalled) {
      const node = settled(stalled) && find("button, a[href], summary, input[type=radio], input[type=checkbox]", words);
      if (!node) return null;
      node.scrollIntoView({ block: "center" });
      const box = node.getClientRects()[0];
      const [X, Y] = [box.x + box.width / 2, box.y + box.height / 2];
      if (!node.contains(document.elementFromPoint(X, Y))) return null;
      // An event's time is a little rough, so it is given some slack.
      if (guarded({ target: node, timeStamp: performance.now() - 10, detail: 1, clientX: X, clientY: Y })) return null;
      aimed = { node, name: nameOf(node) };
      notices.clear();
      return { X, Y };
    },

    takesKeys: () => typeof guard === "undefined" || !guard.within(guard.turnedAt, performance.now() - 10),

    tapped: () => (aimed ? "missed" : outcome),

    // reach is aim for a tap that will land on whatever is in that spot by then.
    reach(words) {
      const spot = probe.aim(words, false);
      aimed = null;
      reached = { seq: page.data.seq };
      return spot;
    },

    changedAt: () => reached.changedAt,

    fill(label, text, stalled) {
      const field = settled(stalled) && find("input:not([type=radio], [type=checkbox]), select, textarea", label);
      if (!field) return null;
      field.focus();
      if (text && field.matches("textarea, input:not([type^=date], [type=time], [type=range])")) {
        field.select();
        return "type";
      }
      if (field.options) {
        const options = [...field.options];
        const option = options.find((o) => plain(o.text) === plain(text)) ?? options.find((o) => plain(o.text).includes(plain(text)));
        if (!option) return null;
        text = option.value;
      }
      field.value = text;
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
      return "set";
    },

    async faults() {
      const faults = [];
      const icons = [...document.querySelectorAll("use[href^='/']")].map((use) => use.getAttribute("href").split("#"));
      const sprite = icons.length ? await fetch(icons[0][0]).then((answer) => answer.text(), () => null) : null;
      for (const [, id] of icons) if (sprite && !sprite.includes(`id="${id}"`)) faults.push(`there is no icon ${id}`);
      const tag = (node) => node.outerHTML.slice(0, 120);
      const { scrollWidth, clientWidth } = document.documentElement;
      if (scrollWidth > clientWidth) {
        const wide = all("body *").reverse().find((node) => node.getBoundingClientRect().right > clientWidth);
        faults.push(`the page scrolls sideways, to ${scrollWidth} px: ${wide ? tag(wide) : "some text overflows"}`);
      }
      for (const node of all("button, a[href], summary, input, select, textarea")) {
        if (!nameOf(node) && !node.hasAttribute("aria-labelledby")) faults.push(`no name for ${tag(node)}`);
      }
      const ids = [...document.querySelectorAll("[id]")].map((node) => node.getAttribute("id"));
      for (const id of new Set(ids.filter((id, i) => ids.indexOf(id) !== i))) faults.push(`the id ${id} is used twice`);
      if (all("h1").length !== 1) faults.push(`${all("h1").length} h1 headings`);
      return faults;
    },

    // audit leaves out the rules that are named. A live page can change under axe, so a fault counts only if a second run finds one.
    async audit(leftOut) {
      const rules = Object.fromEntries(leftOut.map((rule) => [rule, { enabled: false }]));
      const run = async () => (await axe.run({ preload: false, rules, resultTypes: ["violations"], runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"] })).violations;
      const violations = (await run()).length ? await run() : [];
      return violations.flatMap(({ help, nodes }) => nodes.map(({ html }) => `${help}: ${html.slice(0, 160)}`));
    },
  };
})();
