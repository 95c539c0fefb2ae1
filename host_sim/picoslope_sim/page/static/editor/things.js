/* global floorAt, isThorny, MATERIAL_COLOURS */
/* exported drawThing, faultIn, handleOf, middleOf, newThing, resized, settled, thingAt, THINGS */

// What can be picked up and moved: how each kind looks, and where it is held.

/**
 * `size` is a new one's. A kind that `stands` is lowered onto the ground, and one with a
 * `clearance` is kept that far above it. `draw` starts at the thing's point.
 */
const THINGS = {
  start: {
    stands: true,
    draw(pen) {
      pen.disc(0, -4, 4, "#fff");
      pen.line("#5dff7a", [6, -7], [9, -4], [6, -1]);
    },
  },
  goal: { stands: true, draw: (pen) => pen.flag(22, "#fff") },
  checkpoint: { stands: true, draw: (pen) => pen.flag(15, "#3dffc0") },
  gem: { clearance: 6, draw: (pen) => pen.shape("#b4ff4d", [0, -4], [3.5, 0], [0, 4], [-3.5, 0]) },
  lift: {
    draw(pen, { points: [[x, y], [toX, toY]] }) {
      const [dx, dy] = [toX - x, toY - y];
      pen.line("#8bb5f366", [0, 0], [dx, dy], [dx - 16, dy], [dx + 16, dy]);
      pen.shape("#8bb5f3", [-16, 0], [16, 0], [16, 3], [-16, 3]);
    },
  },
  seesaw: {
    size: 32,
    clearance: 9,
    draw(pen, { size }) {
      pen.shape("#d9a76b", [-size, 0], [size, 0], [size, 3], [-size, 3]);
      pen.line("#d9a76b", [-3, 8], [0, 3], [3, 8]);
    },
  },
  wheel: {
    size: 36,
    draw(pen, { size }) {
      pen.disc(0, 0, size, "#8bb5f322");
      pen.shape("#8bb5f3", [-size, -3], [size, -3], [size, 3], [-size, 3]);
      pen.shape("#8bb5f3", [-3, -size], [3, -size], [3, size], [-3, size]);
    },
  },
  boulder: { clearance: 7, draw: (pen) => pen.disc(0, 0, 6, "#b39de5") },
  creature: {
    size: 40,
    stands: true,
    draw(pen, { size }) {
      pen.line("#ff8a6b55", [-size, -4], [size, -4]);
      pen.shape("#ff8a6b", [-4, 0], [-4, -5], [-3, -9], [0, -6], [3, -9], [4, -5], [4, 0]);
      for (const x of [-2, 1.5]) pen.disc(x, -3.5, 0.9, "#000");
    },
  },
  loop: {
    size: 20,
    draw(pen, { size, material }, plain) {
      const colour = MATERIAL_COLOURS[material] ?? plain;
      pen.ring(0, -size, size + 2, colour);
      pen.shape(colour, [-size - 20, 0], [size + 20, 0], [size + 20, 4], [-size - 20, 4]);
    },
  },
};

function drawThing(context, item, plain) {
  const trace = (points) => {
    context.beginPath();
    for (const point of points) context.lineTo(...point);
  };
  const round = (x, y, radius) => {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
  };
  const fill = (fillStyle) => Object.assign(context, { fillStyle }).fill();
  const stroke = (strokeStyle, lineWidth) =>
    Object.assign(context, { strokeStyle, lineWidth }).stroke();
  const pen = {
    shape: (colour, ...points) => (trace(points), fill(colour)),
    line: (colour, ...points) => (trace(points), stroke(colour, 1)),
    disc: (x, y, radius, colour) => (round(x, y, radius), fill(colour)),
    ring: (x, y, radius, colour) => (round(x, y, radius), stroke(colour, 4)),
    flag(height, colour) {
      pen.line(colour, [0, 0], [0, -height]);
      pen.shape(colour, [0, -height], [height / 2, 4 - height], [0, 8 - height]);
    },
  };
  context.save();
  context.translate(...item.points[0]);
  THINGS[item.kind].draw(pen, item, plain);
  context.restore();
}

function newThing(kind, [x, y], material = "") {
  const points =
    kind === "lift"
      ? [
          [x, y],
          [x, y - 48],
        ]
      : [[x, y]];
  return { kind, material, size: THINGS[kind].size ?? 0, points };
}

function middleOf({ kind, size, points: [[x, y]] }) {
  return [x, y - (kind === "loop" ? size : THINGS[kind].stands ? 6 : 0)];
}

/** The place that is dragged to change its size or its way, or null. */
function handleOf(item) {
  if (item.kind === "lift") return item.points[1];
  return item.size ? [middleOf(item)[0] + item.size, middleOf(item)[1]] : null;
}

/** `sizes` is the least and the most. */
function resized(item, [x, y], sizes) {
  if (item.kind === "lift") return { ...item, points: [item.points[0], [x, y]] };
  return { ...item, size: Math.min(sizes[1], Math.max(sizes[0], Math.abs(x - item.points[0][0]))) };
}

/** The nearest that comes within `reach` px of a place, or undefined. */
function thingAt(items, [x, y], reach) {
  const distance = (item) => {
    const [dx, dy] = [Math.abs(x - middleOf(item)[0]), Math.abs(y - middleOf(item)[1])];
    const arm = { lift: 16, seesaw: item.size }[item.kind];
    if (arm) return Math.hypot(Math.max(0, dx - arm), dy);
    const isRound = item.kind === "wheel" || item.kind === "loop"; // what is inside one comes first
    return isRound ? Math.max(reach, Math.hypot(dx, dy) - item.size) : Math.hypot(dx, dy) - 4;
  };
  const near = items.filter((item) => THINGS[item.kind] && distance(item) <= reach);
  return near.sort((one, other) => distance(one) - distance(other))[0];
}

/** Words for what would keep a level from being played to its end, or "". */
function faultIn(items) {
  for (const kind of ["start", "goal"]) {
    if (!items.some((item) => item.kind === kind))
      return `There is no ${kind}. Place one from Things.`;
  }
  for (const {
    kind,
    points: [[x, y]],
  } of items) {
    if (kind !== "start" && kind !== "checkpoint") continue;
    const [name, floor] = [kind === "start" ? "The start" : "A checkpoint", floorAt(items, x, y)];
    if (floor === null) return `${name} has no ground under it.`;
    if (isThorny(items, x, floor)) return `${name} is in thorns.`;
  }
  return "";
}

/** On the ground or out of it, as its kind should be. */
function settled(items, item) {
  const { stands, clearance } = THINGS[item.kind];
  const [[x, y]] = item.points;
  const floor = stands || clearance ? floorAt(items, x, y) : null;
  if (floor === null) return item;
  const to = stands ? floor : Math.min(y, floor - clearance);
  return to === y ? item : { ...item, points: [[x, to]] };
}
