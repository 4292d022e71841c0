// The projects' files as one job sees them. It reads those that it needs, and its changes are only
// noted, so that a job which is cancelled or killed leaves nothing half done.

import { jsonBytes } from "./host.js";

/** @import { Bytes, Verb } from "./host.js" */

/**
 * @typedef {object} StoredFile
 * @property {string} key The project's id, a slash, and the file's name.
 * @property {number} modified Milliseconds since 1970.
 * @property {Blob | Bytes} contents
 */

/** @typedef {Map<string, StoredFile | undefined>} Changes By key; `undefined` is a removal. */

/** Only workers in browsers have it. @type {any} */
const SyncReader = Reflect.get(globalThis, "FileReaderSync");

/**
 * The verbs that a module uses on files, and the changes that it has made with them.
 * @param {StoredFile[]} stored
 */
export async function draftOf(stored) {
  for (const file of SyncReader ? [] : stored)
    if (file.contents instanceof Blob)
      file.contents = new Uint8Array(await file.contents.arrayBuffer());
  const files = new Map(stored.map((file) => [file.key, file]));
  /** @type {Changes} */
  const changes = new Map();
  /** @type {Record<string, Verb>} */
  const verbs = {
    list() {
      const newestLast = [...files.values()].sort((a, b) => a.modified - b.modified);
      const times = new Map(newestLast.map(({ key, modified }) => [key.split("/")[0], modified]));
      const newestFirst = [...times].sort((a, b) => b[1] - a[1]);
      return jsonBytes(newestFirst.map(([id, modified]) => [id, Math.floor(modified / 1000)]));
    },
    read({ id, name, length }) {
      const contents = files.get(`${id}/${name}`)?.contents;
      if (!(contents instanceof Blob)) return contents?.subarray(0, length ?? undefined);
      return new Uint8Array(
        new SyncReader().readAsArrayBuffer(contents.slice(0, length ?? undefined)),
      );
    },
    write({ id, name }, data) {
      // A stored Blob stays on disk until it is read, which suits photos. But Safari spoils one
      // whose record is replaced, as project.json is while other jobs read it.
      const contents = name.endsWith(".json") || !SyncReader ? data.slice() : new Blob([data]);
      const file = { key: `${id}/${name}`, modified: Date.now(), contents };
      files.set(file.key, file);
      changes.set(file.key, file);
    },
    remove({ id, name }) {
      const isMeant = (/** @type {string} */ key) =>
        name ? key === `${id}/${name}` : key.startsWith(`${id}/`);
      const keys = [...files.keys()].filter(isMeant);
      for (const key of keys) {
        files.delete(key);
        changes.set(key, undefined);
      }
      return keys.length ? new Uint8Array() : undefined;
    },
  };
  return { verbs, changes };
}
