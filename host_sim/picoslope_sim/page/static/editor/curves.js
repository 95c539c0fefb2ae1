/* exported boxOf, distanceToLine, pathOf, remembered, samplesOf, traceCurve */

// A stroke's curve, to draw and to point at. sketch/curves.py says what the curve is. An item is
// never changed, so whatever is worked out from one can be remembered.

function remembered(work) {
  const known = new WeakMap();
  return (item) => {
    if (!known.has(item)) known.set(item, work(item));
    return known.get(item);
  };
}

/** Calls `bend` with the start, the pull and the end of each of the curve's bends. */
function eachBend(points, bend) {
  const between = ([x0, y0], [x1, y1]) => [(x0 + x1) / 2, (y0 + y1) / 2];
  let start = points[0];
  if (points.length < 3) bend(start, between(start, points.at(-1)), points.at(-1));
  for (let at = 1; at < points.length - 1; at++) {
    const end = at + 2 < points.length ? between(points[at], points[at + 1]) : points[at + 1];
    bend(start, points[at], end);
    start = end;
  }
}

/** Places along the curve, about 4 px apart. */
function traceCurve(points) {
  const places = [points[0]];
  eachBend(points, ([x0, y0], [x1, y1], [x2, y2]) => {
    const count = Math.ceil((Math.hypot(x1 - x0, y1 - y0) + Math.hypot(x2 - x1, y2 - y1)) / 4) || 1;
    for (let step = 1; step <= count; step++) {
      const along = (a, b, c, t = step / count) => a + t * (2 * (b - a) + t * (a - 2 * b + c));
      places.push([along(x0, x1, x2), along(y0, y1, y2)]);
    }
  });
  return places;
}

const samplesOf = remembered((item) => traceCurve(item.points));

const pathOf = remembered(({ points }) => {
  const path = new Path2D();
  path.moveTo(...points[0]);
  eachBend(points, (_, pull, end) => path.quadraticCurveTo(...pull, ...end));
  if (points.length === 1) path.lineTo(points[0][0] + 0.01, points[0][1]); // or it has no ink
  return path;
});

/** The box round its points alone. */
const boxOf = remembered(({ points }) => {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, right: Math.max(...xs), bottom: Math.max(...ys) };
});

/** From a point to a line of straight steps. */
function distanceToLine(line, [x, y]) {
  return line.reduce((least, [x1, y1], at) => {
    const [x0, y0] = line[Math.max(0, at - 1)];
    const [dx, dy] = [x1 - x0, y1 - y0];
    const t = Math.min(1, Math.max(0, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1)));
    return Math.min(least, Math.hypot(x0 + t * dx - x, y0 + t * dy - y));
  }, Infinity);
}
