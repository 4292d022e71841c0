// The live camera, with Chromium's fake device showing the samples.

import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import {
  ask,
  audit,
  browserTests,
  example,
  inAddress,
  named,
  press,
  see,
  until,
  upload,
  visit,
} from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "unpuzzle-camera-"));
after(() => rmSync(folder, { recursive: true }));
/** A JPEG file is a film of one frame. Chromium reads it each time that the camera starts. */
const film = join(folder, "film.mjpeg");
copyFileSync(example("sudoku.jpg"), film);
const scenario = browserTests({
  flags: ["--use-fake-device-for-media-stream", `--use-file-for-fake-video-capture=${film}`],
  isWhole: true,
});

const allow = (page) => page.context().grantPermissions(["camera"]);
const hear = (page, words) => page.locator(".viewfinder").getByText(words).waitFor();

/** Films the jigsaw sample after a change of the canvas on which it is drawn. */
async function filmPieces(page, { filter = "none", scale = 1, slid }) {
  const draw = async ({ filter, scale, slid }) => {
    const image = await createImageBitmap(await (await fetch("samples/jigsaw.jpg")).blob());
    const [width, height] = [image.width, image.height].map((n) => 2 * Math.round((n * scale) / 2));
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = Object.assign(canvas.getContext("2d"), { filter, lineWidth: 6 });
    context.drawImage(image, 0, 0, width, height);
    if (slid) {
      const piece = new Path2D(`M${slid.outline.join("L")}z`);
      const [x, y] = slid.table;
      const colour = context.getImageData(x, y, 1, 1).data.slice(0, 3);
      context.fillStyle = context.strokeStyle = `rgb(${colour})`;
      context.fill(piece);
      context.stroke(piece);
      context.translate(...slid.by);
      context.clip(piece);
      context.drawImage(image, 0, 0, width, height);
    }
    return canvas.toDataURL("image/jpeg", 0.92).split(",")[1];
  };
  writeFileSync(film, await page.evaluate(draw, { filter, scale, slid }), "base64");
}

/** How to slide the first piece until it touches its nearest neighbour. */
function slideTogether([{ outline }, ...others]) {
  const ways = others
    .flatMap((other) => other.outline)
    .flatMap(([x, y]) => outline.map((from) => ({ from, by: [x - from[0], y - from[1]] })));
  const { from, by } = ways.reduce((a, b) => (Math.hypot(...a.by) < Math.hypot(...b.by) ? a : b));
  return { outline, by, table: from.map((start, axis) => start + by[axis] / 2) };
}

scenario(
  "a Sudoku is outlined, and read when steady",
  async (page) => {
    await upload(page, example("sudoku.jpg"));
    const givens = await until(() => inAddress(page, "givens"));
    await visit(page, "");
    await allow(page);
    await page.evaluate(() => {
      const note = () => {
        window.outline ??= document.querySelector(".viewfinder polygon") ?? undefined;
        window.stream ??= document.querySelector("video")?.srcObject ?? undefined;
      };
      new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    });
    await press(page, "Take a photo");
    await named(page, "Looks right").waitFor();
    assert.equal(await inAddress(page, "givens"), givens);
    assert.deepEqual(
      await page.evaluate(() => [window.outline.points.length, window.stream.active]),
      [4, false],
    );
  },
  { onBothEngines: true },
);

scenario("pieces are counted, with advice, before the photo is taken", async (page) => {
  await allow(page);
  for (const [change, advice] of [
    [{ filter: "brightness(0.15)" }, "Too dark"],
    [{ scale: 0.4 }, "Move closer"],
  ]) {
    await filmPieces(page, change);
    await press(page, "Take a photo");
    await hear(page, advice);
    await press(page, "Close");
  }
  await filmPieces(page, {});
  await press(page, "Take a photo");
  await hear(page, /^54 pieces$/);
  await audit(page);
  assert.deepEqual(await ask(page, "jigsaw/projects"), { projects: [] });
  await press(page, "Take the photo");
  await see(page, "54 pieces found");

  const { pieces } = await ask(page, `jigsaw/projects/${await inAddress(page, "id")}`);
  await filmPieces(page, { slid: slideTogether(pieces) });
  await press(page, "Add a photo");
  await press(page, "Take a photo");
  await hear(page, "Some are touching");
});

scenario("the camera app remains when the live camera is refused", async (page) => {
  await press(page, "Take a photo");
  await hear(page, "Use the camera app");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    press(page, "Camera app"),
  ]);
  await chooser.setFiles(example("sudoku.jpg"));
  await named(page, "Looks right").waitFor();
});
