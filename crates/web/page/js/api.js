// Calls to the server. /api/openapi.json describes them.

/**
 * @typedef {object} Call
 * @property {string} [method] POST if there is a body, else GET.
 * @property {Record<string, string | number | boolean | undefined>} [query]
 * @property {object} [body] A Blob is sent as it is, anything else as JSON.
 * @property {AbortSignal} [signal]
 */

/**
 * The address of something under /api.
 * @param {string} path
 * @param {Call["query"]} [query]
 */
export function address(path, query = {}) {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  return `/api/${path}${pairs.length ? "?" : ""}${new URLSearchParams(pairs)}`;
}

/**
 * @param {string} path
 * @param {Call} call
 */
async function send(path, { method, query, body, signal }) {
  // A server that refuses a body early may close the connection before the browser reads the
  // reason.
  if (body instanceof Blob && body.size > 128 * 2 ** 20)
    throw new Error("the file is larger than the limit of 128 MiB");
  const response = await fetch(address(path, query), {
    method: method ?? (body ? "POST" : "GET"),
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal,
  }).catch((error) => {
    throw signal?.aborted
      ? error
      : new Error("unpuzzle cannot be reached. Is it still running on your computer?");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `the server answered with status ${response.status}`);
}

/**
 * The server's JSON answer. A refusal is thrown, with the server's reason as its message.
 * @param {string} path
 * @param {Call} [call]
 * @returns {Promise<any>}
 */
export async function ask(path, call = {}) {
  return (await send(path, call)).json();
}

/**
 * Saves the server's answer as a file.
 * @param {string} name
 * @param {string} path
 * @param {Call} [call]
 */
export async function download(name, path, call = {}) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await send(path, call)).blob());
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
