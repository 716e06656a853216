// Answering a note in the tray leaves the keyboard in the field that was being typed in.

let lastField = null;

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("input, textarea, select")) lastField = target;
});

// A tap does not move the focus, so a phone keeps its keyboard up.
byId("tray").addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());

// A button that was reached with Tab takes the focus away with its note. A click made by a key has no detail.
byId("tray").addEventListener("click", ({ detail }) => !detail && document.activeElement === document.body && lastField?.focus());
