// The rules that a puzzle may have beyond the classic ones: their fields in the engine's JSON, and
// their words for the player. The engine alone applies them.

/** @typedef {{ sum?: number, cells: string[] }} Cage */
/** @typedef {{ value: number, cells: string[] }} NumberedDot */

/**
 * @typedef {object} Rules Cells are named `r3c4`.
 * @property {"samurai"} [layout]
 * @property {string} [regions] A letter for each cell.
 * @property {boolean} [diagonals]
 * @property {"rising" | "falling"} [diagonal]
 * @property {boolean} [windoku]
 * @property {boolean} [anti_knight]
 * @property {boolean} [anti_king]
 * @property {boolean} [non_consecutive]
 * @property {Cage[]} [cages]
 * @property {string[]} [even]
 * @property {string[]} [odd]
 * @property {string[]} [given_candidates]
 * @property {string[][]} [thermos]
 * @property {string[][]} [arrows]
 * @property {{ circle: string[], line: string[] }[]} [pill_arrows]
 * @property {string[][]} [white_dots]
 * @property {string[][]} [black_dots]
 * @property {NumberedDot[]} [differences]
 * @property {NumberedDot[]} [ratios]
 * @property {string[][]} [x]
 * @property {string[][]} [v]
 * @property {string[]} [negative]
 * @property {{ rows?: (number | null)[], cols?: (number | null)[] }} [sandwich]
 */

/**
 * Each rule's name, and what it asks of the player.
 * @type {Record<keyof Rules, [string, string]>}
 */
export const RULES = {
  layout: ["Samurai", "Five grids overlap at their corner boxes. Each is a Sudoku."],
  cages: ["Killer", "The digits in a dashed cage add up to its small number, and do not repeat."],
  regions: ["Jigsaw", "Each region inside thick walls holds every digit once."],
  diagonals: ["Diagonals", "Both long diagonals hold every digit once."],
  diagonal: ["Diagonal", "The marked diagonal holds every digit once."],
  windoku: ["Windoku", "Each shaded window holds every digit once."],
  anti_knight: ["Anti-knight", "Cells a knight's move apart hold different digits."],
  anti_king: ["Anti-king", "Cells that touch at a corner hold different digits."],
  non_consecutive: ["Non-consecutive", "Neighbours without a dot between them do not differ by 1."],
  even: ["Even", "A grey square holds an even digit."],
  odd: ["Odd", "A grey circle holds an odd digit."],
  given_candidates: ["Printed marks", "A cell with digits along its foot holds one of them."],
  thermos: ["Thermometers", "Digits rise along a thermometer, from its bulb."],
  arrows: ["Arrows", "The digits along an arrow add up to the one in its circle."],
  pill_arrows: ["Long arrows", "The digits along an arrow add up to the number in its oval."],
  white_dots: ["White dots", "The digits on either side of a white dot differ by 1."],
  black_dots: ["Black dots", "At a black dot, one digit is twice the other."],
  differences: ["Differences", "The digits at a numbered white dot differ by that number."],
  ratios: ["Ratios", "At a numbered black dot, one digit is so many times the other."],
  x: ["X", "The digits on either side of an X add up to 10."],
  v: ["V", "The digits on either side of a V add up to 5."],
  negative: ["All marks shown", "Neighbours without a mark do not have what it stands for:"],
  sandwich: ["Sandwich", "A number outside sums the digits between its line's lowest and highest."],
};

const FIELDS = /** @type {(keyof Rules)[]} */ (Object.keys(RULES));

/**
 * The rules among the fields of a JSON object, always in one order.
 * @param {Rules} json
 * @returns {Rules}
 */
export function rulesIn(json) {
  const isSet = (/** @type {unknown} */ value) => (Array.isArray(value) ? value.length : value);
  return Object.fromEntries(
    FIELDS.filter((key) => isSet(json[key])).map((key) => [key, json[key]]),
  );
}

/**
 * Throws rather than leave a rule out: the address may come from a later version.
 * @param {string} text From an address.
 * @returns {Rules}
 */
export function parseRules(text) {
  let json;
  try {
    json = { ...JSON.parse(text) };
  } catch {
    throw new Error("this link does not hold all of its rules. It may have been cut short");
  }
  const unknown = Object.keys(json).find((key) => !Object.hasOwn(RULES, key));
  if (unknown) throw new Error(`this link has a rule that unpuzzle does not know: ${unknown}`);
  return json;
}

/**
 * The names and sentences of the rules that are set.
 * @param {Rules} rules
 */
export function describeRules(rules) {
  const shown = (rules.negative ?? []).map((key) => RULES[/** @type {keyof Rules} */ (key)][0]);
  return FIELDS.filter((key) => rules[key]).map((key) => {
    const [name, text] = RULES[key];
    return { name, text: key === "negative" ? `${text} ${shown.join(", ")}.` : text };
  });
}

/**
 * Such as "Killer Sudoku".
 * @param {Rules} rules
 */
export function titleOf(rules) {
  const [first, second] = describeRules(rules);
  if (!first) return "Sudoku";
  return `${second || first.name.includes(" ") ? "Variant" : first.name.replace(/s$/, "")} Sudoku`;
}
