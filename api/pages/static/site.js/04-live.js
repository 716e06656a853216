// A live page holds one stream, which says only that something has changed;
// the page then fetches itself again. The stream is closed while the page is
// hidden. That spares a phone's battery. Also, the laptop's own browser uses
// plain HTTP/1.1, and so has only six connections for all its tabs.

const live = {
  silence: 25000, // the server speaks every ten seconds
  stream: null,
  source: "",
  seq: "",
  wanted: false,
  ownChange: false, // the next copy of the page shows what the user has just done
  running: false,
  waiting: false,
  patience: 2000,
  caughtUpAt: 0,
  excuse: "", // why the server last gave no page, if it answered at all
  keepAwake: false, // the bell sets it, for the one tab that listens while hidden

  asleep: () => document.hidden && !live.keepAwake,
  atDesk: () => byId("page").matches(".wide"),

  // sync opens or closes the stream to suit the page on screen.
  sync() {
    const source = live.asleep() ? "" : (page.data.live ?? "");
    if (source === live.source) return;
    live.source = source;
    live.seq = "";
    live.fresh();
    live.connect();
  },

  connect() {
    live.stream?.close();
    clearTimeout(live.watchdog);
    if (!live.source) return;
    const retryIn = (delay) => {
      clearTimeout(live.watchdog);
      live.watchdog = setTimeout(() => {
        live.doubt();
        live.connect();
      }, delay);
    };
    retryIn(live.silence);
    live.stream = new EventSource(live.source);
    live.stream.onerror = () => {
      live.stream.close();
      live.doubt();
      live.refresh(); // the login may have ended
      retryIn(1000 + Math.random() * 2000);
    };
    live.stream.onmessage = ({ data }) => {
      retryIn(live.silence);
      live.seq = data || live.seq;
      // Time changes a page too: a game is held with no event.
      const old = Date.now() - page.shownAt > 60000;
      const shownSinceDoubt = page.shownAt > live.doubtedAt && live.seq === page.data.seq;
      if (old || (live.doubted && !shownSinceDoubt)) return live.refresh();
      live.fresh();
      live.catchUp();
    };
  },

  // catchUp refreshes a page that is behind the stream. A form or a link that is on its
  // way brings a newer page anyway, so catchUp waits a short time for that page first.
  // A desk hears of every fight, and cannot be read if it changes more than twice a second.
  async catchUp() {
    if (live.waiting) return;
    live.waiting = true;
    const until = Date.now() + live.patience;
    const tooSoon = () => live.atDesk() && Date.now() - live.caughtUpAt < 500;
    while ((outbox.running || page.leaving || live.running || tooSoon()) && Date.now() < until) await new Promise((resolve) => setTimeout(resolve, 25));
    live.waiting = false;
    if (!(Number(live.seq) > Number(page.data.seq))) return;
    live.caughtUpAt = Date.now();
    live.refresh();
  },

  // refresh keeps fetching the page until it has shown a copy that was requested after this call.
  async refresh() {
    live.wanted = true;
    if (live.running) return;
    live.running = true;
    while (live.wanted && !live.asleep() && !("still" in page.data)) {
      const began = Date.now();
      live.wanted = false;
      const shown = await live.fetch();
      live.wanted ||= !shown;
      // A busy desk rests ten times as long as it worked, to leave the server to the players.
      const effort = (Date.now() - began) * (live.atDesk() ? 10 : 1);
      const rest = shown ? Math.min(Math.max(effort, 150), 2000) : 1000;
      await new Promise((resolve) => setTimeout(resolve, rest));
    }
    live.running = false;
  },

  // showOwnChange refreshes the page for a user who expects it to change.
  showOwnChange() {
    live.ownChange = true;
    swaps.forget();
    live.refresh();
  },

  async fetch() {
    const { visits, address } = page;
    const expected = live.ownChange;
    live.ownChange = false;
    const answer = await page.fetch(address, live.seq);
    if (answer.again || answer.status >= 500) {
      live.seq = ""; // a restored game may never reach that seq
      live.excuse = refusals.read(answer.html).words.replace(/\. .*/s, ".");
      if (!byId("waiting")) live.doubt();
      if (byId("stale")) live.sayStale();
      return false;
    }
    if (visits !== page.visits || address !== page.address || page.leaving) return false;
    if (!page.fits(answer.html)) location.reload();
    else if (expected) page.merge(answer.html);
    else swaps.during(() => page.merge(answer.html));
    if (!live.source || live.stream.readyState === EventSource.OPEN) live.fresh();
    return true;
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
    live.doubtedAt = Date.now();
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

  // wake catches up after the phone was locked or off the network.
  wake() {
    live.source = null;
    live.sync();
    if (!live.source) return live.retry();
    live.doubt();
    live.refresh();
  },
};

document.addEventListener("page", live.sync);
document.addEventListener("page", live.awaitStart);
document.addEventListener("visibilitychange", live.wake);
addEventListener("online", live.wake);
addEventListener("offline", () => live.source && live.doubt());
addEventListener("pageshow", ({ persisted }) => persisted && live.wake());
addEventListener("pagehide", () => live.stream?.close());
live.sync();
live.awaitStart();
live.retry();
