// What a call to an engine consists of, besides its path. api/openapi.json describes the calls.

/**
 * @typedef {object} Call
 * @property {string} [method] POST if there is a body, else GET.
 * @property {Record<string, string | number | boolean | undefined>} [query]
 * @property {object} [body] A Blob is sent as it is, anything else as JSON.
 * @property {File[]} [more] Further parts of the body. Only the site has routes that take them.
 * @property {() => void} [onNoGridYet] The site calls it if a picture seems to hold no Sudoku,
 *   while the search goes on.
 * @property {AbortSignal} [signal]
 */

/**
 * The call as both engines take it.
 * @param {Call} call
 */
export function encoded({ method, query = {}, body }) {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  return {
    method: method ?? (body ? "POST" : "GET"),
    query: String(new URLSearchParams(pairs)),
    body: body instanceof Blob ? body : JSON.stringify(body),
  };
}
