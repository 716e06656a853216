// A late fight may wait in the outbox for hours, and must arrive with the time at which it was noted. The
// phone's clock may be wrong, so that time is measured from the server's clock, which each player's page carries.
//
// The phone has two ways to measure, and neither is enough alone. Date.now() jumps when the clock is set.
// performance.now() never jumps, but stops while the phone sleeps, so it gives only the least time that has passed.

const lateFights = {
  slack: 5000, // how far two honest measures may differ

  // readClocks returns the phone's two clocks now, with the server's as html gives it.
  readClocks: (html) => ({ server: Number(html?.getElementById("offline-contents")?.dataset.now), wall: Date.now(), steady: performance.now() }),

  // note marks item as a late fight, and empties what was drawn from its form, ready for the next round.
  note(form, item) {
    const { server, wall, steady } = offlineSheet.held.clocks;
    const [nowWall, nowSteady] = [Date.now(), performance.now()];
    item.late = { earliest: server + nowSteady - steady, likely: server + nowWall - wall, wall: nowWall, steady: nowSteady, tab: lateFights.tab, home: offlineSheet.home() };
    const label = say("{form} with badge {badge}", { form: item.label, badge: form.elements["opponent.badge"].value });
    Object.assign(item, { inSeries: true, request: "", label });
    lateFights.keepTime(form, item);
    for (const control of form.querySelectorAll("[data-drawn], [name=ago]")) control.value = "";
    marks.draw();
    guard.renew(form);
  },

  corrections: new WeakMap(), // for a form that holds a refused fight: the fight's time, and the minutes that were shown for it

  // keepTime gives a corrected fight its first time, unless the user changed that. Whole minutes could put it after the next round.
  keepTime(form, item) {
    const first = lateFights.corrections.get(form);
    lateFights.corrections.delete(form);
    if (first?.shown === form.elements.ago.value) item.fields = [...item.fields.filter(([name]) => name !== "ago"), ...first.time];
  },

  tab: Math.random(), // performance.now() starts again with each load

  // timeOf returns when a fight was noted, given the clocks now. It measures forwards from the last page before
  // the fight, and backwards from now. Setting the clock spoils only one of the two, which then falls out of bounds.
  timeOf({ earliest, likely, wall, steady, tab }, now) {
    const latest = now.server - (tab === lateFights.tab ? now.steady - steady : 0);
    const possible = (time) => time >= earliest - lateFights.slack && time <= latest + lateFights.slack;
    return Math.min([likely, now.server - (now.wall - wall)].find(possible) ?? earliest, latest);
  },

  // fixTime gives item its time before it is first sent, and reports whether the server could be asked. The
  // time never changes afterwards, since a repeated key must come with the same fields.
  async fixTime(item) {
    if (new Map(item.fields).has("noted_at")) return true;
    const answer = await ask(item.late.home, { headers: { "Larp-As": new Map(item.fields).get("_as") } });
    if (answer.again || answer.status >= 500) return false;
    const now = lateFights.readClocks(answer.html);
    const time = now.server ? lateFights.timeOf(item.late, now) : Math.max(item.late.earliest, item.late.likely); // a shared phone's page has no clock
    item.fields.push(["noted_at", new Date(time).toISOString()]);
    if (item.saved && !storage.gone(item)) storage.write(item);
    return true;
  },

  // retry sends again the fights that were refused only because play was stopped, once it goes on.
  retry() {
    const over = ({ late, refusal }) => late && refusal?.noPlay && !page.data.noPlay && Number(page.data.seq) >= refusal.seq;
    for (const item of outbox.items.filter(over)) {
      delete item.refusal;
      outbox.flush();
    }
  },

  // correct puts a refused fight back in its form, with its time.
  async correct(item) {
    offlineSheet.close();
    if (!byId("late-fight")) await page.follow(item.url);
    const form = byId("late-fight");
    if (!form) return tray.flash("warn", say("No fight can be noted just now. Try again later, or tell a GM."));
    const fields = new Map(item.fields);
    const minutes = Math.round((offlineSheet.held.clocks.server - Date.parse(fields.get("noted_at"))) / 60000);
    forms.fill(form, [...fields.set("ago", String(Math.max(minutes, 0) + Number(fields.get("ago"))))]);
    lateFights.corrections.set(form, { shown: fields.get("ago"), time: item.fields.filter(([name]) => name === "ago" || name === "noted_at") });
    outbox.correctIn(form, item);
  },
};

document.addEventListener("page", lateFights.retry);
