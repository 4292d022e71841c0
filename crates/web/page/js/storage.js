// Records that outlive the page, in IndexedDB. A record that the browser will not take is kept in
// memory, so that the page works on, and the user is told once.

import { toast } from "./messages.js";

/** @type {string | undefined} */
let trouble;

/** Why some of the user's work is not being kept, if that is so. */
export function storageTrouble() {
  return trouble;
}

/** @param {unknown} error */
function report(error) {
  if (trouble) return;
  trouble =
    error instanceof DOMException && error.name === "QuotaExceededError"
      ? "This browser's storage is full, so new work is lost when you close the page. " +
        "Delete some games, or free some space."
      : "This browser refuses to store things, so your games are lost when you close the page.";
  toast(trouble);
}

/** A key that no other record has. Keys sort by age. */
export function newKey() {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return lastTime.toString(36) + Math.random().toString(36).slice(2, 5).padEnd(3, "0");
}
let lastTime = 0;

/** @param {string} key From {@link newKey}. */
export function ageOf(key) {
  return Date.now() - parseInt(key.slice(0, 8), 36);
}

/**
 * Each store has a database of its own, so that a new one needs no upgrade, which a tab left open
 * could block.
 * @template {{ key: string }} Record
 */
export class Store {
  /**
   * What the browser refused. `undefined` is a deletion.
   * @type {Map<string, Record | undefined>}
   */
  #unsaved = new Map();
  /** @type {Promise<IDBDatabase> | undefined} */ #database;
  /** Calls take effect in the order made. @type {Promise<unknown>} */ #queue = Promise.resolve();

  /**
   * @param {string} databaseName
   * @param {string} name
   */
  constructor(databaseName, name) {
    this.databaseName = databaseName;
    this.name = name;
  }

  /**
   * @param {string} key
   * @returns {Promise<Record | undefined>}
   */
  async get(key) {
    const stored = await this.#read((store) => store.get(key));
    return this.#unsaved.has(key) ? this.#unsaved.get(key) : stored;
  }

  /**
   * @param {string} [prefix] Of the keys that are wanted.
   * @returns {Promise<Record[]>} In the order of their keys.
   */
  async all(prefix = "") {
    const range = () => IDBKeyRange.bound(prefix, `${prefix}\uffff`);
    /** @type {Record[]} */
    const stored = (await this.#read((store) => store.getAll(range()))) ?? [];
    return [...stored.filter(({ key }) => !this.#unsaved.has(key)), ...this.#unsaved.values()]
      .flatMap((record) => (record?.key.startsWith(prefix) ? record : []))
      .sort((a, b) => (a.key < b.key ? -1 : 1));
  }

  /** The keys of the stored records, in order, without loading the records. */
  async keys() {
    return (await this.#read((store) => store.getAllKeys()))?.map(String) ?? [];
  }

  /** @param {Record} record */
  put(record) {
    return this.update(record.key, () => record);
  }

  /** @param {string} key */
  delete(key) {
    return this.update(key, () => undefined);
  }

  /**
   * Reads a record and replaces it in one transaction, so that no other tab comes between.
   * @template {Record | undefined} Result
   * @param {string} key
   * @param {(record: Record | undefined) => Result} change `undefined` stands for no record.
   * @returns {Promise<Result>}
   */
  update(key, change) {
    return this.#inTurn(async () => {
      /** @type {{ record: Result } | undefined} */
      let changed;
      try {
        await this.#transact("readwrite", async (store) => {
          const stored = await settled(store.get(key));
          changed = { record: change(this.#unsaved.has(key) ? this.#unsaved.get(key) : stored) };
          if (changed.record) store.put(changed.record);
          else store.delete(key);
        });
        this.#unsaved.delete(key);
      } catch (error) {
        changed ??= { record: change(this.#unsaved.get(key)) };
        this.#unsaved.set(key, changed.record);
        report(error);
      }
      return /** @type {Result} */ (changed?.record);
    });
  }

  /**
   * Saves several records in one transaction, together with those that were refused before, as the
   * new ones may refer to them.
   * @param {Map<string, Record | undefined>} changes `undefined` is a deletion.
   */
  apply(changes) {
    return this.#inTurn(async () => {
      for (const [key, record] of changes) this.#unsaved.set(key, record);
      const save = async (/** @type {IDBObjectStore} */ store) =>
        this.#unsaved.forEach((record, key) => (record ? store.put(record) : store.delete(key)));
      // A deletion must get through when the storage is full, since it is the cure.
      const free = async (/** @type {IDBObjectStore} */ store) =>
        changes.forEach((_, key) => store.delete(key));
      if (this.#unsaved.size > changes.size && ![...changes.values()].some(Boolean))
        await this.#transact("readwrite", free).catch(report);
      await this.#transact("readwrite", save).then(() => this.#unsaved.clear(), report);
    });
  }

  /**
   * @template Result
   * @param {(store: IDBObjectStore) => IDBRequest<Result>} request
   */
  #read(request) {
    return this.#inTurn(() =>
      this.#transact("readonly", (store) => settled(request(store))).catch(() => undefined),
    );
  }

  /**
   * @template Result
   * @param {() => Promise<Result>} work
   */
  #inTurn(work) {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  /**
   * @template Result
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => Promise<Result>} work
   */
  async #transact(mode, work) {
    try {
      const transaction = (await (this.#database ??= this.#open())).transaction(this.name, mode);
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      return (await Promise.all([work(transaction.objectStore(this.name)), committed]))[0];
    } catch (error) {
      // Browsers close the connection of a page that has slept.
      this.#database = undefined;
      throw error;
    }
  }

  #open() {
    const opening = indexedDB.open(this.databaseName, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(this.name, { keyPath: "key" });
    return settled(opening);
  }
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
