// The browser knows the time zones, and its own zone is the likeliest for a new game.
function offerZones() {
  const list = document.getElementById("zones");
  if (!list || list.children.length) return;
  list.append(...(Intl.supportedValuesOf?.("timeZone") ?? []).map((zone) => new Option(zone)));
  document.querySelector("[list=zones]").defaultValue ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}

document.addEventListener("page", offerZones);
offerZones();

// A form's first field may hold a guess, such as the next slip's number. Typing replaces it.
const selectGuess = () => document.activeElement.matches("input[autofocus]") && document.activeElement.select();
document.addEventListener("focusin", selectGuess);
selectGuess();

// In a long list, ticked characters scroll out of sight, so the form lists their badges.
function countTicked() {
  const note = document.getElementById("ticked");
  if (!note) return;
  const badges = [...document.querySelectorAll(".roll input:checked + .badge")].map((badge) => badge.lastChild.textContent);
  note.textContent = badges.length ? `${badges.length} ticked: ${badges.join(", ")}` : "Nobody is ticked.";
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-tick]");
  if (!button) return;
  for (const box of button.form.querySelectorAll(".roll input")) {
    box.checked = button.dataset.tick === "all";
    page.touch(box);
  }
  button.form.dispatchEvent(new Event("change", { bubbles: true }));
});

document.addEventListener("change", countTicked);
document.addEventListener("page", countTicked);
countTicked();
