/* Put into a page before its own scripts, by the tests and the benchmark. The display then
   refreshes only when it is told to, and the game is played through its keyboard and its screen. */

{
  const CODES = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space", "KeyX"]; // by bit
  let waiting = null;
  let now = 1000;
  let held = 0;

  globalThis.requestAnimationFrame = (callback) => (waiting = callback);

  const hold = (buttons) => {
    CODES.forEach((code, bit) => {
      const type = (buttons >> bit) & 1 ? "keydown" : "keyup";
      if (((buttons ^ held) >> bit) & 1) dispatchEvent(new KeyboardEvent(type, { code }));
    });
    held = buttons;
  };

  globalThis.driver = {
    isReady: () => waiting !== null,

    /** Returns the milliseconds that the page took. */
    async refresh(after = 1000 / 60) {
      const callback = waiting;
      waiting = null;
      const began = performance.now();
      callback((now += after));
      for (let turn = 0; turn < 9 && !waiting; turn++) await null;
      return performance.now() - began;
    },

    /** The canvas, in hexadecimal, as the bytes of a frame. */
    frame() {
      const { data } = document.querySelector("canvas").getContext("2d").getImageData(0, 0, 128, 64);
      const bytes = new Uint8Array(1024);
      for (let y = 0; y < 64; y++) {
        for (let x = 0; x < 128; x++) {
          if (data[4 * (128 * y + x)] > 127) bytes[128 * (y >> 3) + x] |= 1 << (y & 7);
        }
      }
      return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    },

    /** A tick for each byte of buttons. Returns each tick's frame if `filming`, or else its time. */
    async play(script, filming) {
      const results = [];
      for (const buttons of script) {
        hold(buttons);
        const time = await this.refresh();
        results.push(filming ? this.frame() : time);
      }
      return results;
    },
  };
}
