// A refresh can take a form away, as a pause does, or build part of it anew.
// What the user had typed comes back with the form, as long as they stay on the page.

const drafts = {
  held: new Map(), // values, by their controls' keys

  // controls returns the page's fields, each under a key that the same field will have after a refresh.
  controls() {
    const byKey = new Map();
    for (const control of byId("page").querySelectorAll("form[id] :is(input, textarea, select):not([type=file])")) {
      const choice = control.matches("[type=radio], [type=checkbox]") ? control.value : "";
      let key = JSON.stringify([control.closest("form").getAttribute("id"), control.name, choice]);
      while (byKey.has(key)) key += "+";
      byKey.set(key, control);
    }
    return byKey;
  },

  // across runs a merge, and puts back what was typed. It leaves out a form that is being sent.
  across(merge) {
    for (const [key, control] of drafts.controls()) {
      if (page.touched.has(control) && !control.closest("[aria-busy=true]")) drafts.held.set(key, { value: control.value, checked: control.checked });
    }
    merge();
    for (const [key, control] of drafts.controls()) {
      const draft = drafts.held.get(key);
      drafts.held.delete(key);
      if (draft && (draft.value !== control.value || draft.checked !== control.checked)) drafts.restore(control, draft);
    }
  },

  restore(control, { value, checked }) {
    if (control.options && ![...control.options].some((option) => option.value === value)) return;
    Object.assign(control, { value, checked });
    page.touched.add(control);
    for (let fold = control.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  },
};
