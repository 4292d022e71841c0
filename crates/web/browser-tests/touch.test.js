// One touch does one thing, and everything is within reach on a small screen.

import assert from "node:assert/strict";
import {
  assertWithinReach,
  audit,
  browserTests,
  cells,
  doubleTap,
  named,
  open,
  press,
  see,
  seeCell,
  seeDigits,
  tap,
  until,
  visit,
  write,
} from "./support.js";

const scenario = browserTests();
const SMALL = "1.....2..3.....4";

scenario("a double tap counts once, except on Undo", async (page) => {
  await open(page, `#/sudoku?givens=${SMALL}`);
  await tap(cells(page).nth(1));
  await doubleTap(named(page, "2"), () => seeCell(page, 1, /2, your digit/));
  await tap(cells(page).nth(2));
  await press(page, "Notes");
  await doubleTap(named(page, "3"), () => seeCell(page, 2, /notes 3/));
  await seeCell(page, 1, /2, your digit/);
  await seeCell(page, 2, /notes 3/);
  await doubleTap(named(page, "Undo"), () => seeCell(page, 2, /empty/));
  await seeDigits(page, SMALL);
});

scenario("a double tap does not go through to the next screen, or download twice", async (page) => {
  const countClicks = () =>
    page.evaluate(() => {
      window.clicks = 0;
      addEventListener("click", () => window.clicks++);
    });
  await press(page, "Print a booklet");
  await press(page, "Easy");
  await press(page, "6×6");
  await countClicks();
  const download = page.waitForEvent("download");
  await doubleTap(named(page, "Download PDF"), () => download);
  assert.equal(await page.evaluate(() => window.clicks), 1);

  await press(page, "Play a new puzzle");
  await doubleTap(named(page, "Play"), () => see(page, "cells to go"));
  assert.equal(await page.evaluate(() => window.clicks), 3);
});

scenario("what was typed outlives a tap outside the sheet, and closing it", async (page) => {
  await press(page, "Type or paste one");
  await page.getByRole("textbox").fill("1... ..2.");
  await page.touchscreen.tap(200, 20);
  await press(page, "Close");
  await press(page, "Type or paste one");
  assert.equal(await page.getByRole("textbox").inputValue(), "1... ..2.");
});

scenario(
  "every key and label is whole and within reach",
  async (page) => {
    const buttons = page.locator(".screen button:visible");
    const board = () => page.locator(".board").boundingBox();
    await assertWithinReach(page.locator(".hero button"));
    await press(page, "Play a new puzzle");
    await assertWithinReach(page.locator("dialog button"));
    await press(page, "Close");

    await press(page, "Sample Sudoku");
    await named(page, "Looks right").waitFor();
    await assertWithinReach(buttons);
    const place = await board();
    assert.ok(place.width >= 250);
    await write(page, 3, 6);
    await assertWithinReach(buttons);
    await press(page, "Close");
    await press(page, "Looks right");
    await see(page, "cells to go");
    await assertWithinReach(buttons);
    await press(page, "Hint");
    await press(page, "Tell me more");
    await assertWithinReach(buttons);
    await tap(cells(page).nth(5));
    await assertWithinReach(page.locator(".key"));
    await press(page, "Explain");
    await named(page, "Next step").waitFor();
    await assertWithinReach(buttons);
    assert.deepEqual(await board(), place);

    await visit(page, `#/sudoku?givens=${".".repeat(256)}&mode=edit`);
    await until(() => named(page, "G").count());
    await assertWithinReach(buttons);
    await audit(page);
  },
  { devices: ["phone", "small phone", "narrow phone"] },
);

scenario("Safari is told not to select the digits", async (page) => {
  for (const file of ["board", "controls"]) {
    const link = page.locator(`link[href$="/${file}.css"]`);
    const css = await link.evaluate(async ({ href }) => (await fetch(href)).text());
    assert.equal(css.match(/-webkit-user-select/g).length, css.match(/ user-select/g).length);
  }
});
