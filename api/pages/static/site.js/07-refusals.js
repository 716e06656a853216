// A refusal is shown in the form that was refused, which keeps what was typed,
// or else in the tray. The refusal is removed when it has stopped being true.

const refusals = {
  shown: new Map(), // by the id of the note

  // read takes from the server's page what is needed to show its refusal, in a shape that can be stored.
  read(html) {
    const problem = html?.querySelector(".problem");
    const { noPlay, seq } = html?.getElementById("page")?.dataset ?? {};
    return {
      markup: problem?.outerHTML,
      words: problem?.textContent.trim() ?? "",
      noPlay: noPlay && noPlay === problem?.dataset.code ? noPlay : "", // set if the cause was that play is stopped, as in a pause
      seq: Number(seq),
    };
  },

  sentence: (item) => `“${item.label}” was refused. ${item.refusal.words}`,

  show(item, form) {
    if (!form || !item.refusal.markup) return refusals.inTray(item);
    refusals.clearForm();
    const parsed = new DOMParser().parseFromString(item.refusal.markup, "text/html").body.firstChild;
    const note = Object.assign(document.importNode(parsed, true), { id: "refusal" });
    const control = [...form.elements].find(({ name, type }) => name && name === note.dataset.field && type !== "hidden");
    const holder = control?.closest(".field") ?? form.querySelector("[data-problem]") ?? form;
    // The server names a field as the API does; the user knows it by its label.
    const mention = [...note.querySelectorAll("[data-names]")].find(({ dataset }) => dataset.names === control?.name);
    const label = control?.closest(".field")?.querySelector("span, legend")?.textContent;
    if (label && mention) mention.textContent = `“${label}”`;
    holder.append(note);
    marks.draw();
    for (let fold = note.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    control?.setAttribute("aria-invalid", "true");
    control?.focus();
    note.scrollIntoView({ block: "center" });
    const shown = { item, at: Date.now() };
    refusals.shown.set("refusal", shown);

    // The refresh that explains a refusal may take its form away.
    const { visits } = page;
    document.addEventListener("page", () => {
      if (refusals.shown.get("refusal") === shown && visits === page.visits && !form.isConnected) refusals.inTray(item);
    }, { once: true });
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
    refusals.clearIf(({ item: { refusal } }) => refusal.noPlay && refusal.noPlay !== page.data.noPlay && Number(page.data.seq) >= refusal.seq);
  },
};

document.addEventListener("page", refusals.clearStale);
