// All that differs between a browser and Node, for the thread that runs the engine.

/**
 * @typedef {object} Thread
 * @property {(message: unknown) => void} post
 * @property {(isNeeded: boolean) => void} hold Whether it keeps a Node program from ending.
 * @property {() => void} stop
 */

const IS_NODE = "process" in globalThis && !("Worker" in globalThis);

/**
 * One of Node's own modules. Its name is computed, so that bundlers leave it alone.
 * @param {string} name
 * @returns {Promise<any>}
 */
export function fromNode(name) {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ `node:${name}`);
}

/**
 * Starts `worker.js`.
 * @param {(message: any) => void} onMessage
 * @param {() => void} onFailure Called if it cannot be loaded, or dies.
 * @returns {Promise<Thread>}
 */
export async function startThread(onMessage, onFailure) {
  if (IS_NODE) {
    const threads = await fromNode("worker_threads");
    // The program's own flags, such as --input-type, would be refused for a file.
    const worker = new threads.Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", onMessage).on("error", onFailure);
    return {
      post: (message) => worker.postMessage(message),
      hold: (isNeeded) => (isNeeded ? worker.ref() : worker.unref()),
      stop: () => worker.terminate(),
    };
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = worker.onmessageerror = onFailure;
  return { post: (data) => worker.postMessage(data), hold() {}, stop: () => worker.terminate() };
}

/**
 * A file of the `modules` folder, which `cargo xtask site` writes.
 * @param {string} name
 */
export async function fetchModule(name) {
  const url = new URL(`../../modules/${name}.wasm`, import.meta.url);
  return IS_NODE ? new Response(await (await fromNode("fs/promises")).readFile(url)) : fetch(url);
}

/** How many workers can decode a photo at once: one for each core and each 2 GB of memory. */
export async function photosAtOnce() {
  /** @type {{ hardwareConcurrency: number, deviceMemory?: number }} */
  const device = IS_NODE
    ? { hardwareConcurrency: (await fromNode("os")).availableParallelism(), deviceMemory: 8 }
    : navigator;
  // Safari and Firefox do not tell their memory.
  return Math.min(device.hardwareConcurrency, Math.ceil(Math.min(device.deviceMemory ?? 4, 8) / 2));
}

/**
 * A timer that does not keep a Node program from ending.
 * @param {() => void} action
 * @param {number} milliseconds
 * @returns {number}
 */
export function lazily(action, milliseconds) {
  const timer = /** @type {any} */ (setTimeout(action, milliseconds));
  return timer.unref?.() ?? timer;
}

/**
 * Runs `work` while no other tab holds the lock of this name. Node and plain HTTP have no locks.
 * @template Result
 * @param {string} name
 * @param {() => Promise<Result>} work
 * @param {AbortSignal} signal
 * @returns {Promise<Result>}
 */
export async function lockingOtherTabs(name, work, signal) {
  const locks = globalThis.navigator?.locks;
  // A browser that refuses storage refuses locks too, and then tabs share nothing.
  const hasLocks = await locks?.query().catch(() => false);
  return hasLocks ? await locks.request(name, { signal }, work) : work();
}
