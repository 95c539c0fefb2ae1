/* global drawSketch, View */
/* exported listLevels, readShelf */

/** Each sketch on the shelf, the latest first: its `entry`, its `stored` text, and what `read` gives. */
function readShelf(workshop) {
  return JSON.parse(workshop.listed()).map(([entry, stored]) => ({
    ...JSON.parse(workshop.read(stored)),
    entry,
    stored,
  }));
}

/** Fills a list that is showing. `actions` has `open`, `remove` and `restore`, which take a level. */
function listLevels(list, levels, current, actions) {
  const add = (parent, tag, properties) =>
    parent.appendChild(Object.assign(document.createElement(tag), properties));
  list.replaceChildren();
  for (const level of levels) {
    const name = level.drawn?.name ?? "A level";
    const when = new Date(parseInt(level.entry));
    const row = add(list, "li");
    const opener = add(row, "button", { onclick: () => actions.open(level), disabled: !level.drawn });
    opener.setAttribute("aria-current", level.entry === current);
    const picture = add(opener, "canvas");
    const words = add(opener, "span", { textContent: name });
    const changed = isNaN(when) ? "" : when.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    add(words, "small", { textContent: level.error ? `Cannot be opened: ${level.error}` : changed });

    let isDeleted = false;
    const other = add(row, "button");
    const label = () => {
      other.textContent = isDeleted ? "Restore" : "Delete";
      other.setAttribute("aria-label", `${other.textContent} ${name}`);
      opener.disabled = isDeleted || !level.drawn;
    };
    other.onclick = () => {
      isDeleted = !isDeleted;
      (isDeleted ? actions.remove : actions.restore)(level);
      label();
    };
    label();

    if (!level.drawn) continue;
    const bounds = { left: 0, top: 0, right: level.size[0], bottom: level.size[1] };
    const view = new View(picture, () => drawSketch(picture, view, level.drawn, { bounds }));
    const start = level.drawn.items.find((item) => item.kind === "start");
    view.show(bounds, 0.12, start?.points[0]);
  }
}
