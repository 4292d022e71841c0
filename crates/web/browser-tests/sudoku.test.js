// Reading, correcting and being coached.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  ask,
  audit,
  browserTests,
  cells,
  digits,
  EVERYWHERE,
  example,
  inAddress,
  named,
  open,
  paintedOver,
  press,
  see,
  seeCell,
  tap,
  toast,
  until,
  upload,
  visit,
  write,
} from "./support.js";

const scenario = browserTests();
const SMALL = "1.....2..3.....4";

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

scenario(
  "upload, correct, hint and solve",
  async (page) => {
    await see(page, "Stuck on a puzzle?");
    await audit(page);
    await upload(page, example("sudoku.jpg"));
    await named(page, "Looks right").waitFor();
    const givens = await inAddress(page, "givens");
    const read = await digits(page);

    // Turn the first given into the second, which is in the same row, and put it right again.
    const [first, second] = [...givens.matchAll(/\d/g)];
    await write(page, first.index, second[0]);
    await page.getByRole("img", { name: "This cell in the photo" }).waitFor();
    await seeCell(page, second.index, /clash/);
    await audit(page);
    await press(page, "Hint");
    await see(page, "No solution");
    await press(page, "Close");
    await press(page, "Undo");
    assert.equal(await digits(page), read);

    // The first digit written into a photo's grid is the player's own.
    await write(page, 3, 6);
    await seeCell(page, 3, /6, your digit/);
    await press(page, "Close");
    await press(page, "Looks right");
    await see(page, "cells to go");
    await press(page, "Check");
    await see(page, "No mistakes");

    const before = await digits(page);
    await press(page, "Hint");
    await press(page, "Tell me more");
    assert.equal(await page.locator(".placed").count(), 0);
    await press(page, "Show the step");
    await audit(page);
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
    assert.ok((await page.locator(".photo-answer").count()) > 20, "the photo has the answers");
  },
  { devices: ["small phone", "desktop"] },
);

scenario(
  "type a puzzle and play it by keyboard",
  async (page) => {
    await press(page, "Type or paste one");
    await page.getByRole("textbox").fill("1...\n..2.\n.3..\n...4");
    await audit(page);
    await press(page, "Open");
    await see(page, "12 cells to go");
    for (const key of "ArrowRight ArrowRight 2 ArrowRight 3 ArrowRight Shift+Digit3".split(" "))
      await page.keyboard.press(key);
    assert.equal(await inAddress(page, "entries"), ".23.............");
    assert.equal(await inAddress(page, "notes"), "---3");
    await named(page, "Check").press("Enter");
    await see(page, "1 digit is wrong");
    await seeCell(page, 2, /mistake/);
  },
  { devices: ["desktop"] },
);

scenario(
  "Check marks the wrong digit, and not the right one that it clashes with",
  async (page) => {
    await open(page, `#/sudoku?givens=${SMALL}&entries=.2...2..........`);
    await seeCell(page, 1, /clash/);
    await press(page, "Check");
    await see(page, "1 digit is wrong");
    await seeCell(page, 5, /2, your digit, mistake$/);
    await seeCell(page, 1, /2, your digit$/);
    await seeCell(page, 6, /2, given$/);
  },
);

scenario("a doubtful reading is not called the player's mistake", async (page) => {
  await open(page, `#/sudoku?givens=${SMALL}&entries=..3.............&doubtful=r1c3&mode=edit`);
  await seeCell(page, 2, /doubtful/);
  await press(page, "Done");
  await see(page, "cells to go");
  await press(page, "Solve");
  await page.getByText("1 doubtful reading had to change").first().waitFor();
  assert.equal(await page.locator(".doubtful, .mistake").count(), 0);
  await press(page, "Check");
  await see(page, "We may have misread r1c3");
  await press(page, "I wrote 3");
  await see(page, "1 digit is wrong");
});

scenario("the solved photo covers a digit that the player has corrected", async (page) => {
  await press(page, "Sample Sudoku");
  await named(page, "Looks right").waitFor();
  // The photo has 4 in r1c3. With other digits in its place, the solution has 3 there.
  const swap = (line) => line.replace(/[34]/g, (digit) => 7 - digit);
  const [givens, photo] = [await inAddress(page, "givens"), await inAddress(page, "photo")];
  await visit(
    page,
    `#/sudoku?givens=${swap(givens)}&entries=${"..3".padEnd(81, ".")}&photo=${photo}`,
  );
  await press(page, "Solve");
  await press(page, "On the photo");
  const overlay = await page
    .locator(".photo-patch, .photo-answer")
    .evaluateAll((marks) => marks.slice(0, 4).map((mark) => mark.textContent || "patch"));
  assert.deepEqual(overlay, ["patch", "4", "patch", "3"]);
});

scenario("a hint after an elimination shows the candidates, and steps back", async (page) => {
  const order = { difficulty: "hard", seed: 1 };
  const { givens } = await ask(page, "sudoku/generate", { body: order });
  const { steps } = await ask(page, "sudoku/explain", { body: { givens } });
  const entries = Array(81).fill(".");
  const stuckAt = steps.findIndex((step) => step.eliminate.length);
  for (const { place } of steps.slice(0, stuckAt))
    entries[9 * (place[0][1] - 1) + (place[0][3] - 1)] = place[0][5];
  await visit(page, `#/sudoku?givens=${givens}&entries=${entries.join("")}`);
  for (const ruler of [".ruler.across", ".ruler.down"])
    assert.equal(await page.locator(ruler).textContent(), "123456789");
  await press(page, "Hint");
  await press(page, "Tell me more");
  await press(page, "Show the step");
  await named(page, "And then?").waitFor();
  while (await named(page, "And then?").count()) await press(page, "And then?");
  assert.equal(await page.locator(".placed").count(), 1);
  assert.ok((await page.locator(".notes").count()) > 5);
  await press(page, "Previous step");
  await named(page, "And then?").waitFor();
});

scenario("a puzzle with two solutions can be played", async (page) => {
  await open(page, "#/sudoku?givens=12343412.1.3.3.1&mode=edit");
  await press(page, "Done");
  await see(page, /several solutions/i);
  await press(page, "Play anyway");
  await see(page, "4 cells to go");
  await write(page, 8, 4);
  await press(page, "Check");
  await see(page, "No mistakes");
  await press(page, "Solve");
  await page.getByText("one of several solutions").first().waitFor();
  assert.equal(await digits(page), "1234341241232341");
});

scenario("a 6×6 with tall boxes is pasted and solved", async (page) => {
  const solution = "142536253614361425415263526341634152";
  const givens = [...solution].map((digit, cell) => (cell % 5 ? digit : ".")).join("");
  await press(page, "Type or paste one");
  await page.getByRole("textbox").fill(givens.match(/.{6}/g).join("\n"));
  await press(page, "Open");
  await press(page, "Solve");
  await see(page, "Solved");
  assert.equal(await digits(page), solution);
});

scenario("the forms say what they will make", async (page) => {
  await press(page, "Play a new puzzle");
  await press(page, "4×4");
  await page.getByText("A 4×4 puzzle is always easy").waitFor();
  assert.equal(await named(page, "Hard").count(), 0);
  await press(page, "Close");
  await press(page, "Type or paste one");
  await press(page, "Empty 6×6 grid");
  await write(page, 35, 6);
  await seeCell(page, 35, /6, given/);
  assert.equal(await cells(page).count(), 36);
});

scenario("each relaxation solves its demonstration, and shows why it stalls", async (page) => {
  const toTheEnd = async (method) => {
    await until(async () => (await inAddress(page, "method")) === method);
    await page.getByRole("slider").press("End");
  };
  await press(page, "Watch relaxation labeling");
  const methods = { "Four families": "", Cells: "-cells", Boxes: "-boxes" };
  for (const [name, ending] of Object.entries(methods)) {
    if (ending) await press(page, name);
    await toTheEnd(`relaxation${ending}`);
    await see(page, /^A valid grid after/);
  }
  await press(page, "Another puzzle");
  await press(page, "A new hard one");
  const givens = await until(() => inAddress(page, "givens"));
  await page.reload();
  await toTheEnd("relaxation-boxes");
  assert.equal(await inAddress(page, "givens"), givens);

  const { givens: hard } = await ask(page, "sudoku/generate", {
    body: { difficulty: "hard", seed: 1 },
  });
  await visit(page, `#/relaxation?givens=${hard}&method=relaxation-boxes`);
  await toTheEnd("relaxation-boxes");
  await see(page, "No valid grid after");
  const body = { givens: hard, method: "relaxation-boxes" };
  await page.getByText((await ask(page, "sudoku/relax", { body })).stall.text).waitFor();
  assert.ok(await page.locator(".stall-wash").isVisible());
  await audit(page);
});

scenario(
  "without the engine, the film keeps its own name and messages are plain",
  async (page, server) => {
    await page
      .locator(".sample img")
      .last()
      .evaluate((image) => image.decode());
    const other = await page.context().newPage();
    await other.goto(`${server.url}#/relaxation`);
    await named(other, "Cells").waitFor();
    await server.kill();
    await press(other, "Cells");
    await toast(other, "cannot be reached").waitFor();
    assert.equal(await named(other, "Four families").getAttribute("aria-pressed"), "true");
    await page.bringToFront();
    await press(page, "Sample Sudoku");
    await toast(page, "The sample could not be loaded").waitFor();
  },
  { needsServer: true },
);

scenario(
  "files are sorted one by one",
  async (page) => {
    const file = (name) => ({ name, mimeType: "image/jpeg", buffer: readFileSync(example(name)) });
    const damaged = { ...file("sudoku.jpg"), name: "damaged.jpg" };
    damaged.buffer = damaged.buffer.subarray(0, 300);
    await upload(page, [file("jigsaw.jpg"), damaged, file("sudoku.jpg")]);
    assert.match(await toast(page, "damaged.jpg").textContent(), /damaged\W.*(damaged|cut off)/);
    await named(page, "Open the jigsaw").waitFor();
    await tap(page.getByRole("link", { name: "Grid 1" }));
    await named(page, "Looks right").waitFor();

    await visit(page, "");
    await upload(page, await paintedOver(page, "sudoku", [EVERYWHERE]));
    await see(page, "No puzzle found");
    assert.equal((await ask(page, "jigsaw/projects")).projects.length, 1);
    assert.deepEqual(await ask(page, "mend/projects"), { projects: [] });
  },
  { onBothEngines: true },
);

scenario(
  "a slow answer does not replace that to a later question",
  async (page) => {
    await open(page, `#/sudoku?givens=${SMALL}&mode=edit`);
    const buttons = await Promise.all(["Done", "Solve"].map((n) => named(page, n).elementHandle()));
    const answered = page.waitForResponse((response) => response.headers()["x-slow"] === "1");
    const slowly = async (route) => {
      const response = await route.fetch();
      await page.waitForTimeout(500);
      await route.fulfill({ response, headers: { ...response.headers(), "x-slow": "1" } });
    };
    await page.route("**/sudoku/check", slowly, { times: 1 });
    await page.evaluate((buttons) => buttons.forEach((button) => button.click()), buttons);
    await answered;
    await page.locator("dialog.waiting").waitFor({ state: "detached" });
    await see(page, "Solved");
  },
  { needsServer: true },
);
