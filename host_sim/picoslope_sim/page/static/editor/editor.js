/* global cancelJob, dismiss, drawSketch, MATERIAL_COLOURS, tell, TOOLS, useGestures, View */
/* exported Editor */

/** The drawing, the tools and the buttons that act on one draft. library.js says which draft. */
class Editor {
  static LEAST_ZOOM = 1.2; // at which a level opens

  draft = null;
  trails = []; // of the last runs, as places in the drawing
  #tool = TOOLS.hill;
  #chosen = new Map(); // by a tool's `choices`
  #selected;
  #raw = []; // the places of the drag that is under way
  #pending; // and what it would make
  #isStale = false;

  /** `changed` is called after each edit, and `test` with a place to ride from. */
  constructor(element, kinds, { changed, test }) {
    this.element = element;
    this.kinds = kinds;
    this.changed = changed;
    this.canvas = element.querySelector("canvas");
    this.view = new View(this.canvas, () => this.#redraw());
    new ResizeObserver(() => this.#redraw()).observe(this.canvas);
    useGestures(this.canvas, this.view, {
      begin: (place) => this.#begin(place),
      move: (places) => this.#follow(places),
      end: () => this.#end(),
      cancel: () => this.#drop(),
      tap: (place) => (this.#tool === TOOLS.test ? test(place) : this.#select()),
    });
    this.#listen();
    this.#take("hill");
  }

  #find = (selector) => this.element.querySelector(selector);

  #listen() {
    const actions = {
      undo: () => this.#edit(() => this.draft.undo()),
      redo: () => this.#edit(() => this.draft.redo()),
      closer: () => this.view.zoomBy(1.5),
      further: () => this.view.zoomBy(1 / 1.5),
      whole: () => this.view.show(this.draft.bounds),
      discard: () => this.change({ items: this.#items.filter((item) => item !== this.#selected) }),
    };
    for (const [id, action] of Object.entries(actions)) this.#find(`#${id}`).onclick = action;
    for (const button of this.element.querySelectorAll("[data-tool]")) {
      button.onclick = () => this.#take(button.dataset.tool);
    }
    addEventListener("keydown", (event) => {
      if (
        this.element.hidden ||
        event.target.matches?.("input") ||
        document.querySelector("dialog[open]")
      )
        return;
      const key = event.key.toLowerCase();
      const action =
        event.ctrlKey || event.metaKey
          ? { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key]
          : {
              delete: "discard",
              backspace: "discard",
              "+": "closer",
              "=": "closer",
              "-": "further",
              p: "play",
            }[key];
      if (!action) return;
      event.preventDefault();
      this.#find(`#${action}`).click();
    });
  }

  get #items() {
    return this.draft.state.drawn.items;
  }

  get #choice() {
    const { choices = {} } = this.#tool;
    return this.#chosen.get(choices) ?? Object.keys(choices)[0];
  }

  open(draft) {
    cancelJob();
    dismiss("news");
    this.draft = draft;
    this.trails = [];
    const start = this.#items.find((item) => item.kind === "start");
    this.view.show(draft.bounds, Editor.LEAST_ZOOM, start?.points[0]);
    this.#select();
  }

  change(parts, topic) {
    this.#edit(() => {
      const error = this.draft.change(parts, topic);
      if (error) tell("news", `That would be too much for one level: ${error}.`);
    });
  }

  #edit(action) {
    cancelJob();
    dismiss("news");
    this.#drop();
    action();
    this.changed();
    this.#select(this.#items.includes(this.#selected) ? this.#selected : undefined);
  }

  #take(name) {
    this.#tool = TOOLS[name];
    for (const button of this.element.querySelectorAll("[data-tool]")) {
      button.setAttribute("aria-pressed", button.dataset.tool === name);
    }
    const { choices = {} } = this.#tool;
    const buttons = Object.entries(choices).map(([choice, textContent]) => {
      const button = Object.assign(document.createElement("button"), { textContent });
      if (MATERIAL_COLOURS[choice]) button.style.setProperty("--swatch", MATERIAL_COLOURS[choice]);
      button.setAttribute("aria-pressed", choice === this.#choice);
      button.onclick = () => {
        this.#chosen.set(choices, choice);
        for (const other of buttons) other.setAttribute("aria-pressed", other === button);
      };
      return button;
    });
    this.#find("#choices").replaceChildren(...buttons);
    if (this.draft) this.#select(name === "move" ? this.#selected : undefined);
  }

  /** Bring the buttons and the picture up to date too. */
  #select(item) {
    this.#selected = item;
    this.#find("#discard").hidden = !item;
    this.#find("#undo").setAttribute("aria-disabled", !this.draft.canUndo);
    this.#find("#redo").setAttribute("aria-disabled", !this.draft.canRedo);
    this.#find("#hint").textContent = this.#tool.hint;
    this.#redraw();
  }

  #begin(place) {
    this.#raw = [];
    if (this.#tool.use) this.#follow([place]);
    return Boolean(this.#pending) || !this.#tool.pansElsewhere;
  }

  #follow(places) {
    if (!this.#raw) return; // it was dropped
    this.#raw.push(...places);
    const state = {
      items: this.#items,
      zoom: this.view.zoom,
      kinds: this.kinds,
      choice: this.#choice,
    };
    this.#pending = this.#tool.use?.({ ...state, selected: this.#selected }, this.#raw);
    this.#redraw();
  }

  #end() {
    const made = this.#pending;
    if (!made) return;
    this.#selected = made.selected;
    if (made.items === this.#items) {
      this.#drop();
      this.#select(made.selected);
    } else this.change({ items: made.items });
  }

  #drop() {
    this.#raw = this.#pending = undefined;
    this.#redraw();
  }

  /** Once, when the event that is being handled is over. */
  #redraw() {
    if (this.#isStale || !this.draft) return;
    this.#isStale = true;
    queueMicrotask(() => {
      this.#isStale = false;
      const { items, selected } = this.#pending ?? { items: this.#items, selected: this.#selected };
      const extras = { bounds: this.draft.bounds, trails: this.trails, selected };
      drawSketch(this.canvas, this.view, { ...this.draft.state.drawn, items }, extras);
    });
  }
}
