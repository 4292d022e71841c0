// The screens' one way to the engine: `ask`, `picture` and `download`. api/openapi.json describes
// the calls. One that fails throws a `Refusal` or `Unreachable`, whose message is fit for the user.

/**
 * @typedef {object} Call
 * @property {string} [method] POST if there is a body, else GET.
 * @property {Record<string, string | number | boolean | undefined>} [query]
 * @property {object} [body] A Blob is sent as it is, anything else as JSON.
 * @property {AbortSignal} [signal]
 */

/** The engine answered, and will not do it. Asking again is of no use. */
export class Refusal extends Error {
  /**
   * @param {string} reason
   * @param {number} status As in HTTP: 404 means that the thing is gone.
   * @param {string[]} [cells] The cells of a Sudoku to look at.
   * @param {number[]} [lift] The built pieces of a jigsaw that the change would move.
   */
  constructor(reason, status, cells = [], lift = []) {
    super(reason);
    this.status = status;
    this.cells = cells;
    this.lift = lift;
  }
}

/** The engine is away or busy. The same call may work later. */
export class Unreachable extends Error {}

const AWAY = "unpuzzle cannot be reached. Is it still running on your computer?";
/** Statuses that say nothing of the call itself: a new token is needed, or there is a queue. */
const PASSING = [401, 429, 503];

/**
 * The address of something under api/.
 * @param {string} path
 * @param {Call["query"]} [query]
 */
export function address(path, query = {}) {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  return `api/${path}${pairs.length ? "?" : ""}${new URLSearchParams(pairs)}`;
}

/**
 * The whole answer. The connection can also break after it has begun to arrive.
 * @param {string} path
 * @param {Call} call
 */
async function send(path, { method, query, body, signal }) {
  // A server that refuses a body early may close the connection before the browser reads the
  // reason.
  if (body instanceof Blob && body.size > 128 * 2 ** 20)
    throw new Refusal("the file is larger than the limit of 128 MiB", 413);
  const lost = (/** @type {unknown} */ error) => {
    throw signal?.aborted ? error : new Unreachable(AWAY);
  };
  const response = await fetch(address(path, query), {
    method: method ?? (body ? "POST" : "GET"),
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal,
  }).catch(lost);
  if (response.ok) return response.blob().catch(lost);
  const { error, cells, lift } = await response.json().catch(() => ({}));
  if (PASSING.includes(response.status)) throw new Unreachable(error ?? AWAY);
  throw new Refusal(error ?? `unpuzzle failed (${response.status})`, response.status, cells, lift);
}

/**
 * The engine's JSON answer.
 * @param {string} path
 * @param {Call} [call]
 * @returns {Promise<any>}
 */
export async function ask(path, call = {}) {
  return JSON.parse(await (await send(path, call)).text());
}

/**
 * An object URL of a picture that the engine draws. The caller revokes it.
 * @param {string} path
 * @param {Call["query"]} [query]
 */
export async function picture(path, query) {
  return URL.createObjectURL(await send(path, { query }));
}

/**
 * Saves the engine's answer as a file.
 * @param {string} name
 * @param {string} path
 * @param {Call} [call]
 */
export async function download(name, path, call = {}) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await send(path, call));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
