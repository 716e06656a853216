// A live page always has one request out for itself, which the server answers when something has changed: see live.go.
// A hidden page has none. That spares a phone's battery. Also, the laptop's own browser uses
// plain HTTP/1.1, and so has only six connections for all its tabs.

const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));

const live = {
  silence: 25000, // the server answers within fifteen seconds
  patience: 2000,
  waiting: null, // ends the request that waits for a change, while one is out
  wanted: false, // the page is to be fetched at once, changed or not
  ownChange: false, // the next copy of the page shows what the user has just done
  running: false,
  excuse: "", // why the server last gave no page, if it answered at all
  keepAwake: false, // the bell sets it, for the one tab that listens while hidden

  asleep: () => document.hidden && !live.keepAwake,
  atDesk: () => byId("page").matches(".wide"),
  due: () => !live.asleep() && !("still" in page.data) && (live.wanted || "live" in page.data),

  // restart ends the waiting request, because the page, its address or its cookies may have changed, and sends another if one is due.
  async restart() {
    live.waiting?.abort();
    if (live.running) return;
    live.running = true;
    for (let failed = false; await live.giveWay(); ) {
      const { reached, rest } = await live.fetch(failed ? "" : page.data.seq); // a restored game may never reach the page's seq
      failed = !reached;
      live.wanted ||= failed;
      if (rest) await sleep(rest);
    }
    live.running = false;
  },

  stayAwake(awake) {
    const changed = awake !== live.keepAwake;
    live.keepAwake = awake;
    if (changed && document.hidden) live.restart();
  },

  // giveWay waits a short time for a form or a link that is on its way, since either brings a newer page. It reports whether a request is due.
  async giveWay() {
    await null; // whoever called restart has not finished
    const until = Date.now() + live.patience;
    while (!live.wanted && (outbox.sending || page.leaving) && Date.now() < until) await sleep(20);
    return live.due();
  },

  // refresh keeps fetching the page until it has shown a copy that was requested after this call.
  refresh() {
    live.wanted = true;
    live.restart();
  },

  // showOwnChange refreshes the page for a user who expects it to change. html is the new copy, if a form's answer has carried one.
  showOwnChange(html) {
    swaps.forget();
    if (page.fits(html) && Number(html.getElementById("page").dataset.seq) >= Number(page.data.seq) && !("still" in page.data)) {
      page.visits++; // a copy that is still on its way is older
      page.merge(html);
    } else {
      live.ownChange = true;
      live.refresh();
    }
  },

  // fetch asks for the page once, and shows it. It resolves to whether the server was reached, and how long to rest before asking again.
  async fetch(seq) {
    const { visits, address } = page;
    const expected = live.ownChange;
    // Time changes a page too: a game is held with no event.
    const waits = !live.wanted && Date.now() - page.shownAt < 60000;
    const waiting = (live.waiting = waits ? new AbortController() : null);
    const began = Date.now();
    live.wanted = live.ownChange = false;
    const headers = { "Larp-Seq": seq, ...(waits && { "Larp-Wait": "1" }) };
    const answer = await page.fetch(address, { headers, signal: waiting?.signal }, waits ? live.silence : undefined);
    live.waiting = null;
    if (waiting?.signal.aborted) return { reached: true };
    if (answer.again || answer.status >= 500) {
      live.excuse = refusals.read(answer.html).words.replace(/\. .*/s, ".");
      if (!byId("waiting")) live.doubt();
      if (byId("stale")) live.sayStale();
      return { reached: false, rest: waits ? 1000 * Math.random() : 1000 }; // phones that were cut off together do not all come back together
    }
    live.fresh();
    if (answer.status !== 204) {
      if (visits !== page.visits || address !== page.address || page.leaving) {
        live.wanted ||= !waits;
        return { reached: true, rest: 150 };
      }
      if (!page.fits(answer.html)) location.reload();
      else if (expected) page.merge(answer.html);
      else swaps.during(() => page.merge(answer.html));
    }
    // A desk hears of every fight. It cannot be read if it changes more than twice a second,
    // and it rests ten times as long as it worked, to leave the server to the players.
    const effort = answer.status === 204 ? 0 : Date.now() - began - answer.waited;
    return { reached: true, rest: live.atDesk() && waits ? Math.min(Math.max(10 * effort, 500), 2000) : 150 };
  },

  // retry keeps asking for a page that the server could not give yet.
  retry() {
    if (byId("waiting")) live.refresh();
  },

  // awaitStart refreshes the page when the game starts. If the start is over two minutes away, a later refresh sets the timer.
  awaitStart() {
    clearTimeout(live.start);
    const delay = Number(byId("standing")?.dataset.startsIn);
    if (delay < 120000) live.start = setTimeout(live.refresh, delay);
  },

  // doubt marks the page as stale, unless it is refreshed in a moment.
  doubt() {
    live.doubted ??= setTimeout(live.sayStale, 1500);
  },

  sayStale() {
    const cause = live.excuse || say("No connection.");
    const since = page.data.time && say("This page is as of {time}.", { time: page.data.time });
    tray.show("stale", "warn", sentences(cause, since), offlineSheet.ways());
    document.documentElement.classList.add("adrift");
  },

  fresh() {
    clearTimeout(live.doubted);
    live.doubted = null;
    live.excuse = "";
    tray.hide("stale");
    document.documentElement.classList.remove("adrift");
  },

  // wake catches up after the phone was locked or off the network, and lets a page that has just been hidden sleep.
  wake() {
    live.fresh();
    if (live.asleep()) return live.restart();
    if (!("live" in page.data)) return live.retry();
    live.doubt();
    live.refresh();
  },
};

document.addEventListener("page", live.fresh);
document.addEventListener("page", live.restart);
document.addEventListener("page", live.awaitStart);
document.addEventListener("visibilitychange", live.wake);
addEventListener("online", live.wake);
addEventListener("offline", () => "live" in page.data && !live.asleep() && live.doubt());
addEventListener("pageshow", ({ persisted }) => persisted && live.wake());
addEventListener("pagehide", () => live.waiting?.abort());
live.restart();
live.awaitStart();
live.retry();
