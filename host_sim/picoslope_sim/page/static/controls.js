/* global BUTTON, closeMessages, tell */
/* exported useKeyboard, useTouch, pollGamepads */

// Each is a key's letter or name, or else its place, for keyboards with other alphabets.
const KEYS = new Map(
  Object.entries({
    left: ["ArrowLeft"],
    right: ["ArrowRight"],
    up: ["ArrowUp"],
    down: ["ArrowDown"],
    a: ["Space", "Enter", "a", "A", "KeyA", "z", "Z", "KeyZ"],
    b: ["ShiftLeft", "b", "B", "KeyB", "x", "X", "KeyX"],
  }).flatMap(([name, keys]) => keys.map((key) => [key, BUTTON[name]])),
);
const PAUSE_KEYS = ["Escape", "p", "P", "KeyP"];
// By their numbers in the standard layout.
const PAD_BUTTONS = { 0: "a", 9: "a", 1: "b", 2: "b", 12: "up", 13: "down", 14: "left", 15: "right" };
// In any other layout, a higher number could be anything, such as a trigger.
const ODD_PAD_BUTTONS = { 0: "a", 1: "b", 2: "a", 3: "b" };
const oddPads = new Set(); // those that the player has been told of

/** Up pauses the game, so it is never part of a diagonal. `rest` is how far counts as no way. */
function direction(x, y, rest) {
  if (Math.hypot(x, y) < rest) return 0;
  if (-y > 1.5 * Math.abs(x)) return BUTTON.up;
  const across = 2 * Math.abs(x) > y ? (x < 0 ? BUTTON.left : BUTTON.right) : 0;
  return across | (y > 0.7 * Math.abs(x) ? BUTTON.down : 0);
}

function useKeyboard(buttons, pause) {
  addEventListener("keydown", (event) => {
    const bits = KEYS.get(event.key) ?? KEYS.get(event.code);
    const isOnAButton = event.target.matches?.("nav button, #messages button, #ride button");
    const isForAButton = isOnAButton && [" ", "Enter"].includes(event.key);
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isForAButton || isShortcut || document.querySelector("dialog[open], body.editing")) return;
    if (!bits) {
      const isPause = [event.key, event.code].some((key) => PAUSE_KEYS.includes(key));
      if (isPause && !event.repeat && !(event.key === "Escape" && closeMessages())) pause();
      return;
    }
    event.preventDefault();
    if (!event.shiftKey) document.activeElement.blur(); // so that Space is the game's again
    buttons.hold(event.code || event.key, bits);
  });
  addEventListener("keyup", (event) => buttons.hold(event.code || event.key, 0));
}

/** A thumb works the side that it came down on until it lifts, and may slide about there. */
function useTouch(buttons, cross, pair) {
  const offset = (event, element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [(event.clientX - x) / width - 0.5, (event.clientY - y) / height - 0.5];
  };
  const steer = (event) => direction(...offset(event, cross), 0.08);
  const press = (event) => {
    const [a, b] = ["#a", "#b"].map((id) => Math.hypot(...offset(event, pair.querySelector(id))));
    return a < b ? BUTTON.a : BUTTON.b;
  };
  for (const [side, read] of [[cross, steer], [pair, press]]) {
    const fingers = new Set();
    const follow = (event) => {
      if (fingers.has(event.pointerId)) buttons.hold(event.pointerId, read(event));
    };
    side.addEventListener("pointerdown", (event) => {
      fingers.add(event.pointerId);
      follow(event);
    });
    addEventListener("pointermove", follow);
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, (event) => {
        if (fingers.delete(event.pointerId)) buttons.hold(event.pointerId, 0);
      });
    }
    // Or a long press would open a menu, and two quick taps would zoom.
    for (const habit of ["contextmenu", "touchstart"]) {
      side.addEventListener(habit, (event) => event.preventDefault());
    }
  }
}

function pollGamepads(buttons) {
  let pads;
  try {
    pads = [...navigator.getGamepads()].filter(Boolean);
  } catch {
    return; // a site that embeds the page may forbid them
  }
  let bits = 0;
  for (const pad of pads) {
    bits |= direction(pad.axes[0] ?? 0, pad.axes[1] ?? 0, 0.5);
    const isOdd = pad.mapping === "";
    if (isOdd && !oddPads.has(pad.id)) {
      oddPads.add(pad.id);
      tell(
        "gamepad",
        "This browser does not know your gamepad's layout. Steer with its stick, and try its " +
          "first four buttons for A and B.",
      );
    }
    for (const [number, name] of Object.entries(isOdd ? ODD_PAD_BUTTONS : PAD_BUTTONS)) {
      if (pad.buttons[number]?.pressed) bits |= BUTTON[name];
    }
  }
  buttons.hold("gamepads", bits);
}
