/* global boxOf, heightAt, pathOf, remembered, samplesOf */
/* exported drawGround, floorAt, isThorny, MATERIAL_COLOURS */

// Shows the strokes, in the layers that sketch/painting.py describes. No level is made from this.

const MATERIAL_COLOURS = {
  ice: "#8fe8ff",
  spring: "#d78bff",
  boost: "#ffe14d",
  thorns: "#ff4f9a",
  one_way: "#ffa14a",
};
const STEEP = "#ff3b30";
const STEEPEST_WALK = Math.tan((36 / 256) * 2 * Math.PI); // the tuning's max_climb
const FAR = 10000; // px: further than any level is tall

const spareCanvases = new Map();

/** A canvas that is kept for some purpose, with this size. It may have an old picture on it. */
function spareCanvas(purpose, { width, height }, settings) {
  if (!spareCanvases.has(purpose)) {
    spareCanvases.set(purpose, document.createElement("canvas").getContext("2d", settings));
  }
  const spare = spareCanvases.get(purpose);
  if (spare.canvas.width !== width || spare.canvas.height !== height) {
    Object.assign(spare.canvas, { width, height });
  }
  return spare;
}

/** Draw on a blank layer, and lay that over a picture. Only the rows in question are worked on. */
function overlay(context, operation, [top, bottom], draw) {
  const { width, height } = context.canvas;
  const transform = context.getTransform();
  const first = Math.max(0, Math.floor(top * transform.d + transform.f));
  const rows = Math.min(height, Math.ceil(bottom * transform.d + transform.f)) - first;
  if (rows <= 0) return;
  const layer = spareCanvas(operation, context.canvas);
  layer.save();
  layer.beginPath();
  layer.rect(0, first, width, rows);
  layer.clip();
  layer.clearRect(0, first, width, rows);
  layer.setTransform(transform);
  draw(layer);
  layer.restore();
  context.save();
  context.resetTransform();
  context.globalCompositeOperation = operation;
  context.drawImage(layer.canvas, 0, first, width, rows, 0, first, width, rows);
  context.restore();
}

function brush(context, path, lineWidth, strokeStyle, globalCompositeOperation = "source-over") {
  context.save();
  Object.assign(context, { lineWidth, strokeStyle, globalCompositeOperation });
  context.lineCap = context.lineJoin = "round";
  context.stroke(path);
  context.restore();
}

const rubOut = (context, item) =>
  brush(context, pathOf(item), 2 * item.size, "#000", "destination-out");

/**
 * Clear an item's columns, and then draw only in them. Whole pixels of the screen leave no seam.
 */
function inColumnsOf(context, item, draw) {
  const { a: scale, e: offset } = context.getTransform();
  const snap = (x) => (Math.round(x * scale + offset) - offset) / scale;
  const [left, right] = [snap(boxOf(item).left), snap(boxOf(item).right)];
  context.save();
  context.beginPath();
  context.rect(left, -FAR, right - left, 2 * FAR);
  context.clip();
  context.clearRect(left - 1, -FAR, right - left + 2, 2 * FAR);
  if (item.kind === "hill") draw();
  context.restore();
}

const bodyOf = remembered((hill) => {
  const [[left, first], [right, last]] = [hill.points[0], hill.points.at(-1)];
  const path = new Path2D(pathOf(hill));
  for (const corner of [
    [right + 9, last],
    [right + 9, FAR],
    [left - 9, FAR],
    [left - 9, first],
  ]) {
    path.lineTo(...corner);
  }
  return path;
});

/** Or null, if it has no part that is too steep to walk. */
const steepPartsOf = remembered((item) => {
  let path = null;
  samplesOf(item).forEach(([x, y], at, line) => {
    const [fromX, fromY] = line[Math.max(0, at - 1)];
    if (Math.abs(y - fromY) <= STEEPEST_WALK * Math.abs(x - fromX)) return;
    path ??= new Path2D();
    path.moveTo(fromX, fromY);
    path.lineTo(x, y);
  });
  return path;
});

function paintLayer(context, strokes, colours) {
  for (const item of strokes) {
    const [path, colour] = [pathOf(item), colours[item.material]];
    if (item.kind === "line") brush(context, path, 3, colour);
    else if (item.kind === "paint") brush(context, path, 2 * item.size, colour, "source-atop");
    else if (item.kind === "erase") rubOut(context, item);
    else {
      inColumnsOf(context, item, () => {
        context.fillStyle = colours.plain;
        context.fill(bodyOf(item));
        if (item.material !== "plain") brush(context, path, 10, colour, "source-atop");
      });
    }
  }
}

/** The ends of the level, at the `walls`, are no cliffs. */
function markLayer(context, strokes, walls) {
  const mark = (path) => path && brush(context, path, 5, STEEP);
  for (const item of strokes) {
    if (item.kind === "line") {
      context.setLineDash([0.1, 99]); // a dot at each step, so that its material still shows
      if (steepPartsOf(item)) brush(context, steepPartsOf(item), 2.6, STEEP);
      context.setLineDash([]);
    } else if (item.kind === "erase") {
      // A rim round the hole, less its floor and its roof.
      brush(context, pathOf(item), 2 * item.size + 5, STEEP);
      for (const down of [4, -8]) {
        context.translate(0, down);
        rubOut(context, item);
      }
      context.translate(0, 4);
    } else if (item.kind !== "paint") inColumnsOf(context, item, () => mark(steepPartsOf(item)));
  }
  const cliffs = new Path2D();
  for (const item of strokes.filter(({ kind }) => kind === "hill" || kind === "pit")) {
    for (const x of [boxOf(item).left, boxOf(item).right]) {
      const sides = [x - 0.3, x + 0.3].map((at) => heightAt(strokes, at) ?? FAR);
      if (Math.abs(sides[0] - sides[1]) < 3 || x <= walls.left || x >= walls.right) continue;
      cliffs.moveTo(x, sides[0]);
      cliffs.lineTo(x, sides[1]);
    }
  }
  mark(cliffs);
}

/** The strokes of the lines' layer and of the hills', that can show between two places across. */
function layersOf(items, left, right) {
  const near = items.filter(
    (it) => boxOf(it).left - it.size < right + 3 && boxOf(it).right + it.size > left - 3,
  );
  return [["line"], ["hill", "pit"]]
    .filter((own) => near.some(({ kind }) => own.includes(kind)))
    .map((own) =>
      near.filter(({ kind }) => own.includes(kind) || kind === "paint" || kind === "erase"),
    );
}

function drawGround(context, items, { left, right }, bounds, plain) {
  for (const strokes of layersOf(items, left, right)) {
    const top = Math.min(...strokes.map((it) => boxOf(it).top)) - 3;
    const lowest = Math.max(...strokes.map((it) => boxOf(it).bottom + it.size)) + 3;
    const fillsDown = strokes.some(({ kind }) => kind === "hill");
    overlay(context, "source-over", [top, fillsDown ? FAR : lowest], (layer) => {
      paintLayer(layer, strokes, { ...MATERIAL_COLOURS, plain });
      const marked = [top, fillsDown ? Math.max(lowest, bounds.bottom) : lowest];
      overlay(layer, "source-atop", marked, (marks) => markLayer(marks, strokes, bounds));
    });
  }
}

/** What is in each row of the column through a place, down to the `bottom` of all that is drawn. */
function columnAt(items, x, y) {
  const top = Math.floor(Math.min(y, ...items.map((item) => boxOf(item).top))) - 4;
  const bottom = Math.ceil(Math.max(y, ...items.map((item) => boxOf(item).bottom))) + 40;
  const height = Math.min(FAR, bottom - top);
  const colours = {
    plain: "#fff",
    ice: "#fff",
    spring: "#fff",
    boost: "#fff",
    one_way: "#fff",
    thorns: "#000",
  };
  const layers = layersOf(items, x, x + 1).map((strokes) => {
    const layer = spareCanvas("column", { width: 1, height }, { willReadFrequently: true });
    layer.setTransform(1, 0, 0, 1, -x, -top);
    layer.clearRect(x, top, 1, height);
    paintLayer(layer, strokes, colours);
    return layer.getImageData(0, 0, 1, height).data;
  });
  const floors = items.filter(
    (it) => it.kind === "loop" && Math.abs(it.points[0][0] - x) < it.size + 20,
  );
  const byte = (data, row, channel) => data[4 * (row - top) + channel] > 127;
  const isFloor = (row) =>
    layers.some((data) => byte(data, row, 3) && byte(data, row, 0)) ||
    floors.some(({ points: [[, floor]] }) => floor <= row && row < floor + 4);
  const isThorns = (row) => layers.some((data) => byte(data, row, 3) && !byte(data, row, 0));
  return { bottom, isFloor, isThorns };
}

/** The top of the ground that a place is in, or else of the first ground below it, or null. */
function floorAt(items, x, y) {
  const { bottom, isFloor } = columnAt(items, x, y);
  let row = Math.round(y);
  while (isFloor(row) && isFloor(row - 1)) row--;
  while (row < bottom && !isFloor(row)) row++;
  return row < bottom ? row : null;
}

/** Whether there are thorns just above a floor. */
function isThorny(items, x, floor) {
  const { isThorns } = columnAt(items, x, floor);
  return [2, 4, 6].some((up) => isThorns(floor - up));
}
