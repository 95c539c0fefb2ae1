/* global loadMicroPython, Buttons, BUTTON, Buzzer, Clock, Panel, dismiss, openFile, pollGamepads,
   safeStorage, saveProgress, tell, useKeyboard, useTouch */

// Starts MicroPython, and joins the game to the page. session.py is the other side.

const MUTED = "picoslope muted";
const find = (selector) => document.querySelector(selector);
const bytesOf = (text) => new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));

const clock = new Clock();
const buzzer = new Buzzer();
const panel = new Panel(find("canvas"), find("#glass"));
const buttons = new Buttons((down) => {
  if (down) buzzer.wake();
  for (const [name, bit] of Object.entries(BUTTON)) {
    find(`#${name}`).classList.toggle("down", Boolean(down & bit));
  }
});
const storage = safeStorage((isFull) =>
  tell(
    "storage",
    `This browser's storage is ${isFull ? "full" : "blocked"}, so progress will be lost when ` +
      "the page closes. You can play on, and keep it with Save progress.",
  ),
);
let muted = storage.get(MUTED) === "yes";

const isPaused = () => document.hidden || find("dialog").open;

function settle() {
  buzzer.silence(muted || isPaused());
  find("#mute").setAttribute("aria-pressed", muted);
}

/**
 * At nearly every call, MicroPython's build checks that its table of functions has not changed.
 * It never does, and asking the browser would take about two fifths of a tick.
 */
function rememberFunctions() {
  const { get } = WebAssembly.Table.prototype;
  const known = [];
  WebAssembly.Table.prototype.get = function (index) {
    return (known[index] ??= get.call(this, index));
  };
}

/** Returns MicroPython, with the game's source and data in its file system. */
async function boot() {
  rememberFunctions();
  const packed = bytesOf(atob(find("#files").textContent));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const url = `data:application/wasm;base64,${find("#runtime").textContent}`;
  const [files, python] = await Promise.all([
    new Response(unpacked).json(),
    loadMicroPython({ url, pystack: 8192, heapsize: 16 << 20 }),
  ]);
  for (const [path, text] of Object.entries(files)) {
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, bytesOf(text));
  }
  return python;
}

/** All that follows # in the address, or else the parts after ? that are ours. */
function link() {
  const named = [...new URLSearchParams(location.hash.slice(1))];
  const asked = [...new URLSearchParams(location.search)];
  return named.length ? named : asked.filter(([name]) => ["level", "seed", "lab"].includes(name));
}

function listen(session) {
  useKeyboard(buttons);
  useTouch(buttons, find("#cross"), find("#pair"));
  const open = async (files) => {
    dismiss("news");
    for (const file of [...files]) await openFile(session, file).catch(fail);
  };
  const actions = {
    mute() {
      muted = !muted;
      storage.set(MUTED, muted ? "yes" : "no");
    },
    full: () =>
      document.fullscreenElement
        ? document.exitFullscreen()
        : document.documentElement.requestFullscreen(),
    save: () => saveProgress(session),
    open: () => find("input").click(),
    about: () => find("dialog").showModal(),
  };
  for (const [id, action] of Object.entries(actions)) {
    find(`#${id}`).onclick = (event) => {
      if (event.detail) event.currentTarget.blur(); // or Space would press it again
      action();
      settle();
    };
  }
  find("#full").hidden = !document.fullscreenEnabled;
  find("dialog").onclose = settle;
  find("input").onchange = ({ target }) => open(target.files).finally(() => (target.value = ""));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer.files);
  });
  addEventListener("hashchange", () => {
    dismiss("news");
    session.follow(JSON.stringify(link()));
  });
  addEventListener("pointerup", () => buzzer.wake()); // a touch counts as a press only as it ends
  addEventListener("blur", () => buttons.releaseAll());
  document.addEventListener("visibilitychange", () => {
    buttons.releaseAll();
    clock.excuse();
    settle();
  });
}

async function main() {
  settle();
  storage.set(MUTED, muted ? "yes" : "no"); // to learn now if nothing can be stored
  const { Session } = (await boot()).pyimport("picoslope_sim.web.session");
  const session = Session({
    storage,
    buttons: () => buttons.take(),
    show: (frame) => panel.show(frame),
    tone: (hertz) => buzzer.tone(hertz),
    adjust: (brightness, turned) => panel.adjust(brightness, turned),
    loaded: () => clock.excuse(),
    started() {
      dismiss("stopped");
      buttons.forget();
    },
    tell: (text) => tell("news", text),
    stopped: (text) => tell("stopped", text, "Start again", () => session.start()),
  });
  listen(session);
  session.follow(JSON.stringify(link()));
  const { run } = session;
  const refresh = (now) => {
    const ticks = clock.due(now);
    if (isPaused()) return;
    pollGamepads(buttons);
    if (ticks) run(ticks);
  };
  for (;;) refresh(await new Promise(requestAnimationFrame));
}

/** For whatever Python could not report: a browser too old for it, or a fault in the runtime. */
function fail(error) {
  buzzer.tone(0);
  tell("stopped", `The page has stopped. ${error}`, "Reload", () => location.reload());
}

main().catch(fail);
