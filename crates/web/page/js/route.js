// The page's address: `#/sudoku?givens=…`. It holds all that is needed to show a screen again.

/** @typedef {Record<string, string | number | false | undefined>} Parameters */

/**
 * What a screen is given.
 * @typedef {object} Visit
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborted when the user leaves the screen.
 */

/**
 * @param {string} screen
 * @param {Parameters} [parameters] Empty ones are left out.
 */
export function link(screen, parameters = {}) {
  const pairs = Object.entries(parameters).flatMap(([name, value]) =>
    value ? [[name, String(value)]] : [],
  );
  return `#/${screen}${pairs.length ? "?" : ""}${new URLSearchParams(pairs)}`;
}

/** @param {string} to A {@link link}. */
export function go(to) {
  location.hash = to;
}

/** @param {string} to A {@link link} to take the place of a screen that is no more. */
export function goInstead(to) {
  location.replace(to);
}

/** @param {string} to A {@link link} that the current screen already shows. */
export function remember(to) {
  try {
    history.replaceState(null, "", to);
  } catch {
    // Safari allows 100 changes in 10 seconds. The next one catches up.
  }
}

export function current() {
  const [screen, query] = location.hash.replace(/^#\/?/, "").split("?");
  return { screen, query: new URLSearchParams(query) };
}
