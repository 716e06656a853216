// A refusal is shown in the form that was refused, which keeps what was typed,
// or else in the tray. The refusal is removed when it has stopped being true.

const refusals = {
  shown: new Map(), // by the id of the note
  hiddenForm: undefined, // the form that sayHidden last spoke of

  // read takes from the server's page what is needed to show its refusal, in a shape that can be stored.
  read(html) {
    const problem = html?.querySelector(".problem");
    const { noPlay, seq } = html?.getElementById("page")?.dataset ?? {};
    return {
      markup: problem?.outerHTML,
      code: problem?.dataset.code,
      words: problem?.textContent.trim() ?? "",
      noPlay: noPlay && noPlay === problem?.dataset.code ? noPlay : "", // set if the cause was that play is stopped, as in a pause
      seq: Number(seq),
    };
  },

  sentence: (item) => sentences(say("“{form}” was refused.", { form: item.label }), item.refusal.words),

  // onPage reports whether the user can still see form. A refresh may take a form away, or hide it, as a pause does.
  onPage: (form) => Boolean(form?.isConnected) && !form.closest("[hidden]"),

  show(item, form) {
    if (!refusals.onPage(form) || !item.refusal.markup) return refusals.inTray(item);
    const parsed = new DOMParser().parseFromString(item.refusal.markup, "text/html").body.firstChild;
    refusals.inForm(document.importNode(parsed, true), form);
    if (item.refusal.code === "overtaken" && forms.afterOf(form)) forms.afterOf(form).value = item.refusal.seq; // the refusal quotes the other edit
    const shown = { item, at: Date.now() };
    refusals.shown.set("refusal", shown);

    // The refresh that explains a refusal may take its form away.
    const { visits } = page;
    document.addEventListener("page", () => {
      if (refusals.shown.get("refusal") === shown && visits === page.visits && !refusals.onPage(form)) refusals.inTray(item);
    }, { once: true });
  },

  labelOf: (control) => control?.closest(".field")?.querySelector("span, legend")?.textContent,

  // inForm puts note in form, beside the field that the note names, and brings it into view.
  inForm(note, form) {
    refusals.clearForm();
    note.id = "refusal";
    const controls = [...form.elements].filter(({ name, type }) => name && name === note.dataset.field && type !== "hidden");
    const [control] = controls;
    const holder = control?.closest(".fields") ?? control?.closest(".field") ?? form.querySelector("[data-problem]") ?? form;
    // The server names a field as the API does; the user knows it by its label.
    const mention = [...note.querySelectorAll("[data-names]")].find(({ dataset }) => dataset.names === control?.name);
    const label = refusals.labelOf(control);
    if (label && mention) mention.textContent = say("“{field}”", { field: label });
    holder.append(note);
    marks.draw();
    for (let fold = note.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    // Of several buttons or choices, the first is no more at fault than the rest.
    const atFault = controls.length > 1 ? controls.find(({ checked }) => checked) : control;
    atFault?.setAttribute("aria-invalid", "true");
    atFault?.focus();
    note.scrollIntoView({ block: note.offsetHeight > innerHeight ? "start" : "center" });
  },

  // showFolded speaks for the browser, which stops a form in silence if the field at fault is folded away.
  // A field can become required while its form is open, as When does once the game has closed.
  showFolded(event) {
    const control = event.target;
    if (!control.closest("details:not([open])")) return;
    event.preventDefault(); // the browser's own bubble would cover the note
    const label = refusals.labelOf(control);
    const fault = label && control.validity.valueMissing ? say("“{field}” must be filled in.", { field: label }) : control.validationMessage;
    const note = element("div", { className: "problem" }, sentences(say("Nothing was sent."), fault));
    note.setAttribute("role", "alert");
    note.dataset.field = control.name;
    refusals.inForm(note, control.form);
  },

  // sayHidden tells a user who was filling in a form that a refresh has hidden the form.
  sayHidden() {
    const inUse = (form) => form.closest("[hidden]") && [...form.elements].some((control) => page.touched.has(control));
    const form = [...document.forms].find(inUse);
    if (!form) tray.hide("hidden-form");
    else if (form !== refusals.hiddenForm) {
      const why = byId("standing")?.textContent.trim() || say("The game has changed.");
      tray.keep("hidden-form", "warn", sentences(why, say("The form that you were filling in cannot be sent now.")));
    }
    refusals.hiddenForm = form;
  },

  inTray(item) {
    const id = `refused-${item.key}`;
    tray.keep(id, "bad", refusals.sentence(item));
    refusals.shown.set(id, { item, at: Date.now() });
  },

  clearForm() {
    refusals.shown.delete("refusal");
    byId("refusal")?.remove();
    document.querySelectorAll("[aria-invalid]").forEach((control) => control.removeAttribute("aria-invalid"));
    marks.draw();
  },

  clearIf(over) {
    for (const [id, shown] of refusals.shown) {
      if (!over(shown)) continue;
      refusals.shown.delete(id);
      if (id === "refusal") refusals.clearForm();
      else tray.hide(id);
    }
  },

  // clearCorrected removes a form's earlier refusals once the same form has been accepted.
  clearCorrected(accepted) {
    refusals.clearIf(({ item, at }) => item.place === accepted.place && at <= accepted.madeAt);
  },

  clearStale() {
    refusals.clearIf(({ item: { refusal } }) => document.querySelector(`[data-ends="${refusal.code}"]`));
    refusals.clearIf(({ item: { refusal } }) => refusal.noPlay && refusal.noPlay !== page.data.noPlay && Number(page.data.seq) >= refusal.seq);
  },
};

document.addEventListener("page", refusals.clearStale);
document.addEventListener("page", refusals.sayHidden);
document.addEventListener("invalid", refusals.showFolded, true);
