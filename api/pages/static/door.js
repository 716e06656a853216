// The script of the page before the browser's warning. It takes the address's fragment along, which
// may hold a login and never reaches the server, and it sends a phone that has passed the warning straight on.

// The page is hidden meanwhile, so that such a phone does not see it flash by.
const reveal = () => (document.documentElement.hidden = false);
document.documentElement.hidden = true;
setTimeout(reveal, 1500);

// unsentForms returns the forms that a page in plain HTTP left unconfirmed, as site.js/08-storage.js keeps them.
// A browser keeps each scheme's storage apart, so the pages in HTTPS will never see them.
function unsentForms() {
  const under = (store, prefix, labelOf) => Object.entries(store)
    .filter(([name]) => name.startsWith(prefix))
    .map(([name, value]) => ({ label: labelOf(value), forget: () => store.removeItem(name) }));
  try {
    return [...under(localStorage, "larpledger.outbox.", (item) => JSON.parse(item).label), ...under(sessionStorage, "larpledger.unsaved.", String)];
  } catch {
    return []; // the browser forbids storage, so nothing was kept
  }
}

// follow leaves no step in the history, from which Back would log the phone in again.
const follow = (link) => location.replace(link.href + location.hash);

addEventListener("DOMContentLoaded", () => {
  const unsent = unsentForms();
  for (const link of document.querySelectorAll("[data-onward]")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      unsent.forEach((form) => form.forget());
      follow(link);
    });
  }
  document.querySelector(".languages").addEventListener("click", (event) => {
    if (!event.target.href) return;
    event.preventDefault();
    follow(event.target);
  });

  const list = document.querySelector("#unsent ul");
  list.append(...unsent.map(({ label }) => Object.assign(document.createElement("li"), { textContent: label })));
  list.parentElement.hidden = !unsent.length;
  if (unsent.length || document.getElementById("refused")) return reveal();

  // This request gets through only if the browser accepts the certificate now.
  const secure = document.getElementById("secure");
  fetch(new URL("/healthz", secure.href), { mode: "no-cors", cache: "no-store" }).then(() => follow(secure), reveal);
});
