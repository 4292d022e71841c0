// The JavaScript package as a programmer gets it: packed, installed, and used from Node.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { SITE } from "./server.js";
import { example, UNPUZZLE } from "../support.js";

const folder = mkdtempSync(join(tmpdir(), "unpuzzle-package-"));
after(() => rmSync(folder, { recursive: true }));
const run = (program, ...flags) => execFileSync(program, flags, { cwd: folder, encoding: "utf8" });
writeFileSync(join(folder, "package.json"), '{"type": "module"}');
run("npm", "install", "--offline", "--no-audit", run("npm", "pack", "--silent", SITE).trim());
const unpuzzle = await import(pathToFileURL(join(folder, "node_modules/unpuzzle/unpuzzle.js")));

const SMALL = "1.....2..3.....4";
const input = (name) => ({ name, arrayBuffer: async () => readFileSync(name) });

/** Sides count from a piece's top left corner, which is a toss-up if it lies at 45 degrees. */
function sidesFromTheTop({ sides, placement, ...piece }) {
  const placed = sides.map((_, side) => sides[(side + placement.turn) % 4]);
  return { ...piece, sides: placed, placement: { ...placement, turn: 0 } };
}

/** Keeps the fields, and all values but the measured ones, which may differ in the last digit. */
const rounded = (value) =>
  JSON.parse(JSON.stringify(value), (key, value) => {
    if (value?.sides && value.placement) return sidesFromTheTop(value);
    const isMeasured = ["outline", "corners", "centre", "confidence", "transform"].includes(key);
    return isMeasured ? typeof value : value;
  });

test("solve gives what the command line prints", { skip: !process.env.UNPUZZLE }, async () => {
  const [text, broken] = ["puzzle.txt", "broken.jpg"].map((name) => join(folder, name));
  writeFileSync(text, `${SMALL}\n11..............\n`);
  writeFileSync(broken, readFileSync(example("sudoku.jpg")).subarray(0, 300));
  const names = [example("sudoku.jpg"), example("jigsaw.jpg"), text, broken];
  const { stdout } = spawnSync(UNPUZZLE, ["solve", "--json", ...names], { encoding: "utf8" });
  const printed = stdout.trim().split("\n");
  assert.equal(printed.length, 4);
  const results = await unpuzzle.solve(names.map(input));
  assert.deepEqual(rounded(results), rounded(printed.map((line) => JSON.parse(line))));
});

test(
  "solve and mend give what it prints for torn paper",
  { skip: !process.env.UNPUZZLE },
  async () => {
    const broken = join(folder, "half.jpg");
    writeFileSync(broken, readFileSync(example("letter.jpg")).subarray(0, 300));
    const names = [example("letter.jpg"), broken];
    const printedBy = (...job) =>
      rounded(JSON.parse(spawnSync(UNPUZZLE, [...job, "--json", ...names]).stdout));
    const [solved] = await unpuzzle.solve(names.map(input));
    assert.deepEqual([solved.kind, solved.complete, solved.warnings.length], ["torn", true, 1]);
    assert.deepEqual(rounded(solved), printedBy("solve"));
    const mended = await unpuzzle.mend(names.map(input), { kind: "overlap" });
    assert.deepEqual(rounded(mended), printedBy("mend", "--kind", "overlap"));
    await assert.rejects(unpuzzle.mend([input(broken)]), /half.jpg/);
  },
);

test("the other jobs answer, refuse and cancel", async () => {
  assert.equal((await unpuzzle.solveSudoku(SMALL)).solution, "1243342143122134");
  const entries = ".3..............";
  assert.deepEqual((await unpuzzle.checkSudoku({ givens: SMALL, entries })).mistakes, ["r1c2"]);
  const { givens } = await unpuzzle.generateSudoku({ difficulty: "easy", seed: 1 });
  assert.equal((await unpuzzle.rateSudoku(givens)).difficulty, "easy");
  assert.equal((await unpuzzle.hintSudoku(givens)).levels.length, 3);

  const refusal = await unpuzzle.explainSudoku("11..............").catch((error) => error);
  assert.ok(refusal instanceof unpuzzle.Refusal);
  assert.deepEqual([refusal.status, refusal.cells], [422, ["r1c1", "r1c2"]]);
  await assert.rejects(unpuzzle.solveJigsaw([new File(["words"], "a.jpg")]), /not an image/);
  const endless = { count: 100, difficulty: "extreme" };
  const signal = AbortSignal.timeout(50);
  await assert.rejects(unpuzzle.makeBooklet(endless, { signal }), { name: "TimeoutError" });
  assert.equal((await unpuzzle.solveSudoku(SMALL)).status, "unique");
});

test("a PDF is read by the module that loads on demand", async () => {
  const order = { difficulty: "easy", seed: 1 };
  const booklet = await unpuzzle.makeBooklet({ ...order, count: 1, per_page: 1 });
  const { grids } = await unpuzzle.readSudoku(new File([booklet], "booklet.pdf"));
  assert.equal(grids[0].givens, (await unpuzzle.generateSudoku(order)).givens);
  const cutOff = new File([booklet.slice(0, 100)], "booklet.pdf");
  await assert.rejects(unpuzzle.readSudoku(cutOff), /PDF file/);
});

test("a rare format is read by the module that loads on demand", async () => {
  const webp = readFileSync(join(SITE, "thumbnails/sudoku.webp"));
  const { photo } = await unpuzzle.readSudoku(new File([webp], "small.webp"));
  assert.deepEqual([photo.width, photo.pages], [webp.readUInt16LE(26), 1]);
  await assert.rejects(unpuzzle.readSudoku(new File([webp.subarray(0, 99)], "a")), /WebP file/);
});

test("a typed program compiles, runs and ends", () => {
  const types = readFileSync(join(SITE, "unpuzzle.d.ts"), "utf8");
  const declared = [...types.matchAll(/^export (?:function|const|class) (\w+)/gm)];
  assert.deepEqual(declared.map(([, name]) => name).sort(), Object.keys(unpuzzle));
  const program = `import { solve } from "unpuzzle";
    const [result] = await solve([new File(["${SMALL}"], "typed")]);
    console.log("solution" in result ? result.solution : result);`;
  writeFileSync(join(folder, "program.ts"), program);
  const tsc = fileURLToPath(new URL("../../node_modules/typescript/bin/tsc", import.meta.url));
  run("node", tsc, "--strict", "--skipLibCheck", "--module", "nodenext", "program.ts");
  assert.equal(run("node", "program.js"), "1243342143122134\n");
});
