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

// By now the step's address is being fetched. Replacing the page drops that visit.
addEventListener("popstate", ({ state }) => {
  const html = fileSteps.pages.get(state);
  if (!html) return;
  fileSteps.returning = true;
  page.setLeaving(false);
  page.replace(html);
  fileSteps.returning = false;
});
