// The bell sounds on a GM's page when something new needs them, if they asked for that.
// The server lists all that waits in #needs, by its kind and ids. The chime is made
// here, since a phone's notifications need a service worker, which a self-made certificate does not allow.

const bell = {
  // While the bell is on, this names the tab that was last looked at. Only that one listens
  // while it is hidden, so that the bell sounds once, and hidden tabs hold only one connection: see 04-live.js.
  setting: "larpledger.bell",
  tab: randomHex(),
  listener: null, // the setting, also where it cannot be stored
  known: new Map(), // the keys that have been seen, by game
  audio: null,

  load() {
    bell.listener = storage.attempt(() => localStorage.getItem(bell.setting)) ?? null;
  },

  save(listener) {
    bell.listener = listener;
    storage.attempt(() => (listener ? localStorage.setItem(bell.setting, listener) : localStorage.removeItem(bell.setting)));
  },

  armed: () => Boolean(bell.listener && byId("needs")),

  // unlock works only from a tap or a key, unless the browser has come to trust the site.
  unlock() {
    if (!bell.armed() || bell.audio?.state === "running") return;
    bell.audio ??= new AudioContext();
    bell.audio.onstatechange = bell.draw;
    bell.audio.resume();
  },

  chime() {
    const { audio } = bell;
    [880, 1175, 880, 1175].forEach((frequency, i) => {
      const at = audio.currentTime + 0.05 + i * 0.22;
      const [note, volume] = [audio.createOscillator(), audio.createGain()];
      note.type = "triangle";
      note.frequency.value = frequency;
      volume.gain.setValueAtTime(0.6, at);
      volume.gain.exponentialRampToValueAtTime(0.001, at + 0.6);
      note.connect(volume).connect(audio.destination);
      note.start(at);
      note.stop(at + 0.6);
    });
  },

  // check rings for anything that no earlier page listed. It does not ring for what the first page listed.
  check() {
    const list = byId("needs");
    if (!list) return;
    const [known, needs] = [bell.known.get(list.dataset.game), [...list.children]];
    const keysOf = ({ dataset }) => dataset.ids.split(" ").map((id) => `${dataset.need} ${id}`);
    bell.known.set(list.dataset.game, new Set(needs.flatMap(keysOf)));
    const news = known && needs.find((need) => keysOf(need).some((key) => !known.has(key)));
    if (!news) return;
    if (bell.armed() && bell.audio?.state === "running") bell.chime();
    const scrolledAway = news.matches("[data-need=call]") && byId("calls")?.getBoundingClientRect().top < 0;
    if (bell.armed() || scrolledAway) tray.flash("warn", news.textContent);
  },

  draw() {
    if (byId("bell")) byId("bell").checked = Boolean(bell.listener);
    live.stayAwake(bell.armed() && bell.listener === bell.tab);
    // Audio takes a moment to start, so the notice appears only if it stays off.
    const muted = () => bell.armed() && bell.audio?.state !== "running";
    clearTimeout(bell.timer);
    if (!muted()) return tray.hide("muted");
    bell.timer = setTimeout(() => muted() && tray.show("muted", "info", "Tap anywhere to let this page sound."), 500);
  },

  // attend makes this tab the one that listens, if it is being looked at.
  attend() {
    if (bell.armed() && !document.hidden && bell.listener !== bell.tab) bell.save(bell.tab);
    bell.unlock();
    bell.check();
    bell.draw();
  },
};

document.addEventListener("change", ({ target }) => {
  if (target.id !== "bell") return;
  bell.save(target.checked ? bell.tab : null);
  bell.attend();
  if (target.checked) bell.chime(); // so that its volume can be set
});
for (const gesture of ["click", "touchend", "keydown"]) addEventListener(gesture, bell.unlock, true);
document.addEventListener("page", bell.attend);
document.addEventListener("visibilitychange", bell.attend);
addEventListener("storage", ({ key }) => {
  if (key !== bell.setting) return;
  bell.load();
  bell.draw();
});
bell.load();
bell.attend();
