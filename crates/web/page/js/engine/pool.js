// A few workers for one sort of task, started when needed and ended when idle. A running module
// cannot be interrupted, so cancelling ends its worker too.

import { Unreachable } from "../failures.js";
import { NOT_LOADED } from "./modules.js";
import { lazily, startThread } from "./platform.js";

/** @import { Thread } from "./platform.js" */
/** @import { Outcome, Progress, Task } from "./worker.js" */
/** @typedef {{ thread: Thread, timer?: number, hear: (message?: any) => void }} Member */

/** A cancelled task that ends within this time saves its worker, which is worth some caches. */
const GRACE_MILLISECONDS = 200;
/** How long a module's last idle worker is kept. */
const IDLE_MILLISECONDS = 60_000;
/** A worker past this has held a full photo, and gives the memory back only by ending. */
const BULKY_BYTES = 48 << 20;
/** Long enough for the next photo of a batch to arrive. */
const BRIEF_IDLE_MILLISECONDS = 300;

/** Started ahead of need, and of no module yet. @type {Promise<Member> | undefined} */
let spare;

/** Starts a worker for whichever pool needs one next, as that takes as long as a short job. */
export function keepWorkerReady() {
  const hired = (spare ??= hire());
  hired.then((member) => {
    if (spare !== hired) return;
    member.hear = () => {
      if (spare === hired) spare = undefined;
      member.thread.stop();
    };
    clearTimeout(member.timer);
    member.timer = lazily(member.hear, IDLE_MILLISECONDS);
    member.thread.hold(false);
  });
}

export class Pool {
  #idle;
  /** @type {{ places: number, start: (value?: unknown) => void }[]} */ #queue = [];
  #free;

  /**
   * @param {number} size
   * @param {boolean} hasCaches Whether a worker is worth keeping, however much memory it holds.
   * @param {Pool} [partner] A pool of the same module, with which it shares its idle workers.
   */
  constructor(size, hasCaches, partner) {
    /** @type {Member[]} */
    const idle = partner ? partner.#idle : [];
    this.#idle = idle;
    this.size = this.#free = size;
    this.hasCaches = hasCaches;
  }

  /**
   * @param {() => Promise<Task>} prepare Called once it is the task's turn.
   * @param {AbortSignal} signal
   * @param {(progress: Progress) => void} onProgress
   * @param {number} share Of the memory that all the pool's workers may use, from 0 to 1.
   * @returns {Promise<Outcome>}
   */
  run(prepare, signal, onProgress, share) {
    const places = Math.max(1, Math.ceil(Math.min(share, 1) * this.size));
    return unlessAborted(signal, async () => {
      await new Promise((start) => {
        this.#queue.push({ places, start });
        this.#admit();
      });
      try {
        signal.throwIfAborted();
        return await this.#perform(await prepare(), signal, onProgress);
      } finally {
        this.#free += places;
        this.#admit();
      }
    });
  }

  #admit() {
    for (let next; (next = this.#queue[0])?.places <= this.#free; this.#queue.shift()) {
      this.#free -= next.places;
      next.start();
    }
  }

  /**
   * @param {Task} task
   * @param {AbortSignal} signal
   * @param {(progress: Progress) => void} onProgress
   */
  async #perform(task, signal, onProgress) {
    signal.throwIfAborted();
    const member = this.#idle.pop() ?? (await takeSpare());
    clearTimeout(member.timer);
    member.thread.hold(true);
    const giveUp = () => (member.timer = lazily(() => member.hear(), GRACE_MILLISECONDS));
    if (signal.aborted) giveUp();
    signal.addEventListener("abort", giveUp);
    /** @type {Outcome | undefined} */
    const outcome = await new Promise((resolve) => {
      member.hear = (message) =>
        message?.progress ? onProgress(message.progress) : resolve(message);
      member.thread.post(task);
    });
    signal.removeEventListener("abort", giveUp);
    clearTimeout(member.timer);
    if (outcome?.answer) this.#rest(member, outcome.memory ?? 0);
    else member.thread.stop();
    if (!outcome) throw new Unreachable(NOT_LOADED);
    return outcome;
  }

  /**
   * @param {Member} member
   * @param {number} memory
   */
  #rest(member, memory) {
    member.hear = () => {
      if (this.#idle.includes(member)) this.#idle.splice(this.#idle.indexOf(member), 1);
      member.thread.stop();
    };
    const isBulky = memory > BULKY_BYTES && !this.hasCaches;
    member.timer = lazily(member.hear, isBulky ? BRIEF_IDLE_MILLISECONDS : IDLE_MILLISECONDS);
    // One is enough to keep.
    for (const other of this.#idle) {
      clearTimeout(other.timer);
      other.timer = lazily(other.hear, BRIEF_IDLE_MILLISECONDS);
    }
    member.thread.hold(false);
    this.#idle.push(member);
  }
}

function takeSpare() {
  const member = spare ?? hire();
  spare = undefined;
  return member;
}

/** A new worker. Its `hear` is called with nothing if it dies. */
async function hire() {
  /** @type {Member} */
  const member = {
    hear() {},
    thread: await startThread(
      (message) => member.hear(message),
      () => member.hear(),
    ),
  };
  return member;
}

/**
 * Fails as soon as the signal aborts, while `work` may take longer to tidy up.
 * @template Result
 * @param {AbortSignal} signal
 * @param {() => Promise<Result>} work
 * @returns {Promise<Result>}
 */
export function unlessAborted(signal, work) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    work()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}
