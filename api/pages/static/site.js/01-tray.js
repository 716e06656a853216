// The tray holds the script's own notices: which forms are unsent, and whether the page is out of date.
//
// The files of this folder are served as one script, in order of name. Nothing here may
// need anything newer than Safari 15.0. The admin can let phones use plain HTTP, so only
// the camera and the wake lock may need a secure context, and play must go on without them.

const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const tray = {
  // show puts up the note with this id, or rewords it. buttons maps labels to actions.
  show(id, tone, text, buttons = {}) {
    if (byId(id)?.firstChild.textContent === text) return;
    const note = element("div", { id, className: `note ${tone}` }, element("span", {}, text));
    for (const [label, onclick] of Object.entries(buttons)) {
      note.append(element("button", { type: "button", onclick }, label));
    }
    guard.during(() => (byId(id) ? byId(id).replaceWith(note) : byId("tray").append(note)));
  },

  hide(id) {
    byId(id)?.remove();
  },

  // keep shows a note until it is dismissed.
  keep(id, tone, text) {
    tray.show(id, tone, text, { [say("OK")]: () => tray.hide(id) });
  },

  // dropSuccess takes down what a form said of itself. On another page, it would seem to be about that page.
  dropSuccess() {
    document.querySelector("#flash.good")?.remove();
  },

  // flash shows a note for a few seconds.
  flash(tone, text) {
    tray.show("flash", tone, text);
    clearTimeout(tray.timer);
    tray.timer = setTimeout(() => tray.hide("flash"), 4000);
  },
};
