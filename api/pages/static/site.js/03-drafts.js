// A refresh can take a form away, as a pause does, or build part of it anew.
// What the user had put in it comes back with it, while they stay on the page.

const drafts = {
  held: new Map(), // values, by their controls' keys

  // controls returns those of the page, each under a key that its successor will have too.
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

  // across runs a merge. A form that is on its way is no draft.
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
