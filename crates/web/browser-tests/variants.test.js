// Sudoku with more rules: drawn, played, shared, corrected and made.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { RULES } from "../page/js/sudoku/rules.js";
import {
  ask,
  assertWithinReach,
  audit,
  browserTests,
  cells,
  digits,
  goHome,
  inAddress,
  named,
  open,
  press,
  see,
  seeCell,
  seeDigits,
  tap,
  toast,
  until,
  visit,
  write,
} from "./support.js";

const scenario = browserTests();

const SOLUTION = "1243342143122134";
const EMPTY = ".".repeat(16);
const cage = (sum, names) => ({ sum, cells: names.split(" ") });
/** It has {@link SOLUTION} only with its cages. */
const KILLER = {
  givens: "1.....2..3......",
  cages: [cage(3, "r1c1 r1c2"), cage(7, "r2c1 r3c1"), cage(4, "r1c4 r2c4"), cage(4, "r4c4")],
};

const rulesOf = async (page) => JSON.parse((await inAddress(page, "rules")) ?? "{}");

function addressOf({ givens, ...rules }, more = {}) {
  return `#/sudoku?${new URLSearchParams({ rules: JSON.stringify(rules), givens, ...more })}`;
}

async function paste(page, text) {
  await press(page, "Type or paste one");
  await page.getByRole("textbox").fill(text);
  await press(page, "Open");
}

scenario(
  "a pasted link keeps its rules and notes in play, the library and a shared address",
  async (page) => {
    const candidates = ["", "", "34", ...Array(13).fill("")];
    const body = { ...KILLER, candidates, to: "f-puzzles" };
    await paste(page, (await ask(page, "sudoku/convert", { body })).text);
    await see(page, "Killer Sudoku");
    await seeCell(page, 2, /notes 3 4/);
    assert.deepEqual(await page.locator(".cage-sum").allTextContents(), ["3", "7", "4", "4"]);
    await audit(page);
    // No row, column or box forbids it: only the cage does.
    await write(page, 1, 4);
    await seeCell(page, 1, /clash/);
    await goHome(page);
    await tap(page.getByRole("link", { name: /^Killer Sudoku/ }));
    await press(page, "Undo");

    await page.evaluate(
      () => (navigator.clipboard.writeText = async (url) => (window.shared = url)),
    );
    await press(page, "More");
    await press(page, "Share this position");
    await toast(page, "Link copied").waitFor();
    const stranger = await page.context().browser().newPage();
    await stranger.goto(await page.evaluate(() => window.shared));
    await seeCell(stranger, 2, /notes 3 4/);
    await press(stranger, "Solve");
    await seeDigits(stranger, SOLUTION);
    await stranger.close();
  },
);

scenario("every rule of the engine is named, and drawn if it has a mark", async (page) => {
  const pair = ["r1c1", "r1c2"];
  const samples = {
    regions: ["AAABACBBCCBDCDDD", ".walls"],
    diagonals: [true, ".diagonal"],
    diagonal: ["rising", ".diagonal"],
    windoku: [true, ".windows"],
    anti_knight: [true],
    anti_king: [true],
    non_consecutive: [true],
    cages: [KILLER.cages, ".cage"],
    even: [pair, ".even"],
    odd: [pair, ".odd"],
    given_candidates: [["12", ...Array(15).fill("")], ".printed-marks"],
    thermos: [[pair], ".thermometer"],
    arrows: [[[...pair, "r1c3"]], ".arrow"],
    pill_arrows: [[{ circle: pair, line: ["r2c2", "r3c3", "r4c4"] }], ".arrow"],
    white_dots: [[pair], ".dot.white"],
    black_dots: [[pair], ".dot.black"],
    differences: [[{ value: 2, cells: pair }], ".dot.white text"],
    ratios: [[{ value: 3, cells: pair }], ".dot.black text"],
    x: [[pair], ".letter"],
    v: [[pair], ".letter"],
    negative: [["v"]],
    sandwich: [{ rows: [5, null, null, null] }, ".ruler.sums"],
  };
  for (const [field, [value, mark]] of Object.entries(samples)) {
    await page.evaluate(
      (hash) => (location.hash = hash),
      addressOf({ givens: EMPTY, [field]: value }),
    );
    await until(async () => (await inAddress(page, "game")) && field in (await rulesOf(page)));
    await named(page, "Rules").waitFor();
    if (mark) await page.locator(`.stage ${mark}`).first().waitFor({ state: "attached" });
  }
  await press(page, "Rules");
  await page.getByText("A number outside sums").waitFor();
  await visit(page, addressOf({ givens: EMPTY, renban: [pair] }));
  await page.getByText("does not know: renban").waitFor();
});

test("the page knows every field of the engine's rules", () => {
  const source = readFileSync(new URL("../../sudoku/src/variant/rules/data.rs", import.meta.url));
  const fields = [...`${source}`.matchAll(/^ {4}(\w+): .+ = .+,$/gm)].map(([, field]) => field);
  assert.deepEqual(Object.keys(RULES).sort(), fields.sort());
});

scenario(
  "a Samurai is played enlarged, and its grids share their corners",
  async (page) => {
    const isGap = (row, column) => {
      const inGrid = ([top, left]) =>
        row >= top && row < top + 9 && column >= left && column < left + 9;
      return ![
        [0, 0],
        [0, 12],
        [6, 6],
        [12, 0],
        [12, 12],
      ].some(inGrid);
    };
    const givens = Array.from({ length: 441 }, (_, cell) =>
      cell === 6 * 21 ? "5" : isGap(Math.floor(cell / 21), cell % 21) ? "-" : ".",
    ).join("");
    await visit(page, addressOf({ givens, layout: "samurai" }));
    await see(page, "368 cells to go");
    await press(page, "Enlarge the grid");
    assert.ok((await cells(page).first().boundingBox()).width > 26);
    await write(page, 6 * 21 + 10, 5);
    await write(page, 6 * 21 + 8, 5);
    for (const column of [0, 8, 10]) await seeCell(page, 6 * 21 + column, /clash/);
    await press(page, "Undo");
    await seeCell(page, 6 * 21 + 10, /5, your digit$/);
    await assertWithinReach(page.locator(".screen button:visible"));
  },
  { devices: ["small phone"] },
);

scenario(
  "a misread sum and cage are corrected by touch",
  async (page) => {
    const misread = KILLER.cages.with(1, cage(5, "r2c1 r2c2")).slice(0, 3);
    await visit(page, addressOf({ ...KILLER, cages: misread }, { mode: "edit" }));
    await press(page, "Rules");
    await press(page, "Cages and their sums");
    await write(page, 4, 7);
    await see(page, "Cage of 2 cells, sum 7");
    await press(page, "Reshape");
    for (const cell of [5, 8]) await tap(cells(page).nth(cell));
    await assertWithinReach(page.locator(".screen button:visible"));
    await audit(page);
    await press(page, "Reshape");
    await write(page, 15, 4);
    await press(page, "Finish");
    assert.deepEqual(await rulesOf(page), { cages: KILLER.cages });
    await press(page, "Solve");
    await seeDigits(page, SOLUTION);
  },
  { devices: ["small phone"] },
);

scenario("walls, diagonals and windows are corrected by touch, and undone", async (page) => {
  await open(page, `#/sudoku?givens=1${EMPTY.slice(1)}&entries=${EMPTY.slice(1)}1&mode=edit`);
  await press(page, "Rules");
  await press(page, "Diagonals");
  await press(page, "Windoku");
  await press(page, "Walls between regions");
  await seeCell(page, 15, /1, your digit/);
  for (const [region, gain] of [
    [0, 2],
    [3, 5],
  ]) {
    await tap(cells(page).nth(region));
    await press(page, "Reshape");
    await tap(cells(page).nth(gain));
    await press(page, "Reshape");
    if (region === 0) await page.getByText("2 regions have the wrong size").first().waitFor();
  }
  await press(page, "Finish");
  const regions = "AAABABBBCCDDCCDD";
  assert.deepEqual(await rulesOf(page), { regions, diagonals: true, windoku: true });
  await seeCell(page, 15, /clash/);
  await press(page, "Undo");
  await see(page, "These rules cannot hold");
});

scenario(
  "marks that were not understood block every answer until the user decides",
  async (page) => {
    const warnings = "there are lines through some cells";
    await visit(page, addressOf({ givens: "1.....2..3.....4" }, { warnings, mode: "edit" }));
    await see(page, "Some marks were not understood");
    await page.reload();
    for (const question of ["Check", "Hint", "Explain", "Solve"]) {
      await press(page, question);
      await see(page, "A rule may be missing");
      assert.equal(await digits(page), "1.....2..3.....4");
      await press(page, "Close");
    }
    await press(page, "Solve");
    await press(page, "None is missing");
    await seeDigits(page, SOLUTION);
  },
);

scenario("a 16×16 written 0 to F is played in its own symbols", async (page) => {
  const symbolAt = (cell) => {
    const [row, column] = [cell >> 4, cell & 15];
    return ((4 * row + (row >> 2) + column) % 16).toString(16).toUpperCase();
  };
  const solution = Array.from({ length: 256 }, (_, cell) => symbolAt(cell)).join("");
  await paste(page, `..${solution.slice(2)}`.match(/.{16}/g).join("\n"));
  await see(page, "2 cells to go");
  await write(page, 0, 0);
  await page.reload();
  await press(page, "Solve");
  await see(page, "Solved");
  assert.equal(await digits(page), solution);
  await seeCell(page, 0, /0, your digit$/);
});

scenario("new puzzles and booklets come in four variants", async (page) => {
  const fields = { Killer: "cages", Jigsaw: "regions", X: "diagonals", Windoku: "windoku" };
  for (const [kind, field] of Object.entries(fields)) {
    await press(page, "Play a new puzzle");
    await press(page, kind);
    await press(page, "Easy");
    await press(page, "Play");
    await see(page, "cells to go");
    assert.deepEqual(Object.keys(await rulesOf(page)), [field]);
    await press(page, "Hint");
    await see(page, "Hint 1 of 3");
    await goHome(page);
  }
  await press(page, "Print a booklet");
  await press(page, "Killer");
  await tap(page.getByRole("group", { name: "Puzzles" }).getByRole("button").first());
  await Promise.all([page.waitForEvent("download"), press(page, "Download PDF")]);
});
