/* global loadMicroPython, Buttons, BUTTON, Buzzer, Clock, Panel, Studio, cancelJob, dismiss,
   isStorageLasting, isTooOld, menuName, offerToPutBack, openFile, pollGamepads, safeStorage,
   saveProgress, tell, useKeyboard, useTouch */

// Starts MicroPython, and joins the game to the page. session.py is the other side.

const MUTED = "picoslope muted";
const SAVE_OR_CLOSE = { "Save it now": () => saveProgress(session), Close() {} };
const find = (selector) => document.querySelector(selector);
const bytesOf = (text) => new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));

let session;
let studio; // the editor, and all else that is about sketches, once it has been needed
let hasAskedForLastingStorage = false;
const clock = new Clock();
const buzzer = new Buzzer();
const panel = new Panel(find("canvas"), find("#glass"));
const buttons = new Buttons((down) => {
  if (down) buzzer.wake();
  if (down && isHeld()) hold(false);
  for (const [name, bit] of Object.entries(BUTTON)) {
    find(`#${name}`).classList.toggle("down", Boolean(down & bit));
  }
});
const storage = safeStorage("localStorage", (isFull) =>
  tell(
    "storage",
    `This browser's storage is ${isFull ? "full" : "blocked"}, so progress will be lost when ` +
      "the page closes. You can play on, and keep it with Save progress.",
    SAVE_OR_CLOSE,
  ),
);
const spare = safeStorage("sessionStorage", () => {});
let muted = storage.get(MUTED) === "yes";

const isHeld = () => !find("#paused").hidden;
const isAway = () => document.hidden || Boolean(find("dialog[open]"));
const isOurs = () => document.body.classList.contains("built-in");
const theStudio = () => (studio ??= new Studio(session, spare));

function settle() {
  buzzer.silence(muted || isAway() || isHeld());
  find("#mute").setAttribute("aria-pressed", muted);
}

/** The page's own pause, for a game that has none that the page knows of. Any button ends it. */
function hold(held) {
  find("#paused").hidden = !held;
  clock.excuse();
  settle();
}

/** The player has just made progress, and so is between runs. */
async function secureProgress() {
  if (hasAskedForLastingStorage) return;
  hasAskedForLastingStorage = true;
  if (await isStorageLasting()) return;
  tell(
    "lasting",
    "This browser may delete your progress if you stay away. Save progress keeps it in a file.",
    SAVE_OR_CLOSE,
  );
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
  const url = `data:application/wasm;base64,${find("#runtime").textContent}`;
  const python = await loadMicroPython({ url, pystack: 8192, heapsize: 16 << 20 });
  // MicroPython unpacks them, since a browser from before 2023 cannot.
  python.FS.writeFile("/files.gz", bytesOf(atob(find("#files").textContent)));
  python.runPython(`
import deflate
with open("/files.gz", "rb") as packed, open("/files.json", "wb") as plain:
    stream = deflate.DeflateIO(packed)
    while plain.write(stream.read(65536)):
        pass`);
  const files = JSON.parse(new TextDecoder().decode(python.FS.readFile("/files.json")));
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
  const ours = /^(level|seed|lab|edit|sketch)$/i;
  return named.length ? named : asked.filter(([name]) => ours.test(name));
}

async function follow() {
  const places = link();
  const [name, value] = isOurs() && places.length === 1 ? places[0] : [""];
  if (studio) cancelJob();
  if (/^edit$/i.test(name)) return theStudio().edit();
  if (!/^sketch$/i.test(name)) return session.follow(JSON.stringify(places));
  await theStudio().visit(value, "this link", true);
  if (!session.is_running() && !studio.isEditing) session.start();
}

function openSketch(name, text) {
  if (isOurs()) return theStudio().openFile(name, text);
  tell("news", `This game has its own levels, so it cannot play ${name}.`);
}

function listen() {
  useKeyboard(buttons, () => session.pause(true) || hold(!isHeld()));
  useTouch(buttons, find("#cross"), find("#pair"));
  const open = async (files) => {
    dismiss("news");
    for (const file of [...files]) await openFile(session, file, openSketch).catch(fail);
    studio?.library.noticeShelf();
  };
  const actions = {
    draw: () => theStudio().edit(),
    mute() {
      muted = !muted;
      storage.set(MUTED, muted ? "yes" : "no");
    },
    full: () =>
      document.fullscreenElement
        ? document.exitFullscreen()
        : document.documentElement.requestFullscreen(),
    save: () => saveProgress(session),
    open: () => find("input[type=file]").click(),
    back: () => offerToPutBack(session),
    about: () => find("#credits").showModal(),
  };
  for (const [id, action] of Object.entries(actions)) {
    find(`#${id}`).onclick = (event) => {
      event.currentTarget.blur(); // or Space would press it again
      action();
      settle();
    };
  }
  find("#full").hidden = !document.fullscreenEnabled;
  document.addEventListener("fullscreenchange", () => {
    find("#full").textContent = document.fullscreenElement ? "Exit full screen" : "Full screen";
  });
  document.addEventListener("close", settle, true);
  find("input[type=file]").onchange = ({ target }) =>
    open(target.files).finally(() => (target.value = ""));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer.files);
  });
  addEventListener("hashchange", () => {
    dismiss("news");
    follow().catch(fail);
  });
  addEventListener("pointerup", () => buzzer.wake()); // a touch counts as a press only as it ends
  find("#paused").onclick = () => hold(false);
  addEventListener("blur", () => {
    buttons.releaseAll();
    if (!session.pause(false) && !isOurs()) hold(true);
  });
  addEventListener("pagehide", () => session.keep());
  document.addEventListener("visibilitychange", () => {
    buttons.releaseAll();
    if (document.hidden) session.pause(false);
    clock.excuse();
    settle();
  });
}

async function main() {
  settle();
  storage.set(MUTED, muted ? "yes" : "no"); // to learn now if nothing can be stored
  const { Session } = (await boot()).pyimport("picoslope_sim.page.session");
  session = Session({
    storage,
    spare,
    buttons: () => buttons.take(),
    show: (frame) => panel.show(frame),
    tone: (hertz) => buzzer.tone(hertz),
    adjust: (brightness, turned) => panel.adjust(brightness, turned),
    loaded: () => clock.excuse(),
    started() {
      dismiss("stopped");
      studio?.leave();
      buttons.forget();
      hold(false);
    },
    finished_ride: (ticks) => studio.finished(ticks),
    left_ride: () => queueMicrotask(() => studio.edit()), // once the game's tick is over
    tell: (text) => tell("news", text),
    ask_to_replace: (question) =>
      tell("news", question, { Replace: () => session.replace(), "Keep mine"() {} }),
    can_put_back: (can) => (find("#back").hidden = !can),
    gained: () => void secureProgress(),
    menu_name: menuName,
    stopped: (text) => tell("stopped", text, { "Start again": () => session.start() }),
  });
  listen();
  await follow();
  const { run } = session;
  const refresh = (now) => {
    const ticks = clock.due(now);
    if (isAway()) return;
    pollGamepads(buttons);
    if (ticks && !isHeld()) run(ticks);
  };
  for (;;) refresh(await new Promise(requestAnimationFrame));
}

/** For whatever Python could not report, such as a fault in the runtime. */
function fail(error) {
  buzzer.tone(0);
  tell("stopped", `The page has stopped. ${error}`, { Reload: () => location.reload() });
}

if (!isTooOld) main().catch(fail);
