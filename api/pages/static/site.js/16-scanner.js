// A Scan button covers the page with the camera, until a code is read that the button can use: see scan.templ.
// The scanner lies outside #page, so a refresh leaves it alone.
//
// Of a printed link, only a badge's number, a code or a token is used. So a badge still scans
// after the server's address has changed, and no code can lead to another server.

const scanner = {
  scan: null, // the one that is open

  cameraFaults: {
    NotAllowedError: say("This page was not allowed to use the camera. Allow it in your browser’s settings for this site, or close this and type."),
    NotFoundError: say("This device has no camera. Close this and type."),
    NetworkError: say("The scanner could not be fetched, because there is no connection. Close this and try again, or type."),
    other: say("The camera is not working. Another app may be using it. Close this and try again, or type."),
  },

  // What to say of each kind of code, if the button has no action for it.
  refusals: {
    badge: say("That is a badge, which logs nobody in. Scan the code on your private slip."),
    code: say("That is a sign, or a badge with no number. It cannot be used here."),
    login: say("That is a private login slip, which only its owner should scan. Scan a badge."),
    otherGame: say("That code belongs to another game."),
    poster: say("That code only opens the game, and you are there already."),
    wifi: say("That code joins a wifi network. Use your Camera app for it."),
    address: say("That code leads to another website, so it was not opened."),
    text: say("That code is not a badge, a sign or a login slip."),
  },

  // recognise returns the kind of a code's text and, if that can be used, its value. game is the game's path, or "".
  recognise(text, game) {
    const link = text.match(/^https?:\/\/[^/?#]*(.*)/i)?.[1];
    if (link === undefined) return { kind: text.startsWith("WIFI:") ? "wifi" : "text" };
    const login = link.match(/^\/login(?:#(.+))?$/);
    if (login) return { kind: login[1] ? "login" : "poster", value: login[1] };
    const [, path, number, code] = link.match(/^(\/g\/[^/]+\/)(?:badge\/(\d+)|code\/([\w-]+))$/) ?? [];
    if (!path) return { kind: "address" };
    if (game && path !== game) return { kind: "otherGame" };
    return { kind: number ? "badge" : "code", value: number ?? code };
  },

  // What a button can do with a code. An action that does not close the scanner waits for the next code.
  actions: {
    open({ kind, value }, { game }) {
      scanner.close();
      page.follow(`${game}${kind}/${value}`);
    },

    "log-in"({ value }) {
      scanner.close();
      logInWith(value);
    },

    fill({ value }) {
      if (scanner.type(value)) scanner.close();
    },

    add({ kind, value }) {
      const typed = scanner.field()?.value ?? "";
      const list = typed.split(/^[\d\s,#]*$/.test(typed) ? /[\s,#]+/ : ",").map((item) => item.trim()).filter(Boolean);
      const name = kind === "badge" ? say("Badge {number}", { number: value }) : `Code ${value}`; // only staff list codes
      if (list.includes(value)) return scanner.tell(say("{badge} is in the list already. Scan the next, or tap Done.", { badge: name }));
      if (!scanner.type([...list, value].join(", "))) return;
      scanner.tell(say("{badge} is added, which makes {total}. Scan the next, or tap Done.", { badge: name, total: list.length + 1 }));
      navigator.vibrate?.(50);
    },
  },

  async open(button) {
    scanner.close();
    const { scan: game, scanBadge: badge, scanCode: code, scanLogin: login } = button.dataset;
    const input = button.closest(".scannable")?.querySelector("input");
    const [fieldKey] = [...drafts.fields()].find(([, [control]]) => control === input) ?? [];
    const scan = { button, game, actions: { badge, code, login }, fieldKey, as: page.data.as, asking: scanner.asking(), lastText: "", stop: new AbortController() };
    scanner.scan = scan;

    const video = element("video", { muted: true, playsInline: true });
    const words = element("p", { id: "scanner-words" });
    words.setAttribute("role", "status");
    const close = element("button", { type: "button", className: "large", onclick: scanner.close }, badge === "add" ? say("Done") : say("Close"));
    const dialog = element("div", { id: "scanner", className: "scanner", tabIndex: -1 }, words, video, close);
    dialog.setAttribute("role", "dialog");
    dialog.setAttribute("aria-label", say("Camera"));
    byId("tray").before(dialog);
    document.body.classList.add("scanning");
    dialog.focus();
    scanner.tell(say("Starting the camera…"));

    const atBadge = code === "open" ? say("Point the camera at a badge or a sign.") : say("Point the camera at a badge.");
    const ready = () => scanner.tell(login ? say("Point the camera at the code on your private slip.") : atBadge);
    try {
      await camera.watch(video, scan.stop.signal, { ready, found: scanner.take });
    } catch (fault) {
      if (scanner.scan !== scan) return;
      video.remove();
      scanner.tell(scanner.cameraFaults[fault.name] ?? scanner.cameraFaults.other);
    }
  },

  // take acts on a code once, however long it stays in view.
  take(text) {
    const { scan } = scanner;
    if (text === scan.lastText) return;
    scan.lastText = text;
    const found = scanner.recognise(text, scan.game);
    const action = scanner.actions[scan.actions[found.kind]];
    if (action) action(found, scan);
    else scanner.tell(scanner.refusals[found.kind]);
  },

  tell: (words) => (byId("scanner-words").textContent = words),

  // field looks for the button's field anew, since a refresh may have rebuilt its form.
  field: () => drafts.fields().get(scanner.scan.fieldKey)?.[0],

  // type puts text in the button's field, and reports whether the page still has that field.
  type(text) {
    const field = scanner.field();
    if (!field) {
      scanner.tell(say("The page has changed, and has no place for that now. Close this to see why."));
      return false;
    }
    field.value = text;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    return true;
  },

  close() {
    const { scan } = scanner;
    if (!scan) return;
    scanner.scan = null;
    scan.stop.abort();
    byId("scanner").remove();
    document.body.classList.remove("scanning");
    guard.renew(byId("page")); // a thumb may be on its way to Close
    scan.button.focus({ preventScroll: true });
  },

  asking: () => document.querySelector("[data-urgent]")?.dataset.announce,

  // followPage closes the scanner if the phone is now shared, or another's. It tells of a challenge that arrives beneath it.
  followPage() {
    const { scan } = scanner;
    if (!scan) return;
    if (scan.as !== page.data.as) return scanner.close();
    const asking = scanner.asking();
    if (asking && asking !== scan.asking) scanner.tell(sentences(asking, say("Close the camera to answer.")));
    scan.asking = asking;
  },
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-scan]");
  if (button) scanner.open(button);
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && scanner.close());
document.addEventListener("page", scanner.followPage);
document.addEventListener("visibilitychange", () => document.hidden && scanner.close());
