// The outbox sends forms. Each gets its idempotency key before it first leaves,
// and is sent again with that key until the server answers: so a command is
// neither lost nor doubled.

function randomHex() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

const outbox = {
  shelfLife: 10 * 60 * 1000, // the scene has moved on: ask before sending
  challengeLife: 60 * 1000, // the opponent has walked away, or the two have drawn real cards
  challenges: /\/(challenges|again|together)(\?|$)/, // the addresses of the forms that start a contest
  items: [],
  running: false,
  sending: false, // a form is on its way, or its answer is being shown
  sources: new Map(), // the form that an item came from, until the user changes it
  corrected: new WeakMap(), // for a form, the refused item that it was filled from; the item is kept until the form is sent

  // request identifies what a form would send: its login, its address and its fields. Submitting
  // a form again before it is answered sends nothing new. The button is left out, so that a tap
  // on Gun and then on Sword sends only Gun.
  request(form) {
    const fields = forms.read(form).map(([name, value]) => [name, value instanceof File ? [value.name, value.size, value.lastModified] : value]);
    return JSON.stringify([page.data.as, form.getAttribute("action") ?? location.pathname, form.getAttribute("id"), fields]);
  },

  // formOf returns the form on screen that holds the same request as item, if there is one.
  formOf(item) {
    const source = outbox.sources.get(item);
    // A refresh may have renewed its hidden fields, which does not make it another request.
    if (source?.isConnected && outbox.place(source) === item.place) return source;
    return [...document.forms].find((form) => outbox.request(form) === item.request);
  },

  // place identifies a form, whatever is typed in it.
  place: (form) => [page.data.as, location.pathname, form.getAttribute("action"), form.getAttribute("id")].join(" "),

  // waiting returns the items still to be sent. A refused item is kept only to be corrected.
  waiting: () => outbox.items.filter((item) => !item.refusal),

  // due returns the items that are being sent. An expired item is sent only when the user says so.
  due: () => outbox.waiting().filter((item) => !outbox.expired(item)),

  add(form, button, url) {
    const pressed = JSON.stringify([url, button?.name, button?.value]);
    const same = outbox.waiting().find((item) => outbox.formOf(item) === form);
    if (same) {
      same.tappedTwice = true;
      // A form that is only a button, such as Rest or Decline, does nothing more the second time.
      if (same.pressed === pressed && form.querySelector("input:not([type=hidden])")) same.repeats++;
      return tray.flash("info", say("“{form}” is still on its way, so nothing more was sent.", { form: same.label }));
    }
    const fields = forms.read(form);
    if (button?.name) fields.push([button.name, button.value]);
    const item = {
      ...outbox.stamp([...fields, ["_as", page.data.as ?? ""]]),
      url,
      pressed,
      repeats: 0, // how often its button was tapped again before the answer came
      request: outbox.request(form),
      place: outbox.place(form),
      from: location.pathname,
      label: button?.dataset.label ?? form.dataset.label ?? button?.textContent.trim() ?? say("The form"),
      upload: form.enctype === "multipart/form-data" || fields.some(([, value]) => value instanceof File),
    };
    refusals.clearForm();
    tray.hide("flash");
    forms.markSent(form);
    if (outbox.corrected.has(form)) outbox.drop(outbox.corrected.get(form));
    outbox.corrected.delete(form);
    if (form.matches("[data-late]")) lateFights.note(form, item);
    else if (series.serialOf(form)) series.advance(form, item);
    else outbox.sources.set(item, form);
    storage.add(item, form, fields);
    outbox.items.push(item);
    outbox.flush();
  },

  // correctIn shows a refused item's refusal in the form that now holds its fields. If the user leaves that form, the item is back in the tray.
  correctIn(form, item) {
    refusals.show(item, form);
    outbox.corrected.set(form, item);
    outbox.draw();
  },

  // stamp returns what makes an item with these fields a new command.
  stamp(fields) {
    const key = randomHex();
    const own = fields.filter(([name]) => name !== "_key" && name !== "_nonce");
    return { key, fields: [...own, ["_key", key], ["_nonce", randomHex()]], madeAt: Date.now() };
  },

  // offerRepeat asks whether a tap that sent nothing was impatience, or a second hit. It is asked only
  // once the first has been accepted, so that nobody takes the question for an offer to try again.
  offerRepeat(item) {
    const id = `repeat-${item.key}`;
    const repeat = () => {
      tray.hide(id);
      const again = { ...item, ...outbox.stamp(item.fields), repeats: item.repeats - 1, tried: false, why: "" };
      again.saved &&= storage.write(again);
      outbox.items.push(again);
      outbox.flush();
    };
    const question = say("“{form}” counted once, but you tapped it again. Did you mean another?", { form: item.label });
    tray.show(id, "warn", question, { [say("Yes, another")]: repeat, [say("No")]: () => tray.hide(id) });
  },

  // release unlinks an item from its form once the user types something else there. The item's answer then leaves the form alone.
  release({ target: { form } }) {
    if (!outbox.items.length) return;
    for (const [item, source] of outbox.sources) {
      if (source !== form) continue;
      outbox.sources.delete(item);
      item.overtaken = true;
    }
    outbox.draw();
  },

  // adopt takes over what an earlier page left unsent.
  adopt() {
    if (document.hidden) return;
    for (const item of storage.items()) {
      if (!outbox.items.some(({ key }) => key === item.key)) outbox.items.push({ ...item, tried: true });
    }
    outbox.items.sort((a, b) => a.madeAt - b.madeAt);
    outbox.flush();
  },

  drop(item) {
    outbox.items = outbox.items.filter((other) => other !== item);
    outbox.sources.delete(item);
    storage.remove(item);
    tray.hide(item.key);
    outbox.draw();
  },

  // expired reports whether item's moment has passed, or the clock was set so that nobody can tell. A late fight carries its own time.
  expired: (item) => !item.late && Math.abs(Date.now() - item.madeAt) > (outbox.challenges.test(item.url) ? outbox.challengeLife : outbox.shelfLife),

  draw() {
    const busy = new Set(outbox.waiting().map(outbox.formOf));
    for (const form of document.forms) {
      form.setAttribute("aria-busy", busy.has(form));
      form.querySelectorAll("button").forEach((button) => button.setAttribute("aria-disabled", busy.has(form)));
    }
    unsent.draw();
  },

  // flush sends the items in the order that they were made.
  async flush() {
    outbox.draw();
    outbox.hurry?.();
    if (outbox.running) return;
    outbox.running = true;
    for (let pause = 300; outbox.due().length; outbox.draw()) {
      if (await outbox.sendNext()) continue;
      outbox.items.forEach((held) => (held.tried = true));
      outbox.draw();
      pause = Math.min(pause * 1.5, 4000);
      await new Promise((resolve) => {
        outbox.hurry = resolve;
        setTimeout(resolve, pause * (0.5 + Math.random()));
      });
    }
    outbox.running = false;
  },

  // sendNext reports whether it finished an item. If the server puts off one login's
  // forms, as it does until their game is restored, the other logins' forms go ahead.
  async sendNext() {
    const loginOf = (item) => new Map(item.fields).get("_as");
    const putOff = new Set();
    for (let item; (item = outbox.due().find((next) => !putOff.has(loginOf(next)))); putOff.add(loginOf(item))) {
      if (await outbox.send(item)) return true;
      if (!item.why) break;
    }
    return false;
  },

  // send reports whether the item is finished: accepted, refused, or sent by another tab.
  async send(item) {
    if (storage.gone(item)) {
      outbox.drop(item);
      return true;
    }
    if (item.late && !(await lateFights.fixTime(item))) return false;
    const body = item.upload ? new FormData() : new URLSearchParams();
    item.fields.forEach(([name, value]) => body.append(name, value));
    const at = outbox.isHere(item) && !item.inSeries ? page.address : "";
    outbox.sending = true;
    live.restart();
    const answer = await ask(item.url, { method: "POST", body, headers: { "Larp-At": at } }, item.upload ? 600000 : undefined);
    if (at !== page.address && !answer.result?.next) delete answer.result?.page;
    if (answer.again) item.why = refusals.read(answer.html).words;
    else if (answer.ok) await outbox.accept(item, answer);
    else outbox.refuse(item, refusals.read(answer.html));
    outbox.sending = false;
    return !answer.again;
  },

  refuse(item, refusal) {
    if (item.late && refusal.code === "key_reused") return outbox.drop(item); // another tab has sent it, and measured its time too
    item.refusal = refusal;
    if (item.inSeries) {
      if (item.saved) storage.write(item);
      return;
    }
    refusals.show(item, outbox.formOf(item));
    outbox.drop(item);
  },

  // isHere reports false if the user has gone to another page, or is on the way there. The answer then does not bring them back.
  isHere: (item) => location.pathname === item.from && !page.leaving,

  async accept(item, { html, result }) {
    storage.remove(item); // the next page may be loaded whole
    refusals.clearCorrected(item);
    if (item.tappedTwice) tray.hide("flash");
    const here = outbox.isHere(item);
    if (html && here) page.replace(html);
    else await outbox.confirm(item, result ?? {}, here);
    outbox.drop(item);
  },

  async confirm(item, { next, notice, page: carried }, here) {
    const html = carried && parsePage(carried);
    const form = item.inSeries ? null : outbox.formOf(item);
    const stay = !here || item.inSeries || (item.overtaken && !form);
    if (item.repeats > 0 && !next) outbox.offerRepeat(item); // a form that leads on to another page is not sent twice running
    if (notice || stay) tray.flash("good", notice || say("“{form}” was sent.", { form: item.label }));
    if (next && !stay) {
      const excuse = say("“{form}” was sent, but the next page could not be reached.", { form: item.label });
      return page.follow(next, form?.matches("[data-replace]") ? "replaceState" : "pushState", excuse, html);
    }
    if (form) {
      form.reset();
      guard.renew(form);
      form.closest("details")?.removeAttribute("open");
      form.querySelector("[autofocus]")?.focus();
    }
    live.showOwnChange(here && !next ? html : undefined);
  },
};

document.addEventListener("input", outbox.release);
document.addEventListener("page", outbox.draw);
document.addEventListener("visibilitychange", outbox.adopt);
addEventListener("online", outbox.flush);
outbox.adopt();
