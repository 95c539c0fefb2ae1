/* global cancelJob, dismiss, Draft, Editor, faultIn, finishJob, listLevels, LOOKS, readShelf, saveLevelFile,
   saveProgress, saveSketchFile, seconds, shareSketch, tell, tidyName */
/* exported Studio */

/** Goes between the editor, the list of levels and the game. workshop.py is the other side. */
class Studio {
  static EDITING = "picoslope editing"; // in the tab's own storage: the entry that is open
  static LONGEST_TEXT = 300000; // more than any sketch or link has, so Python refuses it
  static BLANK = [
    ...["picoslope sketch 1", "name My level", "hill 0,120 400,120"],
    ...["start 24,120", "goal 376,120", "end"],
  ].join("\n");
  static UNSAVED =
    "This browser's storage is full or blocked, so your work lasts only until this tab closes. " +
    "Save it as a file from Levels.";
  static HEAVY =
    "This plays here, but is too much for a Pico's memory. For a handheld, use fewer boulders " +
    "or fewer kinds of moving thing.";

  #ride = null; // the sketch that is being played: its `name`, `text`, and the `ticks` to beat
  #deleted = []; // levels that can still be restored

  constructor(session, spare) {
    Object.assign(this, { session, spare, workshop: session.workshop(), shelf: session.shelf });
    document.querySelector("#keys").before(document.querySelector("#editor-parts").content);
    this.editor = new Editor(this.#find("#editor"), JSON.parse(this.workshop.kinds()), {
      changed: () => this.#describe(),
      test: (place) => this.#play(place),
    });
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
    const [name, look, menu] = ["#name", "#look", "#menu"].map(this.#find);
    const fromMenu = (action) => () => {
      menu.close();
      action();
    };
    const actions = {
      play: () => this.#play(null),
      share: () => shareSketch(this.workshop, this.#state.text),
      levels: () => this.#showLevels(),
      "share-ride": () => shareSketch(this.workshop, this.#ride.text),
      "leave-ride": () => (this.#ride.isOwn ? this.edit() : this.#editCopy(this.#ride.text)),
      "new-level": fromMenu(() => this.#editCopy(Studio.BLANK)),
      "copy-level": fromMenu(() => this.#editCopy(this.#state.text)),
      "save-sketch": () => saveSketchFile(this.#state.drawn.name, this.#state.text),
      "save-level": fromMenu(() => saveLevelFile(this.workshop, this.#state.drawn.name, this.#state.text)),
      "open-sketch": fromMenu(() => this.#find("input[type=file]").click()),
      "save-all": fromMenu(() => saveProgress(this.session)),
      "to-game": fromMenu(() => (location.href = `${location.pathname}#`)),
    };
    for (const [id, action] of Object.entries(actions)) this.#find(`#${id}`).onclick = action;
    name.oninput = () => tidyName(name.value) && this.editor.change({ name: tidyName(name.value) }, "name");
    name.onblur = () => this.#describe();
    name.addEventListener("keydown", (event) => event.key === "Enter" && name.blur());
    look.append(...Object.keys(LOOKS).map((it) => new Option(it[0].toUpperCase() + it.slice(1), it)));
    look.onchange = () => this.editor.change({ look: look.value });
    menu.onclose = () => this.editor.draft.isDeleted && this.#openLatest();
    addEventListener("keydown", (event) => {
      const isForUs = event.code === "KeyE" && !(event.ctrlKey || event.metaKey || event.altKey);
      if (isForUs && this.#ride?.isOwn && !this.#find("dialog[open]")) this.edit();
    });
    addEventListener("popstate", () => {
      if (this.#ride?.isOwn && location.hash === "#edit" && !history.state) this.edit();
    });
    addEventListener("beforeunload", (event) => this.shelf.is_waiting() && event.preventDefault());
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
      this.#openLatest();
      setTimeout(() => this.workshop.warm_up(), 50); // once it has been painted
    } else if (ride?.isOwn) this.#showTrails();
    this.editor.canvas.focus();
  }

  /** Some game has started. If it is a sketch's, `#begin` comes next. */
  leave() {
    this.#show(false);
  }

  /** Play the sketch in a link or a file. `source` is what a message calls that. */
  async visit(text, source, isALink) {
    const job = this.workshop.visit(text.slice(0, Studio.LONGEST_TEXT), isALink);
    const ride = await finishJob(job, `Cannot open ${source}`);
    if (!ride) return;
    this.#begin(ride, ride.ticks ? `Race the ghost: ${seconds(ride.ticks)}` : "");
    if (ride.hadRun && !ride.ticks) {
      tell("news", "The run that came with this level does not reach its goal in this version of the game, so there is no ghost.");
    }
  }

  /** In the editor, a file opens to be edited, unless it has a run to race. */
  async openFile(name, text) {
    const read = JSON.parse(this.workshop.read(text.slice(0, Studio.LONGEST_TEXT)));
    if (read.error) tell("news", `Cannot open ${name}: ${read.error}.`);
    else if (this.isEditing && !read.hasRun) this.#editCopy(read.text);
    else {
      await this.visit(text, name, false);
      if (this.#ride?.name !== read.drawn.name) {
        const reason = this.#find("[data-topic=news] p")?.textContent ?? "";
        tell("news", reason, { "Edit a copy": () => this.#editCopy(read.text), Close() {} });
      }
    }
  }

  /** A file of progress may have brought levels, which come before a starter that is untouched. */
  noticeShelf() {
    if (this.isEditing && !this.editor.draft.entry && this.workshop.listed() !== "[]") this.#showLevels();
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
    this.#begin({ name: drawn.name, text, isOwn: true }, place ? "A test sets no time" : "Go right, and hold B to roll");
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
    const placesOf = (trail) => trail.flatMap((x, at) => (at % 2 ? [] : [[x - across, trail[at + 1] - down]]));
    const trails = JSON.parse(this.workshop.trails()).map(placesOf);
    if (trails.at(-1).length) this.editor.trails = trails;
    this.editor.view.pan(0, 0);
  }

  #open(state, entry) {
    this.editor.open(new Draft(this.workshop, this.shelf, state, entry));
    this.#describe();
  }

  /** The one that this tab had open, or else the last that was changed, or else the starter. */
  #openLatest() {
    const levels = readShelf(this.workshop).filter((level) => !level.error);
    const level = levels.find((it) => it.entry === this.spare.get(Studio.EDITING)) ?? levels[0];
    this.#open(level ?? JSON.parse(this.workshop.read(this.workshop.starter())), level?.entry ?? "");
  }

  /** It is a new level on the shelf, with a name that no other has. */
  #editCopy(text) {
    const state = JSON.parse(this.workshop.read(text));
    const taken = readShelf(this.workshop).map((level) => level.drawn?.name);
    let { name } = state.drawn;
    const stem = [...name.replace(/ \d+$/, "")].slice(0, 35).join("");
    for (let number = 2; taken.includes(name); number++) name = `${stem} ${number}`;
    this.edit();
    const drawn = { ...state.drawn, name };
    const renamed = name === state.drawn.name ? state : JSON.parse(this.workshop.write(JSON.stringify(drawn)));
    this.#open({ ...(renamed.error ? state : renamed), drawn }, "");
    this.editor.draft.keep();
    this.#describe();
  }

  /** All that shows of the draft outside its drawing. */
  #describe() {
    const { drawn, isHeavy } = this.#state;
    this.spare.set(Studio.EDITING, this.editor.draft.entry);
    const name = this.#find("#name");
    if (document.activeElement !== name) name.value = drawn.name;
    this.#find("#look").value = drawn.look;
    const warning = this.shelf.is_waiting() ? Studio.UNSAVED : faultIn(drawn.items) || (isHeavy ? Studio.HEAVY : "");
    this.#find("#warning").textContent = warning;
  }

  #showLevels() {
    const menu = this.#find("#menu");
    const { draft } = this.editor;
    const isOpen = (level) => level.entry === draft.entry;
    menu.showModal();
    listLevels(menu.querySelector("ul"), [...readShelf(this.workshop), ...this.#deleted], draft.entry, {
      open: (level) => {
        menu.close();
        if (!isOpen(level)) this.#open(level, level.entry);
      },
      toggle: (level) => {
        const wasOpen = isOpen(level);
        level.isDeleted = !level.isDeleted;
        if (level.isDeleted) this.shelf.remove(level.entry);
        else level.entry = this.shelf.keep(level.stored, "");
        this.#deleted = [...new Set([...this.#deleted, level])].filter((it) => it.isDeleted);
        if (wasOpen) Object.assign(draft, { entry: level.entry, isDeleted: level.isDeleted });
        this.#describe();
      },
    });
  }
}
