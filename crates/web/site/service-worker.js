// Keeps the site on the device, and takes in pictures that other apps share.
//
// All code of one version lies in a folder named after its contents, and index.html names that
// folder. So a page can never load files of two versions, and a new version can take over at once.

/** `cargo xtask site` fills this in. @type {{ folder: string, now: string[], later: string[] }} */
const SITE = JSON.parse("{}");

const worker = /** @type {any} */ (globalThis);
/** Other sites may share this origin, and with it the caches. @type {string} */
const SCOPE = worker.registration.scope;
const PREFIX = `unpuzzle ${SCOPE} `;
const CACHE = PREFIX + SITE.folder;

/** Stores this version, or fails and leaves the last one in charge. */
async function install() {
  const kept = await Promise.all((await ownCaches()).map((name) => caches.open(name)));
  const urls = (await Promise.all(kept.map((cache) => cache.keys()))).flat().map(({ url }) => url);
  // What was fetched on demand for an earlier version stays at hand.
  const wasUsed = (/** @type {string} */ path) =>
    urls.some((url) => url.endsWith(path.slice(SITE.folder.length)));
  const request = (/** @type {string} */ path) =>
    new Request(path, { cache: path.startsWith(SITE.folder) ? "default" : "no-cache" });
  // A version that comes back after another must count as the newest.
  await caches.delete(CACHE);
  const cache = await caches.open(CACHE);
  try {
    await cache.addAll([...SITE.now, ...SITE.later.filter(wasUsed)].map(request));
    const page = await (await cache.match("./"))?.text();
    if (!page?.includes(SITE.folder)) throw new Error("the site is being replaced");
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
  await worker.skipWaiting();
}

/** The oldest first. */
async function ownCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

/** The version before this one stays, for the tabs that still run it. */
async function activate() {
  await Promise.all((await ownCaches()).slice(0, -2).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} path Under the scope.
 * @param {(work: Promise<unknown>) => void} finishLater
 */
async function respond(request, path, finishLater) {
  for (const cacheName of [CACHE, ...(await ownCaches())]) {
    const key = path === "" || path === "index.html" ? "./" : path;
    const stored = await caches.match(key, { cacheName, ignoreVary: true });
    if (stored) return stored;
  }
  const response = await fetch(request);
  if (response.ok && SITE.later.includes(path)) {
    const copy = response.clone();
    finishLater(caches.open(CACHE).then((cache) => cache.put(path, copy)));
  }
  return response;
}

/** @param {Request} request */
async function receiveShare(request) {
  const keep = async () => {
    const form = await request.formData();
    await (await caches.open(`unpuzzle-shared ${SCOPE}`)).put("share", new Response(form));
  };
  // If it fails, the page finds nothing and says so.
  await keep().catch(() => {});
  return Response.redirect(`${SCOPE}?shared`, 303);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (!request.url.startsWith(SCOPE)) return;
  const [path] = request.url.slice(SCOPE.length).split(/[?#]/);
  if (request.method === "POST" && path === "share") event.respondWith(receiveShare(request));
  else if (request.method === "GET")
    event.respondWith(respond(request, path, (work) => event.waitUntil(work)));
});
