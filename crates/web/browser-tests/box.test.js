// The picture of the box, and "What is this piece?".

import assert from "node:assert/strict";
import { openSample, pathOf } from "./jigsaws.js";
import {
  assertWithinReach,
  audit,
  browserTests,
  give,
  named,
  paintedOver,
  press,
  see,
} from "./support.js";

const scenario = browserTests();
const WHAT = ["What is this piece?", "Camera app"];

/** The assembled picture stands in for the lid. */
async function lidOf(page) {
  const bytes = await page.evaluate(
    async (path) => {
      const { picture } = await window.pageModule("api.js");
      const image = await createImageBitmap(await picture(`${path}/files/assembled.jpg`));
      const canvas = new OffscreenCanvas(image.width, image.height);
      canvas.getContext("2d").drawImage(image, 0, 0);
      const jpeg = await canvas.convertToBlob({ type: "image/jpeg" });
      return [...new Uint8Array(await jpeg.arrayBuffer())];
    },
    await pathOf(page),
  );
  return { name: "lid.jpg", mimeType: "image/jpeg", buffer: Buffer.from(bytes) };
}

scenario("a piece in the hand is named, and shown on the box", async (page) => {
  const { pieces, layout } = await openSample(page);
  await give(page, ["More", "Add the box"], await lidOf(page));
  await page.getByText(`${pieces.length} of ${pieces.length} found on it`).waitFor();
  await press(page, "Close");

  const others = pieces.filter(({ id }) => id !== 7).map(({ outline }) => outline);
  await give(page, WHAT, await paintedOver(page, "jigsaw", others));
  await see(page, "This is piece 7");
  const ring = page.getByRole("img", { name: "Its place on the box" }).locator(".mark");
  const [x, y] = layout.pieces.find(({ piece }) => piece === 7).centre;
  const [cx, cy] = [await ring.getAttribute("cx"), await ring.getAttribute("cy")];
  assert.ok(Math.hypot(cx - x, cy - y) < layout.side / 2);
  await audit(page);
  await press(page, "Show its place");
  await assertWithinReach(named(page, "On the box"));
  await press(page, "On the box");
  await see(page, "Piece 7 on the box");
});

scenario("after a new photo of the table, the steps point into it", async (page) => {
  const { pieces, steps } = await openSample(page);
  const gone = pieces.filter(({ id }) => id === steps.at(-1).piece).map(({ outline }) => outline);
  await give(page, WHAT, await paintedOver(page, "jigsaw", gone));
  await see(page, "The table as it is now");
  await press(page, "Done");
  await page.reload();
  await press(page, "Build it");
  await see(page, `Pick up piece ${steps[0].piece} from photo 2`);
});
