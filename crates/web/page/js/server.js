// The page's engine under `unpuzzle serve`: calls go to the server that the page came from.

import { encoded } from "./call.js";
import { Refusal, Unreachable } from "./failures.js";

/** @import { Call } from "./call.js" */

const AWAY = "unpuzzle cannot be reached. Is it still running on your computer?";
/** Statuses that say nothing of the call itself: a new token is needed, or there is a queue. */
const PASSING = [401, 429, 503];

/**
 * The whole answer. The connection can also break after it has begun to arrive.
 * @param {string} path
 * @param {Call} call
 */
export async function send(path, call) {
  const [{ method, query, body }, { signal }] = [encoded(call), call];
  const lost = (/** @type {unknown} */ error) => {
    throw signal?.aborted ? error : new Unreachable(AWAY);
  };
  const address = `api/${path}${query && "?"}${query}`;
  const response = await fetch(address, { method, body, signal }).catch(lost);
  if (response.ok) return response.blob().catch(lost);
  const refusal = await response.json().catch(() => ({}));
  if (PASSING.includes(response.status)) throw new Unreachable(refusal.error ?? AWAY);
  throw Refusal.of(response.status, refusal);
}
