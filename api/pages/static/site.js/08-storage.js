// An unsent form is kept in localStorage, to outlive a reload, but only if each of
// its fields is known to hold no secret. So a form with a field that is not listed here is not stored.
// Of any other form only the label is kept, to say that it may have been lost.

const storage = {
  itemPrefix: "larpledger.outbox.",
  labelPrefix: "larpledger.unsaved.",
  noticeKey: "larpledger.notice",

  // Fields go by the last word of their name: "actor.weapon" and "Actor weapon" are "weapon".
  // These say what was played, and go into the ledger.
  harmless: new Set([
    "action", "after", "ago", "amount", "answer", "as", "attribute", "card", "cards", "care", "cause", "coins", "damage", "difficulty",
    "dispute", "healing", "kind", "move", "occurred_at", "place", "points", "power", "question", "reason", "seq", "slip",
    "status", "supersedes", "target", "their-cards", "trait", "way", "weapon", "when", "why",
    "badge_code", "obstacle", // these two stay out of the ledger, but are printed where anyone can read them
  ]),
  // These name characters, whom staff can also find by a player's real name. Badges and sides are harmless.
  naming: new Set(["actor", "against", "badge", "character", "opponent", "patient", "shown_to", "to", "winner"]),

  mayKeep(form, [name, value]) {
    const word = name.toLowerCase().split(/[. ]/).pop();
    const picked = (control) => control.matches("button, select, [type=radio], [type=checkbox]");
    return value === "" || storage.harmless.has(word) ||
      (storage.naming.has(word) && /^([\d#, ]+|actor|opponent)$/.test(value)) ||
      [...form.elements].filter((control) => control.name === name).every(picked);
  },

  // attempt calls use and ignores its failure, because private browsing or a full disk may forbid storage.
  attempt(use) {
    try {
      return use();
    } catch {
      return undefined;
    }
  },

  // add stores as much of a form's item as may be stored.
  add(item, form, fields) {
    if (item.upload || form.matches("[data-unsaved]")) return;
    const inGame = item.url.startsWith("/g/"); // the others carry logins
    if (inGame && fields.every((field) => storage.mayKeep(form, field))) item.saved = storage.write({ ...item, saved: true });
    if (!item.saved) storage.attempt(() => sessionStorage.setItem(storage.labelPrefix + item.key, item.label));
  },

  write: (item) => storage.attempt(() => {
    localStorage.setItem(storage.itemPrefix + item.key, JSON.stringify(item));
    return true;
  }),

  // gone reports whether another tab has dealt with item.
  gone: (item) => item.saved && storage.attempt(() => localStorage.getItem(storage.itemPrefix + item.key)) === null,

  remove(item) {
    storage.attempt(() => localStorage.removeItem(storage.itemPrefix + item.key));
    storage.attempt(() => sessionStorage.removeItem(storage.labelPrefix + item.key));
  },

  under: (store, prefix) => Object.entries(store).filter(([name]) => name.startsWith(prefix)),

  items() {
    const texts = storage.attempt(() => storage.under(localStorage, storage.itemPrefix)) ?? [];
    return texts.map(([, text]) => storage.attempt(() => JSON.parse(text))).filter(Boolean);
  },

  // carryNotice stores a form's success notice while the next page is loaded whole. showNotice shows it there, and erases it.
  carryNotice() {
    const notice = document.querySelector("#flash.good");
    if (notice) storage.attempt(() => sessionStorage.setItem(storage.noticeKey, notice.textContent));
  },

  showNotice: () => storage.attempt(() => {
    const words = sessionStorage.getItem(storage.noticeKey);
    sessionStorage.removeItem(storage.noticeKey);
    if (words) tray.flash("good", words);
  }),

  // reportLost tells of the forms that this tab held only in memory when it was last unloaded.
  reportLost() {
    for (const [name, label] of storage.attempt(() => storage.under(sessionStorage, storage.labelPrefix)) ?? []) {
      const dismiss = () => {
        sessionStorage.removeItem(name);
        tray.hide(name);
      };
      const words = say("“{form}” was never confirmed, and was too private to keep. See whether it arrived before you enter it again.", { form: label });
      tray.show(name, "warn", words, { [say("OK")]: dismiss });
    }
  },
};

storage.reportLost();
storage.showNotice();
