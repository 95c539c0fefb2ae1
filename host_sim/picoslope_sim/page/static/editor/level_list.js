/* global drawSketch, View */
/* exported listLevels, readShelf */

/**
 * Each sketch on the shelf, the latest first: its `entry`, its `stored` text, and what `read`
 * gives.
 */
function readShelf(workshop) {
  return JSON.parse(workshop.listed()).map(([entry, stored]) => ({
    ...JSON.parse(workshop.read(stored)),
    entry,
    stored,
  }));
}

/** Fills a list that is showing. `actions` has `open` and `toggle`, which deletes or restores. */
function listLevels(list, levels, current, actions) {
  const add = (parent, tag, properties) =>
    parent.appendChild(Object.assign(document.createElement(tag), properties));
  list.replaceChildren();
  levels.forEach((level, at) => {
    const name = level.drawn?.name ?? "A level";
    const when = new Date(parseInt(level.entry));
    const row = add(list, "li");
    const opener = add(row, "button", {
      onclick: () => actions.open(level),
      disabled: !level.drawn,
    });
    opener.setAttribute("aria-current", level.entry === current);
    const picture = add(opener, "canvas");
    const words = add(opener, "span", { textContent: name });
    const changed = isNaN(when)
      ? ""
      : when.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const isOlder = levels.slice(0, at).some((it) => it.drawn?.name === name);
    const about = level.error
      ? `Cannot be opened: ${level.error}`
      : changed + (isOlder ? ", an earlier version" : "");
    const note = add(words, "small");

    const other = add(row, "button");
    const label = () => {
      note.textContent = level.isDeleted
        ? "Deleted. It is gone for good when this page closes."
        : about;
      other.textContent = level.isDeleted ? "Restore" : "Delete";
      other.setAttribute("aria-label", `${other.textContent} ${name}`);
      opener.disabled = level.isDeleted || !level.drawn;
    };
    other.onclick = () => {
      actions.toggle(level);
      label();
    };
    label();

    if (!level.drawn) return;
    const bounds = { left: 0, top: 0, right: level.size[0], bottom: level.size[1] };
    const view = new View(picture, () => drawSketch(picture, view, level.drawn, { bounds }));
    const start = level.drawn.items.find((item) => item.kind === "start");
    view.show(bounds, 0.12, start?.points[0]);
  });
}
