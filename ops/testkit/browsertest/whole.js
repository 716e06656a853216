// Lists what is not shown whole, in the elements that a selector matches.
(async (selector) => {
  await document.fonts.ready;
  const roots = [...document.querySelectorAll(selector)];
  const faults = new Set(roots.length ? [] : [`nothing matches ${selector}`]);
  const pageHeight = (250 * 96) / 25.4;
  for (const node of roots.flatMap((root) => [root, ...root.querySelectorAll("*")])) {
    if (node.closest("svg, .sr-only, thead, code, .hash, .address, .clipped, .fan") || !node.getClientRects().length) continue;
    const start = node.textContent.trim().slice(0, 40);
    if (node.clientWidth && node.scrollWidth > node.clientWidth + 1) faults.add(`“${start}” does not fit its box`);
    if (getComputedStyle(node).display === "inline-block" && node.offsetHeight > pageHeight) faults.add(`“${start}” would be sliced across pages`);
    for (const text of [...node.childNodes].filter((child) => child instanceof Text)) {
      for (const { 0: word, index } of text.data.matchAll(/[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Hebrew}]+/gu)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const [first, ...rest] = range.getClientRects();
        if (rest.some(({ top }) => top > first.top + first.height / 2)) faults.add(`“${word}” is split`);
      }
    }
  }
  return [...faults];
})
