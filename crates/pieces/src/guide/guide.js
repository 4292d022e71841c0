// Walks through the steps and remembers the place. The page reads and prints the same without it.

const steps = [...document.querySelectorAll(".step")];
const back = /** @type {HTMLButtonElement} */ (document.getElementById("back"));
const next = /** @type {HTMLButtonElement} */ (document.getElementById("next"));
const number = /** @type {HTMLInputElement} */ (document.getElementById("number"));
const key = `unpuzzle-guide-${document.body.dataset.guide}`;

/** The index of the current step: -1 before the first, and `steps.length` after the last. */
let current = -1;

/** @param {number} index */
function goTo(index) {
  steps[current]?.classList.remove("current");
  current = Math.max(-1, Math.min(steps.length, index));
  const step = steps[current];
  step?.classList.add("current");
  const target = step ?? (current < 0 ? document.body : document.getElementById("end"));
  target?.scrollIntoView();
  // Cards get their true height only once they are near the screen, which can shift the target.
  requestAnimationFrame(() => requestAnimationFrame(() => target?.scrollIntoView()));
  number.value = step ? String(current + 1) : "";
  next.textContent = current < 0 ? "Start" : "Next";
  back.disabled = current < 0;
  next.disabled = current === steps.length;
  // The piece is remembered, not the step, since a correction can change the order.
  withStorage((storage) => storage.setItem(key, step?.id ?? ""));
}

/**
 * Browsers may deny storage to local files.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

back.addEventListener("click", () => goTo(current - 1));
next.addEventListener("click", () => goTo(current + 1));
number.addEventListener("change", () => {
  goTo(number.value ? Math.round(Number(number.value)) - 1 : current);
});
document.addEventListener("keydown", (event) => {
  if (event.target === number || event.altKey || event.metaKey) return;
  if (event.key === "ArrowRight") goTo(current + 1);
  if (event.key === "ArrowLeft") goTo(current - 1);
});

document.querySelector("nav")?.removeAttribute("hidden");
const remembered = withStorage((storage) => storage.getItem(key));
goTo(steps.findIndex((step) => step.id === remembered));
