// The guard drops a tap or a key that cannot have been meant for the control that it hit:
// the second half of a double tap, or a tap on a control that has only just appeared,
// changed or moved there. A control that stays as it was answers at once. For later taps, see 02-swaps.js.

const guard = {
  moment: 500, // the longest double tap, and less than it takes to read a button and reach it
  fingertip: 24,
  controls: "button, a[href], summary",
  lastTap: null,
  turnedAt: -Infinity, // when the page was last replaced, or a form answered
  changedAt: new WeakMap(),
  movedAt: new WeakMap(),

  sends: (control) => control.type === "submit" && Boolean(control.form),

  near: (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < guard.fingertip,

  // meaning is what pressing a control does.
  meaning(control) {
    const { form, name, value, textContent } = control;
    const formsOwn = guard.sends(control) ? [page.address.split("?")[0], form.getAttribute("action"), form.getAttribute("id")] : [];
    return JSON.stringify([control.getAttribute("href"), name, value, textContent, ...formsOwn]);
  },

  onScreen: () => [...document.querySelectorAll(guard.controls)]
    .map((control) => ({ control, meaning: guard.meaning(control), box: control.getBoundingClientRect() }))
    .filter(({ box }) => box.height > 0),

  // during runs change, and notes which controls it brought, altered or moved.
  during(change) {
    const before = new Map();
    for (const seen of guard.onScreen()) before.set(seen.meaning, [...(before.get(seen.meaning) ?? []), seen]);
    change();
    const now = performance.now();
    for (const { control, meaning, box } of guard.onScreen()) {
      const alike = before.get(meaning);
      if (!alike) guard.changedAt.set(control, now);
      // A link in a busy stream never rests, and following the wrong one does no harm.
      else if (guard.sends(control) && !alike.some((was) => guard.near(was.box, box))) guard.movedAt.set(control, now);
    }
  },

  // renew treats the buttons in part as new. They look the same, but would now do something else.
  renew(part) {
    guard.turnedAt = performance.now();
    [...part.querySelectorAll("button")].filter(guard.sends).forEach((button) => guard.changedAt.set(button, guard.turnedAt));
  },

  // Events are judged by when they were made, which on a slow phone is well before they arrive.
  within: (since, timeStamp) => timeStamp - (since ?? -Infinity) < guard.moment,

  // dropsClick reports whether to ignore a click. A click made by a key has no detail, and no control can move under a key.
  dropsClick({ target, timeStamp, detail, clientX, clientY }) {
    const control = target.closest(guard.controls);
    if (guard.within(guard.changedAt.get(control), timeStamp)) return true;
    const last = guard.lastTap;
    if (!detail || timeStamp === last?.timeStamp) return false; // a label passes its click on
    const again = last && !target.closest("[data-repeats]") && guard.within(last.timeStamp, timeStamp) && Math.hypot(last.clientX - clientX, last.clientY - clientY) < guard.fingertip;
    return Boolean(again) || guard.within(guard.movedAt.get(control), timeStamp);
  },

  // dropsKey reports whether to ignore a key. Only keys that act are ignored: Enter, and any letter that is not being typed into a field.
  dropsKey({ target, key, repeat, timeStamp }) {
    if (target.matches("input, textarea, select")) return repeat && key === "Enter" && !target.matches("textarea");
    return (key === "Enter" || key?.length === 1) && (repeat || guard.within(guard.turnedAt, timeStamp));
  },
};

addEventListener("click", (event) => {
  if (guard.dropsClick(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.detail) {
    guard.lastTap = event;
  }
}, true);

addEventListener("keydown", (event) => {
  if (!guard.dropsKey(event)) return;
  event.stopImmediatePropagation();
  if (event.key === "Enter") event.preventDefault(); // the others may still scroll, or work the browser
}, true);

// Whoever types in a form has seen it.
addEventListener("input", ({ target }) => [...(target.form?.elements ?? [])].forEach((control) => guard.changedAt.delete(control)));

guard.renew(document);
