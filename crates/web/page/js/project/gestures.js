// Dragging, pinching, the wheel and the keyboard, turned into pans, zooms and taps. Lengths are CSS
// pixels.

/**
 * @typedef {object} Target
 * @property {(dx: number, dy: number) => void} pan
 * @property {(factor: number, x?: number, y?: number) => void} zoom About the middle, unless a
 *   point is given.
 * @property {(x: number, y: number) => void} tap
 * @property {() => void} fit
 */

/** A press that moves less than this is a tap. */
const TAP_SLACK = 8;
/** @type {Record<string, number[] | undefined>} */
const KEY_PANS = {
  ArrowLeft: [60, 0],
  ArrowRight: [-60, 0],
  ArrowUp: [0, 60],
  ArrowDown: [0, -60],
};

/**
 * @param {HTMLElement} element
 * @param {Target} target
 */
export function listenToGestures(element, target) {
  /** @type {Map<number, number[]>} */
  const pointers = new Map();
  let travel = 0;

  element.onpointerdown = (event) => {
    if (event.button) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    travel = pointers.size > 1 ? Infinity : 0;
  };
  element.onpointermove = (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip([...pointers.values()]);
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    const after = grip([...pointers.values()]);
    travel += Math.hypot(after.x - before.x, after.y - before.y);
    if (before.spread && after.spread)
      target.zoom(after.spread / before.spread, before.x, before.y);
    target.pan(after.x - before.x, after.y - before.y);
  };
  element.onpointerup = element.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
  };
  // Not on lifting the finger: the click that follows would land on whatever the tap has opened.
  element.onclick = (event) => {
    if (travel < TAP_SLACK) target.tap(event.offsetX, event.offsetY);
  };

  const onWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    // A pinch on a trackpad comes as small steps with the control key.
    const rate = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002;
    target.zoom(Math.exp(-event.deltaY * rate), event.offsetX, event.offsetY);
  };
  element.addEventListener("wheel", onWheel, { passive: false });
  element.onkeydown = (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && onKey(event.key, target))
      event.preventDefault();
  };
}

/** @param {number[][]} points Of one or more fingers. */
function grip([[x, y], [otherX, otherY] = [x, y]]) {
  return { x: (x + otherX) / 2, y: (y + otherY) / 2, spread: Math.hypot(x - otherX, y - otherY) };
}

/**
 * @param {string} key
 * @param {Target} target
 */
function onKey(key, target) {
  const pan = KEY_PANS[key];
  if (pan) target.pan(pan[0], pan[1]);
  else if (key === "+" || key === "=") target.zoom(1.4);
  else if (key === "-") target.zoom(1 / 1.4);
  else if (key === "0") target.fit();
  else return false;
  return true;
}
