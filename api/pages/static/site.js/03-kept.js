// Most of a page is as it was on the last. The server marks such parts, and sends
// only the marks of those that this tab says it has. They are held in memory alone.

const kept = {
  parts: new Map(), // of the last page, by name

  // offer returns the header for one request, and how to make its answer whole.
  offer() {
    const had = kept.parts;
    return { names: [...had.keys()].join(" "), fill: (html) => kept.fill(html, had) };
  },

  fill(html, had) {
    kept.parts = new Map();
    return html.replace(/<!--kept (\S+?)-->([^]*?)<!--\/kept-->/g, (_, name, sent) => {
      kept.parts.set(name, sent || had.get(name) || "");
      return kept.parts.get(name);
    });
  },

  // adopt takes the parts of a page that the browser loaded itself. It goes by nodes, and not by
  // outerHTML, in which some browsers leave a mark that was typed into an attribute as it is.
  adopt(root) {
    const comments = document.createTreeWalker(root, NodeFilter.SHOW_COMMENT);
    const isEnd = (node) => !node || (node instanceof Comment && node.data === "/kept");
    while (comments.nextNode()) {
      const [word, name] = comments.currentNode.data.split(" ");
      if (word !== "kept") continue;
      const part = document.createElement("template");
      for (let node = comments.currentNode.nextSibling; !isEnd(node); node = node.nextSibling) part.content.append(node.cloneNode(true));
      kept.parts.set(name, part.innerHTML);
    }
    root.querySelectorAll("template").forEach(({ content }) => kept.adopt(content));
  },

  forget() {
    kept.parts = new Map();
  },
};

kept.adopt(document); // before anything else changes the page
