/* global cancelJob, dismiss, Editor, finishJob, Library, seconds, shareSketch, tell */
/* exported Studio */

/** Goes between the editor and the game. workshop.py is the other side. */
class Studio {
  static LONGEST_TEXT = 300000; // more than any sketch or link has, so Python refuses it

  #ride = null; // the sketch that is being played: its `name`, `text`, and the `ticks` to beat

  constructor(session, spare) {
    Object.assign(this, { session, workshop: session.workshop() });
    document.querySelector("#keys").before(document.querySelector("#editor-parts").content);
    this.editor = new Editor(this.#find("#editor"), JSON.parse(this.workshop.kinds()), {
      changed: () => this.library.describe(),
      test: (place) => this.#play(place),
    });
    this.library = new Library(session, this.workshop, spare, this.editor);
    this.#listen();
  }

  #find = (selector) => document.querySelector(selector);

  get isEditing() {
    return !this.editor.element.hidden;
  }

  get #state() {
    return this.editor.draft.state;
  }

  #listen() {
    const actions = {
      play: () => this.#play(null),
      share: () => shareSketch(this.workshop, this.#state.text),
      cancel: cancelJob,
      "share-ride": () => shareSketch(this.workshop, this.#ride.text),
      "leave-ride": () => (this.#ride.isOwn ? this.edit() : this.#editCopy(this.#ride.text)),
    };
    for (const [id, action] of Object.entries(actions)) this.#find(`#${id}`).onclick = action;
    addEventListener("keydown", (event) => {
      const isForUs = event.code === "KeyE" && !(event.ctrlKey || event.metaKey || event.altKey);
      if (isForUs && this.#ride?.isOwn && !this.#find("dialog[open]")) this.edit();
    });
    addEventListener("popstate", () => {
      if (this.#ride?.isOwn && location.hash === "#edit" && !history.state) this.edit();
    });
  }

  /** Show the editor as it was left, with the path of any run that has just been tried. */
  edit() {
    if (this.isEditing) return;
    cancelJob();
    dismiss("lasting"); // or it would hide the run's path
    const ride = this.#ride;
    this.session.stop();
    this.#show(true);
    if (location.hash !== "#edit") history.pushState(null, "", "#edit");
    else if (ride?.isOwn && history.state) history.back();
    if (!this.editor.draft) {
      this.library.openLatest();
      setTimeout(() => this.workshop.warm_up(), 50); // once it has been painted
    } else if (ride?.isOwn) this.#showTrails();
    this.editor.canvas.focus();
  }

  /** Some game has started. If it is a sketch's, `#begin` comes next. */
  leave() {
    this.#show(false);
  }

  /** Play the sketch in a link or a file. A failure names its `source`, and offers `actions`. */
  async visit(text, source, isALink, actions) {
    const job = this.workshop.visit(text.slice(0, Studio.LONGEST_TEXT), isALink);
    const ride = await finishJob(job, `Cannot open ${source}`, actions);
    if (!ride) return;
    this.#begin(ride, ride.ticks ? `Race the ghost: ${seconds(ride.ticks)}` : "");
    if (ride.hadRun && !ride.ticks) {
      tell(
        "news",
        "The run that came with this level does not reach its goal in this version of the game, " +
          "so there is no ghost.",
      );
    }
  }

  /** In the editor, a file opens to be edited, unless it has a run to race. */
  async openFile(name, text) {
    const read = JSON.parse(this.workshop.read(text.slice(0, Studio.LONGEST_TEXT)));
    if (read.error) tell("news", `Cannot open ${name}: ${read.error}.`);
    else if (this.isEditing && !read.hasRun) this.#editCopy(read.text);
    else await this.visit(text, name, false, { "Edit a copy": () => this.#editCopy(read.text) });
  }

  finished(ticks) {
    const rival = this.#ride.ticks;
    const verdict = ticks < rival ? "You beat the ghost!" : `The ghost took ${seconds(rival)}.`;
    this.#say(`${seconds(ticks)}. ${rival ? verdict : "Share sends your best run."}`);
  }

  #show(isEditing) {
    this.#ride = null;
    for (const dialog of document.querySelectorAll("#menu, #sharing")) dialog.close();
    this.editor.element.hidden = !isEditing;
    document.body.classList.toggle("editing", isEditing);
    document.body.classList.remove("riding");
  }

  async #play(place) {
    dismiss("news");
    const { text, shift, drawn } = this.#state;
    const spot = place?.map((it, axis) => Math.max(5, Math.round(it) + shift[axis])) ?? null;
    const job = this.workshop.try_out(text, JSON.stringify(spot));
    if (!(await finishJob(job, place ? "Cannot start there" : "Cannot play this level"))) return;
    if (!history.state) history.pushState("riding", "", "#edit"); // so that Back is to the editor
    this.#begin(
      { name: drawn.name, text, isOwn: true },
      place ? "A test sets no time" : "Go right, and hold B to roll",
    );
  }

  #begin(ride, words) {
    this.#ride = ride;
    this.#say(words);
    this.#find("#leave-ride").textContent = ride.isOwn ? "Edit" : "Edit a copy";
    document.body.classList.add("riding");
    document.activeElement?.blur(); // so that Space is the game's
  }

  #say(words) {
    this.#find("#ride b").textContent = this.#ride.name;
    this.#find("#ride small").textContent = words;
  }

  #showTrails() {
    const [across, down] = this.#state.shift;
    const placesOf = (trail) =>
      trail.flatMap((x, at) => (at % 2 ? [] : [[x - across, trail[at + 1] - down]]));
    const trails = JSON.parse(this.workshop.trails()).map(placesOf);
    if (trails.at(-1).length) this.editor.trails = trails;
    this.editor.view.pan(0, 0);
  }

  #editCopy(text) {
    this.edit();
    this.library.addCopy(text);
  }
}
