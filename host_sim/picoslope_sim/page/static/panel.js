/* exported Panel */

/** The OLED. The game draws each frame, and this only lights its pixels. */
class Panel {
  static COLOURS = Uint8Array.of(0, 0, 0, 255, 224, 244, 255, 255); // dark and lit, as RGBA
  static SHADES = [0.45, 0.66, 0.88, 1.14]; // by brightness. The last makes white

  constructor(canvas, room) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d");
    this.image = this.context.createImageData(canvas.width, canvas.height);
    const fit = () => this.#fit(room);
    new ResizeObserver(fit).observe(room);
    const watchZoom = () => {
      const zoom = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      zoom.addEventListener("change", watchZoom, { once: true });
      fit();
    };
    watchZoom();
  }

  /** Each of the game's pixels covers the same whole number of the display's. */
  #fit(room) {
    const { width, height, style } = this.canvas;
    const most = Math.min(room.clientWidth / width, room.clientHeight / height);
    const scale = Math.max(1, Math.floor(most * devicePixelRatio)) / devicePixelRatio;
    style.width = `${width * scale}px`;
    style.height = `${height * scale}px`;
  }

  /** Each two hexadecimal digits are a column of 8 pixels, with the lowest bit at the top. */
  show(frame) {
    const { width, data } = this.image;
    const pixels = new Uint32Array(data.buffer);
    const colours = new Uint32Array(Panel.COLOURS.buffer);
    for (let at = 0; at < frame.length / 2; at++) {
      const column = parseInt(frame.slice(2 * at, 2 * at + 2), 16);
      const top = 8 * at - 7 * (at % width);
      for (let row = 0; row < 8; row++) pixels[top + row * width] = colours[(column >> row) & 1];
    }
    this.context.putImageData(this.image, 0, 0);
  }

  adjust(brightness, turned) {
    this.canvas.style.filter = `brightness(${Panel.SHADES[brightness]})`;
    this.canvas.style.transform = turned ? "rotate(180deg)" : "";
  }
}
