// The JavaScript end of crates/wasm/src/host.rs: a module sends a message with some bytes, and is
// given bytes in reply.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {(message: any, data: Bytes) => Bytes | undefined | void} Verb `data` is on loan. */

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** @param {unknown} value */
export function jsonBytes(value) {
  return encoder.encode(JSON.stringify(value));
}

/** A running module. After `run` has thrown, its state is anyone's guess. */
export class Instance {
  /** Why it panicked, if it did. @type {string | undefined} */ panic;
  /** Each one's method, path and kind of work. @type {string[][]} */ routes = [];
  /** @type {Record<string, Verb>} */
  #verbs = { routes: (_, json) => void (this.routes = JSON.parse(decoder.decode(json))) };
  /** @type {Bytes | undefined | void} */ #reply;
  /** @type {any} */ #exports;

  /** @param {WebAssembly.Module} module Only a worker may start one so. */
  static now(module) {
    const instance = new Instance();
    return instance.#start(new WebAssembly.Instance(module, instance.#imports()));
  }

  /** @param {WebAssembly.Module} module */
  static async soon(module) {
    const instance = new Instance();
    return instance.#start(await WebAssembly.instantiate(module, instance.#imports()));
  }

  /** @param {WebAssembly.Instance} instance */
  #start({ exports }) {
    this.#exports = exports;
    this.#exports.main(0, 0);
    return this;
  }

  #imports() {
    const host = {
      now: () => performance.now(),
      send: (/** @type {number[]} */ ...[at, length, dataAt, dataLength]) => {
        const message = JSON.parse(decoder.decode(this.#view(at, length)));
        this.#reply = this.#verbs[message.verb](message, this.#view(dataAt, dataLength));
        return this.#reply?.length ?? -1;
      },
      receive: (/** @type {number} */ at) => {
        if (this.#reply) this.#view(at, this.#reply.length).set(this.#reply);
        this.#reply = undefined;
      },
    };
    return { host };
  }

  /** The size of its memory in bytes, which never shrinks. @returns {number} */
  get memory() {
    return this.#exports.memory.buffer.byteLength;
  }

  /**
   * Has it answer one request.
   * @param {unknown} request
   * @param {Bytes} body
   * @param {Record<string, Verb>} [verbs] What else it may ask meanwhile.
   */
  run(request, body, verbs) {
    let answer = { status: 500, type: "", bytes: new Uint8Array() };
    this.#verbs = {
      ...verbs,
      request: () => jsonBytes(request),
      body: () => body,
      panic: ({ reason }) => void (this.panic = reason),
      answer: ({ status, media_type: type }, data) => {
        answer = { status, type, bytes: data.slice() };
      },
    };
    this.#exports.run();
    this.#verbs = {};
    return answer;
  }

  /**
   * @param {number} at It arrives signed, so those past 2 GiB are negative.
   * @param {number} length
   * @returns {Bytes}
   */
  #view(at, length) {
    return new Uint8Array(this.#exports.memory.buffer, at >>> 0, length >>> 0);
  }
}
