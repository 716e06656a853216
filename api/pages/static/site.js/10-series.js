// A form with a serial number is for typing in a pile of paper slips, by someone whose eyes are
// on the paper. The form is ready for the next slip as soon as it is submitted, and no answer
// ever changes it: a refusal waits in the tray until the typist asks to correct that slip.

const series = {
  setAside: new WeakMap(), // for each form, what was being typed when a correction took its place

  serialOf: (form) => form.querySelector("[data-serial]"),

  // advance names item by its number, and readies form for the next.
  advance(form, item) {
    const serial = series.serialOf(form);
    const number = serial.value.match(/\d+/)?.[0] ?? "";
    Object.assign(item, { inSeries: true, label: `${item.label} ${number}`.trim(), address: series.address(form) });
    forms.fill(form, series.setAside.get(form)?.pop() ?? [[serial.name, number && String(Number(number) + 1)]]);
    form.querySelectorAll("details").forEach((fold) => (fold.open = false));
    guard.renew(form);
    serial.focus();
    serial.select();
  },

  // address returns the link to the page with this form empty.
  address(form) {
    const url = new URL(location);
    [...form.elements].forEach(({ name }) => url.searchParams.delete(name));
    return url.pathname + url.search;
  },

  // correct puts a refused item back in its form.
  async correct(item) {
    const find = () => [...document.forms].find((form) => outbox.place(form) === item.place && series.address(form) === item.address);
    if (!find()) await page.follow(item.address);
    const form = find();
    if (!form) return;
    series.setAside.set(form, [...(series.setAside.get(form) ?? []), forms.read(form)]);
    forms.fill(form, item.fields);
    outbox.correctIn(form, item);
  },
};
