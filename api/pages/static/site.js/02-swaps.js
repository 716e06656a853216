// Someone else's change can put a button that sends where a thumb was going for another control.
// The first tap on that spot sends nothing, and says so. The rest of the button answers as usual.
//
// If the screen had a button like it already, the swap is easy to miss, so it holds however late the
// tap comes. A new kind of button, such as a challenge over the sheet, changes the look of the page.
// It is held only for a glance, so that a duel takes one tap each. Scrolling or typing ends any hold.

const swaps = {
  glance: 2000,
  held: [], // the box that a control had, the meaning of a button that now overlaps it, and until when
  recent: [], // where controls were within the last glance, since one swap can take two refreshes
  scrollY: 0, // as the last change left it

  // places returns the controls and fields that a thumb could be going for.
  places: () => [...document.querySelectorAll(`${guard.controls}, input, select, textarea`)]
    .filter((control) => !control.closest("details:not([open]) > :not(summary)"))
    .map((control) => ({ control, box: control.getBoundingClientRect() }))
    .filter(({ box }) => box.height > 0 && box.bottom > 0 && box.top < innerHeight)
    .map(({ control, box }) => ({ box, sends: guard.sends(control), meaning: guard.meaning(control), name: control.name, words: control.textContent })),

  overlap: (a, b) => a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom,

  // during runs a change that the user did not ask for, and holds each spot that it gives to another button.
  during(change) {
    const before = swaps.places();
    change();
    const now = performance.now();
    const until = now + swaps.glance;
    const after = swaps.places();
    const isIn = (places, place) => places.some(({ meaning, box }) => meaning === place.meaning && guard.near(box, place.box));
    const left = before.filter((place) => !isIn(after, place)).map((place) => ({ ...place, until }));
    swaps.recent = [...swaps.recent.filter((place) => place.until > now), ...left];
    swaps.held = swaps.held.filter((spot) => spot.until > now && after.some(({ meaning }) => meaning === spot.meaning));
    for (const button of after.filter((place) => place.sends && !isIn(before, place))) {
      const covered = swaps.recent.filter(({ meaning, box }) => meaning !== button.meaning && swaps.overlap(box, button.box));
      const alike = [...before, ...swaps.recent].some((was) => was.words === button.words && (was.name === button.name || covered.includes(was)));
      swaps.held.push(...covered.map(({ box }) => ({ box, meaning: button.meaning, until: alike ? Infinity : until })));
    }
    swaps.scrollY = scrollY;
  },

  // heldUntil returns when the spot that a click hit is free, as a time stamp. A click made by a key hits no spot.
  heldUntil({ target, detail, clientX, clientY }) {
    const control = target.closest(guard.controls);
    if (!control || !detail) return 0;
    const point = new DOMRect(clientX, clientY);
    const hit = swaps.held.filter(({ meaning, box }) => meaning === guard.meaning(control) && swaps.overlap(box, point));
    return Math.max(0, ...hit.map(({ until }) => until));
  },

  forget() {
    swaps.held = [];
    swaps.recent = [];
  },
};

// The guard has dropped the taps that came too soon, and will drop the second half of this one.
addEventListener("click", (event) => {
  if (event.timeStamp >= swaps.heldUntil(event)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  swaps.forget();
  tray.flash("warn", say("Nothing was sent: the page changed, and that button is new here. Read it, and tap again if you mean it."));
}, true);

addEventListener("input", swaps.forget);
addEventListener("scroll", () => Math.abs(scrollY - swaps.scrollY) > guard.fingertip && swaps.forget());
