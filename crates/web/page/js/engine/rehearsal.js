// A browser compiles each WebAssembly function when it is first called, and optimises it once it
// has been busy. So a module's first job takes several times as long as its second. While the user
// chooses a photo, a small drawn one goes first.

import { PIECE } from "../tips.js";
import { range } from "../words.js";

/** @import { Engine } from "./engine.js" */

/** In pixels. */
const SIDE = 1100;

/** @param {OffscreenCanvasRenderingContext2D} context It is 11 units wide. */
function drawSudoku(context) {
  Object.assign(context, { fillStyle: "ivory", font: "0.7px sans-serif" }).fillRect(0, 0, 11, 11);
  context.fillStyle = "black";
  for (const line of range(10)) {
    const width = line % 3 ? 0.02 : 0.06;
    context.fillRect(1 + line, 1, width, 9);
    context.fillRect(1, 1 + line, 9, width);
  }
  for (const cell of range(81).filter((cell) => (cell * 7) % 11 < 6)) {
    const [row, column] = [Math.floor(cell / 9), cell % 9];
    const digit = ((3 * row + Math.floor(row / 3) + column) % 9) + 1;
    context.fillText(String(digit), column + 1.3, row + 1.77);
  }
}

/** @param {OffscreenCanvasRenderingContext2D} context The same. */
function drawPieces(context) {
  Object.assign(context, { fillStyle: "darkgreen" }).fillRect(0, 0, 11, 11);
  for (const piece of range(16)) {
    context.save();
    context.translate(1.6 + 2.6 * (piece % 4), 1.6 + 2.6 * Math.floor(piece / 4));
    context.rotate(piece);
    context.scale(0.06, 0.06);
    Object.assign(context, { fillStyle: `hsl(${4 * piece} 80% 75%)` }).fill(new Path2D(PIECE));
    context.restore();
  }
}

const REHEARSALS = {
  picture: { path: "identify", query: { pictures: true }, draw: drawSudoku },
  jigsaw: { path: "jigsaw/trace", query: { name: "rehearsal" }, draw: drawPieces },
};

/**
 * The answer is thrown away.
 * @param {Engine} engine
 * @param {keyof typeof REHEARSALS} module
 * @param {AbortSignal} signal
 */
export async function rehearse(engine, module, signal) {
  const { path, query, draw } = REHEARSALS[module];
  const canvas = new OffscreenCanvas(SIDE, SIDE);
  // Drawn on the processor: reading it back from the graphics card costs more than drawing it.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) return;
  context.scale(SIDE / 11, SIDE / 11);
  draw(context);
  const body = await canvas.convertToBlob({ type: "image/jpeg" });
  const answer = await engine.send(path, { body, query, signal });
  if (module === "jigsaw")
    await engine.send("jigsaw/assemble", { body: answer, query: { guess: false }, signal });
}
