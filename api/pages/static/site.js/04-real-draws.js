// Real cards and coins are given by tapping a key for each. The keys only write into the form's own text
// fields, the hands. So drafts, the outbox and a typist's keyboard treat a hand like any other field.

const realDraws = {
  aimedAt: new WeakMap(), // for each draw, the hand that was touched since its last key

  handsOf: (draw) => [...draw.querySelectorAll("input")],

  read: (hand) => hand.value.split(/[\s,]+/).filter(Boolean),

  // next returns the hand that a key adds to: the one with the fewest cards, or of equals the one that was touched.
  next(draw) {
    const hands = [realDraws.aimedAt.get(draw), ...realDraws.handsOf(draw)].filter((hand) => draw.contains(hand ?? null));
    return hands.reduce((best, hand) => (realDraws.read(hand).length < realDraws.read(best).length ? hand : best));
  },

  // last returns the hand that was added to last.
  last: (draw) => realDraws.handsOf(draw).reduce((best, hand) => (realDraws.read(hand).length >= realDraws.read(best).length ? hand : best)),

  // press adds a key's card or coin. The key with no value takes the last one back.
  press(key) {
    const draw = key.closest(".draw");
    const hand = key.value ? realDraws.next(draw) : realDraws.last(draw);
    const held = realDraws.read(hand);
    hand.value = (key.value ? [...held, key.value] : held.slice(0, -1)).join(" ");
    realDraws.aimedAt.delete(draw);
    hand.dispatchEvent(new Event("input", { bubbles: true }));
    const shown = [...(hand.nextElementSibling?.children ?? [])].map(({ textContent }) => textContent).join(", ");
    page.say(`${hand.previousElementSibling.textContent}: ${shown || hand.value}`);
  },

  // faceOf returns a card or a coin as its key shows it, in the page's language.
  faceOf(draw, word) {
    const key = [...draw.querySelectorAll(".keys > button")].find(({ value }) => value === word.toUpperCase());
    return element("b", {}, ...(key?.cloneNode(true).childNodes ?? [word]));
  },

  draw() {
    for (const draw of document.querySelectorAll(".draw")) {
      const [hands, next] = [realDraws.handsOf(draw), realDraws.next(draw)];
      const uneven = new Set(hands.map((hand) => realDraws.read(hand).length)).size > 1;
      for (const hand of hands) {
        hand.parentElement.toggleAttribute("data-next", hand === next);
        hand.nextElementSibling?.replaceChildren(...realDraws.read(hand).map((word) => realDraws.faceOf(draw, word)));
        // Out of range no server can refuse a slip of the thumb, so the browser does, while the cards are still on the table.
        hand.setCustomValidity(hand.required && uneven && hand === next ? draw.dataset.uneven : "");
      }
    }
  },
};

document.addEventListener("click", ({ target }) => {
  const key = target.closest(".draw .keys > button");
  if (key) return realDraws.press(key);
  if (!target.matches(".draw input")) return;
  realDraws.aimedAt.set(target.closest(".draw"), target);
  realDraws.draw();
});

document.addEventListener("input", realDraws.draw);
