// A page about a file that is being imported has no address, because it answers a form and carries
// the file. Each is made a step in the history, so that Back leads to the one before it, file and all.
// The pages hold real names, so they are kept only in memory, and only until another page is shown.

const fileSteps = {
  pages: new Map(), // by the state of their step
  returning: false,
};

document.addEventListener("page", () => {
  if (fileSteps.returning) return;
  if (!document.querySelector("[data-file-step]")) return fileSteps.pages.clear();
  const state = Math.random();
  page.steps.set(state, page.step().href);
  fileSteps.pages.set(state, document.cloneNode(true));
  history.pushState(state, "");
});

addEventListener("popstate", (event) => {
  const html = fileSteps.pages.get(event.state);
  if (!html) return;
  event.stopImmediatePropagation(); // or the step's address would be fetched
  fileSteps.returning = true;
  page.replace(html);
  fileSteps.returning = false;
}, true);
