// A refresh can take a form away, as a pause does, build part of it anew, or start it with other choices.
// A form that the user has begun to fill in says the same afterwards: it keeps what was typed, and
// every choice, also one that was only accepted as it stood. No other choice replaces one that has gone.

const drafts = {
  held: new Map(), // what each field said, by the field's key
  storageKey: "larpledger.drafts",

  // fields returns the page's fields, each under a key that the same field will have after a refresh.
  // A field is a list of controls: a group of radio buttons, or any other control alone.
  fields() {
    const byKey = new Map();
    for (const control of byId("page").querySelectorAll("form[id] :is(input, textarea, select):not([type=file], [type=hidden])")) {
      let key = JSON.stringify([control.form.getAttribute("id"), control.name, control.type === "checkbox" ? control.value : ""]);
      while (byKey.has(key) && control.type !== "radio") key += "+";
      byKey.set(key, [...(byKey.get(key) ?? []), control]);
    }
    return byKey;
  },

  isChoice: (control) => control.matches("select, [type=radio]"),

  // read returns what a field says, or undefined if nothing is chosen in it.
  read(field) {
    const [control] = field;
    if (control.type === "radio") return field.find(({ checked }) => checked)?.value;
    if (control.options) return control.selectedOptions[0]?.value;
    return control.type === "checkbox" ? control.checked : control.value;
  },

  // write makes a field say value. If the field has no such choice, nothing is chosen.
  write(field, value) {
    for (const control of field) {
      if (control.type === "radio") control.checked = control.value === value;
      else control[control.type === "checkbox" ? "checked" : "value"] = value;
    }
  },

  // begun reports whether form's choices must stay as they are. Looking someone up does not begin a form,
  // since the server then offers what suits them. A form that edits, or is marked so, follows other people's changes.
  begun: (form) => !form.matches("[data-changes], [data-follows]") &&
    [...form.elements].some((control) => page.touched.has(control) && !control.matches("[data-instant]")),

  // hold notes what the forms say. It leaves out a form that is being sent.
  hold() {
    const begun = new Set([...document.forms].filter(drafts.begun));
    for (const [key, field] of drafts.fields()) {
      const [control] = field;
      const [touched, value] = [field.some((member) => page.touched.has(member)), drafts.read(field)];
      const accepted = drafts.isChoice(control) && begun.has(control.form);
      if (!(touched || accepted) || value === undefined || control.closest("[aria-busy=true]")) continue;
      const choice = drafts.isChoice(control) ? drafts.labelOf(control) : undefined;
      drafts.held.set(key, { form: control.form.getAttribute("id"), value, touched, choice });
    }
  },

  labelOf: (control) => control.closest(".field")?.querySelector("legend, span")?.textContent ?? control.name,

  // restore puts back what is held. A draft is held on until its field and its choice are on the page.
  restore() {
    for (const [key, field] of drafts.fields()) {
      const draft = drafts.held.get(key);
      if (!draft) continue;
      if (draft.touched) field.forEach((control) => page.touched.add(control));
      if (drafts.read(field) !== draft.value) {
        drafts.write(field, draft.value);
        for (let fold = field[0].closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
      }
      if (drafts.read(field) !== undefined) drafts.held.delete(key);
    }
  },

  across(merge) {
    drafts.hold();
    merge();
    drafts.restore();
  },

  of: (form) => [...drafts.held].filter(([, draft]) => draft.form === form.getAttribute("id")),

  // lostChoice returns the label of a choice that form can no longer send. If its field is in sight, the user
  // must choose again. If the whole field has gone, the user is told once.
  lostChoice(form) {
    const fields = drafts.fields();
    for (const [key, { choice, value, touched }] of drafts.of(form)) {
      const field = fields.get(key);
      if (field && drafts.read(field) === undefined && field[0].getClientRects().length) {
        field[0].scrollIntoView({ block: "center" });
        return choice;
      }
      if (!field && choice && value && touched) {
        drafts.held.delete(key);
        return choice;
      }
    }
    return undefined;
  },

  place: () => [page.data.as, location.pathname, location.search].join(" "),

  // save stores the drafts that hold no secret, for as long as a reload takes.
  save() {
    if (!location.pathname.startsWith("/g/") || "still" in page.data) return;
    drafts.hold();
    const fields = drafts.fields();
    const harmless = [...drafts.held].filter(([key, { value }]) => {
      const control = fields.get(key)?.[0];
      return control && storage.mayKeep(control.form, [control.name, value]);
    });
    const partial = drafts.keptInPart(fields, new Map(harmless));
    drafts.restore();
    if (harmless.length || partial) storage.attempt(() => sessionStorage.setItem(drafts.storageKey, JSON.stringify({ place: drafts.place(), harmless, partial })));
  },

  // keptInPart reports whether a reload would keep some of what the user put in a form, and lose some. Such a form looks whole.
  keptInPart(fields, stored) {
    const query = new URLSearchParams(location.search);
    const survives = ([key, { value }]) => stored.has(key) || query.get(fields.get(key)[0].name) === value;
    return [...byId("page").querySelectorAll("form[id]:not([data-keep])")].some((form) => {
      const entered = drafts.of(form).filter(([key, { touched, value }]) => fields.has(key) && touched && value !== "");
      return entered.some(survives) && !entered.every(survives);
    });
  },

  // take returns what was saved, and erases it.
  take: () => storage.attempt(() => {
    const saved = sessionStorage.getItem(drafts.storageKey);
    sessionStorage.removeItem(drafts.storageKey);
    return JSON.parse(saved);
  }),

  load() {
    const saved = drafts.take();
    if (saved?.place !== drafts.place() || performance.getEntriesByType("navigation")[0]?.type !== "reload") return;
    drafts.held = new Map(saved.harmless);
    drafts.restore();
    document.dispatchEvent(new Event("page"));
    if (saved.partial) tray.keep("kept-in-part", "warn", say("The reload emptied the fields that may be private. Check the form before you send it."));
  },
};

function stopForLostChoice(event, form) {
  const lost = drafts.lostChoice(form);
  if (!lost) return;
  event.preventDefault();
  event.stopPropagation();
  tray.flash("warn", say("Nothing was sent. What was chosen under “{field}” is no longer on offer. Check the form, and send it again.", { field: lost }));
}

addEventListener("submit", (event) => stopForLostChoice(event, event.target), true);
// If the choice is required, the browser stops the form first, and would not say why nothing is chosen.
addEventListener("invalid", (event) => drafts.isChoice(event.target) && stopForLostChoice(event, event.target.form), true);

document.addEventListener("reset", ({ target }) => drafts.of(target).forEach(([key]) => drafts.held.delete(key)));
document.addEventListener("DOMContentLoaded", drafts.load);
addEventListener("pagehide", drafts.save);
addEventListener("pageshow", ({ persisted }) => persisted && drafts.take());
