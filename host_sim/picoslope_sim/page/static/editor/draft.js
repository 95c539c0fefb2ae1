/* exported Draft, tidyName */

/** On one line, with nothing in it that is not a letter. */
function tidyName(name) {
  const letters = [...name.replace(/[\s\p{Cc}\p{Cs}]+/gu, " ").trim()];
  return letters.slice(0, 40).join("").trim();
}

/** The sketch that is open, with its history. Each change goes onto the shelf at once. */
class Draft {
  static REMEMBERED = 300; // changes

  #past = [];
  #future = [];

  /**
   * `state` is what the workshop's `read` gave: the sketch as it is `drawn` and as `text`, the
   * `size` of its level, and the `shift` from the one's places to the other's. `entry` is its name
   * on the shelf, or "" if it has not been put there.
   */
  constructor(workshop, shelf, state, entry) {
    Object.assign(this, { workshop, shelf, state, entry });
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** The edges of its level, as it is drawn. */
  get bounds() {
    const { shift, size } = this.state;
    return {
      left: -shift[0],
      top: -shift[1],
      right: size[0] - shift[0],
      bottom: size[1] - shift[1],
    };
  }

  /** Returns why it cannot be, if it cannot. Changes of one `topic` in a row are undone as one. */
  change(parts, topic) {
    const drawn = { ...this.state.drawn, ...parts };
    const answer = JSON.parse(this.workshop.write(JSON.stringify(drawn)));
    if (answer.error || answer.text === this.state.text) return answer.error;
    if (!topic || topic !== this.state.topic) this.#past.push(this.state);
    if (this.#past.length > Draft.REMEMBERED) this.#past.shift();
    this.#future = [];
    this.#become({ ...answer, drawn, topic });
    return undefined;
  }

  undo() {
    if (!this.canUndo) return;
    this.#future.push(this.state);
    this.#become(this.#past.pop());
  }

  redo() {
    if (!this.canRedo) return;
    this.#past.push(this.state);
    this.#become(this.#future.pop());
  }

  keep() {
    this.entry = this.shelf.keep(this.state.text, this.entry);
  }

  #become(state) {
    this.state = state;
    this.keep();
  }
}
