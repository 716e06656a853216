// A form with data-keep sends each change to that address as it is made. So the server holds a
// long piece of work, whose words are too private for the browser's storage, across reloads and links.

const kept = {
  unsent: new Map(), // the latest change to each control
  running: false,

  // note sends a control's value. A box's value also goes as "listed", so that the server can tell that it was unticked.
  note({ target: control }) {
    const url = control.form?.dataset.keep;
    if (!url) return;
    const body = new URLSearchParams({ _as: page.data.as ?? "" });
    if (control.type === "checkbox") body.append("listed", control.value);
    if (control.type !== "checkbox" || control.checked) body.append(control.name, control.value);
    kept.unsent.set(control.type === "radio" ? control.name : control, { url, body });
    kept.flush();
  },

  async flush() {
    if (kept.running) return;
    kept.running = true;
    for (const [key, change] of kept.unsent) {
      const answer = await ask(change.url, { method: "POST", body: change.body });
      const overtaken = kept.unsent.get(key) !== change ? kept.unsent.get(key) : undefined;
      kept.unsent.delete(key);
      if (overtaken || answer.again) kept.unsent.set(key, overtaken ?? change); // the loop comes to it again
      if (answer.again) {
        tray.show("unkept", "warn", "Your latest changes are not kept yet. Trying again…", {});
        await new Promise((resolve) => setTimeout(resolve, 1000));
      } else if (!answer.ok) tray.flash("warn", refusals.read(answer.html).words);
    }
    tray.hide("unkept");
    kept.running = false;
  },
};

document.addEventListener("input", kept.note);
addEventListener("beforeunload", (event) => kept.unsent.size && event.preventDefault());
