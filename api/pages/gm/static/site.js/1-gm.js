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

// In a long list, the chosen characters scroll out of sight, so the button has their count and names below it.
function countChosen() {
  const note = document.getElementById("headcount");
  if (!note) return;
  const names = new Map([...document.querySelectorAll("#typed [data-badge], .roll input:checked")].map(({ dataset }) => [dataset.badge, dataset.name]));
  note.textContent = names.size ? `${names.size} chosen: ${[...names.values()].join(", ")}` : "Nobody yet.";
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

document.addEventListener("change", countChosen);
document.addEventListener("page", countChosen);
countChosen();
