// One touch does one thing. Every click passes through here before any control sees it, and two
// kinds are dropped: the second half of a double tap, and a click on something that was not yet
// there when the finger came down.
//
// A control that is meant to be pressed again and again, such as Undo, carries `data-repeats`.

/** From lifting the finger to putting it down again. Android's own limit is 300. */
const DOUBLE_TAP_MILLISECONDS = 350;
/** Less than the 35 CSS pixels from one digit key to the next, on the narrowest phone. */
const DOUBLE_TAP_PIXELS = 24;

/** Settles when no finger or mouse button is down. */
let idle = Promise.resolve();

/**
 * Await it before redrawing of the page's own accord: a press is lost if its button is replaced
 * before it ends.
 */
export function handsOff() {
  return idle;
}

function watchPress() {
  idle = new Promise((resolve) => {
    const over = new AbortController();
    const end = () => {
      over.abort();
      // After the click that follows.
      setTimeout(resolve);
    };
    for (const type of ["pointerup", "pointercancel", "contextmenu"])
      addEventListener(type, end, { capture: true, signal: over.signal });
  });
}

export function guardTaps() {
  /** @type {{ event: PointerEvent, layer: Element | null } | undefined} */
  let press;
  /** @type {{ event: MouseEvent, repeats: boolean } | undefined} */
  let last;

  /** @param {MouseEvent} click */
  const judge = (click) => {
    // A key or a screen reader made it.
    if (!press || !click.detail || !(click.target instanceof Element)) return;
    const { event: down, layer } = press;
    press = undefined;
    const repeats = Boolean(click.target.closest("[data-repeats]"));
    const isSecond =
      down.pointerType === "mouse" ? click.detail > 1 : last && follows(down, last.event);
    const fellThrough = layerOf(click.target) !== layer;
    if (fellThrough || (isSecond && !(repeats && last?.repeats))) {
      click.preventDefault();
      click.stopImmediatePropagation();
    } else last = { event: click, repeats };
  };
  const note = (/** @type {PointerEvent} */ event) => {
    watchPress();
    press = { event, layer: event.target instanceof Element ? layerOf(event.target) : null };
  };
  addEventListener("pointerdown", note, { capture: true });
  addEventListener("click", judge, { capture: true });
}

/** @param {Element} element */
function layerOf(element) {
  return element.closest("dialog, .screen");
}

/**
 * Goes by the events' own times, so that a busy page judges as an idle one does.
 * @param {PointerEvent} down
 * @param {MouseEvent} click
 */
function follows(down, click) {
  return (
    down.timeStamp - click.timeStamp < DOUBLE_TAP_MILLISECONDS &&
    Math.hypot(down.clientX - click.clientX, down.clientY - click.clientY) < DOUBLE_TAP_PIXELS
  );
}
