/* global Draft, faultIn, listLevels, LOOKS, readShelf, saveLevelFile, saveProgress,
   saveSketchFile, tidyName */
/* exported Library */

/** Which level the editor has open, its name and its look, and the menu of the others. */
class Library {
  static EDITING = "picoslope editing"; // in the tab's own storage: the entry that is open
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

  #deleted = []; // levels that can still be restored

  constructor(session, workshop, spare, editor) {
    Object.assign(this, { session, workshop, spare, editor, shelf: session.shelf });
    this.#listen();
  }

  #find = (selector) => document.querySelector(selector);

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
      levels: () => this.#showLevels(),
      "new-level": fromMenu(() => this.addCopy(Library.BLANK)),
      "copy-level": fromMenu(() => this.addCopy(this.#state.text)),
      "save-sketch": () => saveSketchFile(this.#state.drawn.name, this.#state.text),
      "save-level": fromMenu(() =>
        saveLevelFile(this.workshop, this.#state.drawn.name, this.#state.text),
      ),
      "open-sketch": fromMenu(() => this.#find("input[type=file]").click()),
      "save-all": fromMenu(() => saveProgress(this.session)),
      "to-game": fromMenu(() => (location.href = `${location.pathname}#`)),
    };
    for (const [id, action] of Object.entries(actions)) this.#find(`#${id}`).onclick = action;
    name.oninput = () =>
      tidyName(name.value) && this.editor.change({ name: tidyName(name.value) }, "name");
    name.onblur = () => this.describe();
    name.addEventListener("keydown", (event) => event.key === "Enter" && name.blur());
    look.append(
      ...Object.keys(LOOKS).map((it) => new Option(it[0].toUpperCase() + it.slice(1), it)),
    );
    look.onchange = () => this.editor.change({ look: look.value });
    menu.onclose = () => this.editor.draft.isDeleted && this.openLatest();
    addEventListener("beforeunload", (event) => this.shelf.is_waiting() && event.preventDefault());
  }

  /** A file of progress may have brought levels, which come before a starter that is untouched. */
  noticeShelf() {
    if (!this.editor.element.hidden && !this.editor.draft.entry && this.workshop.listed() !== "[]")
      this.#showLevels();
  }

  #open(state, entry) {
    this.editor.open(new Draft(this.workshop, this.shelf, state, entry));
    this.describe();
  }

  /** The one that this tab had open, or else the last that was changed, or else the starter. */
  openLatest() {
    const levels = readShelf(this.workshop).filter((level) => !level.error);
    const level = levels.find((it) => it.entry === this.spare.get(Library.EDITING)) ?? levels[0];
    this.#open(
      level ?? JSON.parse(this.workshop.read(this.workshop.starter())),
      level?.entry ?? "",
    );
  }

  /** It is a new level on the shelf, with a name that no other has. */
  addCopy(text) {
    const state = JSON.parse(this.workshop.read(text));
    const taken = readShelf(this.workshop).map((level) => level.drawn?.name);
    let { name } = state.drawn;
    const stem = [...name.replace(/ \d+$/, "")].slice(0, 35).join("");
    for (let number = 2; taken.includes(name); number++) name = `${stem} ${number}`;
    const drawn = { ...state.drawn, name };
    const renamed =
      name === state.drawn.name ? state : JSON.parse(this.workshop.write(JSON.stringify(drawn)));
    this.#open({ ...(renamed.error ? state : renamed), drawn }, "");
    this.editor.draft.keep();
    this.describe();
  }

  /** All that shows of the draft outside its drawing. */
  describe() {
    const { drawn, isHeavy } = this.#state;
    this.spare.set(Library.EDITING, this.editor.draft.entry);
    const name = this.#find("#name");
    if (document.activeElement !== name) name.value = drawn.name;
    this.#find("#look").value = drawn.look;
    const warning = this.shelf.is_waiting()
      ? Library.UNSAVED
      : faultIn(drawn.items) || (isHeavy ? Library.HEAVY : "");
    this.#find("#warning").textContent = warning;
  }

  #showLevels() {
    const menu = this.#find("#menu");
    const { draft } = this.editor;
    const isOpen = (level) => level.entry === draft.entry;
    menu.showModal();
    listLevels(
      menu.querySelector("ul"),
      [...readShelf(this.workshop), ...this.#deleted],
      draft.entry,
      {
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
          this.describe();
        },
      },
    );
  }
}
