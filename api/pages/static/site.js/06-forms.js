// Reading a form's fields, and submitting the form.

const forms = {
  // Before 15.4, Safari's submit event does not name its button. Enter clicks one too.
  pressed: null,
  sent: new WeakSet(), // changed controls that have gone out since their form was reset

  // read returns the name and value of each field that form would send.
  read(form) {
    const fields = [...new FormData(form)];
    if (!form.matches("[data-changes]")) return fields;
    const shown = [...form.elements].filter(({ type }) => type !== "hidden");
    return fields.filter(([name]) => {
      const controls = shown.filter((control) => control.name === name);
      return !controls.length || controls.some(forms.changed);
    });
  },

  // A refresh leaves a touched control alone, so its default is what the user saw before they changed it.
  changed(control) {
    if (!page.touched.has(control)) return false;
    if (forms.sent.has(control)) return true; // putting it back is a change too
    if (control.options) return control.selectedIndex !== Math.max([...control.options].findIndex((option) => option.defaultSelected), 0);
    return forms.isBox(control) ? control.checked !== control.defaultChecked : control.value !== control.defaultValue;
  },

  // afterOf returns the field in which a form that edits names the head that its user began from, if it has that field.
  afterOf: (form) => form?.matches("[data-changes]") && form.elements.after,

  isBox: ({ type }) => type === "checkbox" || type === "radio",

  markSent: (form) => [...form.elements].filter(forms.changed).forEach((control) => forms.sent.add(control)),

  // fill puts fields in form as if they had been typed, and empties the rest.
  fill(form, fields) {
    for (const control of form.querySelectorAll("input:not([type=hidden]), select, textarea")) {
      const values = fields.filter(([name]) => name === control.name).map(([, value]) => value);
      if (forms.isBox(control)) control.checked = values.includes(control.value);
      else control.value = values[0] ?? control.options?.[0]?.value ?? "";
      page.touch(control);
    }
    marks.draw();
  },

  submit(form, button) {
    const url = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.pathname;
    if ((button?.getAttribute("formmethod") ?? form.getAttribute("method")) === "post") return outbox.add(form, button, url);
    const target = new URL(url, location);
    target.search = new URLSearchParams(new FormData(form));
    if (button?.name) target.searchParams.append(button.name, button.value);
    tray.dropSuccess();
    page.follow(target);
  },
};

document.addEventListener("click", ({ target }) => (forms.pressed = target.closest("button, [type=submit]")));

document.addEventListener("submit", (event) => {
  const form = event.target;
  const button = forms.pressed?.form === form ? forms.pressed : null;
  forms.pressed = null;
  if (form.matches("[data-native]")) return;
  event.preventDefault();
  forms.submit(form, button);
});

document.addEventListener("reset", ({ target }) => [...target.elements].forEach((control) => forms.sent.delete(control)));
