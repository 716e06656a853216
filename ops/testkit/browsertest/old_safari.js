// Every page under test runs without these parts of JavaScript, which Safari
// 15.0 lacks. They are kept in newer, for the tests' own use.
window.newer = (() => {
  const lacking = [
    [SubmitEvent.prototype, "submitter"],
    [HTMLFormElement.prototype, "requestSubmit"],
    [HTMLElement.prototype, "inert showPopover"],
    [HTMLDialogElement.prototype, "showModal"],
    [HTMLInputElement.prototype, "showPicker"],
    [Element.prototype, "checkVisibility moveBefore"],
    [Document.prototype, "startViewTransition"],
    [Navigator.prototype, "userActivation vibrate"],
    [Array.prototype, "at findLast findLastIndex toReversed toSorted toSpliced with"],
    [String.prototype, "at isWellFormed"],
    [Set.prototype, "union intersection difference isSubsetOf"],
    [Iterator.prototype, "map filter find some every forEach toArray"],
    [URLSearchParams.prototype, "size"],
    [Array, "fromAsync"],
    [Object, "hasOwn groupBy"],
    [Map, "groupBy"],
    [Promise, "withResolvers try"],
    [AbortSignal, "timeout any"],
    [URL, "canParse parse"],
    [Intl, "supportedValuesOf"],
    [window, "structuredClone BroadcastChannel requestIdleCallback reportError"],
  ];
  const kept = {};
  for (const [owner, names] of lacking) {
    for (const name of names.split(" ")) {
      kept[name] = Object.getOwnPropertyDescriptor(owner, name)?.value;
      delete owner[name];
    }
  }
  return kept;
})();
