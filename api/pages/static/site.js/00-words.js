// Whatever the script tells a player goes through say or sayCount, as whole sentences with named arguments.
// The server finds these calls in the script, so write each message as one string in double quotes.
// A page in another language than English first loads a script that sets "translations": see script_words.go.

// say returns a message in the page's language, with its arguments filled in.
function say(message, values = {}) {
  return fillIn(window.translations?.plain[message] ?? message, values);
}

// sayCount is say for a message whose wording depends on a number, which it calls {count}. A translation
// has a wording for each of a few numbers, and the browser knows which of those goes with count.
function sayCount(count, one, several, values = {}) {
  const wordings = window.translations?.counted[one] ?? { 1: one, 2: several };
  const rules = new Intl.PluralRules(document.documentElement.lang);
  const alike = Object.keys(wordings).find((number) => rules.select(Number(number)) === rules.select(count));
  return fillIn(wordings[alike] ?? several, { ...values, count });
}

function fillIn(wording, values) {
  return wording.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

// sentences joins whole sentences, of which any may be empty.
function sentences(...all) {
  return all.filter(Boolean).join(" ");
}
