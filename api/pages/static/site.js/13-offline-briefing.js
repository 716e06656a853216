// A briefing is too long to come with every page. So the offline sheet has only a place for it, which names
// its version. The words are fetched once for each version, and are kept nowhere but in the offline sheet.

const offlineBriefing = {
  fetching: false,

  // lacking returns the offline sheet's place for the briefing, while that is empty.
  lacking: () => offlineSheet.held?.parts.querySelector("[data-briefing]:not([data-whole])"),

  // takeFrom fills the place from a page or an earlier offline sheet, if that has the same version.
  takeFrom(html) {
    const [place, words] = [offlineBriefing.lacking(), html?.querySelector("[data-briefing][data-whole]")];
    if (place && words?.dataset.briefing === place.dataset.briefing) place.replaceWith(words.cloneNode(true));
  },

  // fill is called with each new offline sheet, so a fetch that fails is tried again with the next page.
  async fill(earlier) {
    if (earlier?.as === page.data.as) offlineBriefing.takeFrom(earlier?.parts);
    offlineBriefing.takeFrom(byId("page"));
    const path = offlineBriefing.lacking()?.parentElement.dataset.for;
    if (!path || offlineBriefing.fetching) return;
    const { as } = page.data;
    offlineBriefing.fetching = true;
    const answer = await page.fetch(path);
    offlineBriefing.fetching = false;
    if (offlineSheet.held?.as === as) offlineBriefing.takeFrom(answer.html);
    if (offlineSheet.showing === path) offlineSheet.show(path);
  },
};
