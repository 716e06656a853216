// The tray's notes about the forms in the outbox. Several forms share
// one note, so that an outage does not bury the page that is being used.

const unsent = {
  listed: false, // the user has asked for a note for each form

  draw() {
    const due = outbox.due();
    const expired = outbox.waiting().filter(outbox.expired);
    unsent.listed &&= due.length > 1;
    const grouped = due.length > 1 && !unsent.listed;
    if (grouped) unsent.showGroup(due);
    else tray.hide("unsent");
    for (const item of outbox.items) {
      if (item.refusal) unsent.showRefused(item);
      else if (item === expired[0]) unsent.showExpired(item, expired.length - 1);
      else if (grouped || expired.includes(item)) tray.hide(item.key);
      else unsent.showDue(item);
    }
  },

  // advice is what follows the news that items are not confirmed. The note about a stale page may give the reason already.
  advice(items) {
    const why = byId("stale") || byId("waiting") ? "" : items[0].why;
    return sentences(why, say("Still trying; nothing counts twice."), items.some(({ saved }) => !saved) && say("Keep this page open."));
  },

  showGroup(items) {
    if (!items[0].tried) return tray.show("unsent", "busy", sayCount(items.length, "Sending {count} form…", "Sending {count} forms…"));
    const list = () => {
      unsent.listed = true;
      unsent.draw();
    };
    const news = sayCount(items.length, "{count} form is not confirmed yet.", "{count} forms are not confirmed yet.");
    tray.show("unsent", "warn", sentences(news, unsent.advice(items)), { [say("List")]: list });
  },

  showDue(item) {
    const form = item.label;
    if (!item.tried) return tray.show(item.key, "busy", say("Sending “{form}”…", { form }));
    // A late fight has no Stop, which would come up where the thumb taps for the next round. It can be withdrawn once it has arrived.
    if (item.late && item.saved) return tray.show(item.key, "info", say("“{form}” is kept on this phone, and is sent when you are back in range.", { form }));
    tray.show(item.key, "warn", sentences(say("“{form}” is not confirmed yet.", { form }), unsent.advice([item])), { [say("Stop")]: () => unsent.stop(item) });
  },

  showExpired(item, others) {
    const resume = () => {
      item.madeAt = Date.now();
      outbox.flush();
    };
    const news = say("“{form}” from a while ago was never confirmed.", { form: item.label });
    const more = others && sayCount(others, "{count} more to go.", "{count} more to go.");
    tray.show(item.key, "warn", sentences(news, more), { [say("Send it")]: resume, [say("Discard")]: () => unsent.stop(item) });
  },

  showRefused(item) {
    if ([...document.forms].some((form) => outbox.corrected.get(form) === item)) return tray.hide(item.key);
    if (item.late && item.refusal.noPlay) {
      const news = say("“{form}” is kept on this phone, and is sent when play goes on. Do not note it again.", { form: item.label });
      return tray.show(item.key, "info", news, { [say("Discard")]: () => outbox.drop(item) });
    }
    const correct = () => (item.late ? lateFights : series).correct(item);
    tray.show(item.key, "bad", refusals.sentence(item), { [say("Correct it")]: correct, [say("Discard")]: () => outbox.drop(item) });
  },

  stop(item) {
    outbox.drop(item);
    tray.keep(item.key, "warn", say("Stopped sending “{form}”. If it had already arrived, it stands.", { form: item.label }));
  },
};
