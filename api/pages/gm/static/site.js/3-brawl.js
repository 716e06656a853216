// No event tells a brawl's board that another GM has changed its fighters or their moves, so the board asks.
// It refreshes only after a change, which leaves an open list alone.
async function watchBoard() {
  const versionIn = (html) => html.getElementById("board")?.dataset.version;
  if (versionIn(document) && !document.hidden && !kept.running) {
    // The server has what was chosen here, so these lists can follow the next change, whoever makes it.
    for (const list of document.querySelectorAll("#round :is(.fighter, .numbers) select")) page.touched.delete(list);
    const { ok, html } = await page.fetch(page.address);
    if (ok && versionIn(html) !== versionIn(document)) live.refresh();
  }
  setTimeout(watchBoard, 2000);
}

setTimeout(watchBoard, 2000);
