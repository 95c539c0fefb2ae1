/* global boxOf, floorAt, samplesOf */
/* exported easedIn, heightAt, levelledFor, withHill */

// How a new hill meets the ground that is there already.

const LONGEST_EASING = 100; // px. It starts at a slope of 27°, and is 42° if it needs all of this
const WIDEST_JOIN = 24; // px of a gap. A wider one was meant

/** The y of the hills' surface, or null. It takes no notice of the eraser. */
function heightAt(items, x) {
  for (let at = items.length - 1; at >= 0; at--) {
    const item = items[at];
    if (item.kind !== "hill" && item.kind !== "pit") continue;
    if (x < boxOf(item).left || x > boxOf(item).right) continue;
    if (item.kind === "pit") return null;
    const line = samplesOf(item);
    let [low, high] = [0, line.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (line[middle][0] < x) low = middle;
      else high = middle;
    }
    const [[x0, y0], [x1, y1]] = [line[low], line[high]];
    return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0 || 1);
  }
  return null;
}

/** Points that lead from one end of a new hill down or up to the old ground, the nearest first. */
function leadFrom(items, [x, y], way) {
  let [first, last] = [null, null]; // places of the old ground
  let gap = 0;
  for (let out = 1; out <= LONGEST_EASING && gap <= WIDEST_JOIN; out++) {
    const at = Math.round(x) + way * out;
    const height = heightAt(items, at);
    if (height === null) {
      gap++;
      continue;
    }
    [first, last] = [first ?? [at, height], [at, height]];
    if (Math.abs(height - y) > out * (0.5 + (0.4 * out) / LONGEST_EASING)) continue;
    const floor = floorAt(items, way < 0 ? at - 1 : at, height);
    if (floor === null || floor > height + 3) break; // it is erased
    const along = [0, 6, 12, 18].map((more) => [at + way * more, heightAt(items, at + way * more)]);
    return along.filter(([, it]) => it !== null && Math.abs(it - height) < 24);
  }
  // Where the old ground ends before a slope could reach it, level ground takes its place.
  if (last && gap > WIDEST_JOIN) return [[last[0], y]];
  return first && gap ? [[first[0], y]] : []; // a cliff, but no crack
}

/** A line from left to right, with a slope at each end so that it leaves no cliff. */
function easedIn(items, line) {
  return [...leadFrom(items, line[0], -1).reverse(), ...line, ...leadFrom(items, line.at(-1), 1)];
}

/**
 * With a hill or a pit, and without the points of others that it hides, which a link need not hold.
 */
function withHill(items, added) {
  const { left, right } = boxOf(added);
  const kept = items.flatMap((item) => {
    if (item.kind !== "hill" && item.kind !== "pit") return [item];
    const [isLeftHidden, isRightHidden] = [left <= boxOf(item).left, boxOf(item).right <= right];
    if (isLeftHidden && isRightHidden) return [];
    // Two hidden points still pull on what shows.
    const points = item.points.filter((_, at, all) => {
      if (isRightHidden) return at < 2 || all[at - 2][0] <= left;
      return !isLeftHidden || at + 2 >= all.length || all[at + 2][0] >= right;
    });
    const isSound = points.length < item.points.length && points[0][0] < points.at(-1)[0];
    return [isSound ? { ...item, points } : item];
  });
  return [...kept, added];
}

/** A loop needs level ground. This is a hill that gives it some. */
function levelledFor(items, { points: [[x, y]], size }) {
  const ends = [-1, 1].map((way) => {
    const edge = x + way * (size + 22);
    const lead = leadFrom(items, [edge + way * 8, y], way);
    const points = [[edge, y], ...(lead.length ? [[edge + way * 12, y]] : [])];
    const beyond = lead.filter(([at]) => (at - edge) * way > 12);
    return [...points, ...new Set([beyond[0], beyond.at(-1)].filter(Boolean))];
  });
  const points = [...ends[0].reverse(), ...ends[1]].map((point) => point.map(Math.round));
  return { kind: "hill", material: "plain", size: 0, points };
}
