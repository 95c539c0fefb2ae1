/* exported useGestures */

/**
 * One finger, a pen or the mouse's main button drags. Two fingers, the other buttons, the wheel and
 * the keys move the view. `drags` has `begin(place)`, which returns false to have the view moved
 * instead, `move(places)`, `end()`, `cancel()` and `tap(place)`, for a drag that it did not take.
 */
function useGestures(element, view, drags) {
  const LATE_FINGER = 60; // px. A drag that is longer when a second finger lands was meant
  const pointers = new Map(); // the last event of each
  let drag = null; // its pointer's first event, whether it is the tool's, and how far it has gone

  const spread = () => {
    const [one, other = one] = [...pointers.values()];
    const [clientX, clientY] = [
      (one.clientX + other.clientX) / 2,
      (one.clientY + other.clientY) / 2,
    ];
    return {
      clientX,
      clientY,
      apart: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY),
    };
  };
  const stop = (isMeant) => {
    if (drag?.isTools) (isMeant ? drags.end : drags.cancel)();
    drag = null;
  };

  element.addEventListener("pointerdown", (event) => {
    const isPenDown = [...pointers.values()].some((it) => it.pointerType === "pen");
    if (isPenDown) return; // this is the hand that holds it
    if (event.pointerType === "pen") {
      stop(false);
      pointers.clear();
    }
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    if (pointers.size > 1) stop(drag?.length > LATE_FINGER);
    else if (event.button === 0) drag = { isTools: drags.begin(view.placeOf(event)), length: 0 };
  });
  element.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = spread();
    pointers.set(event.pointerId, event);
    const after = spread();
    const [across, down] = [after.clientX - before.clientX, after.clientY - before.clientY];
    if (drag) drag.length += Math.hypot(across, down);
    if (drag?.isTools) {
      const events = event.getCoalescedEvents?.() ?? [];
      return drags.move((events.length ? events : [event]).map((it) => view.placeOf(it)));
    }
    view.pan(across, down);
    if (before.apart && after.apart) view.zoomBy(after.apart / before.apart, view.placeOf(after));
  });
  for (const type of ["pointerup", "pointercancel"]) {
    element.addEventListener(type, (event) => {
      if (!pointers.delete(event.pointerId)) return;
      if (type === "pointerup" && drag && !drag.isTools && drag.length < 8)
        drags.tap(view.placeOf(event));
      stop(type === "pointerup" || drag?.length > LATE_FINGER);
    });
  }
  // Or a long press would open a menu, and a quick stroke would be a fling that eats the next tap.
  for (const habit of ["contextmenu", "touchmove"]) {
    element.addEventListener(habit, (event) => event.preventDefault(), { passive: false });
  }

  const roll = (event) => {
    event.preventDefault();
    const [across, down] = [event.deltaX, event.deltaY].map(
      (it) => it * (event.deltaMode ? 30 : 1),
    );
    if (event.ctrlKey || event.metaKey) {
      view.zoomBy(Math.exp(-Math.min(30, Math.max(-30, down)) / 100), view.placeOf(event));
    } else if (event.shiftKey) view.pan(-across - down, 0);
    else view.pan(-across, -down);
  };
  element.addEventListener("wheel", roll, { passive: false });
  element.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[
      event.key
    ];
    if (way) view.pan(60 * way[0], 60 * way[1]);
  });
}
