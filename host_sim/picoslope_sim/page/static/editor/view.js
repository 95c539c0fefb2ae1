/* exported View */

/** Which part of the level shows. `x` and `y` are at the middle, and `zoom` is CSS px to a px. */
class View {
  static ZOOMS = [0.04, 12];

  x = 0;
  y = 0;
  zoom = 2;

  /** `moved` is called after each change. */
  constructor(element, moved) {
    this.element = element;
    this.moved = moved;
  }

  get edges() {
    const { clientWidth, clientHeight } = this.element;
    const [across, down] = [clientWidth / this.zoom / 2, clientHeight / this.zoom / 2];
    return {
      left: this.x - across,
      right: this.x + across,
      top: this.y - down,
      bottom: this.y + down,
    };
  }

  /** The place in the level that a pointer is over. */
  placeOf({ clientX, clientY }) {
    const { x, y, width, height } = this.element.getBoundingClientRect();
    return [
      this.x + (clientX - x - width / 2) / this.zoom,
      this.y + (clientY - y - height / 2) / this.zoom,
    ];
  }

  /** Move the level by so many px of the screen. */
  pan(across, down) {
    this.x -= across / this.zoom;
    this.y -= down / this.zoom;
    this.moved();
  }

  /** `still` is the place that stays where it is. */
  zoomBy(factor, still = [this.x, this.y]) {
    const zoom = Math.min(View.ZOOMS[1], Math.max(View.ZOOMS[0], this.zoom * factor));
    this.x = still[0] + ((this.x - still[0]) * this.zoom) / zoom;
    this.y = still[1] + ((this.y - still[1]) * this.zoom) / zoom;
    this.zoom = zoom;
    this.moved();
  }

  /**
   * Show a box, or if that would take a zoom below `least`, as much as fits round a place in it.
   */
  show({ left, top, right, bottom }, least = View.ZOOMS[0], [x, y] = [left, top]) {
    const { clientWidth, clientHeight } = this.element;
    const fitting = 0.92 * Math.min(clientWidth / (right - left), clientHeight / (bottom - top));
    this.zoom = Math.min(3, Math.max(least, fitting));
    const middle = (low, high, wanted, room) => {
      const half = (0.46 * room) / this.zoom;
      return high - low <= 2 * half
        ? (low + high) / 2
        : Math.min(high - half, Math.max(low + half, wanted));
    };
    [this.x, this.y] = [middle(left, right, x, clientWidth), middle(top, bottom, y, clientHeight)];
    this.moved();
  }
}
