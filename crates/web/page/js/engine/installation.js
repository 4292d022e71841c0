// What makes the static site an app: its service worker, new versions, and shared pictures.

import { toast } from "../messages.js";
import { moduleNamed } from "./modules.js";

/** The download for offline use starts after this long without a call, so that it delays none. */
const QUIET_MILLISECONDS = 2000;

let calls = 0;
let isRegistered = false;
/** @type {number | undefined} */
let timer;

/**
 * Keeps the download for offline use from starting while `call` is under way.
 * @template Result
 * @param {Promise<Result>} call
 */
export function beforeInstalling(call) {
  calls++;
  clearTimeout(timer);
  return call.finally(() => {
    if (--calls === 0 && !isRegistered) timer = setTimeout(install, QUIET_MILLISECONDS);
  });
}

async function install() {
  isRegistered = true;
  try {
    const { serviceWorker } = navigator;
    const registration = await serviceWorker.register("service-worker.js");
    // An installed app is resumed far more often than it is loaded.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) registration.update().catch(() => {});
    });
    // Whoever installs it expects all of it offline. Others get these two when they need them.
    if (serviceWorker.controller && matchMedia("(display-mode: standalone)").matches)
      await Promise.all(["pdf", "heic"].map(moduleNamed));
  } catch {
    // Plain HTTP and some private windows have no service workers. The page works without.
  }
}

/** A page that has just installed the first version changes its controller too. */
export function watchForVersions() {
  let hasOne = Boolean(navigator.serviceWorker?.controller);
  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    const reload = { label: "Reload", action: () => location.reload() };
    if (hasOne) toast("a new version is ready", reload);
    hasOne = true;
  });
}

/**
 * Hands over the files that other apps have shared, which the service worker has put by.
 * @param {(files: File[]) => unknown} take
 */
export async function takeShared(take) {
  const address = new URL(location.href);
  if (!address.searchParams.has("shared")) return;
  address.searchParams.delete("shared");
  history.replaceState(history.state, "", address);
  const name = `unpuzzle-shared ${new URL(".", address)}`;
  const form = await (await (await caches.open(name)).match("share"))?.formData();
  const files = form?.getAll("files").filter((file) => file instanceof File) ?? [];
  await caches.delete(name);
  if (!files.length) throw new Error("nothing arrived. Share the picture again");
  await take(files);
}
