/* global boxOf, distanceToLine, easedIn, floorAt, forwardOnly, handleOf, heightAt, levelledFor,
   middleOf, newThing, resized, samplesOf, settled, smoothStroke, thingAt, THINGS, withHill */
/* exported TOOLS */

// What a drag does with each tool. `use` is given the editor's state and all the places that the
// drag has been through, again after each move. It returns the new `items` and the thing that is
// `selected`, or nothing. It changes nothing itself, so what is shown is what will be kept.

const FINGER = 16; // px of the screen: how near is near enough
const PAINT_SIZE = 6;
const GROUNDS = {
  plain: "Plain",
  one_way: "One-way",
  ice: "Ice",
  spring: "Spring",
  boost: "Boost",
  thorns: "Thorns",
};

const whole = (point) => point.map(Math.round);
const stroke = (kind, material, points, size = 0) => ({ kind, material, size, points });
const isATap = (raw, zoom) =>
  raw.every(([x, y]) => Math.hypot(x - raw[0][0], y - raw[0][1]) * zoom < 8);

/** A brush follows the finger closely, and a tap makes a dot. */
const dab = (raw, zoom) =>
  isATap(raw, zoom) ? [whole(raw[0])] : smoothStroke(raw, zoom, { firmness: 0.4 });

/** What stands near a new stroke follows the ground up or down. */
function withGround(items, added) {
  const { left, right } = boxOf(added);
  const isNear = ({ points: [[x]] }) => left - added.size <= x && x <= right + added.size;
  return { items: items.map((it) => (THINGS[it.kind] && isNear(it) ? settled(items, it) : it)) };
}

/** One-way ground has nothing under it, so a hill of that is a line. */
function addHill(items, material, points) {
  if (points[0][0] >= points.at(-1)[0]) return undefined;
  const added = stroke(material === "one_way" ? "line" : "hill", material, points);
  if (added.kind === "line") return withGround([...items, added], added);
  let all = withHill(items, added);
  for (const loop of items.filter(({ kind }) => kind === "loop")) {
    // One that was on a hill, or that would be buried, is put on the new one.
    const [[x, y]] = loop.points;
    const [before, after] = [heightAt(items, x), heightAt(all, x)];
    const isNear = points[0][0] < x + loop.size && x - loop.size < points.at(-1)[0];
    if (isNear && after !== null && (after < y || Math.abs((before ?? Infinity) - y) <= 2)) {
      all = put(all, { ...loop, points: [[x, Math.round(after)]] }, loop).items;
    }
  }
  return withGround(all, added);
}

/** The y of a hill's surface, if that is near a place, or else null. */
function surfaceNear(items, [x, y], zoom) {
  const height = heightAt(items, Math.round(x));
  return height !== null && Math.abs(height - y) * zoom < FINGER ? height : null;
}

/**
 * An end that is near the end of a line is put on it. One near a surface is `sunk` px into that.
 */
function snapped(items, [x, y], zoom, sunk = 0) {
  const ends = items.flatMap((it) => (it.kind === "line" ? [it.points[0], it.points.at(-1)] : []));
  const end = ends.find((it) => Math.hypot(it[0] - x, it[1] - y) * zoom < FINGER * 0.75);
  const surface = surfaceNear(items, [x, y], zoom);
  return end ?? [x, surface === null ? y : surface + sunk];
}

function drawLine({ items, zoom, choice }, raw) {
  if (isATap(raw, zoom)) return undefined;
  // A line is 3 px thick about its curve, so this leaves no step where it meets a hill.
  const [first, last] = [raw[0], raw.at(-1)].map((end) => {
    const [x, y] = snapped(items, end, zoom, 1.5);
    return [x - end[0], y - end[1]];
  });
  const share = (at) => at / (raw.length - 1);
  const joined = raw.map((point, at) =>
    point.map((it, axis) => it + first[axis] + share(at) * (last[axis] - first[axis])),
  );
  const added = stroke("line", choice, smoothStroke(joined, zoom));
  return withGround([...items, added], added);
}

/** The strokes of ground that a brush comes near. */
function touchedBy(items, brush) {
  const { left, right, top, bottom } = boxOf(brush);
  return items.filter((item) => {
    const [box, reach] = [boxOf(item), brush.size + 2];
    const isNear = box.left < right + reach && box.right > left - reach && box.top < bottom + reach;
    return isNear && (item.kind === "hill" || (item.kind === "line" && box.bottom > top - reach));
  });
}

/** The brush keeps to a hill's surface, since that is all that a body touches. */
function paint({ items, zoom, choice }, raw) {
  const points = dab(
    raw.map(([x, y]) => [x, surfaceNear(items, [x, y], zoom) ?? y]),
    zoom,
  );
  const brush = stroke("paint", choice, points, PAINT_SIZE);
  return { items: touchedBy(items, brush).length ? [...items, brush] : items };
}

/**
 * It takes things and whole lines away for good. The start and the goal go only if it begins on
 * them.
 */
function erase({ items, zoom, kinds }, raw) {
  const aimedAt = thingAt(items, raw[0], 6 / zoom);
  if (aimedAt && isATap(raw, zoom)) return { items: items.filter((item) => item !== aimedAt) };
  const size = Math.min(kinds.erase.sizes[1], Math.max(4, Math.round(FINGER / zoom)));
  const brush = stroke("erase", "", dab(raw, zoom), size);
  const covers = (point) => distanceToLine(samplesOf(brush), point) < size;
  const lines = touchedBy(items, brush).filter(
    (it) => it.kind === "line" && samplesOf(it).every(covers),
  );
  const isGone = (item) =>
    THINGS[item.kind]
      ? item === aimedAt || (!["start", "goal"].includes(item.kind) && covers(middleOf(item)))
      : lines.includes(item);
  const kept = items.filter((item) => !isGone(item));
  return withGround(touchedBy(kept, brush).length ? [...kept, brush] : kept, brush);
}

function digPit({ items }, raw) {
  const points = [raw[0], raw.at(-1)].map(whole).sort((one, other) => one[0] - other[0]);
  if (points[1][0] - points[0][0] < 4) return undefined;
  const pit = stroke("pit", "", points);
  return withGround(withHill(items, pit), pit);
}

/**
 * A thing at its new place. A loop that is on a hill levels it, and one near a line rests on that.
 */
function put(items, thing, old) {
  const among = (all, selected) => ({
    items: old ? all.map((item) => (item === old ? selected : item)) : [...all, selected],
    selected,
  });
  if (thing.kind !== "loop") return among(items, settled(items, thing));
  const [[x, y]] = thing.points;
  const floor = floorAt(
    items.filter((item) => item !== old),
    x,
    y - thing.size,
  );
  if (floor === null || floor > y + thing.size + FINGER) return among(items, thing);
  const loop = { ...thing, points: [[x, floor]] };
  if (Math.abs((heightAt(items, x) ?? Infinity) - floor) > 2) return among(items, loop);
  const level = levelledFor(items, loop);
  const placed = among(withHill(items, level), loop);
  return { ...placed, ...withGround(placed.items, level) };
}

/** Drags the selected thing's handle, or else a thing that `mayTake`, if the drag began on one. */
function drag({ items, zoom, selected, kinds }, raw, mayTake) {
  const [from, to] = [whole(raw[0]), whole(raw.at(-1))];
  const handle = selected && handleOf(selected);
  if (handle && Math.hypot(handle[0] - from[0], handle[1] - from[1]) * zoom < FINGER) {
    if (isATap(raw, zoom)) return { items, selected };
    return put(items, resized(selected, to, kinds[selected.kind].sizes), selected);
  }
  const old = thingAt(items.filter(mayTake), from, (FINGER * 0.75) / zoom);
  if (!old) return undefined;
  if (isATap(raw, zoom)) return { items, selected: old };
  const points = old.points.map(([x, y]) => [x + to[0] - from[0], y + to[1] - from[1]]);
  return put(items, { ...old, points }, old);
}

/** A level has one start and one goal, so a new one is the old one moved. */
function place(state, raw, kind, material) {
  const { items } = state;
  const [x, y] = whole(raw.at(-1));
  const thing = newThing(kind, [x, kind === "loop" ? y + THINGS.loop.size : y], material);
  const old = ["start", "goal"].includes(kind) ? items.find((it) => it.kind === kind) : undefined;
  return drag(state, raw, (item) => item.kind === kind) ?? put(items, thing, old);
}

/**
 * Tools that share their `choices` share the one that is chosen. One with no `use` is the editor's
 * own.
 */
const TOOLS = {
  hill: {
    hint: "Draw a hill, then press Play. Red is too steep to walk.",
    choices: GROUNDS,
    use({ items, zoom, choice }, raw) {
      const line = forwardOnly(raw);
      if ((line.at(-1)[0] - line[0][0]) * zoom < 8) return undefined;
      const eased = choice === "one_way" ? line : easedIn(items, line);
      return addHill(items, choice, smoothStroke(eased, zoom, { isHill: true }));
    },
  },
  line: { hint: "Draw a thin line of any shape.", choices: GROUNDS, use: drawLine },
  ramp: {
    hint: "Drag from one end of a straight ramp to the other.",
    choices: GROUNDS,
    use({ items, zoom, choice }, raw) {
      if (isATap(raw, zoom)) return undefined;
      const ends = [raw[0], raw.at(-1)].map((end) => whole(snapped(items, end, zoom)));
      return addHill(
        items,
        choice,
        ends.sort((one, other) => one[0] - other[0]),
      );
    },
  },
  loop: {
    hint: "Tap the ground. A plain loop needs a long run down to it.",
    choices: { boost: "Boost", plain: "Plain" },
    use: (state, raw) => place(state, raw, "loop", state.choice),
  },
  paint: {
    hint: "Brush over the ground to change what it is made of.",
    choices: { ...GROUNDS },
    use: paint,
  },
  erase: {
    hint: "Rub out ground and things, or drag across a hill to dig a pit.",
    choices: { rub: "Rub out", pit: "Dig a pit" },
    use: (state, raw) => (state.choice === "pit" ? digPit : erase)(state, raw),
  },
  things: {
    hint: "Tap to place one. Drag its dot to change how far it reaches.",
    choices: {
      gem: "Gem",
      start: "Start",
      goal: "Goal",
      checkpoint: "Checkpoint",
      lift: "Lift",
      seesaw: "See-saw",
      wheel: "Wheel",
      boulder: "Boulder",
      creature: "Creature",
    },
    use: (state, raw) => place(state, raw, state.choice),
  },
  move: {
    hint: "Drag a thing, or the view. Two fingers move and zoom with any tool.",
    pansElsewhere: true,
    use: (state, raw) => drag(state, raw, () => true),
  },
  test: { hint: "Tap a spot to ride from there. No time is set.", pansElsewhere: true },
};
