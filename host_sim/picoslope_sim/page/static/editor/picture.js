/* global boxOf, drawGround, drawThing, handleOf, middleOf, THINGS */
/* exported drawSketch, LOOKS */

// The sky and the plain ground of each look.
const LOOKS = {
  meadow: ["#1c2b3d", "#55905f"],
  works: ["#2a2524", "#97806a"],
  snow: ["#1b2740", "#b4bed2"],
  sky: ["#24467a", "#8296bf"],
  machines: ["#17191f", "#737b8c"],
};
const MOST_DENSITY = 2; // a phone's third pixel would double the work, and hardly shows

/** Fills a canvas with what a view shows. `bounds` are the edges of the level. */
function drawSketch(canvas, view, { look, items }, { bounds, trails = [], selected }) {
  const density = Math.min(devicePixelRatio, MOST_DENSITY);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((it) =>
    Math.round(it * density),
  );
  if (!width || !height) return;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  const { left, top, right, bottom } = view.edges;
  const [scale, thin] = [view.zoom * density, 1 / view.zoom];
  const [sky, plain] = LOOKS[look];
  context.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
  context.fillStyle = sky;
  context.fillRect(left, top, right - left + thin, bottom - top + thin);

  // Each cell is what the handheld's screen shows.
  context.fillStyle = "#ffffff10";
  for (let x = Math.ceil(left / 128) * 128; view.zoom > 0.3 && x < right; x += 128) {
    context.fillRect(x, top, thin, bottom - top);
  }
  for (let y = Math.ceil(top / 64) * 64; view.zoom > 0.3 && y < bottom; y += 64) {
    context.fillRect(left, y, right - left, thin);
  }

  drawGround(context, items, view.edges, bounds, plain);
  shadeOutside(context, bounds, view.edges);
  for (const item of items) {
    const reach = item.size + 20;
    const isShowing = boxOf(item).left - reach < right && boxOf(item).right + reach > left;
    if (THINGS[item.kind] && isShowing) drawThing(context, item, plain);
  }
  trails.forEach((trail, at) => drawTrail(context, trail, at ? "#fff" : "#ffffff50", thin));
  if (selected) drawSelection(context, selected, thin);
}

/** Past the level's walls and its bottom. To draw there makes it larger. */
function shadeOutside(context, bounds, { left, top, right, bottom }) {
  context.beginPath();
  context.rect(left - 9, top - 9, right - left + 18, bottom - top + 18);
  const open = Math.min(top - 9, bounds.top);
  context.rect(bounds.left, open, bounds.right - bounds.left, bounds.bottom - open);
  context.fillStyle = "#0d0f1470";
  context.fill("evenodd");
}

/** A dot for each place, so that they are further apart where the run was quicker. */
function drawTrail(context, places, colour, thin) {
  context.fillStyle = colour;
  for (const [x, y] of places)
    context.fillRect(x - 1.25 * thin, y - 1.25 * thin, 2.5 * thin, 2.5 * thin);
}

function drawSelection(context, item, thin) {
  Object.assign(context, { strokeStyle: "#f2b134", fillStyle: "#f2b134", lineWidth: 2 * thin });
  context.beginPath();
  context.arc(...middleOf(item), 9 + 6 * thin, 0, 2 * Math.PI);
  context.stroke();
  if (!handleOf(item)) return;
  context.beginPath();
  context.arc(...handleOf(item), 7 * thin, 0, 2 * Math.PI);
  context.fill();
}
