// The two ways in which a call to an engine fails. The message of each is fit for the user.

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

  /**
   * @param {number} status
   * @param {{ error?: string, cells?: string[], lift?: number[] }} body The engine's JSON.
   */
  static of(status, { error, cells, lift }) {
    return new Refusal(error ?? `unpuzzle failed (${status})`, status, cells, lift);
  }
}

/** The engine is away or busy. The same call may work later. */
export class Unreachable extends Error {}
