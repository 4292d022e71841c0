// A jigsaw that is half built when it is photographed.

import assert from "node:assert/strict";
import { openSample, pathOf } from "./jigsaws.js";
import {
  ask,
  audit,
  browserTests,
  goHome,
  named,
  paintedOver,
  press,
  see,
  tap,
  upload,
} from "./support.js";

const scenario = browserTests();

async function assemble(page, files) {
  // Pressed the moment that it shows, which is before the second photo is in.
  await page.evaluate(() => {
    const watcher = new MutationObserver(() => {
      const button = [...document.querySelectorAll("button")].find(
        ({ textContent }) => textContent === "Assemble",
      );
      if (button) watcher.disconnect();
      button?.click();
    });
    watcher.observe(document.body, { childList: true, subtree: true });
  });
  await upload(page, files);
  await named(page, "Build it").waitFor();
  return ask(page, await pathOf(page));
}

/** A photo of these pieces of the assembled picture, joined, on a plain table. */
async function photoOfBuilt(page, { layout }, numbers) {
  const outlines = layout.pieces.filter((s) => numbers.includes(s.piece)).map((s) => s.outline);
  const paint = async ([path, outlines]) => {
    const { picture } = await window.pageModule("api.js");
    const image = await createImageBitmap(await picture(`${path}/files/assembled.png`));
    const margin = 100;
    const canvas = Object.assign(document.createElement("canvas"), {
      width: image.width + 2 * margin,
      height: image.height + 2 * margin,
    });
    const context = canvas.getContext("2d");
    context.fillStyle = "#202028";
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.translate(margin, margin);
    context.fillStyle = context.strokeStyle = context.createPattern(image, "no-repeat");
    for (const shape of outlines.map((points) => new Path2D(`M${points.join("L")}z`))) {
      context.fill(shape);
      context.stroke(shape);
    }
    return canvas.toDataURL("image/jpeg", 0.92).split(",")[1];
  };
  const buffer = Buffer.from(await page.evaluate(paint, [await pathOf(page), outlines]), "base64");
  return { name: "built.jpg", mimeType: "image/jpeg", buffer };
}

scenario("building goes on from the photo of what is built", async (page) => {
  const whole = await openSample(page);
  const { rows, cols } = whole.groups[0];
  const isOnRim = ({ placement: { row, col } }) =>
    row === 0 || col === 0 || row === rows - 1 || col === cols - 1;
  const rim = whole.pieces.filter(isOnRim);
  const built = await photoOfBuilt(
    page,
    whole,
    rim.map(({ id }) => id),
  );
  // One piece is lost, which leaves a hole.
  const gone = [...rim, whole.pieces.find((piece) => !isOnRim(piece))];
  const rest = await paintedOver(
    page,
    "jigsaw",
    gone.map(({ outline }) => outline),
  );

  await goHome(page);
  const project = await assemble(page, [rest, built]);
  assert.equal(project.pieces.filter((piece) => piece.built).length, rim.length);
  assert.equal(project.steps.length, whole.pieces.length - gone.length);

  await press(page, "Build it");
  await see(page, "Pick up piece");
  await page.getByText("What you had built").waitFor();
  await audit(page);
  await press(page, "Placed");
  await page.getByText(`1 of ${project.steps.length}`).waitFor();

  // Zoomed out, the whole photo is in the middle of the view.
  const view = page.getByRole("img", { name: "The assembled puzzle" });
  for (let count = 0; count < 6; count++) await view.press("-");
  const [box, photo] = [await view.boundingBox(), project.photos[1]];
  const scale = Math.min(box.width / photo.width, box.height / photo.height);
  const [x, y] = project.holes[0].on_photo.centre;
  await tap(view, {
    x: box.width / 2 + (x - photo.width / 2) * scale,
    y: box.height / 2 + (y - photo.height / 2) * scale,
  });
  const [row, column] = project.holes[0].cell.match(/\d+/g);
  await see(page, `Row ${row}, column ${column}`);
  await page.locator("button.candidate").first().waitFor();
});
