import assert from "node:assert/strict";
import { audit, browserTests, example, press, see, upload } from "./support.js";

const scenario = browserTests();

const cells = (page) => page.getByRole("gridcell");
const digits = async (page) =>
  (
    await cells(page).evaluateAll((all) => all.map((cell) => cell.firstChild.nodeValue || "."))
  ).join("");
const inAddress = (page, name) => new URLSearchParams(page.url().split("?")[1]).get(name);

function assertSolves(solution, givens) {
  assert.match(solution, new RegExp(`^${givens}$`));
  for (let n = 0; n < 9; n++) {
    const houses = [
      (i) => 9 * n + i,
      (i) => 9 * i + n,
      (i) => 27 * Math.floor(n / 3) + 3 * (n % 3) + 9 * Math.floor(i / 3) + (i % 3),
    ];
    for (const cell of houses)
      assert.equal(
        [...Array(9).keys()]
          .map((i) => solution[cell(i)])
          .sort()
          .join(""),
        "123456789",
      );
  }
}

scenario("upload, correct, hint and solve", async (page) => {
  await see(page, "Stuck on a puzzle?");
  await audit(page);
  await upload(page, example("sudoku.jpg"));
  await page.getByRole("button", { name: "Looks right" }).waitFor();
  const givens = inAddress(page, "givens");
  const read = await digits(page);

  // Turn the first given into the second, which is in the same row, and put it right again.
  const [first, second] = [...givens.matchAll(/\d/g)];
  await cells(page).nth(first.index).click();
  await page.getByRole("img", { name: "This cell in the photo" }).waitFor();
  await press(page, second[0]);
  assert.match(await cells(page).nth(second.index).getAttribute("aria-label"), /clash/);
  await audit(page);
  await press(page, "Hint");
  await see(page, "No solution");
  await press(page, "Undo");
  assert.equal(await digits(page), read);
  await press(page, "Close");
  await press(page, "Looks right");

  await see(page, "cells to go");
  await press(page, "Check");
  await see(page, /No mistakes|is sound|wrong/);
  if (await page.getByRole("button", { name: /^Erase (it|them)$/ }).count())
    await page.getByRole("button", { name: /^Erase (it|them)$/ }).click();
  const before = await digits(page);
  await press(page, "Hint");
  await press(page, "Tell me more");
  assert.equal(await page.locator(".placed").count(), 0);
  await press(page, "Show the step");
  await audit(page);
  while (await page.getByRole("button", { name: "And then?" }).count())
    await press(page, "And then?");
  await press(page, "Write it in");
  const hinted = await digits(page);
  assert.equal([...hinted].filter((digit, cell) => digit !== before[cell]).length, 1);

  await page.reload();
  await see(page, "cells to go");
  assert.equal(await digits(page), hinted);
  await press(page, "Explain");
  await press(page, "Next step");
  await page.getByText("Step 2 of").waitFor();
  await press(page, "Solve");
  await see(page, "Solved");
  assertSolves(await digits(page), hinted);
  assert.ok(
    (await page.locator(".photo-answer").count()) > 20,
    "the photo survived the reload, and has the answers",
  );
  await audit(page);
});

scenario(
  "type a puzzle and play it by keyboard",
  async (page) => {
    await press(page, "Type or paste one");
    await page.getByRole("textbox").fill("1...\n..2.\n.3..\n...4");
    await audit(page);
    await press(page, "Open");
    await see(page, "12 cells to go");
    for (const key of [
      "ArrowRight",
      "ArrowRight",
      "2",
      "ArrowRight",
      "3",
      "ArrowRight",
      "Shift+Digit3",
    ])
      await page.keyboard.press(key);
    assert.deepEqual(
      [inAddress(page, "entries"), inAddress(page, "notes")],
      [".23.............", "---3"],
    );
    await page.getByRole("button", { name: "Check" }).press("Enter");
    await see(page, "1 digit is wrong");
    assert.match(await cells(page).nth(2).getAttribute("aria-label"), /mistake/);
  },
  ["desktop"],
);

scenario(
  "adjust the corners, generate, and watch relaxation",
  async (page) => {
    await press(page, "Sample Sudoku");
    await press(page, "More");
    const givens = inAddress(page, "givens");
    await press(page, "Adjust the grid's corners");
    await page.getByRole("button", { name: "Top left corner" }).press("ArrowLeft");
    await audit(page);
    await press(page, "Read this grid");
    await press(page, "More");
    assert.equal(inAddress(page, "givens"), givens);

    await press(page, "Play a new puzzle");
    await press(page, "6×6");
    await press(page, "Easy");
    await press(page, "Play");
    await page.waitForFunction(() => document.querySelectorAll("[role=gridcell]").length === 36);
    await press(page, "More");
    await press(page, "Watch relaxation labeling");
    await page.getByRole("slider").press("End");
    await see(page, "A valid grid after");
    await audit(page);
  },
  ["phone"],
);
