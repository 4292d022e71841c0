// Mending: what is recognised, the corrections, the guide and the files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  ask,
  assertWithinReach,
  audit,
  browserTests,
  downloaded,
  EVERYWHERE,
  give,
  goHome,
  inAddress,
  named,
  paintedOver,
  press,
  see,
  tap,
  toast,
  until,
  upload,
} from "./support.js";

const scenario = browserTests();
const WHOLE = /^All \d+ fragments fit$/;

const saved = async (page) => ask(page, `mend/projects/${await inAddress(page, "id")}`);
const isDrawn = (page) => page.locator(".viewer[aria-busy=false]:visible").first().waitFor();
const areJoined = ({ joins }, pair) =>
  joins.some(({ fragments }) => pair.every((id) => fragments.includes(id)));

async function removePhoto(page) {
  await press(page, "Remove this photo");
  await press(page, "Remove");
}

/** A part of a poster of small shapes, which `seed` makes. */
async function scanOf(page, name, seed, left) {
  const draw = ([seed, left]) => {
    const random = (most) => (most * (seed = (seed * 48271) % 2147483647)) / 2147483647;
    const canvas = Object.assign(document.createElement("canvas"), { width: 600, height: 450 });
    const context = canvas.getContext("2d");
    for (let shape = 0; shape < 6000; shape++) {
      context.fillStyle = `hsl(${random(360)} 40% ${20 + random(70)}%)`;
      context.fillRect(random(1400) - 50 - left, random(550) - 50, 4 + random(40), 4 + random(40));
    }
    return canvas.toDataURL("image/jpeg", 0.92).split(",")[1];
  };
  const buffer = Buffer.from(await page.evaluate(draw, [seed, left]), "base64");
  return { name, mimeType: "image/jpeg", buffer };
}

scenario(
  "a torn letter is recognised, corrected, taped and carried to another device",
  async (page) => {
    await press(page, "Sample Letter");
    await see(page, WHOLE);
    await isDrawn(page);
    const first = await saved(page);
    assert.deepEqual(await ask(page, "jigsaw/projects"), { projects: [] });

    await tap(page.getByRole("img", { name: "The mended picture" }));
    const numberIn = async (locator) => Number((await locator.textContent()).match(/\d+/)[0]);
    const chosen = await numberIn(page.getByRole("heading", { name: /^Fragment \d+$/ }));
    await press(page, "Does not fit");
    const neighbour = page.getByRole("button", { name: /^Fragment \d+ \d+% sure/ }).first();
    const pair = [chosen, await numberIn(neighbour)];
    assert.ok(areJoined(first, pair));
    await tap(neighbour);
    await toast(page, "are kept apart").waitFor();
    assert.ok(!areJoined(await saved(page), pair));
    await page.reload();
    await press(page, "Undo the last decision");
    await see(page, WHOLE);
    assert.deepEqual((await saved(page)).joins, first.joins);

    await press(page, "Guide me");
    await press(page, "Placed");
    const second = `Pick up fragment ${first.steps[1].fragment}`;
    await see(page, second);
    await assertWithinReach(page.locator(".card button"));
    await audit(page);
    await goHome(page);
    await tap(page.getByRole("link", { name: /^Fragments All/ }));
    await press(page, "Carry on");
    await see(page, second);

    await press(page, "More");
    const archive = await downloaded(page, "Export it for another device");
    await goHome(page);
    // A name that gives no hint of what is in it.
    await upload(page, { name: "a.zip", mimeType: "", buffer: readFileSync(archive) });
    await see(page, WHOLE);
    const copy = await saved(page);
    assert.notEqual(copy.id, first.id);
    assert.deepEqual(copy.steps, first.steps);
  },
  { devices: ["small phone"], onBothEngines: true },
);

scenario(
  "scans make one picture, and a stranger is named and taken out",
  async (page) => {
    const scans = [await scanOf(page, "other.jpg", 2, 0)];
    for (const left of [0, 350, 700]) scans.push(await scanOf(page, `${left}.jpg`, 1, left));
    // Searching each scan for jigsaw pieces would take longer than all the rest.
    await upload(page, await paintedOver(page, "letter", [EVERYWHERE]));
    await press(page, "Torn paper, or a part of a map");
    await see(page, "No fragments were found");
    await removePhoto(page);
    await see(page, "Photograph the parts");
    await give(page, ["Add a photo", "Choose photos"], scans);
    await see(page, "3 of the 4 pictures are joined");
    await page.getByText("Left out: “other.jpg”.").waitFor();
    assert.equal(await named(page, "Guide").count(), 0);

    await press(page, "Download");
    const png = readFileSync(await downloaded(page, "The picture as PNG"));
    assert.ok(Math.abs(png.readUInt32BE(16) - 1300) < 4, "as wide as the poster");
    await press(page, "Details");
    await tap(page.getByRole("button", { name: /^Picture 1 other.jpg/ }));
    await removePhoto(page);
    await page.getByRole("button", { name: "Photo 1, 0.jpg" }).waitFor();
    await press(page, "See the picture");
    await see(page, "All 3 pictures fit");

    await tap(page.getByRole("img", { name: "The mended picture" }));
    await press(page, "Alternatives");
    await tap(page.locator(".candidate.current").first());
    await toast(page, "are joined").waitFor();
    await until(async () => (await saved(page)).decisions === 1);
  },
  { onBothEngines: true },
);
