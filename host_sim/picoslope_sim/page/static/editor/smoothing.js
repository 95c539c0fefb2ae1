/* global distanceToLine, traceCurve */
/* exported forwardOnly, smoothStroke */

// From where a finger went to the few whole points of a stroke. A shake is a size on the screen,
// so how much is smoothed away depends on the zoom.

const SHAKE = 13; // px of the screen: the standard deviation of the blur
const LEAST_BLUR = 6; // px of the level. The body is 8 across
const STRAY = 2; // px of the level, between the blurred line and the straight steps along it

/** A hill has no overhangs. This goes from left to right, without the parts that turned back. */
function forwardOnly(raw) {
  const way = raw.at(-1)[0] < raw[0][0] ? -1 : 1;
  const kept = [raw[0]];
  for (const point of raw) if ((point[0] - kept.at(-1)[0]) * way > 0) kept.push(point);
  return way < 0 ? kept.reverse() : kept;
}

/** A hill is measured across, since a shake would otherwise count as length. */
function evenlySpaced(line, spacing, isHill) {
  const along = [0];
  for (let at = 1; at < line.length; at++) {
    const [dx, dy] = [0, 1].map((axis) => line[at][axis] - line[at - 1][axis]);
    along.push(along.at(-1) + (isHill ? dx : Math.hypot(dx, dy)));
  }
  const count = Math.max(1, Math.round(along.at(-1) / spacing));
  let at = 1;
  return Array.from({ length: count + 1 }, (_, step) => {
    const wanted = (along.at(-1) * step) / count;
    while (at < line.length - 1 && along[at] < wanted) at++;
    const t = (wanted - along[at - 1]) / (along[at] - along[at - 1] || 1);
    return line[at].map((to, axis) => line[at - 1][axis] + t * (to - line[at - 1][axis]));
  });
}

/** The line is carried on past each end as its own reflection, so the ends stay where they are. */
function blurred(line, deviation) {
  const last = line.length - 1;
  const reach = Math.min(last, Math.ceil(2.5 * deviation));
  const place = (at, axis) => {
    const end = Math.min(last, Math.max(0, at));
    return 2 * line[end][axis] - line[2 * end - at][axis];
  };
  return line.map((_, middle) => {
    let [x, y, total] = [0, 0, 0];
    for (let aside = -reach; aside <= reach; aside++) {
      const weight = Math.exp(-((aside / deviation) ** 2) / 2);
      x += weight * place(middle + aside, 0);
      y += weight * place(middle + aside, 1);
      total += weight;
    }
    return [x / total, y / total];
  });
}

/** The indexes of the points between `first` and `last` that matter most (Douglas-Peucker). */
function corners(line, first, last, stray) {
  let [worst, most] = [0, stray];
  for (let at = first + 1; at < last; at++) {
    const distance = distanceToLine([line[first], line[last]], line[at]);
    if (distance > most) [worst, most] = [at, distance];
  }
  if (!worst) return [];
  return [...corners(line, first, worst, stray), worst, ...corners(line, worst, last, stray)];
}

/**
 * Points whose curve keeps near to a line. A long step beside a tight bend would bow, and gets
 * more.
 */
function fitted(line, stray, isHill) {
  const chosen = [0, ...corners(line, 0, line.length - 1, stray), line.length - 1];
  const through = (indexes) =>
    pushedOut(
      indexes.map((at) => line[at]),
      isHill,
    );
  const curve = traceCurve(through(chosen));
  const more = chosen.slice(1).flatMap((end, step) => {
    const thirds = [1, 2].map((it) => Math.round(chosen[step] + ((end - chosen[step]) * it) / 3));
    return thirds.filter((at) => distanceToLine(curve, line[at]) > 0.75 * stray);
  });
  return through([...new Set([...chosen, ...more])].sort((one, other) => one - other));
}

/**
 * A curve cuts inside its points, so each is moved out until the curve is back on what was wanted.
 */
function pushedOut(wanted, isHill) {
  let points = wanted;
  for (let round = 0; round < 2; round++) {
    points = points.map(([x, y], at, all) => {
      if (at === 0 || at === all.length - 1) return [x, y];
      const apart = (place) => Math.hypot(place[0] - wanted[at][0], place[1] - wanted[at][1]);
      const near = traceCurve(all.slice(Math.max(0, at - 2), at + 3));
      const best = near.reduce(
        (it, place, index) => (apart(place) < apart(near[it]) ? index : it),
        0,
      );
      const [from, to] = [near[Math.max(0, best - 1)], near[Math.min(near.length - 1, best + 1)]];
      const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
      const [outX, outY] = [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
      const short = (wanted[at][0] - near[best][0]) * outX + (wanted[at][1] - near[best][1]) * outY;
      return [isHill ? x : x + short * outX, y + short * outY];
    });
  }
  return points.map((point) => point.map(Math.round));
}

/** `raw` has two points or more. A `firmness` below 1 keeps more of the shake. */
function smoothStroke(raw, zoom, { isHill = false, firmness = 1 } = {}) {
  const deviation = firmness * Math.max(LEAST_BLUR, SHAKE / zoom);
  const spacing = deviation / 4;
  let line = evenlySpaced(raw, spacing, isHill);
  if (!isHill) line = evenlySpaced(blurred(line, 2), spacing, false); // now its length is true
  return fitted(blurred(line, 4), Math.max(STRAY, STRAY / zoom), isHill);
}
