/* exported Buttons, BUTTON */

const BUTTON = { left: 1, right: 2, up: 4, down: 8, a: 16, b: 32 }; // as in engine/buttons.py

/** The six buttons, whichever keys, fingers and gamepads are holding them. */
class Buttons {
  static LONGEST_QUEUE = 32; // changes; more come only while no game is running

  #holders = new Map();
  #queue = []; // each state that no tick has seen yet
  #seen = 0;
  down = 0;

  /** `changed` is called with the buttons that are down. */
  constructor(changed) {
    this.changed = changed;
  }

  /** `holder` names a key, a finger or a gamepad, and `bits` is all that it now holds. */
  hold(holder, bits) {
    if (bits) this.#holders.set(holder, bits);
    else this.#holders.delete(holder);
    const down = [...this.#holders.values()].reduce((all, some) => all | some, 0);
    if (down === this.down) return;
    this.down = down;
    if (this.#queue.push(down) > Buttons.LONGEST_QUEUE) this.#queue.shift();
    this.changed(down);
  }

  releaseAll() {
    for (const holder of this.#holders.keys()) this.hold(holder, 0);
  }

  /** Drop the presses that were meant for a game that has gone. */
  forget() {
    this.#queue = [this.down];
  }

  /** For one tick. No button changes twice in it, so the shortest press or release is seen. */
  take() {
    let moved = 0;
    while (this.#queue.length && !((this.#queue[0] ^ this.#seen) & moved)) {
      moved |= this.#queue[0] ^ this.#seen;
      this.#seen = this.#queue.shift();
    }
    return this.#seen;
  }
}
